package water

import (
	"database/sql"
	"encoding/json"
	"time"

	"github.com/doug-martin/goqu/v9"
	"github.com/nats-io/nats.go"
)

type Pulse struct {
	Gateway  string
	Sequence int64
	MeterID  string
	Litres   int64
}

func Subscribe(js nats.JetStreamContext, pool *sql.DB) (*nats.Subscription, error) {
	db := goqu.New("postgres", pool)
	return js.Subscribe("water.pulse", func(m *nats.Msg) {
		var p Pulse
		if err := json.Unmarshal(m.Data, &p); err != nil {
			_ = m.Term()
			return
		}
		if err := db.WithTx(func(tx *goqu.TxDatabase) error { return count(tx, p) }); err != nil {
			_ = m.NakWithDelay(time.Minute)
			return
		}
		_ = m.Ack()
	}, nats.ManualAck())
}

func count(tx *goqu.TxDatabase, p Pulse) error {
	res, err := tx.Insert("pulses").Rows(goqu.Record{"gateway": p.Gateway, "sequence": p.Sequence}).OnConflict(goqu.DoNothing()).Executor().Exec()
	if err != nil {
		return err
	}
	if n, err := res.RowsAffected(); err != nil || n == 0 {
		return err
	}
	_, err = tx.Update("meters").Set(goqu.Record{"litres": goqu.L("litres + ?", p.Litres)}).Where(goqu.Ex{"id": p.MeterID}).Executor().Exec()
	return err
}
