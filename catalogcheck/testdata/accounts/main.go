// Accounts keeps users in Firebase and their activity in Bigtable, and talks to them through other providers.
package main

import (
	"context"
	"net/smtp"

	"cloud.google.com/go/bigtable"
	"code.gitea.io/sdk/gitea"
	"firebase.google.com/go/v4/auth"
	"github.com/PaulSonOfLars/gotgbot/v2"
	"github.com/PaulSonOfLars/gotgbot/v2/ext"
	"github.com/PaulSonOfLars/gotgbot/v2/ext/handlers"
	"github.com/emersion/go-imap/client"
	"github.com/google/uuid"
	"github.com/nsqio/go-nsq"
)

var ctx = context.Background()

func consume(topic string, handle func(id string) error) {
	consumer, _ := nsq.NewConsumer(topic, "accounts", nsq.NewConfig())
	consumer.AddHandler(nsq.HandlerFunc(func(m *nsq.Message) error { return handle(string(m.Body)) }))
}

func main() {
	activity()
	users(new(auth.Client))
	messages()
}

func activity() {
	cluster, _ := bigtable.NewClient(ctx, "", "")
	table := cluster.Open("activity")
	seen := func() *bigtable.Mutation {
		mutation := bigtable.NewMutation()
		mutation.Set("user", "seen", bigtable.ServerTime, nil)
		return mutation
	}
	consume("set", func(id string) error {
		return table.Apply(ctx, id, seen()) // want consumer write idempotent-looking
	})
	consume("sum", func(id string) error {
		mutation := bigtable.NewMutation()
		mutation.AddIntToCell("user", "visits", 0, 1)                                // want consumer unknown unknown
		_, err := table.ApplyBulk(ctx, []string{id}, []*bigtable.Mutation{mutation}) // want consumer write idempotent-looking
		return err
	})
	consume("claim", func(id string) error {
		var taken bool
		claim := bigtable.NewCondMutation(bigtable.ColumnFilter("seen"), nil, seen())
		outcome := bigtable.GetCondMutationResult(&taken)                     // want consumer unknown unknown
		if err := table.Apply(ctx, id, claim, outcome); err != nil || taken { // want consumer unknown unknown
			return err
		}
		return smtp.SendMail("", nil, "", []string{id}, nil) // want consumer notification unknown
	})
}

func users(firebase *auth.Client) {
	consume("named user", func(id string) error {
		_, err := firebase.CreateUser(ctx, new(auth.UserToCreate).Email(id).Password(uuid.NewString())) // want consumer call idempotent
		return err
	})
	consume("random user", func(id string) error {
		_, err := firebase.CreateUser(ctx, new(auth.UserToCreate).DisplayName(id).UID(uuid.NewString())) // want consumer call unguarded
		return err
	})
	consume("nameless user", func(id string) error {
		_, err := firebase.CreateUser(ctx, new(auth.UserToCreate).DisplayName(id)) // want consumer unknown unknown
		return err
	})
	consume("disabled user", func(id string) error {
		_, err := firebase.UpdateUser(ctx, id, new(auth.UserToUpdate).Disabled(true)) // want consumer call idempotent
		return err
	})
}

func messages() {
	forge, _ := gitea.NewClient("")
	consume("comment", func(id string) error {
		_, _, err := forge.CreateIssueComment("", id, 1, gitea.CreateIssueCommentOption{}) // want consumer notification unguarded unguarded
		return err
	})
	consume("reaction", func(id string) error {
		_, _, err := forge.PostIssueCommentReaction("", id, 1, "eyes") // want consumer call idempotent
		return err
	})
	mailbox, _ := client.DialTLS("", nil)
	consume("flag", func(id string) error {
		defer mailbox.Logout()
		return mailbox.Store(nil, "+FLAGS", id, nil) // want consumer call idempotent-looking
	})
	dispatcher := ext.NewDispatcher(nil)
	dispatcher.AddHandler(handlers.NewCommand("start", func(bot *gotgbot.Bot, update *ext.Context) error {
		_, err := bot.SendMessage(update.EffectiveChat.Id, "hello", nil) // want request notification unguarded
		return err
	}))
	dispatcher.AddHandler(handlers.NewMessage(func(m *gotgbot.Message) bool { return m.Text != "" }, func(bot *gotgbot.Bot, update *ext.Context) error {
		_, err := update.EffectiveMessage.Reply(bot, "noted", nil) // want request notification unguarded
		return err
	}))
}
