package catalogcheck

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
)

// Check returns what a library's entry says and its source does not bear out. The catalog must
// hold the library: it decides which row counts for a function.
func (u *Universe) Check(c *catalog.Catalog, l catalog.Library) (faults []string) {
	fault := func(symbol, format string, args ...any) {
		faults = append(faults, symbol+" "+fmt.Sprintf(format, args...))
	}
	find := func(symbol string) (found []Member) {
		exists := false
		for _, p := range l.Patterns(symbol) {
			if p.Everything {
				exists = exists || len(u.packagesOf(p)) > 0
				continue
			}
			members, err := u.Members(p)
			if err != nil {
				fault(symbol, "cannot be read: %v", err)
			}
			found = append(found, members...)
		}
		if !exists && len(found) == 0 {
			fault(symbol, "matches nothing")
		}
		return found
	}
	for _, symbol := range slices.Concat(l.PerDelivery, l.Handlers, slices.Concat(slices.Collect(maps.Values(l.Errors))...)) {
		find(symbol)
	}
	for i := range l.Calls {
		row := &l.Calls[i]
		var covered []Member
		for _, symbol := range row.Symbols {
			found := find(symbol)
			reached := slices.DeleteFunc(slices.Clone(found), func(m Member) bool { return !decides(c, row, m) })
			if len(found) > 0 && len(reached) == 0 {
				fault(symbol, "matches no function that an earlier row leaves to it")
			}
			for _, m := range reached {
				if sig, ok := m.Object.Type().(*types.Signature); ok && Misfit(row, sig) != "" {
					fault(m.String(), "lacks what %s needs: %s", row.Does, Misfit(row, sig))
				}
			}
			covered = append(covered, reached...)
		}
		if wanted := namesIn(row); len(wanted) > 0 && len(covered) > 0 {
			have := u.vocabulary(l, covered)
			for _, name := range wanted {
				if !have[catalog.Fold(name)] && (name != row.If || !slices.ContainsFunc(covered, takesDocument)) {
					fault(row.Symbols[0], "has no field, option, type or header %s", name)
				}
			}
		}
	}
	return faults
}

// takesDocument reports whether a function's only data is a value of any type, whose fields its caller chooses.
func takesDocument(m Member) bool {
	sig, ok := m.Object.Type().(*types.Signature)
	if !ok {
		return false
	}
	data := shapeOf(sig).data()
	return len(data) == 1 && isAny(data[0])
}

// decides reports whether the row can be the one that counts for a use of the member.
func decides(c *catalog.Catalog, row *catalog.Row, m Member) bool {
	switch object := m.Object.(type) {
	case *types.Func:
	case *types.Var:
		if object.IsField() || row.Does != catalog.Randoms {
			return false
		}
	default:
		return false
	}
	for _, earlier := range c.Rows(m.Symbol) {
		if earlier == row || earlier.If == "" {
			return earlier == row
		}
	}
	return false
}

// namesIn lists the fields, options, types and headers that a row looks for.
func namesIn(row *catalog.Row) []string {
	names := slices.Concat(row.Key, row.Keeps, row.Fields, []string{row.If, row.Retries})
	if row.Does == catalog.Effects {
		// An effect's fields are names that the row itself gives to the arguments.
		names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(row.Fields, name) })
	}
	if source := row.Source; source != nil {
		names = slices.Concat(names, source.Attempts, source.Gaps, source.Retention)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == "always" })
}

// vocabulary gathers, folded, the names that a call of one of the functions can carry: the fields and
// methods of the types in its signature, and the functions and headers of those types' packages.
func (u *Universe) vocabulary(l catalog.Library, functions []Member) map[string]bool {
	names, packages, seen := map[string]bool{}, map[string]bool{}, map[types.Type]bool{}
	var visit func(t types.Type)
	visit = func(t types.Type) {
		if t = types.Unalias(t); seen[t] {
			return
		}
		seen[t] = true
		switch t := t.(type) {
		case *types.Named:
			if home := t.Obj().Pkg(); home != nil && !standard(home.Path()) {
				packages[home.Path()] = true
				visit(t.Underlying())
				for method := range t.Methods() {
					names[catalog.Fold(method.Name())] = true
				}
			}
		case interface{ Elem() types.Type }:
			visit(t.Elem())
		case *types.Struct:
			for field := range t.Fields() {
				names[catalog.Fold(field.Name())] = true
				visit(field.Type())
			}
		}
	}
	handlers := false
	for _, fn := range functions {
		packages[fn.Package] = true
		if sig, ok := fn.Object.Type().(*types.Signature); ok {
			s := shapeOf(sig)
			handlers = handlers || slices.ContainsFunc(s.params, isAny)
			for _, t := range slices.Concat(s.all(), s.results) {
				visit(t)
			}
		}
	}
	if handlers {
		// A handler of type any may take any of the library's types.
		for _, importPath := range u.packagesOf(catalog.Pattern{Package: catalog.Unversioned(l.Path) + "/*"}) {
			if _, err := u.Import(importPath); err == nil {
				packages[importPath] = true
			}
		}
	}
	for importPath := range packages {
		s := cmp.Or(u.packages[importPath], &source{})
		for _, m := range s.members {
			// The fields of a configuration bound a window, though no call here is given them.
			if m.Owner == "" || strings.HasSuffix(m.Owner, "Config") || strings.HasSuffix(m.Owner, "Opts") {
				names[catalog.Fold(m.Name)] = true
			}
		}
		for text := range s.texts {
			names[catalog.Fold(text)] = true
		}
	}
	return names
}
