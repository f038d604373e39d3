package corpus

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/oracle/generate"
	"github.com/idemlint/idemlint/oracle/harness"
)

const (
	inbox     = "guard=inbox "
	ledger    = "guard=ledger effect=payout "
	forgotten = ", once the provider has forgotten its keys"
)

// classics are well-known handlers, each with the first run that must repeat or lose its effect.
// An axis left out takes its first option: an increment, the event's id, a claim first, no transaction.
var classics = []struct{ choices, repeats, loses string }{
	{"guard=none", "a duplicate", ""},
	{"guard=none effect=upsert", "", ""},
	{"guard=none effect=put", "", ""},
	{"guard=none front=flag-field", "a duplicate", ""},
	{"guard=none front=age-since", "a duplicate", ""},
	{"guard=none front=memory-after", "a duplicate after a restart", ""},
	{"guard=none effect=payout provider-key=order", "a duplicate" + forgotten, ""},
	{"guard=none effect=payout provider-key=random", "a duplicate", ""},

	{inbox + "tx=shared", "", ""},
	{inbox + "tx=shared test=returning effect=read-add-write", "", ""},
	{inbox + "tx=shared conflict=error test=unique-violation", "", ""},
	{inbox + "tx=shared order=work-claim", "", ""},
	{inbox + "tx=shared front=memory-after", "", ""},
	{inbox + "tx=shared front=memory-before", "", "failure of step 1 (BEGIN)"},
	{inbox + "tx=shared key=random", "a duplicate", ""},
	{inbox + "tx=shared key=attempt", "a duplicate", ""},
	{inbox + "tx=shared key=constant", "", "another event"},
	{inbox + "tx=shared test=error-only", "a duplicate", ""},
	{inbox + "tx=shared test=rows-inverted", "", "a duplicate"},
	{inbox + "tx=shared conflict=do-update", "a duplicate", ""},
	{inbox + "tx=shared conflict=or-ignore index=plain-index", "a duplicate", ""},
	{inbox + "tx=shared store-error=goes-on", "failure of step 2 (INSERT processed_events), then a restart", ""},
	{inbox + "tx=shared store-error=taken-for-duplicate", "", "failure of step 2 (INSERT processed_events), then a restart"},
	{inbox + "tx=shared order=check-work-claim test=error-only", "two deliveries interleaved as ABAAABBB", ""},
	{inbox + "tx=shared effect=sms", "crash before step 4 (COMMIT), then a restart", ""},
	{inbox + "tx=guard-only", "crash before step 4 (COMMIT), then a restart", ""},
	{inbox + "tx=none", "", "crash before step 2 (UPDATE accounts), then a restart"},
	{inbox + "tx=none order=check-work-claim", "crash before step 3 (INSERT processed_events), then a restart", ""},
	{inbox + "tx=none order=lock", "a duplicate", "crash before step 2 (UPDATE accounts), then a restart"},

	{"guard=status tx=shared", "", ""},
	{"guard=status tx=shared transition=always", "a duplicate", ""},

	{ledger + "settle=park", "", ""},
	{ledger + "settle=park test=rows-inverted", "crash before step 2 (UPDATE ledger), then a restart", "a duplicate"},
	{ledger + "settle=park retry=loop", "lost reply to step 2 (POST /v1/payouts), then a restart", ""},
	{ledger + "settle=park retry=loop provider-key=random", "", ""},
	{ledger + "settle=skip", "", "crash before step 2 (POST /v1/payouts), then a restart"},
	{ledger + "settle=rerun", "crash before step 3 (UPDATE ledger), then a restart", ""},
	{ledger + "settle=rerun provider-key=guard-key", "crash before step 3 (UPDATE ledger), then a restart" + forgotten, ""},
	{ledger + "settle=rerun-failed", "lost reply to step 2 (POST /v1/payouts), then a restart", ""},
	{ledger + "settle=look-up", "two deliveries interleaved as ABBBAABB", ""},
	{ledger + "settle=look-up provider-key=guard-key", "", ""},
}

func writeClassics(t *testing.T, dir string, n int) *Corpus {
	t.Helper()
	var handlers []generate.Handler
	for i, classic := range classics[:n] {
		h, err := generate.New(i, generate.ParseChoices(classic.choices))
		if err != nil {
			t.Fatal(err)
		}
		handlers = append(handlers, h)
	}
	c, err := Write(dir, handlers)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestClassics(t *testing.T) {
	cache := t.TempDir()
	run := func(c *Corpus) (outcomes []harness.Outcome, compiled bool) {
		var progress strings.Builder
		outcomes, err := c.Run(cache, &progress)
		if err != nil {
			t.Fatal(err)
		}
		return outcomes, progress.Len() > 0
	}
	c := writeClassics(t, t.TempDir(), len(classics))
	outcomes, _ := run(c)
	for i, want := range classics {
		unnamed := strings.NewReplacer(c.Programs[i].Name()+"_", "").Replace
		if repeats, loses := unnamed(outcomes[i].Repeats), unnamed(outcomes[i].Loses); repeats != want.repeats || loses != want.loses {
			t.Errorf("%s:\n got repeats %q, loses %q\nwant repeats %q, loses %q", want.choices, repeats, loses, want.repeats, want.loses)
		}
	}

	if again, compiled := run(c); compiled || !slices.Equal(again, outcomes) {
		t.Errorf("a second run did not take the same outcomes from the cache (compiled: %t)", compiled)
	}
	if _, compiled := run(writeClassics(t, t.TempDir(), 1)); !compiled {
		t.Error("other handlers took their outcomes from the cache")
	}
}

func TestEffectIsOnTheLineGiven(t *testing.T) {
	c, err := Write(t.TempDir(), generate.Sample(1, 300))
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range c.Programs {
		name, number, _ := strings.Cut(p.Effect, ":")
		code, err := os.ReadFile(filepath.Join(c.Dir, name))
		if err != nil {
			t.Fatal(err)
		}
		n, _ := strconv.Atoi(number)
		line := strings.Split(string(code), "\n")[n-1]
		if strings.Count(string(code), p.EffectText) != 1 || !strings.Contains(line, ".ExecContext(") && !strings.Contains(line, ".Do(req)") {
			t.Errorf("%s is not the one line with the effect: %s", p.Effect, line)
		}
	}
}

func TestWriteRemovesOnlyOldHandlers(t *testing.T) {
	dir := t.TempDir()
	notes := filepath.Join(writeClassics(t, dir, 2).Dir, "batch00", "notes.txt")
	if err := os.WriteFile(notes, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	folder := filepath.Join(writeClassics(t, dir, 1).Dir, "batch00")
	got, _ := filepath.Glob(filepath.Join(folder, "*.*"))
	if want := []string{filepath.Join(folder, "h0000.go"), notes}; !slices.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}
