# Chat, SMS and push providers, GitHub, and verifiers of webhooks.
- name: slack-go
  path: github.com/slack-go/slack
  aliases: [github.com/nlopes/slack]
  per_delivery: [/socketmode.Request.RetryAttempt]
  errors:
    refusal: [RateLimitedError]
  calls:
    - &message
      symbols: ["Client.PostMessage*", "Client.PostEphemeral*", "Client.SendMessage*", "Client.ScheduleMessage*", "Client.UploadFile*", "PostWebhook*"]
      does: effect
      effect: notification
      what: Slack message
    - symbols: ["Client.UpdateMessage*", "Client.DeleteMessage*", "Client.AddReaction*", "Client.RemoveReaction*", "Client.UpdateUserGroupMembers*", "Client.PublishView*"]
      does: effect
      effect: call
      what: Slack update
      converges: true
    - {symbols: [NewSecretsVerifier, /slackevents.ParseEvent, SlashCommandParse], does: verify, source: &slack {name: Slack, window: 6m, unordered: true}}
    - {symbols: ["/socketmode.SocketmodeHandler.Handle*"], does: entry, entry: consumer, source: *slack}
    - {symbols: [/socketmode...], does: harmless}
- name: Twilio
  path: github.com/twilio/twilio-go
  calls:
    - {<<: *message, what: SMS, symbols: [/rest/api.ApiService.CreateMessage, /rest/api.ApiService.CreateMessageWithMetadata,
        /rest/verify.ApiService.CreateVerification, /rest/verify.ApiService.CreateVerificationWithMetadata]}
    - {<<: *message, what: phone call, symbols: [/rest/api.ApiService.CreateCall, /rest/api.ApiService.CreateCallWithMetadata]}
    - {symbols: ["/client.RequestValidator.Validate*"], does: verify, source: {name: Twilio, unordered: true}}
- name: Alibaba Cloud SMS
  path: github.com/alibabacloud-go/dysmsapi-20170525/client
  calls:
    - {<<: *message, what: SMS, symbols: ["Client.Send*"]}
- name: WeChat
  path: github.com/silenceper/wechat
  calls:
    - <<: *message
      what: WeChat message
      symbols: ["/miniprogram/subscribe.Subscribe.*Send", /miniprogram/message.Manager.Send, "/officialaccount/message.*.Send",
        "/officialaccount/broadcast.Broadcast.Send*", "/work/kf.Client.SendMsg*"]
    # This one writes the answer to the request in hand.
    - {symbols: [/officialaccount/server.Server.Send], does: harmless}
- name: APNs
  path: github.com/sideshow/apns2
  calls:
    - {<<: *message, what: push notification, symbols: ["Client.Push*"]}
- name: Telegram Bot API
  path: github.com/go-telegram-bot-api/telegram-bot-api
  calls:
    - {<<: *message, what: Telegram message, symbols: [BotAPI.Send, BotAPI.SendMediaGroup, BotAPI.CopyMessage]}
    - {symbols: [BotAPI.GetUpdatesChan, BotAPI.GetUpdates, BotAPI.ListenForWebhook], does: receive, source: &telegram {name: Telegram, window: 24h}}
    - {symbols: [BotAPI.HandleUpdate], does: verify, source: *telegram}
- name: DiscordGo
  path: github.com/bwmarrin/discordgo
  calls:
    - {<<: *message, what: Discord message, symbols: ["Session.ChannelMessageSend*", "Session.ChannelFileSend*", "Session.Webhook*Execute", Session.FollowupMessageCreate]}
    - {symbols: [Session.UserChannelCreate], does: harmless}
    - {symbols: ["Session.*Create*", "Session.*Edit*", "Session.*Delete*", "Session.*Add", "Session.*Remove*", "Session.*Start*", Session.InteractionRespond], does: unknown}
- name: go-github
  path: github.com/google/go-github/github
  errors:
    refusal: [RateLimitError, AbuseRateLimitError]
  calls:
    # GitHub redelivers only by hand, for three days.
    - {symbols: ["ValidatePayload*", ValidateSignature, ParseWebHook], does: verify, source: {name: GitHub, window: 3d, unordered: true}}
    - {symbols: [String, Int, Int64, Bool, Ptr], does: same}
    - {<<: *message, what: GitHub issue, symbols: [IssuesService.Create]}
    - {<<: *message, what: GitHub comment, symbols: ["*Service.CreateComment*", PullRequestsService.CreateReview]}
    - {symbols: ["*Service.Create*"], does: effect, effect: call, what: GitHub request}
- name: Svix
  path: github.com/svix/svix-webhooks/go
  calls:
    - {symbols: ["Webhook.Verify*"], does: verify, source: {name: Svix, window: 27h35m, unordered: true}}
    - {symbols: [Message.Create], does: effect, effect: publish, what: Svix message, key: [IdempotencyKey]}
- name: Standard Webhooks
  path: github.com/standard-webhooks/standard-webhooks/libraries/go
  calls:
    - {symbols: ["Webhook.Verify*"], does: verify, source: {name: the webhook's sender, unordered: true}}
