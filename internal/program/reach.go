package program

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/summary"
)

// Reach is what a function could come to, by any call that its types allow.
type Reach uint8

const (
	// Notable: a call that changes something outside, a marker, a webhook's signature or a claim of idempotence.
	Notable Reach = 1 << iota
	// Operates: any operation at all, or a piece of SQL.
	Operates
	// Varies: a random value, the clock or a counter.
	Varies
	// Adds: a sum that is stored in a field.
	Adds
	// Large: more code than is worth following for a value alone.
	Large
)

// largeCode is the size, in encoded bytes, of some three hundred instructions.
const largeCode = 3500

// Reach returns what the function could come to.
func (f *Func) Reach() Reach {
	f.Package.Program.Prepare()
	return f.reach
}

// Prepare works out each function's reach, which a caller may have done while it does something else.
func (p *Program) Prepare() { p.reached.Do(p.findReach) }

// findReach spreads each function's own reach to its callers. A call through an interface goes to
// every method of that name and signature, and a call of a value to every function of that signature.
func (p *Program) findReach() {
	callers := map[*Func][]*Func{}
	throughKey, computing := map[uint64][]*Func{}, map[uint64][]*Func{}
	var all []*Func
	for _, pkg := range p.Packages {
		if pkg.IsDouble() && pkg.Name != "main" {
			continue
		}
		texts := make([]Reach, len(pkg.Consts))
		for i, c := range pkg.Consts {
			if c.Kind == summary.StringConst {
				texts[i] = reachOfText(c.Text)
			}
		}
		for _, fn := range pkg.Funcs {
			all = append(all, fn)
			if fn.Doc != "" || fn.Hands {
				fn.reach |= Notable | Operates
			}
			if fn.Adds {
				fn.reach |= Adds
			}
			for _, text := range fn.Texts {
				fn.reach |= texts[text]
			}
			for _, sig := range fn.Applies {
				key := keyOf("", pkg.Types()[sig])
				if computes(pkg.Types()[sig]) {
					computing[key] = append(computing[key], fn)
				} else {
					throughKey[key] = append(throughKey[key], fn)
				}
			}
			for _, use := range fn.Uses {
				callee := pkg.Callees()[use]
				if fn.reach |= reachOfCall(callee); callee.Func != nil {
					callers[callee.Func] = append(callers[callee.Func], fn)
				} else if callee.Owner != "" {
					key := keyOf(callee.Name, callee.Sig)
					throughKey[key] = append(throughKey[key], fn)
				}
			}
		}
	}
	p.reachLibraries(throughKey)
	spread := map[uint64]Reach{}
	for work := slices.Clone(all); len(work) > 0; {
		fn := work[len(work)-1]
		work = work[:len(work)-1]
		pass := func(to []*Func, reach Reach) {
			for _, caller := range to {
				if caller.reach|reach != caller.reach {
					caller.reach, work = caller.reach|reach, append(work, caller)
				}
			}
		}
		pass(callers[fn], fn.reach)
		for _, key := range fn.keys() {
			if spread[key]|fn.reach != spread[key] {
				spread[key] |= fn.reach
				pass(throughKey[key], fn.reach)
				pass(computing[key], fn.reach&Varies)
			}
		}
	}
	sizes := map[*Func]int{}
	for _, fn := range all {
		if fn.reach&Operates == 0 && fn.size(sizes) >= largeCode {
			fn.reach |= Large
		}
	}
}

// reachLibraries gives the calls through an interface the reach of the libraries' methods that the program puts in one,
// also by embedding.
func (p *Program) reachLibraries(throughKey map[uint64][]*Func) {
	seen := map[string]bool{}
	for _, pkg := range p.Packages {
		for _, ref := range pkg.Boxed {
			t := pkg.Types()[ref]
			if seen[t.Base().Name] {
				continue
			}
			seen[t.Base().Name] = true
			for _, method := range p.Methods(t) {
				reach := reachOfCall(method.Callee)
				// Close, Read and the like have too many namesakes.
				if method.Own || method.Standard() && reach&Notable == 0 && (method.Package != "database/sql" || method.Sig.Count == 0) {
					continue
				}
				for _, caller := range throughKey[keyOf(method.Name, method.Sig)] {
					caller.reach |= reach
				}
			}
		}
	}
}

// computes reports whether a signature is that of a predicate, a mapping or an iterator. So many
// functions have such a one that sharing it says nothing.
func computes(sig *Type) bool {
	iterates := len(sig.Args) == 1 && sig.Count == 1 && sig.Args[0].Kind == summary.Signature && sig.Args[0].Name == "" && computes(sig.Args[0])
	return iterates || !sig.MayAct() && len(sig.Results()) == 1 && sig.Results()[0].Kind != summary.Signature && sig.Results()[0].Kind != summary.Interface
}

