# Mail libraries and providers.
- name: gomail
  path: gopkg.in/gomail.v2
  aliases: [gopkg.in/mail.v2, github.com/go-mail/mail, github.com/go-gomail/gomail, github.com/ory/mail]
  calls:
    - &email {symbols: [Dialer.DialAndSend, Send, "Send*.Send"], does: effect, effect: notification, what: email}
- name: jordan-wright/email
  path: github.com/jordan-wright/email
  calls:
    - {<<: *email, symbols: ["Email.Send*", Pool.Send]}
- name: smtppool
  path: github.com/knadh/smtppool
  calls:
    - {<<: *email, symbols: [Pool.Send]}
- name: go-mail
  path: github.com/wneessen/go-mail
  calls:
    - {<<: *email, symbols: ["Client.DialAndSend*", "Client.Send*", QuickSend, "Msg.WriteToSendmail*", /smtp.SendMail, /smtp.Client.Data]}
    - {symbols: ["..."], does: harmless}
- name: go-smtp
  path: github.com/emersion/go-smtp
  calls:
    - {<<: *email, symbols: ["SendMail*", Client.SendMail, Client.Data]}
    - {symbols: ["..."], does: harmless}
- name: SendGrid
  path: github.com/sendgrid/sendgrid-go
  calls:
    - {<<: *email, symbols: ["Client.Send*"], status_in_result: true}
    - {symbols: [API, "MakeRequest*"], does: unknown}
- name: Mailgun
  path: github.com/mailgun/mailgun-go
  calls:
    - {<<: *email, symbols: ["*.Send", "*.ReSend"]}
    - {symbols: ["*.VerifyWebhookSignature"], does: verify, source: {name: Mailgun, unordered: true}}
- name: Resend
  path: github.com/resend/resend-go
  calls:
    - {<<: *email, symbols: ["EmailsSvc*.Send*", "BatchSvc*.Send*"], key: [IdempotencyKey], lifetime: 24h}
    - {<<: *email, symbols: ["BroadcastsSvc*.Send*"]}
    - {symbols: ["WebhooksSvc*.Verify"], does: verify, source: {name: Resend, window: 27h35m, unordered: true}}
    - {symbols: ["*Svc*.Create*", "*Svc*.Update*", "*Svc*.Remove*", "*Svc*.Cancel*"], does: unknown}
- name: Postmark
  path: github.com/mrz1836/postmark
  aliases: [github.com/keighl/postmark]
  calls:
    - {<<: *email, symbols: ["Client.Send*"]}
- name: Mailjet
  path: github.com/mailjet/mailjet-apiv3-go
  calls:
    - {<<: *email, symbols: ["Client.SendMail*"]}
- name: go-simple-mail
  path: github.com/xhit/go-simple-mail
  calls:
    - {<<: *email, symbols: [Email.Send, Email.SendEnvelopeFrom, SendMessage]}
    - {symbols: ["..."], does: harmless}
- name: SMTP2GO
  path: github.com/smtp2go-oss/smtp2go-go
  calls:
    - {<<: *email, symbols: [Send, SendAsync]}
- name: go-imap
  path: github.com/emersion/go-imap/client
  calls:
    # A sequence number names another message once one before it is expunged.
    - {symbols: [Client.Store, Client.UidStore], does: effect, effect: call, what: change of IMAP flags, settles: true}
    - {symbols: [Client.Append, Client.Copy, Client.UidCopy], does: effect, effect: call, what: message added to an IMAP mailbox}
    - {symbols: [Client.UidSearch, Client.UidFetch, Client.Lsub], does: lookup}
    - {symbols: [Client.StartTLS, Client.Noop, Client.Terminate, Client.Capability, "Client.Support*"], does: harmless}
