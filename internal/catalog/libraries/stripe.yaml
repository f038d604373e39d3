# Stripe. Each operation is a package function, a method of that package's Client, and a method of a service in the root package.
- name: stripe-go
  path: github.com/stripe/stripe-go
  errors:
    refusal: [CardError, RateLimitError]
  per_delivery: [Event.PendingWebhooks]
  calls:
    - {symbols: [NewIdempotencyKey], does: random}
    - {symbols: [String, Int64, Bool, Float64, StringValue, Int64Value, BoolValue], does: same}
    - symbols: ["/webhook.ConstructEvent*", "/webhook.ValidatePayload*", ConstructEvent, ValidatePayload, Client.ConstructEvent, "Client.Parse*Event*"]
      does: verify
      source: {name: Stripe, window: 3d, unordered: true}
    - {symbols: [/client..., /form..., /mock..., /testing..., /webhook..., /oauth.AuthorizeURL, /oauth.Client.AuthorizeURL], does: harmless}
    # Search lags behind writes, so it settles nothing.
    - {symbols: ["/*.Search", "/*.Client.Search", "v*Service.Search"], does: harmless}
    - symbols: ["/*.Get*", "/*.List*", "/*.Retrieve*", "/*.Upcoming*", "/*.*Preview*", "/*.Client.Get*", "/*.Client.List*", "/*.Client.Retrieve*", "/*.Client.Upcoming*", "/*.Client.*Preview*",
        "/*/*.Get*", "/*/*.List*", "/*/*.Client.Get*", "/*/*.Client.List*", "v*Service.Retrieve*", "v*Service.List*", "v*Service.*Preview*", "v*Service.Find", "v*Service.Get*"]
      does: lookup

    - &payment
      symbols: [/charge.New, /charge.Capture, /charge.Client.New, /charge.Client.Capture, v1ChargeService.Create, v1ChargeService.Capture,
        /paymentintent.Capture, /paymentintent.ApplyCustomerBalance,
        /paymentintent.Client.Capture, /paymentintent.Client.ApplyCustomerBalance,
        v1PaymentIntentService.Capture, v1PaymentIntentService.ApplyCustomerBalance]
      does: effect
      effect: payment
      what: Stripe charge
      key: [Idempotency-Key, IdempotencyKey]
      lifetime: 24h
    # Stripe refuses to confirm an intent that has succeeded.
    - {<<: *payment, settles: true, symbols: [/paymentintent.Confirm, /paymentintent.Client.Confirm, v1PaymentIntentService.Confirm]}
    - {<<: *payment, if: Confirm, symbols: &intent [/paymentintent.New, /paymentintent.Client.New, v1PaymentIntentService.Create]}
    - {<<: *payment, effect: call, what: Stripe payment intent, symbols: *intent}
    - <<: *payment
      what: Stripe refund
      symbols: [/refund.New, /refund.Client.New, v1RefundService.Create, /feerefund.New, /feerefund.Client.New, v1FeeRefundService.Create]
    - <<: *payment
      what: Stripe transfer
      symbols: ["/transfer*.New", "/transfer*.Client.New", "v1Transfer*Service.Create", /topup.New, /topup.Client.New, v1TopupService.Create,
        "/treasury/*bound*.New", "/treasury/*bound*.Client.New", "v1Treasury*bound*Service.Create"]
    - <<: *payment
      what: Stripe payout
      symbols: [/payout.New, /payout.Reverse, /payout.Client.New, /payout.Client.Reverse, v1PayoutService.Create, v1PayoutService.Reverse]
    - <<: *payment
      what: Stripe invoice payment
      symbols: [/invoice.Pay, /invoice.FinalizeInvoice, /invoice.Client.Pay, /invoice.Client.FinalizeInvoice, v1InvoiceService.Pay, v1InvoiceService.FinalizeInvoice]
    - {<<: *payment, what: Stripe invoice, if: AutoAdvance, symbols: &invoice [/invoice.New, /invoice.Client.New, v1InvoiceService.Create]}
    - {<<: *payment, what: Stripe invoice, effect: call, symbols: *invoice}
    - {<<: *payment, what: Stripe invoice item, symbols: [/invoiceitem.New, /invoiceitem.Client.New, v1InvoiceItemService.Create,
        /invoice.AddLines, /invoice.Client.AddLines, v1InvoiceService.AddLines]}
    - {<<: *payment, what: Stripe invoice item, if: AddInvoiceItems, symbols: [/subscription.Update, /subscription.Client.Update, v1SubscriptionService.Update]}
    - <<: *payment
      what: Stripe credit
      symbols: [/creditnote.New, /creditnote.Client.New, v1CreditNoteService.Create, /billing/creditgrant.New, /billing/creditgrant.Client.New, v1BillingCreditGrantService.Create,
        /customerbalancetransaction.New, /customerbalancetransaction.Client.New, v1CustomerBalanceTransactionService.Create]
    - <<: *payment
      what: Stripe meter event
      key: [Identifier, Idempotency-Key, IdempotencyKey]
      symbols: [/billing/meterevent.New, /billing/meterevent.Client.New, "v*BillingMeterEventService.Create"]
    - {<<: *payment, what: Stripe usage record, symbols: [/usagerecord.New, /usagerecord.Client.New]}
    - <<: *payment
      effect: provisioning
      what: Stripe subscription
      symbols: ["/subscription*.New", "/subscription*.Client.New", "v1Subscription*Service.Create", /sub.New, /sub.Client.New]
    - {<<: *payment, effect: provisioning, what: Stripe customer, symbols: [/customer.New, /customer.Client.New, v1CustomerService.Create]}
    - {<<: *payment, effect: provisioning, what: Stripe account, symbols: [/account.New, /account.Client.New, v1AccountService.Create]}
    - {<<: *payment, effect: notification, what: Stripe invoice email, symbols: [/invoice.SendInvoice, /invoice.Client.SendInvoice, v1InvoiceService.SendInvoice]}
    - {<<: *payment, effect: call, what: Stripe session, symbols: ["/*/session.New", "/*/session.Client.New", "v1*SessionService.Create"]}

    - symbols: ["/*.Update", "/*.Client.Update", "/*/*.Update", "/*/*.Client.Update", "v*Service.Update",
        /paymentmethod.Attach, /paymentmethod.Client.Attach, v1PaymentMethodService.Attach]
      does: effect
      effect: call
      what: Stripe update
      converges: true
    - symbols: ["/*.Del*", "/*.Cancel", "/*.Void*", "/*.Detach", "/*.Client.Del*", "/*.Client.Cancel", "/*.Client.Void*", "/*.Client.Detach",
        "/*/*.Del", "/*/*.Cancel", "/*/*.Expire", "/*/*.Client.Del", "/*/*.Client.Cancel", "/*/*.Client.Expire",
        "v*Service.Delete*", "v*Service.Cancel", "v*Service.Void*", "v*Service.Detach", "v*Service.Expire"]
      does: effect
      effect: call
      what: Stripe cancellation
      converges: true
    - {<<: *payment, effect: call, what: Stripe request, symbols: ["/*.*", "/*.Client.*", "/*/*.*", "/*/*.Client.*", "v*Service.*"]}
    - {symbols: ["*.RawRequest", "Backend*.Call*"], does: unknown}
