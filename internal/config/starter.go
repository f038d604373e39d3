package config

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/writepath"
)

//go:embed starter.tmpl
var starterText string

type starterSource struct{ Name, Now string }

// WriteStarter writes a configuration that changes nothing, and whose comments offer the
// program's own sources and replay runners.
func WriteStarter(w io.Writer, a *writepath.Analysis) error {
	var sources []starterSource
	var runners []string
	for _, entry := range a.Entries {
		switch entry.Kind {
		case catalog.Backfill:
			runners = append(runners, entry.Name)
		case catalog.Consumer, catalog.Event, catalog.Job, catalog.Webhook:
			name := entry.Source
			if name == "" || strings.HasPrefix(name, "the ") { // a description, where the code shows no name
				name = string(entry.Kind)
			}
			if !slices.ContainsFunc(sources, func(s starterSource) bool { return s.Name == name }) {
				sources = append(sources, starterSource{name, describeWindow(entry.Window)})
			}
		}
	}
	slices.Sort(runners)
	starter := template.Must(template.New("").Funcs(template.FuncMap{"quote": strconv.Quote}).Parse(starterText))
	return starter.Execute(w, struct {
		Sources []starterSource
		Runners []string
		Gaps    int
	}{sources, slices.Compact(runners), len(a.Gaps)})
}

func describeWindow(w writepath.Window) string {
	if w.Length == 0 {
		return string(cmp.Or(w.Basis, writepath.NotKnown))
	}
	length, _ := catalog.Duration(w.Length).MarshalText()
	return fmt.Sprintf("%s, from the %s", length, w.Basis)
}
