// Package receipttest makes receipts for tests, from an analysis that is written out and so
// does not change with the engine.
package receipttest

import (
	"path/filepath"
	"runtime"
	"time"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/findings"
	"github.com/idemlint/idemlint/internal/observe"
	"github.com/idemlint/idemlint/internal/receipt"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/writepath"
	"github.com/idemlint/idemlint/report"
)

// The ids of the sample's paths. Spreadsheets take Refund for a number.
const (
	Charge   = "a1c4a7e0b2d5"
	Email    = "b2e9f0c1d3a4"
	Refund   = "123456e78901"
	Reminder = "d4f1a2b3c5e6"
	Credit   = "e5a0b9c8d7f6"
	Export   = "f6b7c8d9e0a1"
	Gone     = "c0ffee00c0de"
)

func dir() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "testdata")
}

func at(line int) source.Position {
	return source.Position{File: filepath.Join(dir(), "billing", "worker.go"), Line: line, Column: 2}
}

func entry(kind catalog.EntryKind, method string, line int, label, from string, window writepath.Window) writepath.Entry {
	return writepath.Entry{Kind: kind, Name: "billing.(*Worker)." + method, Pos: at(line), Label: label, Source: from, Window: window}
}

func step(method string, line int) writepath.Step {
	return writepath.Step{Pos: at(line), Func: "billing.(*Worker)." + method}
}

func fact(standing writepath.Standing, text string, evidence ...writepath.Note) writepath.Fact {
	return writepath.Fact{Standing: standing, Text: text, Evidence: evidence}
}

func shown(text string, evidence ...writepath.Note) writepath.Fact {
	return fact(writepath.Shown, text, evidence...)
}

func stripeKey(line int, key writepath.Fact) *writepath.Guard {
	return &writepath.Guard{
		What: "Stripe's idempotency key", Pos: at(line), SafeFor: 24 * time.Hour, Key: key, Inputs: effectkeys.Key{Text: key.Text},
		Storage: shown("kept by Stripe"), Lifetime: fact(writepath.Refuted, "expires after 24 h"), Atomic: shown("Stripe drops the duplicate itself"),
	}
}

