// Edges updates rows with ent, by what they are linked to.
package main

import (
	"context"
	"encoding/json"
	"reflect"

	"example.com/programs/edges/ent"
	"example.com/programs/edges/ent/member"
	"example.com/programs/edges/ent/purse"
	"github.com/nsqio/go-nsq"
)

type Event struct {
	Purse, Heir, Colour string
	Unlabel, Unpin      bool
}

var client = ent.NewClient()

func restyle(ctx context.Context, e Event) error {
	update := client.Purse.Update().Where(purse.ID(e.Purse))
	if e.Colour == "" {
		update.ClearColour()
	} else {
		update.SetColour(e.Colour)
	}
	if e.Unlabel {
		update.ClearLabel()
	}
	if e.Unpin {
		update.ClearPin()
	}
	return update.Exec(ctx) // want consumer write idempotent
}

func unlink(ctx context.Context, e Event) error {
	return client.Purse.Update().Where(purse.ID(e.Purse)).RemoveBadgeIDs("new").Exec(ctx) // want consumer write idempotent
}

func reward(ctx context.Context, e Event) error {
	return client.Purse.Update().Where(purse.ID(e.Purse), purse.HasOwnerWith(member.Tier("gold"))).AddCoins(5).Exec(ctx) // want consumer write unguarded unguarded
}

func rewardOnce(ctx context.Context, e Event) error {
	update := client.Purse.Update().Where(purse.ID(e.Purse), purse.Status("new"), purse.HasOwnerWith(member.Tier("gold")))
	return update.SetStatus("rewarded").AddCoins(5).Exec(ctx) // want consumer write idempotent
}

// The owner's tier is the guard.
func promote(ctx context.Context, e Event) error {
	if err := client.Purse.Update().Where(purse.ID(e.Purse), purse.HasOwnerWith(member.Tier("new"))).AddCoins(5).Exec(ctx); err != nil { // want consumer write idempotent-looking guardtx
		return err
	}
	return client.Member.Update().Where(member.Tier("new")).SetTier("silver").Exec(ctx) // want consumer write idempotent
}

// A rival waits for the purse, and then goes on with the tier that it saw before.
func promoteInTransaction(ctx context.Context, e Event) error {
	tx, err := client.Tx(ctx)
	if err != nil {
		return err
	}
	if err := tx.Purse.Update().Where(purse.ID(e.Purse), purse.HasOwnerWith(member.Tier("silver"))).AddCoins(9).Exec(ctx); err != nil { // want consumer write idempotent-looking guardtx
		return err
	}
	if err := tx.Member.Update().Where(member.Tier("silver")).SetTier("gold").Exec(ctx); err != nil { // want consumer write idempotent
		return err
	}
	return tx.Commit()
}

func bequeath(ctx context.Context, e Event) error {
	return client.Purse.Update().Where(purse.HasOwnerWith(member.Tier("gone"))).SetOwnerID(e.Heir).AddCoins(1).Exec(ctx) // want consumer unknown unknown
}

// A query that has been through reflection is still a read.
func census(ctx context.Context, e Event) error {
	filtered := reflect.ValueOf(client.Purse.Query()).MethodByName(e.Colour).Call(nil)[0].Interface().(*ent.PurseQuery)
	if _, err := filtered.Count(ctx); err != nil {
		return err
	}
	return client.Member.Update().Where(member.Tier("new")).SetTier("counted").Exec(ctx) // want consumer write idempotent
}

func main() {
	for _, handle := range []func(context.Context, Event) error{restyle, unlink, reward, rewardOnce, promote, promoteInTransaction, bequeath, census} {
		consumer, _ := nsq.NewConsumer("purses", "bank", nsq.NewConfig())
		consumer.AddHandler(nsq.HandlerFunc(func(m *nsq.Message) error {
			var e Event
			json.Unmarshal(m.Body, &e)
			return handle(context.Background(), e)
		}))
	}
	select {}
}
