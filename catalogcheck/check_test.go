package catalogcheck

import (
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/machine"
)

var loaded = sync.OnceValues(func() (*Universe, error) { return Load(Modules()) })

func setUp(t *testing.T, own ...catalog.Library) (*Universe, *catalog.Catalog) {
	t.Helper()
	u, err := loaded()
	if err != nil {
		t.Fatal(err)
	}
	c, err := catalog.New(own...)
	if err != nil {
		t.Fatal(err)
	}
	return u, c
}

func TestCatalogAgreesWithTheLibraries(t *testing.T) {
	u, c := setUp(t)
	modules := Modules()
	for _, l := range catalog.Builtin() {
		t.Run(l.Name, func(t *testing.T) {
			for _, row := range l.Calls {
				if row.Reader != "" && !machine.HasReader(row.Reader) {
					t.Errorf("the engine has no reader %s", row.Reader)
				}
			}
			if !standard(l.Path) && len(Releases(l, modules)) == 0 {
				t.Skip("no release is pinned, so the documentation lists it as unverified")
			}
			for _, fault := range u.Check(c, l) {
				t.Error(fault)
			}
		})
	}
}

func TestEachPinIsUsed(t *testing.T) {
	modules := Modules()
	unused := slices.Clone(modules)
	for _, l := range catalog.Builtin() {
		used := Releases(l, modules)
		unused = slices.DeleteFunc(unused, func(m *Module) bool { return slices.Contains(used, m) })
	}
	for _, m := range unused {
		t.Errorf("no library of the catalog is in %s", m.Path)
	}
}

func TestCheckFindsMistakes(t *testing.T) {
	enqueue := []string{"Client.Enqueue"}
	for want, rows := range map[string][]catalog.Row{
		"Client.Enqeue matches nothing":        {{Symbols: []string{"Client.Enqeue"}, Does: catalog.Harmless}},
		"/nowhere... matches nothing":          {{Symbols: []string{"/nowhere..."}, Does: catalog.Harmless}},
		"an earlier row":                       {{Symbols: []string{"..."}, Does: catalog.Harmless}, {Symbols: enqueue, Does: catalog.Opaque}},
		"header DedupID":                       {{Symbols: enqueue, Does: catalog.Effects, Effect: catalog.Publish, Key: []string{"TaskID", "DedupID"}}},
		"lacks what retry needs":               {{Symbols: enqueue, Does: catalog.Retries}},
		"lacks what entry needs: a handler":    {{Symbols: []string{"ServeMux.Handle"}, Does: catalog.Registers, Entry: catalog.Job, Method: "Process"}},
		"a string in the topic's position":     {{Symbols: []string{"ServeMux.HandleFunc"}, Does: catalog.Registers, Entry: catalog.Job, Topic: 2}},
		"lacks what claim needs: a key and an": {{Symbols: []string{"Client.Close"}, Does: catalog.Claims}},
	} {
		l := catalog.Library{Path: "github.com/hibiken/asynq", Calls: rows}
		u, c := setUp(t, l)
		if faults := u.Check(c, l); len(faults) != 1 || !strings.Contains(faults[0], want) {
			t.Errorf("Check = %q, want one fault with %q", faults, want)
		}
	}
}
