# Payment, mail, SMS, push and chat providers.
- name: stripe-go
  path: github.com/stripe/stripe-go
  calls:
    - {symbols: [NewIdempotencyKey], does: random}
    - {symbols: [String, Int64, Bool, Float64, StringValue, Int64Value, BoolValue], does: same}
    - symbols: ["/webhook.ConstructEvent*", "/webhook.ValidatePayload*", ConstructEvent, Client.ConstructEvent, "Client.Parse*Event*"]
      does: verify
      source: {name: Stripe, window: 3d, unordered: true}
    - &payment
      symbols: [/paymentintent.New, /paymentintent.Client.New, v1PaymentIntentService.Create]
      if: Confirm
      does: effect
      effect: payment
      what: Stripe charge
      key: [Idempotency-Key, IdempotencyKey]
      lifetime: 24h
    - {<<: *payment, if: "", effect: call, what: Stripe payment intent}
    - <<: *payment
      if: ""
      symbols: [/charge.New, /charge.Capture, /charge.Client.New, /charge.Client.Capture, v1ChargeService.Create, v1ChargeService.Capture,
        /paymentintent.Confirm, /paymentintent.Capture, /paymentintent.Client.Confirm, /paymentintent.Client.Capture, v1PaymentIntentService.Confirm, v1PaymentIntentService.Capture]
    - {<<: *payment, if: "", what: Stripe refund, symbols: [/refund.New, /refund.Client.New, v1RefundService.Create]}
    - {<<: *payment, if: "", what: Stripe transfer, symbols: [/transfer.New, /transfer.Client.New, v1TransferService.Create]}
    - {<<: *payment, if: "", what: Stripe payout, symbols: [/payout.New, /payout.Client.New, v1PayoutService.Create]}
    - {<<: *payment, if: "", effect: provisioning, what: Stripe subscription, symbols: [/subscription.New, /subscription.Client.New, v1SubscriptionService.Create]}
    - {<<: *payment, if: "", effect: provisioning, what: Stripe customer, symbols: [/customer.New, /customer.Client.New, v1CustomerService.Create]}
    - symbols: ["/*.Get", "/*.List*", "/*.Search", "/*.Client.Get", "/*.Client.List*", "/*.Client.Search", "v*Service.Retrieve*", "v*Service.List*", "v*Service.Search"]
      does: lookup
- name: gomail
  path: gopkg.in/gomail.v2
  aliases: [gopkg.in/mail.v2, github.com/go-mail/mail, github.com/go-gomail/gomail]
  calls:
    - {symbols: [Dialer.DialAndSend, Send], does: effect, effect: notification, what: email}
- name: jordan-wright/email
  path: github.com/jordan-wright/email
  calls:
    - {symbols: ["Email.Send*", Pool.Send], does: effect, effect: notification, what: email}
- name: slack-go
  path: github.com/slack-go/slack
  errors:
    refusal: [RateLimitedError]
  calls:
    - symbols: ["Client.PostMessage*", "Client.PostEphemeral*", "Client.SendMessage*", "Client.ScheduleMessage*", "Client.UploadFile*", "PostWebhook*"]
      does: effect
      effect: notification
      what: Slack message
