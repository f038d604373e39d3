// Outbox, wired by dig, settles the orders on a Redis list and publishes through watermill-sql.
package main

import (
	"context"
	"database/sql"
	"errors"

	"github.com/ThreeDotsLabs/watermill"
	outbox "github.com/ThreeDotsLabs/watermill-sql/v2/pkg/sql"
	"github.com/ThreeDotsLabs/watermill/components/forwarder"
	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/go-sql-driver/mysql"
	"github.com/redis/go-redis/v9"
	"github.com/vmihailenco/msgpack/v5"
	"go.uber.org/dig"
)

func settle(db *sql.DB, id string) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var refused *mysql.MySQLError
	if _, err := tx.Exec("INSERT INTO inbox (id) VALUES (?)", id); errors.As(err, &refused) && refused.Number == 1062 {
		return nil
	} else if err != nil {
		return err
	}
	rows, err := outbox.NewPublisher(tx, outbox.PublisherConfig{}, nil)
	if err != nil {
		return err
	}
	publisher := forwarder.NewPublisher(rows, forwarder.PublisherConfig{})
	if err := publisher.Publish("settled", message.NewMessage(watermill.NewUUID(), nil)); err != nil { // want consumer write idempotent
		return err
	}
	return tx.Commit()
}

func work(db *sql.DB, queue *redis.Client) {
	for {
		popped, err := queue.BLPop(context.Background(), 0, "orders").Result()
		var order struct{ ID string }
		if err == nil && msgpack.Unmarshal([]byte(popped[1]), &order) == nil {
			settle(db, order.ID)
		}
	}
}

func main() {
	container := dig.New()
	container.Provide(func() (*sql.DB, error) { return sql.Open("mysql", "") })
	container.Provide(func() *redis.Client { return redis.NewClient(&redis.Options{}) })
	container.Invoke(work)
}
