package writepath

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/program"
)

// promises are the facts that a claim names.
type promises struct {
	key, storage string
	lifetime     time.Duration
}

func readPromises(text string) (p promises, problem string) {
	for option := range strings.FieldsSeq(text) {
		switch name, value, named := strings.Cut(option, "="); {
		case !named: // the words of a remark
		case name == "key":
			p.key = value
		case name == "storage":
			p.storage = value
		case name == "lifetime" && value == "forever":
			p.lifetime = time.Duration(1<<63 - 1)
		case name == "lifetime":
			if err := (*catalog.Duration)(&p.lifetime).UnmarshalText([]byte(value)); err != nil {
				return p, "//idemlint:idempotent: " + err.Error()
			}
		default:
			return p, fmt.Sprintf("//idemlint:idempotent: %q is none of key, storage and lifetime", name)
		}
	}
	return p, ""
}

var (
	sentenceEnd = regexp.MustCompile(`[.!?;]\s+|\n\n`)
	asserts     = regexp.MustCompile(`(?i)(^|\b(is|are|it's|its|and|fully|safely|be made|thus|therefore|so|-|:)\s+(an?\s+)?)idempotent\b|\bidempotently\b`)
	// subject finds a Go name that a sentence says is idempotent.
	subject = regexp.MustCompile(`\b(\w*[a-z][A-Z]\w*)\W* (?:is|are) (?:\w+ )?idempotent`)
	hedges  = regexp.MustCompile(`(?i)\b(not|never|no longer|isn't|aren't|non-idempotent|unless|if|only|must|should|needs?|assum\w+|todo|fixme|whether|when|provided|expects?|requires?)\b|idempotent (key|token|producer|request)`)
)

// claimIn returns the sentence of a doc comment that says the function is idempotent, or "".
func claimIn(name, doc string) string {
	if !strings.Contains(doc, "dempotent") && !strings.Contains(doc, "IDEMPOTENT") {
		return ""
	}
	for _, sentence := range sentenceEnd.Split(doc, -1) {
		sentence = strings.Join(strings.Fields(sentence), " ")
		// What follows a colon explains the claim and does not hedge it.
		claim, _, _ := strings.Cut(sentence, ":")
		if !asserts.MatchString(claim) {
			claim = sentence
		}
		if named := subject.FindStringSubmatch(claim); named != nil && !strings.Contains(name, named[1]) {
			continue
		}
		if asserts.MatchString(claim) && !hedges.MatchString(claim) {
			return strings.TrimSuffix(sentence, ".")
		}
	}
	return ""
}

// judgeClaims holds each function that says it is idempotent to the paths that run through it.
func judgeClaims(prog *program.Program, directed map[string]string, drafts []*draft) []Claim {
	through := map[*program.Func][]*draft{}
	for _, d := range drafts {
		for _, fn := range d.funcs {
			if fn = fn.Declaration(); (fn.Doc != "" || directed[fn.Symbol] != "") && !slices.Contains(through[fn], d) && !d.logs && !d.own {
				through[fn] = append(through[fn], d)
			}
		}
	}
	var claims []Claim
	for _, pkg := range prog.Packages {
		for _, fn := range pkg.Funcs {
			if text := cmp.Or(directed[fn.Symbol], claimIn(fn.String(), fn.Doc)); text != "" && !fn.Generated() {
				claims = append(claims, judgeClaim(fn, text, through[fn]))
			}
		}
	}
	return claims
}

func judgeClaim(fn *program.Func, text string, drafts []*draft) Claim {
	claim := Claim{Func: fn.String(), Package: fn.Package.Path, Pos: fn.Pos(), Text: text, Standing: Shown}
	var promised promises
	if strings.HasPrefix(text, "//") {
		promised, _ = readPromises(text)
	}
	if len(drafts) == 0 {
		claim.Standing, claim.Reason = NotShown, "no entry reaches an effect through it"
	}
	for _, d := range drafts {
		standing, reason := d.bearsOut(promised)
		if standing == Refuted {
			d.hidden = false
			at := Step{Pos: claim.Pos, Func: claim.Func, Package: claim.Package}
			d.Faults = append(d.Faults, Fault{Cause: Claimed, At: at, Subject: reason})
		}
		if !d.hidden {
			claim.Paths = append(claim.Paths, d.ID)
		}
		if standing == Refuted && claim.Standing != Refuted || standing == NotShown && claim.Standing == Shown {
			claim.Standing, claim.Reason = standing, reason
		}
	}
	return claim
}

// bearsOut says how far a path supports a claim, and names the fact that does not.
func (d *draft) bearsOut(promised promises) (Standing, string) {
	subject := "the " + d.Effect.What
	switch {
	case d.Verdict == Unguarded && !d.unsure && (d.Effect.Increment || d.Effect.Kind != catalog.Write && d.Effect.Kind != catalog.Derived || strings.HasPrefix(d.Effect.What, "insert")):
		// A lone insert whose table was never seen may yet have a key.
		if d.Effect.Kind == catalog.Write && !d.Effect.Increment && !d.schemaKnown {
			return NotShown, "no unique key was found for " + subject
		}
		return Refuted, subject + " has no guard"
	case d.Guard == nil:
		return NotShown, "what a second delivery does to " + subject + " is not known"
	}
	standing := NotShown
	if slices.ContainsFunc(d.Faults, Fault.OnGuard) {
		standing = Refuted
	}
	for _, wanted := range []Standing{Refuted, NotShown} {
		for i, fact := range []Fact{d.Guard.Key, d.Guard.Storage, d.Guard.Lifetime, d.Guard.Atomic} {
			if fact.Standing == wanted {
				return standing, fmt.Sprintf("the %s of the guard on %s fails: %s", []string{"key", "storage", "lifetime", "atomicity"}[i], subject, fact.Text)
			}
		}
	}
	switch mentions := func(text, name string) bool { return strings.Contains(catalog.Fold(text), catalog.Fold(name)) }; {
	case standing == Refuted:
		return Refuted, subject + " is tried again blindly"
	case d.Guard.SafeFor > 0 && d.Guard.SafeFor < promised.lifetime:
		return Refuted, "the guard on " + subject + " lasts only " + Spell(d.Guard.SafeFor)
	case d.Effect.Converges:
	case !mentions(d.Guard.Key.Text, promised.key[strings.LastIndexByte(promised.key, '.')+1:]):
		return NotShown, "the key of " + subject + " is " + d.Guard.Inputs.Text + ", not " + promised.key
	case !mentions(d.Guard.Storage.Text, promised.storage[strings.LastIndexAny(promised.storage, ".:")+1:]):
		return NotShown, "the guard on " + subject + " is " + d.Guard.What + ", not in " + promised.storage
	}
	return Shown, ""
}
