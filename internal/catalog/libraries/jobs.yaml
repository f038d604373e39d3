# Job queues, schedulers and retry libraries.
- name: asynq
  path: github.com/hibiken/asynq
  errors:
    duplicate: [ErrTaskIDConflict, ErrDuplicateTask]
  calls:
    - symbols: [ServeMux.HandleFunc, ServeMux.Handle, Server.Run, Server.Start]
      does: entry
      entry: job
      method: ProcessTask
      source: {name: asynq, window: 492h, unordered: true, attempts: [MaxRetry], quartic: true, gap: 2m}
    - {symbols: [ServeMux.Use], does: middleware}
    - {symbols: [Client.Enqueue, Client.EnqueueContext], does: effect, effect: publish, what: asynq task, key: [TaskID], keeps: [Retention]}
    - {symbols: [NewTask], does: build, fields: [Type, Payload, Options]}
    - {symbols: [GetRetryCount], does: attempt}
    - {symbols: ["..."], does: harmless}
- name: River
  path: github.com/riverqueue/river
  per_delivery: [/rivertype.JobRow.Attempt, /rivertype.JobRow.AttemptedAt, /rivertype.JobRow.Errors]
  calls:
    - symbols: [AddWorker, AddWorkerSafely, AddWorkerArgs, WorkFunc]
      does: entry
      entry: job
      method: Work
      source: {name: River, window: 538h, unordered: true, attempts: [MaxAttempts], quartic: true}
    - {symbols: ["Client.Insert*"], does: effect, effect: publish, what: River job, key: [UniqueOpts], lifetime: 24h}
    - {symbols: ["..."], does: harmless}
- name: Temporal
  path: go.temporal.io/sdk
  per_delivery: [/internal.ActivityInfo.Attempt, /internal.ActivityInfo.StartedTime, /internal.ActivityInfo.Deadline, /internal.ActivityInfo.TaskToken]
  calls:
    - {symbols: ["/worker.*.RegisterActivity", "/worker.*.RegisterActivityWithOptions"], does: entry, entry: job, method: "*", source: {name: Temporal, unbounded: true}}
    - {symbols: ["/worker.*.RegisterWorkflow*"], does: ignore}
    - {symbols: [/client.Client.ExecuteWorkflow, /client.Client.SignalWithStartWorkflow], does: effect, effect: publish, what: Temporal workflow, key: [ID]}
    - {symbols: [/client.Client.SignalWorkflow], does: effect, effect: publish, what: Temporal signal}
    - {symbols: ["..."], does: harmless}
- name: robfig/cron
  path: github.com/robfig/cron
  calls:
    - {symbols: [Cron.AddFunc, Cron.AddJob, Cron.Schedule], does: entry, entry: cron, method: Run, source: {name: the schedule, unbounded: true}}
    - {symbols: ["..."], does: harmless}
- name: cenkalti/backoff
  path: github.com/cenkalti/backoff
  calls:
    - {symbols: [RetryAfter], does: harmless}
    - {symbols: ["Retry*"], does: retry, source: {name: the backoff loop, window: 15m}}
    - {symbols: [Permanent], does: permanent}
- name: avast/retry-go
  path: github.com/avast/retry-go
  calls:
    - {symbols: [Do, DoWithData], does: retry, source: {name: the retry loop, window: 1m}}
    - {symbols: [Unrecoverable], does: permanent}
- name: sethvargo/go-retry
  path: github.com/sethvargo/go-retry
  calls:
    - {symbols: [Do, DoValue, Constant, Exponential, Fibonacci], does: retry, only_marked: true, source: {name: the retry loop}}
    - {symbols: [RetryableError], does: retryable}