// Input returns a small billing service with every verdict and something for every section.
func Input() receipt.Input {
	const day = 24 * time.Hour
	capture := entry(catalog.Consumer, "Capture", 4, "invoices.due", "Kafka", writepath.Window{Basis: writepath.NotKnown})
	charge := &writepath.Path{
		ID: Charge, Entry: capture, Route: []writepath.Step{step("Capture", 6), step("charge", 15)},
		Effect:  writepath.Effect{Kind: catalog.Payment, What: "Stripe payment", Pos: at(15)},
		Guard:   stripeKey(14, fact(writepath.Refuted, "new on each delivery", writepath.Note{Pos: at(5), Text: "comes from uuid.NewString"})),
		Verdict: writepath.IdempotentLooking, Outcome: writepath.Repeats, SecondDelivery: "charges again",
	}
	email := &writepath.Path{
		ID: Email, Entry: capture, Route: []writepath.Step{step("Capture", 9)},
		Effect:  writepath.Effect{Kind: catalog.Notification, What: "email", Pos: at(9)},
		Verdict: writepath.Unguarded, Outcome: writepath.Repeats, SecondDelivery: "sends the email again",
	}
	refund := &writepath.Path{
		ID: Refund, Route: []writepath.Step{step("Refund", 22)},
		Entry:   entry(catalog.Webhook, "Refund", 19, "POST /returns", "Shopify", writepath.Window{Basis: writepath.Configured, Length: 3 * day}),
		Effect:  writepath.Effect{Kind: catalog.Payment, What: "Stripe refund", Pos: at(22)},
		Guard:   stripeKey(21, shown(`"refund:" + ReturnID`, writepath.Note{Pos: at(21), Text: "ReturnID arrives in the event"})),
		Verdict: writepath.IdempotentLooking, Outcome: writepath.Repeats, SecondDelivery: "refunds again once the key has expired",
	}
	reminder := &writepath.Path{
		ID: Reminder, Route: []writepath.Step{step("Remind", 31)},
		Entry:  entry(catalog.Job, "Remind", 27, "invoice:remind", "asynq", writepath.Window{Basis: writepath.Documented, Length: 20 * day}),
		Effect: writepath.Effect{Kind: catalog.Notification, What: "SMS", Pos: at(31)},
		Guard: &writepath.Guard{
			What: "a Redis key", Pos: at(28), Key: shown(`"reminded:" + InvoiceID`), Storage: shown("Redis"),
			Lifetime: shown("never expires"), Atomic: fact(writepath.Refuted, "recorded before the SMS is sent"),
		},
		Crash:   &writepath.CrashWindow{After: at(28), Before: at(31), Outcome: writepath.Lost},
		Verdict: writepath.IdempotentLooking, Outcome: writepath.Lost, SecondDelivery: "skips an SMS that may never have been sent",
		Assumptions: []string{"Redis keeps its keys across a restart."},
	}
	unique := writepath.Note{Pos: source.Position{File: filepath.Join(dir(), "migrations", "001_inbox.sql"), Line: 2, Column: 3}, Text: "event_id is unique"}
	credit := &writepath.Path{
		ID: Credit, Route: []writepath.Step{step("Credit", 35), step("Credit", 39)}, Transaction: at(35),
		Entry:  entry(catalog.Consumer, "Credit", 34, "wallet.topups", "NATS", writepath.Window{Basis: writepath.Unbounded}),
		Effect: writepath.Effect{Kind: catalog.Write, What: "increment of wallets.balance", Pos: at(39), Increment: true},
		Guard: &writepath.Guard{
			What: "a row in inbox", Pos: at(36), Key: shown("the event's ID"), Storage: shown("the table inbox", unique),
			Lifetime: shown("never expires"), Atomic: shown("in the same transaction as the write", writepath.Note{Pos: at(35), Text: "it begins here"}),
		},
		Verdict: writepath.Idempotent, Outcome: writepath.Fails, SecondDelivery: "stops at the unique key and changes nothing",
	}
	export := &writepath.Path{
		ID: Export, Route: []writepath.Step{step("Export", 45)},
		Entry:   entry(catalog.Cron, "Export", 44, "", "the scheduler", writepath.Window{Basis: writepath.FromCode, Length: 90 * time.Second, Pos: at(44)}),
		Effect:  writepath.Effect{Kind: catalog.Unfollowed, What: "call of Plugin.Run", Pos: at(45)},
		Verdict: writepath.Unknown, Outcome: writepath.Undecided, SecondDelivery: "runs code that was not analysed",
	}
	finding := func(name string, line int, problem, remedy string, p *writepath.Path) rule.Finding {
		return rule.Finding{Rule: name, Pos: at(line), Message: problem + "; " + remedy, Remedy: remedy, Paths: []*writepath.Path{p}}
	}
	return receipt.Input{
		Dir: dir(),
		Analysis: &writepath.Analysis{
			Entries: []writepath.Entry{capture, refund.Entry, reminder.Entry, credit.Entry, export.Entry},
			Paths:   []*writepath.Path{export, credit, email, reminder, refund, charge},
			Claims: []writepath.Claim{{
				Func: capture.Name, Pos: at(3), Text: "It is idempotent.", Standing: writepath.Refuted,
				Reason: "the key is new on each delivery", Paths: []string{Charge, Email},
			}},
			Gaps: []writepath.Gap{{
				Pos: at(45), Text: "no implementation of Plugin.Run was found",
				Advice: "libraries:\n  - package: example.com/plugin\n",
			}},
		},
		Findings: findings.Result{
			Findings: []rule.Finding{
				finding("randomkey", 5, "the Stripe key comes from uuid.NewString", "derive the key from evt.InvoiceID", charge),
				finding("unguarded", 9, "a redelivered message sends the email again", "record the email in an effect ledger", email),
			},
			Accepted: []findings.Accepted{{
				Finding: finding("guardtx", 28, "the Redis key is set before the SMS", "record it in an effect ledger", reminder),
				Waiver:  writepath.Waiver{Pos: at(26), Rule: "guardtx", Reason: "a lost reminder is better than two"},
			}},
		},
		Observations: observe.Store{
			Email:  observed("billing.(*Worker).Capture → email", "guard-none", "Two emails to 3 customers, \"sorry\" sent.\nSee the send log.", "Zoë Adé", "2026-10-03"),
			Credit: observed("billing.(*Worker).Credit → increment of wallets.balance", "guard-0a0a0a0a", "0 duplicates", "", ""),
			Gone:   observed("billing.(*Worker).Welcome → email", "guard-none", "Unknown: no send log kept", "Sam", "2026-09-14"),
		},
		Provenance: report.Provenance{
			Module: "example.com/billing", Packages: []string{"./..."}, ToolVersion: "v1.2.3", ConfigDigest: "0123456789abcdef",
			Revision:  "8f14e45fceea167a5a36dedd4bea2543c9f0f895",
			SourceURL: "https://git.example.com/billing/blob/8f14e45fceea167a5a36dedd4bea2543c9f0f895/",
		},
	}
}

func observed(path, guard, text, by, on string) observe.Record {
	return observe.Record{Path: path, Text: text, By: by, On: on, Guard: guard}
}

// Sample returns the receipt of Input.
func Sample() *report.Receipt { return receipt.Build(Input()) }
