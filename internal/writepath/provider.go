package writepath

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/term"
)

// providerKeys returns the parts of a call that its provider deduplicates on.
func (j *judge) providerKeys(op *machine.Op) []term.Part {
	action := op.Action
	names := slices.Concat(action.KeyNames, j.opts.KeyFields)
	return j.partsSent(op, func(name string) bool {
		return slices.ContainsFunc(names, func(key string) bool { return term.SameName(key, strings.TrimPrefix(name, "Set")) }) || !action.Known && catalog.Words().Keys.In(name)
	})
}

// partsSent returns the wanted parts that a call can carry, leaving out those that are never set.
func (j *judge) partsSent(op *machine.Op, wanted func(string) bool) []term.Part {
	return slices.DeleteFunc(term.Parts(op.Action.Payload, wanted), func(part term.Part) bool {
		return part.Value.Kind == term.Zero || j.carries(op, part) == logic.False
	})
}

// carries is the condition under which the call is made with the part set.
func (j *judge) carries(op *machine.Op, part term.Part) logic.Cond {
	c := op.When
	for _, under := range part.Under {
		c = j.Logic.And(c, under)
	}
	for when, value := range part.Value.Alts {
		if value.Kind == term.Zero {
			c = j.Logic.And(c, when.Not())
		}
	}
	return c
}

// providerProtection judges the key that a call passes to its provider, or returns nil if some route passes none.
// With a turn, the key is judged for the attempts of that retry.
func (j *judge) providerProtection(op *machine.Op, turn *machine.Turn) *protection {
	parts := j.providerKeys(op)
	if len(parts) == 0 {
		return nil
	}
	var values []*term.Term
	var carried logic.Cond
	for _, part := range parts {
		// Of a key that is set twice, the later value counts.
		if when := j.carries(op, part); !j.Logic.Implies(when, carried) {
			values, carried = append(values, part.Value), j.Logic.Or(carried, when)
		}
	}
	value := term.New(term.Tuple, "", values...)
	bare := j.Logic.And(op.When, carried.Not())
	present := j.present(term.Seal(&term.Term{Kind: term.Choice, Args: []*term.Term{value}, Extra: &term.Extra{Conds: []logic.Cond{bare}}}))
	if j.scene.reduce(j.Logic.With(bare, present)) != logic.False {
		return nil
	}
	action := op.Action
	p := &protection{provider: true, deliberate: true, at: stepOf(writtenAt(op)), ttl: action.Lifetime, expires: true, keyTerm: value, store: machine.Store{Kind: machine.KeyValue, Name: action.What}}
	p.What, p.Pos = "the provider's idempotency key", p.at.Pos
	j.setKey(p, j.keyOf(value, carried, turn), "idempotency key of the "+action.What, op)
	// One name for a job keeps one such job in the queue, on purpose; and a field that may be a key may be left empty.
	if quality, _ := p.Inputs.Judge(); quality == effectkeys.Fixed && (strings.HasSuffix(action.What, " job") || !action.Known && !strings.Contains(catalog.Fold(parts[0].Name), "idem")) {
		return nil
	}
	if turn == nil && action.Kind == catalog.Publish && j.namesNewJob(op, p) || !p.loses() && j.onlyNames(op, parts[0]) {
		p.faults = nil
	}
	if action.Known && len(action.KeyNames) > 0 {
		p.keyShape, p.store.Name = p.Inputs.Text, strings.Fields(action.What)[0]
	}
	p.Storage = shown("the provider keeps it", Note{p.Pos, "it is passed here as " + parts[0].Name})
	p.Atomic = shown("the provider checks the key and acts in one step")
	if j.scene.reduce(bare) != logic.False {
		p.assumptions = append(p.assumptions, "The key is not empty: an empty one is not sent.")
	}
	return p
}

// namesNewJob reports whether a fresh id only names a job: that of a row which is new, or one that carries a key of its own.
func (j *judge) namesNewJob(op *machine.Op, p *protection) bool {
	quality, input := p.Inputs.Judge()
	return quality == effectkeys.Fresh && (strings.HasPrefix(input.Name, newRows) || slices.ContainsFunc(j.partsSent(op, catalog.Words().Keys.In), func(part term.Part) bool {
		inner, _ := j.keyOf(part.Value, op.When, nil).Judge()
		return inner == effectkeys.Stable || inner == effectkeys.Unproven
	}))
}

// publishedKey judges a published field that is named as a key. The broker does not deduplicate
// on it, so a good one guards nothing here, but a fresh one defeats the consumer that does.
func (j *judge) publishedKey(op *machine.Op) *protection {
	for _, part := range j.partsSent(op, catalog.Words().Keys.In) {
		key := j.keyOf(part.Value, j.carries(op, part), nil)
		if quality, _ := key.Judge(); quality == effectkeys.Fresh || quality == effectkeys.Misscoped {
			return j.consumersKey(op, part.Name, key)
		}
	}
	return nil
}

func (j *judge) consumersKey(op *machine.Op, field string, key effectkeys.Key) *protection {
	p := &protection{at: stepOf(writtenAt(op))}
	p.What, p.Pos = "the published key "+field, p.at.Pos
	j.setKey(p, key, "key "+field+" of the "+op.Action.What, op)
	theirs := Fact{Standing: NotShown, Text: "is up to the consumer"}
	p.Storage, p.Lifetime, p.Atomic = theirs, theirs, theirs
	return p
}

// reference returns the name of a stable id in a call that its provider may or may not deduplicate on, or "".
func (j *judge) reference(op *machine.Op, names catalog.Phrases, turn *machine.Turn) string {
	if op.Action.Known {
		return ""
	}
	for _, part := range j.partsSent(op, names.In) {
		// A request id in a header is there for tracing.
		if quality, _ := j.keyOf(part.Value, op.When, turn).Judge(); quality == effectkeys.Stable && !strings.EqualFold(part.Name, "X-Request-Id") {
			return part.Name
		}
	}
	return ""
}

// resends reports whether a publish takes its message from the answer to an earlier one that carried a key.
func (j *judge) resends(op *machine.Op) bool {
	if op.Action == nil || op.Action.Kind != catalog.Publish || len(j.providerKeys(op)) > 0 {
		return false
	}
	return term.FindTelling(op.Action.Payload, func(t *term.Term) bool {
		first := j.OpOf(t)
		return t.Kind == term.Result && first != nil && first.Action != nil && first.Action.What == op.Action.What && len(j.providerKeys(first)) > 0
	}) != nil
}

// likelyGuard is what may make a second call harmless although no key shows, or nil.
// Sending the same signed transaction again does nothing, but one that is signed anew may.
func likelyGuard(op *machine.Op) *protection {
	p := &protection{provider: true, at: stepOf(writtenAt(op))}
	switch p.Pos = p.at.Pos; {
	case op.Action.Sequenced:
		p.What = "the transaction's nonce"
		p.Key = Fact{Standing: NotShown, Text: "a second delivery is not shown to use the same nonce or sequence number"}
		p.Storage, p.Lifetime, p.Atomic = shown("the provider keeps it"), shown("never expires"), shown("the provider checks the nonce and acts in one step")
	case op.Action.Settles:
		p.describe("the call itself, which may converge", NotShown, "it deletes or sets something, but a second one is not shown to leave the same")
		p.Atomic.Evidence = nil
	default:
		return nil
	}
	return p
}
