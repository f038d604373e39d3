package catalog

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func mustNew(t *testing.T, own ...Library) *Catalog {
	t.Helper()
	c, err := New(own...)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// Rows overlap, so their order decides. Each case is one that a broader row would get wrong.
func TestFirstRowOfAFunction(t *testing.T) {
	const stripe, redis, aws = "github.com/stripe/stripe-go/v85", "github.com/redis/go-redis/v9", "github.com/aws/aws-sdk-go/service/"
	c := mustNew(t)
	for _, test := range []struct {
		Symbol
		want string
	}{
		{Symbol{stripe + "/refund", "", "New"}, "effect payment"},
		{Symbol{stripe + "/refund", "Client", "New"}, "effect payment"},
		{Symbol{stripe, "v1RefundService", "Create"}, "effect payment"},
		{Symbol{stripe + "/checkout/session", "", "New"}, "effect call"},
		{Symbol{stripe + "/subscription", "", "Cancel"}, "effect call converges"},
		{Symbol{stripe + "/paymentintent", "", "Search"}, "harmless"},
		{Symbol{stripe + "/invoice", "", "CreatePreview"}, "lookup"},
		{Symbol{stripe + "/client", "", "New"}, "harmless"},
		{Symbol{redis, "cmdable", "Get"}, "get"},
		{Symbol{redis, "ConsistentHash", "Get"}, "harmless"},
		{Symbol{"github.com/go-redis/redis", "Cmdable", "BLPop"}, "receive"},
		{Symbol{aws + "sqs/sqsiface", "SQSAPI", "DeleteMessageWithContext"}, "harmless"},
		{Symbol{aws + "ses", "SES", "SendRawEmail"}, "effect notification"},
		{Symbol{aws + "iam", "IAM", "CreateAccessKey"}, "unknown"},
		{Symbol{"firebase.google.com/go/v4/messaging", "fcmClient", "SendDryRun"}, "harmless"},
		{Symbol{"github.com/twilio/twilio-go/rest/api/v2010", "ApiService", "CreateMessage"}, "effect notification"},
		{Symbol{"github.com/matoous/go-nanoid/v2", "", "Must"}, "random"},
		{Symbol{"github.com/gofrs/uuid/v5", "", "NewV7AtTime"}, "random"},
		{Symbol{"github.com/gofrs/uuid/v5", "", "NewV5"}, ""},
		{Symbol{"github.com/google/uuid", "", "NewSHA1"}, ""},
		{Symbol{"go.uber.org/zap", "SugaredLogger", "Fatalw"}, "exit"},
		{Symbol{"github.com/segmentio/kafka-gopher", "Writer", "WriteMessages"}, ""},
	} {
		got := ""
		if rows := c.Rows(test.Symbol); len(rows) > 0 {
			got = strings.TrimSpace(string(rows[0].Does) + " " + string(rows[0].Effect))
			if rows[0].Converges {
				got += " converges"
			}
		}
		if got != test.want {
			t.Errorf("%v does %q, want %q", test.Symbol, got, test.want)
		}
	}
}

func TestErrorsFieldsAndHandlers(t *testing.T) {
	c := mustNew(t)
	for symbol, want := range map[Symbol]ErrorClass{
		{"database/sql", "", "ErrNoRows"}:                    Missing,
		{"github.com/hibiken/asynq", "", "ErrDuplicateTask"}: Duplicate,
		{"github.com/jackc/pgx/v5/pgconn", "", "PgError"}:    Driver,
		{"database/sql", "", "ErrTxDone"}:                    "",
	} {
		if got := c.ErrorClass(symbol); got != want {
			t.Errorf("ErrorClass(%v) = %q, want %q", symbol, got, want)
		}
	}
	const sqs = "github.com/aws/aws-sdk-go-v2/service/sqs/types"
	if !c.PerDelivery(Symbol{sqs, "Message", "ReceiptHandle"}) || c.PerDelivery(Symbol{sqs, "Message", "MessageId"}) {
		t.Error("of an SQS message, the receipt handle and only that is per delivery")
	}
	const echo = "github.com/labstack/echo/v4"
	if !c.MarksHandler(Symbol{echo, "", "Context"}) || c.MarksHandler(Symbol{echo, "", "Echo"}) {
		t.Error("of echo's types, Context and only that marks a handler")
	}
}

func TestOwnRowsComeFirst(t *testing.T) {
	c := mustNew(t, Library{Calls: []Row{{Symbols: []string{"net/smtp.SendMail", "example.com/shop.(*Bank).Pay"}, Does: Harmless}}})
	send := Symbol{"net/smtp", "", "SendMail"}
	if rows := c.Rows(send); len(rows) != 2 || rows[0].Does != Harmless || rows[1].Does != Effects {
		t.Errorf("Rows = %v, want the user's row, then the built-in one", rows)
	}
	if rows := c.OwnRows(send); len(rows) != 1 {
		t.Errorf("OwnRows = %v, want the user's row alone", rows)
	}
	if got, want := c.Unmatched(slices.Values([]Symbol{send})), []string{"example.com/shop.(*Bank).Pay"}; !slices.Equal(got, want) {
		t.Errorf("Unmatched = %q, want %q", got, want)
	}
}

func TestBadRowsNameTheirFault(t *testing.T) {
	symbols := []string{"Pay"}
	for want, row := range map[string]Row{
		"needs symbols":        {Does: Harmless},
		`does: "pay"`:          {Symbols: symbols, Does: "pay"},
		`entry: ""`:            {Symbols: symbols, Does: Registers},
		`effect: "money"`:      {Symbols: symbols, Does: Effects, Effect: "money"},
		`answers: "yes"`:       {Symbols: symbols, Does: Claims, Answers: "yes"},
		"goes with does":       {Symbols: symbols, Does: Reads},
		`"A.B.C" is no symbol`: {Symbols: []string{"A.B.C"}, Does: Harmless},
	} {
		if _, err := New(Library{Path: "example.com/bank", Calls: []Row{row}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("New(%+v) = %v, want an error with %s", row, err, want)
		}
	}
}

func TestUnversioned(t *testing.T) {
	for path, want := range map[string]string{
		"github.com/jackc/pgx/v5/pgxpool": "github.com/jackc/pgx/pgxpool",
		"gopkg.in/gomail.v2":              "gopkg.in/gomail",
		"github.com/aws/aws-sdk-go-v2":    "github.com/aws/aws-sdk-go-v2",
		"github.com/spf13/viper":          "github.com/spf13/viper",
	} {
		if got := Unversioned(path); got != want {
			t.Errorf("Unversioned(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{"90s": 90 * time.Second, "3d": 72 * time.Hour, "1d12h": 36 * time.Hour, "0.5d": 12 * time.Hour} {
		var d Duration
		if err := d.UnmarshalText([]byte(text)); err != nil || time.Duration(d) != want {
			t.Errorf("%q = %v, %v; want %v", text, time.Duration(d), err, want)
		}
	}
	for _, text := range []string{"", "3", "-1h", "3 days"} {
		if err := new(Duration).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestPhrases(t *testing.T) {
	phrases := Phrases{"replay*", "^ live $", "event id"}
	for name, want := range map[string]bool{"x-isReplaying": true, "Live": true, "SourceEventID": true, "liveCount": false, "preplay": false, "event_idle": false} {
		if got := phrases.In(name); got != want {
			t.Errorf("In(%q) = %v, want %v", name, got, want)
		}
	}
}
