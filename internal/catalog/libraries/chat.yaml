# Chat, SMS and push providers, trackers, and verifiers of webhooks.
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
    # A trigger id opens one view only.
    - {symbols: ["Client.OpenView*", "Client.PushView*", "Client.UpdateView*", "Client.JoinConversation*", "Client.SetTopicOfConversation*", "Client.ArchiveConversation*"],
        does: effect, effect: call, what: Slack update, converges: true}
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
- name: Pushover
  path: github.com/gregdel/pushover
  calls:
    - {<<: *message, what: push notification, symbols: [Pushover.SendMessage]}
- name: Mattermost
  path: github.com/mattermost/mattermost/server/public
  calls:
    - {<<: *message, what: Mattermost message, symbols: [/model.Client4.CreatePost], key: [PendingPostId]}
    - {<<: *message, what: Mattermost message, symbols: [/model.Client4.CreatePostEphemeral, /model.Client4.CreateScheduledPost]}
    - {symbols: ["/model.Client4.UploadFile*"], does: effect, effect: call, what: Mattermost upload}
    - {symbols: [/model.Client4.UpdatePost, /model.Client4.PatchPost, /model.Client4.DeletePost, /model.Client4.SaveReaction, /model.Client4.CreateDirectChannel],
        does: effect, effect: call, what: Mattermost update, converges: true}
# An alert's key drops a repeat only until someone closes it. It is also constant or shared on purpose, so no row can judge it.
- name: PagerDuty
  path: github.com/PagerDuty/go-pagerduty
  calls:
    - {symbols: &pagerDutyEvents ["ManageEvent*", "Client.ManageEvent*"], if: DedupKey, does: unknown}
    - {symbols: &pagerDutyIncidents ["CreateEvent*", Client.CreateIncident, Client.CreateIncidentWithContext], if: IncidentKey, does: unknown}
    - {<<: *message, what: PagerDuty alert, symbols: *pagerDutyEvents}
    - {<<: *message, what: PagerDuty alert, symbols: *pagerDutyIncidents}
- name: Opsgenie
  path: github.com/opsgenie/opsgenie-go-sdk-v2
  calls:
    - {symbols: [/alert.Client.Create], if: Alias, does: unknown}
    - {<<: *message, what: Opsgenie alert, symbols: [/alert.Client.Create]}
    - {symbols: [/alert.Client.Close, /alert.Client.Acknowledge, /alert.Client.Delete], does: effect, effect: call, what: Opsgenie update, converges: true}
- name: webpush-go
  path: github.com/SherClockHolmes/webpush-go
  calls:
    - {<<: *message, what: push notification, symbols: ["SendNotification*"]}
# What a person says to a bot is a request.
- name: Telegram Bot API
  path: github.com/go-telegram-bot-api/telegram-bot-api
  calls:
    - {<<: *message, what: Telegram message, symbols: [BotAPI.Send, BotAPI.SendMediaGroup, BotAPI.CopyMessage]}
    - {symbols: [BotAPI.GetUpdatesChan, BotAPI.GetUpdates, BotAPI.ListenForWebhook], does: receive, entry: request}
    - {symbols: [BotAPI.HandleUpdate], does: verify, source: {name: Telegram, window: 24h}}
- name: Telebot
  path: gopkg.in/telebot.v3
  calls:
    - {symbols: [Bot.Handle, Group.Handle], does: entry, entry: request}
    - <<: *message
      what: Telegram message
      symbols: [Bot.Send, Bot.SendAlbum, Bot.Reply, "Bot.Forward*", "Bot.Copy*", Context.Send, Context.SendAlbum, Context.Reply, "Context.Forward*", "Context.EditOr*"]
    - {symbols: ["Bot.Edit*", "Bot.Delete*", Context.Edit, Context.EditCaption, Context.Delete], does: effect, effect: call, what: Telegram update, converges: true}
    - {symbols: [Bot.Respond, "Context.Respond*"], does: harmless}
- name: gotgbot
  path: github.com/PaulSonOfLars/gotgbot
  calls:
    - {symbols: [/ext/handlers.NewCommand, /ext/handlers.NewMessage, /ext/handlers.NewCallback], does: entry, entry: request}
    - {symbols: ["Bot.SendChatAction*", "Bot.AnswerCallbackQuery*", CallbackQuery.Answer], does: harmless}
    - {symbols: ["Bot.SendGift*"], does: unknown}
    - {<<: *message, what: Telegram message, symbols: ["Bot.Send*", "Bot.ForwardMessage*", "Bot.CopyMessage*", Chat.SendMessage, Message.Reply, Message.Forward, Message.Copy]}
    - {symbols: ["Bot.EditMessage*", "Bot.DeleteMessage*", "Message.Edit*", Message.Delete], does: effect, effect: call, what: Telegram update, converges: true}
- name: DiscordGo
  path: github.com/bwmarrin/discordgo
  calls:
    - {<<: *message, what: Discord message, symbols: ["Session.ChannelMessageSend*", "Session.ChannelFileSend*", "Session.Webhook*Execute", Session.FollowupMessageCreate]}
    - {symbols: ["Session.AddHandler*"], does: entry, entry: request}
    - {symbols: [Session.UserChannelCreate], does: harmless}
    - {symbols: ["Session.*Create*", "Session.*Edit*", "Session.*Delete*", "Session.*Add", "Session.*Remove*", "Session.*Start*", Session.InteractionRespond], does: unknown}