// keys returns those under which a call may come to the function without naming it.
func (f *Func) keys() []uint64 {
	sig := f.Signature()
	generic := &Type{Count: sig.Count, generic: true}
	keys := []uint64{keyOf("", sig), keyOf("", generic)}
	if f.Recv != 0 {
		name := f.Symbol[strings.LastIndexByte(f.Symbol, '.')+1:]
		keys = append(keys, keyOf(name, sig), keyOf(name, generic))
	}
	return keys
}

func keyOf(name string, sig *Type) uint64 {
	if sig.generic {
		return Mix(HashText(name), uint64(sig.Count))
	}
	return Mix(HashText(name), sig.Hash)
}

// size adds up the code that the function and its named callees have, until that is large.
func (f *Func) size(known map[*Func]int) int {
	size, ok := known[f]
	if ok {
		return size
	}
	known[f], size = largeCode/4, len(f.Code)
	for _, use := range f.Uses {
		if callee := f.Package.Callees()[use].Func; callee != nil && size < largeCode {
			size += callee.size(known)
		}
	}
	known[f] = size
	return size
}

func reachOfCall(callee *Callee) (reach Reach) {
	for _, row := range callee.Rows() {
		switch row.Does {
		case catalog.Harmless, catalog.Ignored, catalog.Exits, catalog.Same, catalog.Settings, catalog.Decodes, catalog.Encodes, catalog.Builds,
			catalog.Calls, catalog.Spawns, catalog.Sleeps, catalog.Ticks:
		case catalog.Randoms, catalog.Clocks, catalog.Counts, catalog.Attempt:
			reach |= Varies
		case catalog.Effects, catalog.Sends, catalog.Invokes, catalog.Verifies:
			reach |= Notable | Operates
		case catalog.Claims:
			if reach |= Operates; !row.Memory {
				reach |= Notable
			}
		case catalog.Reads:
			if callee.Package == "reflect" && callee.Name == "Call" {
				reach |= Notable | Operates
			} else if !callee.Standard() && !strings.HasSuffix(callee.Package, "errors") {
				reach |= Operates
			}
		default:
			reach |= Operates
		}
	}
	if results := callee.Sig.Results(); len(callee.Rows()) == 0 && !callee.Own && !callee.Standard() && len(results) > 0 && results[len(results)-1].IsError() && callee.IsRemote() {
		if reach |= Operates; catalog.Words().Sends.In(callee.Name) {
			reach |= Notable
		}
	}
	return reach
}

// Inert reports whether the package's own code can neither take a delivery nor reach beyond the process.
func (p *Package) Inert() bool {
	return !slices.ContainsFunc(p.Funcs, func(fn *Func) bool { return len(fn.Rows()) > 0 }) && !slices.ContainsFunc(p.Callees(), func(callee *Callee) bool {
		rows := callee.Rows()
		switch {
		case callee.Own:
			return len(rows) > 0
		case callee.Package == "reflect" || slices.ContainsFunc(rows, func(row *catalog.Row) bool { return row.Memory }):
			return false
		}
		// A library that the catalog does not list may keep a function, or send something.
		unlisted := len(rows) == 0 && !callee.Standard() && !strings.HasPrefix(callee.Package, "golang.org/x/")
		return unlisted || callee.Package == "net/http" || reachOfCall(callee)&Operates != 0
	})
}

var clientSuffixes = []string{"Client", "Service", "API", "Api", "Sender", "Mailer", "Publisher", "Producer", "Bot", "ClientWithResponses"}

// IsRemote reports whether a library call looks as if it could reach the network.
func (c *Callee) IsRemote() bool {
	return slices.ContainsFunc(c.Sig.Params(), (*Type).IsContext) || slices.ContainsFunc(clientSuffixes, func(s string) bool { return strings.HasSuffix(c.Owner, s) })
}

func reachOfText(text string) Reach {
	words := catalog.Words()
	if len(text) < 40 && strings.Contains(text, "-") && words.Sender(text) != nil {
		return Notable | Operates
	}
	for text = strings.TrimLeft(text, " \t\r\n"); strings.HasPrefix(text, "-- "); text = strings.TrimLeft(text, " \t\r\n") {
		_, text, _ = strings.Cut(text, "\n")
	}
	head := strings.ToLower(strings.Join(strings.Fields(text[:min(len(text), 200)]), " ") + " ")
	if !strings.ContainsAny(text, " \n\t") {
		head = strings.TrimSpace(head) // a lone word is no SQL
	}
	switch insert := strings.Index(head, "insert "); {
	case insert >= 0 && words.MarkerTables.In(strings.Split(head[insert:], "(")[0]):
		return Notable | Operates
	case insert >= 0 || strings.HasPrefix(head, "update ") || strings.HasPrefix(head, "delete from") || strings.HasPrefix(head, "select ") || strings.Contains(head, "on conflict"):
		return Operates
	case len(text) < 40 && strings.Contains(head, "idempoten"):
		return Notable | Operates
	}
	return 0
}
