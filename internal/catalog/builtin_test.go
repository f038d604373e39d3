package catalog

import (
	"io/fs"
	"slices"
	"testing"
)

// The index reads paths from the text of the files, so it must agree with what they decode to.
func TestIndexFindsEachLibraryUnderItsOwnPaths(t *testing.T) {
	decoded := 0
	names, _ := fs.Glob(embedded, "libraries/*.yaml")
	for _, name := range names {
		var libraries []Library
		mustDecode(name, embedded, &libraries)
		decoded += len(libraries)
	}
	x := newIndex()
	if len(x.all) != decoded {
		t.Fatalf("the index has %d libraries and the files %d; start each with \"- name: \"", len(x.all), decoded)
	}
	for _, library := range x.all {
		l := library()
		for _, root := range append([]string{l.Path}, l.Aliases...) {
			if !slices.ContainsFunc(x.byRoot[Unversioned(root)], func(found func() *shelf) bool { return found() == l }) {
				t.Errorf("%s is not indexed under %s; write path and aliases plainly, with no quotes or anchors", l.Name, root)
			}
		}
	}
}

func TestBuiltinLibrariesAreValid(t *testing.T) {
	for _, l := range Builtin() {
		if err := l.Validate(); err != nil {
			t.Errorf("%s: %v", l.Name, err)
		}
		symbols := slices.Concat(l.PerDelivery, l.Handlers)
		for _, listed := range l.Errors {
			symbols = append(symbols, listed...)
		}
		for _, symbol := range symbols {
			if _, err := parsePattern(l.Path, symbol); err != nil {
				t.Errorf("%s: %v", l.Name, err)
			}
		}
		for _, row := range l.Calls {
			if row.Does == Effects && row.What == "" {
				t.Errorf("%s: %s does not say what its effect is", l.Name, row.Symbols[0])
			}
			if row.Converges && row.Effect.Irreversible() {
				t.Errorf("%s: %s is irreversible and converges", l.Name, row.Symbols[0])
			}
		}
	}
}

func BenchmarkBuiltin(b *testing.B) {
	standard := []string{"fmt", "net/http", "database/sql"}
	service := append(standard, "github.com/jackc/pgx", "github.com/redis/go-redis", "github.com/stripe/stripe-go", "github.com/google/uuid", "go.uber.org/zap")
	for _, program := range []struct {
		name    string
		imports []string
	}{{"index", nil}, {"standard", standard}, {"service", service}} {
		b.Run(program.name, func(b *testing.B) {
			for b.Loop() {
				x := newIndex()
				for _, root := range program.imports {
					x.byRoot[root][0]().patterns()
				}
			}
		})
	}
	b.Run("everything", func(b *testing.B) {
		for b.Loop() {
			for _, library := range newIndex().all {
				library()
			}
		}
	})
}
