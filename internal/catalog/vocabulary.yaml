# The words by which programs and providers commonly name things. A name is split into lower-case
# words first. "*" ends a stem; "^" and "$" stand for the start and the end of the name.

# A boolean, header or setting that says "this delivery is a replay", and one that says it is not.
replay: [replay*, rebuild*, redeliver*, re deliver*, historical, is history, from history, backfill*, back fill*, catchup, catch up, catching up,
  caught up, reprocess*, redriv*, rehydrat*, reindexing, is retry, retry num, retry reason, is recovering, is restoring]
live: [^ live $, is live $, ^ live mode $, is live mode, flag live, mode live, live flag, live run, live only, live traffic, live event, is realtime, is real time]
# A value that names one replay or one generation of a projection.
replay_scope: [replay*, rebuild*, redrive*, backfill id, backfill run, projection generation, projection version, projection gen, target generation,
  ^ generation $, ^ gen $, generation id, read model version]
# One-off commands that walk rows or events.
runner: [backfill*, back fill, replay*, rebuild*, redriv*, reprocess*, reindex*, rehydrat*, requeue*, republish*, reproject*, migrate read model]
redrive: [replay*, redriv*, requeue*, republish*, reprocess*, dead letter*, deadletter*, dlq, poison*, parked]
webhook: [webhook*, web hook*, hook, hooks, ipn, incoming $, inbound $]

# Fields and headers that a receiver deduplicates on.
keys: [idempotency*, idempotence*, idempotent key, idem key, dedup*, deduplicat*, client token, client request token, pay pal request id, paypal request id]
# The identity of an event.
event_ids: [event id, event uuid, message id, message uuid, msg id, webhook id, delivery id, svix id, ce id, ^ uuid $, ^ id $]
# Ids that a provider may deduplicate on, for all that the catalog knows.
references: [request id, transaction id, txn id, external id, external ref*, client reference*, merchant reference, reference id, ^ reference $,
  out trade no, payment hash, ^ payment request $, sender batch id, client id ref]
delivery_headers: [signature*, retry num, retry count, request timestamp, webhook timestamp, svix timestamp, approximate receive count, x death,
  delivery count, delivery attempt, x attempt, num delivered]
# Times that say when something is due, which is no test of an event's age.
deadlines: [expir*, due, deadline, until, schedul*, send at, send after, run at, next, not before, valid*, ends, end, start at, starts, trial, timeout, exp, renew*, birth*]

marker_tables: [inbox*, processed, dedup*, deduplicat*, idempot*, effect ledger, effects, seen, handled, consumed, applied, sent, claims $, markers, checkpoint*, offsets, locks, lock]
log_tables: [log, logs, audit*, history, histories, attempt*, journal, event $, events $, event store, deliveries, activity, activities, archive, dead letter*, dlq, failures, errors, timeline, service status, heartbeat*]
# Tables that say how the program runs, which no event builds.
setting_tables: [^ settings $, config $, configs $, system settings, app settings, ^ system $, schema migrations, schema version]
outbox_tables: [outbox*, queue*, jobs $, job $, tasks $, outgoing, outbound]
job_tables: [jobs $, job $, tasks $, job queue, task queue, work queue, work items]
# Columns that say how far a stream has been read.
checkpoints: [^ position $, last position, ^ offset $, last offset, checkpoint*, cursor, last seq*, last event id]
# Columns whose increments count the work, not the business.
bookkeeping: [version, revision, rev, seq, sequence, attempt*, retry*, retries, tries, failure*, failed count, error count, generation, updated*, last*, meta*, log, logs]
attempts: [attempt*, retry*, retries, tries, next run*, backoff]
# Columns that say whether some work has been done.
marks: [status, state, stage, phase, step, sent, send at, processed, handled, notified, reminded, alerted, done, complete*, finished, delivered, published, dispatched, paid, settled,
  refunded, fulfilled, confirmed, synced, applied, consumed, claimed, invited, charged]
# Tables and handlers that are named as projections are.
projections: [projection*, projector*, ^ project $, read model*, view $, views $, summary, summaries, stats, statistics, totals, daily, monthly, leaderboard*, dashboard*, denormal*, materiali*]
# A column or field that says which kind of job or event this is.
kinds: [kind $, type $, ^ name $, event name, job name, task name, ^ action $, ^ topic $, ^ subject $, ^ handler $, ^ event $, ^ queue $, routing key]