- name: go-github
  path: github.com/google/go-github/github
  errors:
    refusal: [RateLimitError, AbuseRateLimitError]
  calls:
    # GitHub redelivers only by hand, for three days.
    - {symbols: ["ValidatePayload*", ValidateSignature, ParseWebHook], does: verify, source: &github {name: GitHub, window: 3d, unordered: true}}
    - {symbols: [String, Int, Int64, Bool, Ptr], does: same}
    - {<<: *message, what: GitHub issue, symbols: [IssuesService.Create]}
    - {<<: *message, what: GitHub comment, symbols: ["*Service.CreateComment*", PullRequestsService.CreateReview]}
    # GitHub refuses a second merge, a second ref of one name, and a change to a file that has moved on. Of a context's statuses the last counts.
    - &update
      symbols: [PullRequestsService.Merge, PullRequestsService.UpdateBranch, RepositoriesService.Merge, IssuesService.AddLabelsToIssue, IssuesService.AddAssignees, IssuesService.ReplaceLabelsForIssue,
        IssuesService.Lock, IssuesService.Unlock, PullRequestsService.RequestReviewers, PullRequestsService.DismissReview,
        "*Service.Edit*", "*Service.Update*", "*Service.Delete*", "*Service.Remove*"]
      does: effect
      effect: call
      what: GitHub update
      converges: true
    - {<<: *update, key_args: 3, symbols: [RepositoriesService.CreateFile, RepositoriesService.CreateStatus, GitService.CreateRef, GitService.CreateBlob, GitService.CreateTree]}
    - {symbols: ["AppsService.CreateInstallationToken*"], does: harmless}
    - {symbols: ["*Service.Create*", RepositoriesService.Dispatch], does: effect, effect: call, what: GitHub request}
- name: go-githubapp
  path: github.com/palantir/go-githubapp
  calls:
    - {symbols: ["/githubapp.New*EventDispatcher"], does: entry, entry: webhook, method: Handle, source: *github}
    - {symbols: ["..."], does: harmless}
- name: go-playground/webhooks
  path: github.com/go-playground/webhooks
  calls:
    - {symbols: [/github.Webhook.Parse], does: verify, source: *github}
    - {symbols: ["/*.Webhook.Parse"], does: verify, source: {name: the webhook's sender, unordered: true}}
- name: GitLab
  path: gitlab.com/gitlab-org/api/client-go
  aliases: [github.com/xanzy/go-gitlab]
  calls:
    - {symbols: [ParseHook, ParseWebhook, ParseSystemhook], does: verify, source: {name: GitLab, unordered: true}}
    - {symbols: [Ptr], does: same}
    - {<<: *message, what: GitLab issue, symbols: ["IssuesService*.CreateIssue"]}
    - {<<: *message, what: GitLab comment, symbols: ["NotesService*.Create*", "DiscussionsService*.Create*", "DiscussionsService*.Add*"]}
    - {symbols: ["*Service*.Update*", "*Service*.Delete*", "*Service*.AcceptMergeRequest", "*Service*.SetCommitStatus"], does: effect, effect: call, what: GitLab update, converges: true}
    - {symbols: ["*Service*.Create*", "*Service*.RunPipelineTrigger"], does: effect, effect: call, what: GitLab request}
- name: Gitea
  path: code.gitea.io/sdk/gitea
  calls:
    - {<<: *message, what: Gitea issue, symbols: [Client.CreateIssue]}
    - {<<: *message, what: Gitea comment, symbols: [Client.CreateIssueComment, Client.CreatePullReview]}
    - <<: *update
      what: Gitea update
      key_args: 3
      symbols: ["Client.PostIssue*Reaction", Client.EditIssue, Client.EditIssueComment, Client.EditPullRequest, Client.DeleteIssueComment, Client.MergePullRequest, Client.CreateStatus]
- name: Azure DevOps
  path: github.com/drmaxgit/go-azuredevops/azuredevops
  calls:
    - {<<: *message, what: Azure DevOps comment, symbols: ["*Service.CreateComment*"]}
    - {<<: *update, what: Azure DevOps update, key_args: 4, symbols: [PullRequestsService.Merge, "*Service.CreateStatus"]}
- name: go-jira
  path: github.com/andygrunwald/go-jira
  calls:
    - {<<: *message, what: Jira issue, symbols: ["IssueService.Create*"]}
    - {<<: *message, what: Jira comment, symbols: ["IssueService.AddComment*"]}
    - {symbols: ["IssueService.Update*", "IssueService.Delete*"], does: effect, effect: call, what: Jira update, converges: true}
- name: Svix
  path: github.com/svix/svix-webhooks/go
  calls:
    - {symbols: ["Webhook.Verify*"], does: verify, source: {name: Svix, window: 27h35m, unordered: true}}
    - {symbols: [Message.Create], does: effect, effect: publish, what: Svix message, key: [IdempotencyKey]}
- name: Standard Webhooks
  path: github.com/standard-webhooks/standard-webhooks/libraries/go
  calls:
    - {symbols: ["Webhook.Verify*"], does: verify, source: {name: the webhook's sender, unordered: true}}
