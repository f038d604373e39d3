package catalogcheck

import (
	"go/types"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
)

// shape is a function's signature as the engine reads it.
type shape struct {
	recv            types.Type
	params, results []types.Type
	variadic        bool
}

func shapeOf(sig *types.Signature) shape {
	s := shape{variadic: sig.Variadic()}
	if sig.Recv() != nil {
		s.recv = sig.Recv().Type()
	}
	for param := range sig.Params().Variables() {
		s.params = append(s.params, param.Type())
	}
	for result := range sig.Results().Variables() {
		s.results = append(s.results, result.Type())
	}
	return s
}

// all returns the receiver, if any, and the parameters.
func (s shape) all() []types.Type {
	if s.recv == nil {
		return s.params
	}
	return append([]types.Type{s.recv}, s.params...)
}

// spread is params with a variadic one as its element.
func (s shape) spread() []types.Type {
	params := slices.Clone(s.params)
	if s.variadic {
		if rest, ok := params[len(params)-1].(*types.Slice); ok {
			params[len(params)-1] = rest.Elem()
		}
	}
	return params
}

// data returns the parameters after a leading context.
func (s shape) data() []types.Type {
	if len(s.params) > 0 && nameOf(s.params[0]) == "Context" {
		return s.params[1:]
	}
	return s.params
}

func nameOf(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Pointer:
		return nameOf(t.Elem())
	case *types.Named:
		return t.Obj().Name()
	}
	return ""
}

func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok || t.Underlying() == types.Typ[types.Invalid]
}

func isString(t types.Type) bool { return t.Underlying() == types.Typ[types.String] }

func isAny(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	return ok && iface.NumMethods() == 0
}

func isCallback(t types.Type) bool { return is[*types.Signature](t) || isAny(t) }

func count(list []types.Type, matches func(types.Type) bool) (n int) {
	for _, t := range list {
		if matches(t) {
			n++
		}
	}
	return n
}

// Misfit says what the row's primitive needs and the signature lacks, or returns "".
func Misfit(row *catalog.Row, sig *types.Signature) string {
	s := shapeOf(sig)
	has := func(matches func(types.Type) bool) bool { return slices.ContainsFunc(s.spread(), matches) }
	needs := func(what string, holds bool) string {
		if holds {
			return ""
		}
		return what
	}
	// The position after the last string says that none is a topic.
	if count(s.params, isString) < row.Topic {
		return "a string in the topic's position"
	}
	switch row.Does {
	case catalog.Registers:
		return needs("a handler", has(func(t types.Type) bool {
			if list, ok := t.(*types.Slice); ok {
				t = list.Elem()
			}
			method, _, _ := types.LookupFieldOrMethod(t, true, nil, row.Method)
			return isCallback(t) || is[*types.Map](t) || method != nil
		}))
	case catalog.Retries, catalog.Spawns, catalog.Transacts:
		return needs("a callback", has(isCallback))
	case catalog.Calls:
		return needs("a callback", slices.ContainsFunc(s.all(), isCallback))
	case catalog.StopsRetry, catalog.AsksRetry:
		return needs("an error first", len(s.params) > 0 && nameOf(s.params[0]) == "error")
	case catalog.Wraps:
		return needs("a receiver and middleware", s.recv != nil && len(s.params) > 0)
	case catalog.Same:
		return needs("an input and a result", len(s.all()) > 0 && len(s.results) > 0)
	case catalog.Receives, catalog.Ticks, catalog.Clocks, catalog.Counts, catalog.Attempt, catalog.Begins, catalog.Prepares:
		return needs("a result", len(s.results) > 0)
	case catalog.Randoms, catalog.Settings:
		return needs("a result or something to fill", len(s.results) > 0 || len(s.params) > 0)
	case catalog.Decodes:
		all := s.all()
		if s.variadic {
			all = all[:len(all)-1]
		}
		return needs("a source, then a target", len(all) > 1 && (is[*types.Interface](all[len(all)-1]) || is[*types.Pointer](all[len(all)-1]) || is[*types.Slice](all[len(all)-1])))
	case catalog.Effects:
		return needs("an argument for each field and each part of the key", len(s.data()) >= max(len(row.Fields), row.KeyArgs))
	case catalog.Encodes:
		return needs("a value", len(s.params) > 0)
	case catalog.Builds:
		return needs("an argument for each field, and a pointer to return", len(s.data()) >= len(row.Fields) && len(s.results) > 0 && is[*types.Pointer](s.results[0]))
	case catalog.Requests:
		at := slices.IndexFunc(s.params, isString)
		return needs("a method, a URL and a body", at >= 0 && at+2 < len(s.params) && isString(s.params[at+1]))
	case catalog.Sends:
		return needs("a request or a URL", has(func(t types.Type) bool { return isString(t) || nameOf(t) == "Request" }))
	case catalog.Queries:
		return needs("a statement", has(isString) || s.recv != nil && strings.HasSuffix(nameOf(s.recv), "Stmt"))
	case catalog.Claims, catalog.Gets:
		return needs("a key and an answer", len(s.data()) >= max(row.KeyArgs, 1) && len(s.results) > 0)
	case catalog.Puts, catalog.Increments, catalog.Removes, catalog.Expires:
		return needs("a key", len(s.data()) >= max(row.KeyArgs, 1))
	}
	return ""
}