# How the methods of an SDK that the catalog does not list tend to start.
reads: [^ get*, ^ list*, ^ find*, ^ fetch*, ^ read*, ^ query*, ^ search*, ^ describe*, ^ lookup*, ^ look up, ^ check, ^ is, ^ has, ^ count*, ^ exist*,
  ^ retrieve*, ^ head*, ^ ping*, ^ stat, ^ status, ^ verify*, ^ validate*, ^ parse*, ^ decode*, ^ encode*, ^ marshal*, ^ unmarshal*, ^ load*, ^ watch*, ^ scan*,
  ^ new*, ^ dial, ^ dial context, ^ connect*, ^ open*, ^ close*, ^ shutdown, ^ stop, ^ wait*, ^ flush, ^ with*, ^ auth*, ^ login, ^ token, ^ exchange, ^ health*, ^ render*,
  ^ sign $, ^ presign*, ^ download*, ^ resolve*, ^ eval*, ^ compile*, ^ batch get*, ^ batch check*, ^ expand*, ^ inspect*, ^ info, ^ version, ^ next, ^ err, ^ recv, ^ receive*,
  ^ ack*, ^ nack*, ^ nak*, ^ acquire*, ^ release*, ^ allow*, ^ take, ^ peek, ^ encrypt*, ^ decrypt*, ^ calculate*, ^ estimate*, ^ quote*, ^ preview*,
  ^ simulate*, ^ suggest*, ^ dry run, ^ compare*, ^ select, ^ show, ^ browse, ^ discover, ^ detect, ^ geocode, ^ who am i, ^ format, ^ events $, ^ history $, ^ track payment,
  ^ call contract, ^ balance at, ^ nonce*, ^ pending nonce, ^ chain id, ^ block by, ^ block number, ^ header by, ^ transaction by, ^ transaction receipt, ^ transaction status, ^ build transaction]
sends: [^ send, ^ charge, ^ pay, ^ payout, ^ refund, ^ publish]
converging: [^ delete*, ^ remove*, ^ cancel*, ^ set, ^ put, ^ upsert*]
# Functions that tell people of an error.
error_reports: [notify error, report error, send error, error notif*, error alert, alert error, capture exception, capture error, notify panic, report panic]
# Packages and types that only log, measure or trace; and those that only stand in for real ones.
quiet: [log, logs, logger*, logging, slog, zap, zerolog, logrus, metric*, telemetry, tracing, tracer, otel*, stats, statsd]
doubles: [mock*, fake*, stub*, test, tests, testing, testutil*, testdata]

duplicate_codes: ["23505", "1062", "11000", e11000, "2067", "1555", "2627", "2601", "^ 19 $", duplicate*, unique*, already exists, conditional check failed*, constraint failed]
missing_codes: [no rows, not found, no documents, redis nil]
refusal_codes: [^ dial $, dial tcp, connection refused, econnrefused, no such host, "401", unauthori*, "429", rate limit*, ratelimit*, too many requests, throttl*, "40001", 40 p01, deadlock*, serializ*]

# Functions that take a handler of domain events, and how the types of such events tend to be named.
subscribes: [^ subscribe*, ^ on, ^ listen, add listener, add handler, add subscriber, register handler*, register projector, register subscriber, ^ consume]
# Functions that take the handler of a home-grown queue's jobs.
registers_jobs: [^ register job*, ^ register worker*, ^ register task*, ^ register processor*, ^ add job handler, ^ add worker $]
event_types: [event $, evt $, envelope $]

endpoints:
  - match: [oauth*, token $, tokens $, search $, query $, siteverify, introspect*, validate $, verify $, lookup $, embeddings, completions, rerank $, traces $, metrics $, stats $, logs $,
      ^ get, ^ list, ^ search, ^ query, verify receipt, views open, views push, views update, views publish]
  - {match: [api stripe com], effect: payment, what: Stripe request, lifetime: 24h}
  - {match: [api resend com], effect: notification, what: email, lifetime: 24h}
  - {match: [sms, api twilio com, messages json, nexmo, vonage, messagebird], effect: notification, what: SMS}
  - match: [email, emails, mail, sendgrid, mailgun, postmarkapp, sparkpost, mailjet, brevo, sendinblue, mandrillapp, transmissions]
    effect: notification
    what: email
  - {match: [slack com, discord com, discordapp com, api telegram org, chat post message, webhook office com, chat googleapis com], effect: notification, what: chat message}
  - {match: [push, fcm googleapis com, pushover, ntfy, onesignal, pagerduty, opsgenie, notify, notifications $, tickets $], effect: notification, what: notification}
  - {match: [payout*], effect: payment, what: payout}
  - {match: [refund*], effect: payment, what: refund}
  - {match: [charge, charges, capture, captures, payment, payments, payment intents], effect: payment, what: charge}
  - {match: [transfer, transfers, withdrawal*, disbursement*], effect: payment, what: transfer}
  - {match: [subscriptions $, seats $, accounts $, api keys $, licenses $, licences $, provision*, instances $], effect: provisioning, what: provisioning call}

senders:
  - {name: Stripe, headers: [Stripe-Signature], window: 3d, unordered: true}
  - {name: GitHub, headers: [X-GitHub-Delivery, X-GitHub-Event, X-Hub-Signature-256], window: 3d, unordered: true}
  - {name: GitLab, headers: [X-Gitlab-Token, X-Gitlab-Event], unordered: true}
  - {name: Shopify, headers: [X-Shopify-Hmac-SHA256, X-Shopify-Webhook-Id, X-Shopify-Event-Id], window: 4h, unordered: true}
  - {name: Slack, headers: [X-Slack-Signature, X-Slack-Retry-Num], window: 6m, unordered: true}
  - {name: Svix, headers: [svix-id, svix-signature], window: 27h35m, unordered: true}
  - {name: Twilio, headers: [X-Twilio-Signature], unordered: true}
  - {name: the webhook's sender, headers: [webhook-id, webhook-signature, X-Webhook-Signature, Paddle-Signature, X-Hub-Signature], unordered: true}
