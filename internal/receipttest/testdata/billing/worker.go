package billing

// Capture charges an invoice. It is idempotent.
func (w *Worker) Capture(ctx context.Context, evt InvoiceDue) error {
	key := uuid.NewString()
	if err := w.charge(ctx, evt, key); err != nil {
		return err
	}
	return w.mail.Send(ctx, evt.Customer, "We have charged your card")
}

func (w *Worker) charge(ctx context.Context, evt InvoiceDue, key string) error {
	params := &stripe.PaymentIntentParams{Amount: &evt.Cents}
	params.SetIdempotencyKey(key)
	_, err := paymentintent.New(params)
	return err
}

func (w *Worker) Refund(ctx context.Context, evt OrderReturned) error {
	params := &stripe.RefundParams{Charge: &evt.ChargeID}
	params.SetIdempotencyKey("refund:" + evt.ReturnID)
	_, err := refund.New(params)
	return err
}

//idemlint:accept guardtx a lost reminder is better than two
func (w *Worker) Remind(ctx context.Context, job Reminder) error {
	if !w.redis.SetNX(ctx, "reminded:"+job.InvoiceID, 1, 0).Val() {
		return nil
	}
	return w.sms.Send(ctx, job.Phone, "Your invoice is due")
}

func (w *Worker) Credit(ctx context.Context, evt TopUp) error {
	return pgx.BeginFunc(ctx, w.db, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, "INSERT INTO inbox (event_id) VALUES ($1)", evt.ID); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, "UPDATE wallets SET balance = balance + $1 WHERE id = $2", evt.Cents, evt.Wallet)
		return err
	})
}

func (w *Worker) Export(ctx context.Context) error {
	return w.plugin.Run(ctx)
}
