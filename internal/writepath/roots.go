package writepath

import (
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/machine"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
)

// root is a function that the machine starts from. With a kind, it is itself a handler.
type root struct {
	fn   *program.Func
	kind catalog.EntryKind
}

// rootFinder picks roots in rounds, each from what the earlier ones have not reached.
type rootFinder struct {
	prog *program.Program
	only string
	// visited holds the functions that have run, and wired the packages that some main imports.
	visited map[*program.Func]bool
	wired   map[*program.Package]bool
	starts  map[*program.Func]bool
}

func (r *rootFinder) candidates(wanted func(*program.Func) bool) (found []*program.Func) {
	for _, pkg := range r.prog.Packages {
		if r.only != "" && pkg.Path != r.only || pkg.IsDouble() && pkg.Name != "main" {
			continue
		}
		for _, fn := range pkg.Funcs {
			if !r.visited[fn] && !strings.Contains(fn.Symbol, "$") && !fn.Generated() && wanted(fn) {
				found = append(found, fn)
			}
		}
	}
	return found
}

func roots(funcs []*program.Func, kind catalog.EntryKind) (out []root) {
	for _, fn := range funcs {
		out = append(out, root{fn, kind})
	}
	return out
}

// mains leaves out those that import nothing with an entry or an effect in it, such as compilers and generators.
func (r *rootFinder) mains() []root {
	mains := r.candidates(func(fn *program.Func) bool { return fn.Package.Name == "main" && fn.Symbol == fn.Package.Path+".main" })
	for _, fn := range mains {
		for pkg := range fn.Package.Sees() {
			r.wired[pkg] = true
		}
	}
	inert := map[*program.Package]bool{}
	for pkg := range r.wired {
		inert[pkg] = pkg.Inert()
	}
	return roots(slices.DeleteFunc(mains, func(fn *program.Func) bool {
		return !slices.ContainsFunc(slices.Collect(maps.Keys(fn.Package.Sees())), func(pkg *program.Package) bool { return !inert[pkg] })
	}), "")
}

// exported returns the functions that could start something, which no main and no other such function calls.
func (r *rootFinder) exported() []root {
	found := r.candidates(func(fn *program.Func) bool {
		return token.IsExported(fn.Named().Name) && fn.Package.Name != "main" && r.starts[fn] && !r.unwired(fn)
	})
	called := map[*program.Func]bool{}
	var call func(fn, from *program.Func)
	call = func(fn, from *program.Func) {
		for _, use := range fn.Uses {
			if next := fn.Package.Callees()[use].Func; next != nil && next != from && r.starts[next] && !called[next] {
				called[next] = true
				call(next, from)
			}
		}
	}
	for _, fn := range found {
		if !called[fn] {
			call(fn, fn)
		}
	}
	return roots(slices.DeleteFunc(found, func(fn *program.Func) bool { return called[fn] }), "")
}

// unwired reports whether a function is one that a main has left out and that registers nothing by
// itself, such as a timer or a retry in an implementation that was not chosen.
func (r *rootFinder) unwired(fn *program.Func) bool {
	return r.wired[fn.Package] && !r.registers(fn, map[*program.Func]bool{})
}

func (r *rootFinder) registers(fn *program.Func, seen map[*program.Func]bool) bool {
	seen[fn] = true
	return slices.ContainsFunc(fn.Uses, func(use int32) bool {
		callee := fn.Package.Callees()[use]
		if callee.Func != nil {
			return r.starts[callee.Func] && !seen[callee.Func] && r.registers(callee.Func, seen)
		}
		routes := callee.Owner != "" && slices.ContainsFunc(callee.Sig.Params(), func(t *program.Type) bool {
			return strings.Contains(t.Name+t.Elem().Name, ".Handler") || t.Kind == summary.Signature && t.Name == "" && t.Count > 0 && r.prog.Catalog.MarksHandler(t.Params()[0].Symbol())
		})
		return routes || slices.ContainsFunc(callee.Rows(), func(row *catalog.Row) bool { return row.Does == catalog.Registers || row.Does == catalog.Receives })
	})
}

