package tipjar

import (
	"context"
	"database/sql"
	"encoding/json"

	"cloud.google.com/go/pubsub/v2"
	"github.com/uptrace/bun"
)

type Tip struct {
	ID     string `json:"id"`
	Waiter string `json:"waiter"`
	Cents  int64  `json:"cents"`
}

type handledTip struct {
	bun.BaseModel `bun:"table:handled_tips"`
	TipID         string `bun:"tip_id,pk"`
}

type Jar struct {
	DB  *bun.DB
	Sub *pubsub.Subscriber
}

func (j Jar) Run(ctx context.Context) error {
	return j.Sub.Receive(ctx, func(ctx context.Context, m *pubsub.Message) {
		var tip Tip
		err := json.Unmarshal(m.Data, &tip)
		if err == nil {
			err = j.add(ctx, tip)
		}
		if err != nil {
			m.Nack()
		} else {
			m.Ack()
		}
	})
}

func (j Jar) add(ctx context.Context, tip Tip) error {
	return j.DB.RunInTx(ctx, &sql.TxOptions{}, func(ctx context.Context, tx bun.Tx) error {
		fresh, err := markHandled(ctx, j.DB, tip.ID)
		if err != nil || !fresh {
			return err
		}
		_, err = tx.NewUpdate().Table("jars").Set("cents = cents + ?", tip.Cents).Where("waiter = ?", tip.Waiter).Exec(ctx)
		return err
	})
}

func markHandled(ctx context.Context, db bun.IDB, id string) (bool, error) {
	res, err := db.NewInsert().Model(&handledTip{TipID: id}).On("CONFLICT (tip_id) DO NOTHING").Exec(ctx)
	if err != nil {
		return false, err
	}
	n, err := res.RowsAffected()
	return n > 0, err
}
