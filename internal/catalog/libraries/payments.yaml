# Payment providers other than Stripe. A call with no row here is a look-up or unknown, by its name.
- name: PayPal
  path: github.com/plutov/paypal
  calls:
    - {symbols: [Client.CapturedDetail], does: lookup}
    - &charge {symbols: [Client.CaptureOrder, Client.CaptureAuthorization, Client.CaptureSubscription, Client.AuthorizeOrder], does: effect, effect: payment, what: PayPal capture}
    - &keyed {<<: *charge, symbols: [Client.CaptureOrderWithPaypalRequestId], fields: [id, request, requestID], key: [requestID], lifetime: 6h}
    - {<<: *keyed, symbols: [Client.CaptureAuthorizationWithPaypalRequestId], lifetime: 45d}
    - {<<: *keyed, symbols: [Client.RefundCaptureWithPaypalRequestId], what: PayPal refund, lifetime: 45d}
    - {<<: *keyed, symbols: [Client.CreateOrderWithPaypalRequestID], effect: call, what: PayPal order, fields: [intent, units, source, context, requestID]}
    - {<<: *charge, what: PayPal refund, symbols: ["Client.Refund*"]}
    - {<<: *charge, what: PayPal payout, symbols: [Client.CreatePayout], key: [SenderBatchID], lifetime: 30d}
    - {<<: *charge, what: PayPal subscription, effect: provisioning, symbols: [Client.CreateSubscription]}
    - {<<: *charge, what: PayPal order, effect: call, symbols: [Client.CreateOrder]}
    - &cancel {symbols: ["Client.Cancel*", Client.VoidAuthorization, Client.SuspendSubscription], does: effect, effect: call, what: PayPal cancellation, converges: true}
    - {symbols: [Client.VerifyWebhookSignature], does: verify, source: {name: PayPal, unordered: true}}
# Adyen and Square document no lifetime that could be confirmed, so their keys outlive only a retry loop.
- name: Adyen
  path: github.com/adyen/adyen-go-api-library/src
  calls:
    - <<: *charge
      what: Adyen payment
      symbols: [/checkout.PaymentsApi.Payments, /checkout.ModificationsApi.CaptureAuthorisedPayment, /checkout.ModificationsApi.RefundCapturedPayment]
      key: [IdempotencyKey, WithIdempotencyKey]
    - {symbols: ["/checkout.*Api.*Input", /common...], does: harmless}
- name: Square
  path: github.com/square/square-go-sdk
  calls:
    - {<<: *charge, what: Square payment, symbols: [/payments.Client.Create, /refunds.Client.RefundPayment], key: [IdempotencyKey]}
    - {symbols: [String, Int64, Bool], does: same}
- name: Braintree
  path: github.com/braintree-go/braintree-go
  calls:
    - {<<: *charge, what: Braintree charge, symbols: [TransactionGateway.Create, TransactionGateway.Clone, TransactionGateway.SubmitForSettlement, SubscriptionGateway.RetryCharge]}
    - {<<: *charge, what: Braintree refund, symbols: ["TransactionGateway.Refund*"]}
    - {<<: *charge, what: Braintree subscription, effect: provisioning, symbols: [SubscriptionGateway.Create]}
    - {<<: *charge, what: Braintree customer, effect: provisioning, symbols: [CustomerGateway.Create]}
    - {<<: *cancel, what: Braintree cancellation, symbols: [TransactionGateway.Void, SubscriptionGateway.Cancel, "*Gateway.Delete"]}
    - {symbols: [WebhookNotificationGateway.ParseRequest], does: verify, source: {name: Braintree, unordered: true}}
# Razorpay's calls take no context, so they would not look remote.
- name: Razorpay
  path: github.com/razorpay/razorpay-go
  calls:
    - <<: *charge
      what: Razorpay payment
      symbols: [/resources.Payment.Capture, /resources.Payment.Transfer, "/resources.Payment.Create*", /resources.Transfer.Create, /resources.Transfer.Reverse]
    - {<<: *charge, what: Razorpay refund, symbols: [/resources.Payment.Refund, /resources.Refund.Create]}
    - {<<: *charge, what: Razorpay subscription, effect: provisioning, symbols: [/resources.Subscription.Create]}
    - {<<: *charge, what: Razorpay order, effect: call, symbols: [/resources.Order.Create]}
    - {<<: *cancel, what: Razorpay cancellation, symbols: ["/resources.*.Cancel*", "/resources.*.Delete*"]}
    - {symbols: ["/resources.*.Fetch*", "/resources.*.All", /resources.Order.Payments], does: lookup}
    - {symbols: ["/resources.*.*"], does: unknown}
    - {symbols: [/utils.VerifyWebhookSignature], does: verify, source: {name: Razorpay, unordered: true}}
# A chain takes one signed transaction once, but a second delivery signs another, under the next nonce or sequence number.
- name: go-ethereum
  path: github.com/ethereum/go-ethereum
  calls:
    - <<: *charge
      what: Ethereum transaction
      sequenced: true
      symbols: [/ethclient.Client.SendTransaction, TransactionSender.SendTransaction, "/accounts/abi/bind.BoundContract.*Transact", /accounts/abi/bind.BoundContract.Transfer,
        /accounts/abi/bind.Transact, /accounts/abi/bind.DeployContract]
    - {symbols: ["/ethclient.Client.Transaction*", /ethclient.Client.FilterLogs], does: lookup}
    - {symbols: [/rpc.Client.Call, /rpc.Client.CallContext], does: model, reader: ethereum rpc}
    - {symbols: ["/rpc.Client.BatchCall*"], does: model, reader: ethereum batch}
    - {symbols: [/rpc.Client.Notify], does: unknown}
    - {symbols: ["..."], does: harmless}
- name: Stellar
  path: github.com/stellar/go-stellar-sdk/clients
  aliases: [github.com/stellar/go/clients]
  calls:
    - {<<: *charge, what: Stellar transaction, sequenced: true, symbols: ["/horizonclient.Client*.*Submit*", /rpcclient.Client.SendTransaction]}
    - {symbols: ["/horizonclient.Client*.Transaction*", "/horizonclient.Client*.Payments", "/rpcclient.Client.*etTransaction*", "/rpcclient.Client.PollTransaction*"], does: lookup}
    - {symbols: ["/horizonclient.Client*.Fund"], does: unknown}
    - {symbols: [/horizonclient..., /rpcclient...], does: harmless}
# Tron knows a transaction by its hash, which holds the time at which a node built it.
- name: tron-wallet
  path: github.com/paycrest/tron-wallet/grpcClient
  calls:
    - {<<: *charge, what: Tron transaction, sequenced: true, symbols: [GrpcClient.Broadcast, /proto/api.WalletClient.BroadcastTransaction]}
    - {symbols: [GrpcClient.Transfer, GrpcClient.TRC20Call, "/proto/api.WalletClient.Trigger*Contract", "/proto/api.WalletClient.CreateTransaction*"], does: lookup}
    - {symbols: [GrpcClient.UpdateHash], does: harmless}
- name: starknet.go
  path: github.com/NethermindEth/starknet.go
  calls:
    - {<<: *charge, what: Starknet transaction, sequenced: true, symbols: [/paymaster.Paymaster.ExecuteTransaction]}
- name: Flow's KMS signer
  path: github.com/onflow/flow-go-sdk/crypto/cloudkms
  calls:
    - {symbols: ["..."], does: harmless}