// findStarts marks the functions that, by the calls which they name, can reach a registration, a timer or a loop.
func (r *rootFinder) findStarts() {
	callers := map[*program.Func][]*program.Func{}
	var work []*program.Func
	for _, pkg := range r.prog.Packages {
		if r.only != "" && !r.prog.Package(r.only).Sees()[pkg] {
			continue
		}
		for _, fn := range pkg.Funcs {
			if r.visited[fn] && r.only == "" {
				continue
			}
			starts := fn.Repeats && !r.wired[pkg] || catalog.Words().Runner.In(fn.Named().Name)
			for _, use := range fn.Uses {
				callee := pkg.Callees()[use]
				if callee.Func != nil {
					callers[callee.Func] = append(callers[callee.Func], fn)
				}
				starts = starts || callee.Func == fn || r.startsSomething(callee)
			}
			if starts {
				r.starts[fn], work = true, append(work, fn)
			}
		}
	}
	for ; len(work) > 0; work = work[1:] {
		for _, caller := range callers[work[0]] {
			if !r.starts[caller] {
				r.starts[caller], work = true, append(work, caller)
			}
		}
	}
}

func (r *rootFinder) startsSomething(callee *program.Callee) bool {
	if callee.Func != nil {
		return false
	}
	takesFunction := slices.ContainsFunc(callee.Sig.Params(), func(t *program.Type) bool {
		return t.Kind == summary.Signature || t.Elem().Kind == summary.Signature || slices.Contains(t.Methods, "ServeHTTP")
	})
	return takesFunction && (!callee.Standard() || callee.Package == "net/http") || slices.ContainsFunc(callee.Rows(), func(row *catalog.Row) bool {
		return slices.Contains([]catalog.Primitive{catalog.Registers, catalog.Receives, catalog.Ticks, catalog.Sleeps, catalog.Retries}, row.Does) || row.Retries != ""
	})
}

// declared returns the functions that a directive or the configuration makes entries.
func (r *rootFinder) declared() (out []root) {
	visited := r.visited
	r.visited = nil
	for _, fn := range r.candidates(func(fn *program.Func) bool { return len(fn.Rows()) > 0 && fn.Rows()[0].Does == catalog.Registers }) {
		out = append(out, root{fn, fn.Rows()[0].Entry})
	}
	r.visited = visited
	return out
}

// handlers returns the exported handlers of a library that nothing in sight registers or feeds.
func (r *rootFinder) handlers(claims map[string]string) (out []root) {
	if r.only != "" {
		return nil // an importer may yet wire them
	}
	for _, fn := range r.candidates(func(fn *program.Func) bool {
		return claims[fn.Symbol] != "" || token.IsExported(fn.Named().Name) && !r.wired[fn.Package]
	}) {
		params := fn.Signature().Params()
		switch {
		case r.servesHTTP(fn):
			kind := catalog.Request
			if catalog.Words().Webhook.In(fn.String()) {
				kind = catalog.Webhook
			}
			out = append(out, root{fn, kind})
		case claims[fn.Symbol] != "", machine.HandlesEvents(fn.Named().Name) && len(params) > 0 && r.isEvent(params[len(params)-1], fn):
			out = append(out, root{fn, catalog.Event})
		}
	}
	return out
}

func (r *rootFinder) servesHTTP(fn *program.Func) bool {
	sig := fn.Signature()
	return sig.Count <= 2 && slices.ContainsFunc(sig.Params(), func(t *program.Type) bool { return r.prog.Catalog.MarksHandler(t.Symbol()) }) &&
		(sig.Count == 1) == (sig.Params()[0].Name != "net/http.ResponseWriter") && (sig.Count == 1 || sig.Params()[1].Base().Name == "net/http.Request")
}

var pastTense = catalog.Phrases{"paid", "sent", "made", "done", "built", "sold", "lost", "won", "left", "held", "due", "overdue", "begun", "withdrawn", "taken"}

// isEvent reports whether a type is named as domain events are: for something that has happened.
func (r *rootFinder) isEvent(t *program.Type, handler *program.Func) bool {
	name := t.Symbol().Name
	words := strings.Fields(catalog.Spaced(name))
	owner := catalog.Phrases{"projector*", "projection*", "subscriber*", "listener*", "read model"}
	return r.prog.Owns(t) && (catalog.Words().EventTypes.In(name) || pastTense.In(name) || owner.In(handler.Named().Owner) ||
		slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, "ed") && len(word) > 4 && word != "speed" }))
}
