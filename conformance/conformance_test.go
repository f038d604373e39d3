package cases

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

func TestCommand(t *testing.T) {
	found, verdicts := must(t, commandFindings), must(t, receiptVerdicts)
	eachCase(t, func(t *testing.T, c labelled) {
		here := found.within(c.dir)
		accepted := slices.Clone(c.Allow)
		for _, want := range c.Want {
			choices := strings.Split(want, "|")
			accepted = append(accepted, choices...)
			if !slices.ContainsFunc(here, func(f finding) bool { return slices.Contains(choices, f.rule) }) {
				t.Errorf("missed %s", want)
			}
		}
		for _, f := range here {
			if !slices.Contains(accepted, f.rule) {
				t.Errorf("false alarm %s: %s", f, found[f])
			}
		}
		for _, path := range c.Paths {
			at := c.locate(t, path.File, path.At)
			if got := worst(verdicts[at]); !slices.Contains(path.Verdict, got) {
				t.Errorf("%s is %s, want %s", at, got, strings.Join(path.Verdict, " or "))
			}
		}
	})
}

func TestVet(t *testing.T) {
	command, vet := must(t, commandFindings), must(t, vetFindings)
	either := maps.Clone(command)
	maps.Copy(either, vet)
	eachCase(t, func(t *testing.T, c labelled) {
		differs := map[string]bool{}
		for _, f := range either.within(c.dir) {
			_, byCommand := command[f]
			_, byVet := vet[f]
			switch {
			case byCommand == byVet:
			case slices.Contains(c.NeedsWholeProgram, f.rule):
				differs[f.rule] = true
			case byVet:
				t.Errorf("only go vet reports %s: %s", f, either[f])
			default:
				t.Errorf("go vet misses %s: %s", f, either[f])
			}
		}
		for _, rule := range c.NeedsWholeProgram {
			if !differs[rule] {
				t.Errorf("needs_whole_program lists %s, on which go vet agrees with the command", rule)
			}
		}
	})
}

func worst(verdicts []string) string {
	for _, verdict := range []string{"unguarded", "idempotent-looking", "unknown", "idempotent"} {
		if slices.Contains(verdicts, verdict) {
			return verdict
		}
	}
	return "absent"
}
