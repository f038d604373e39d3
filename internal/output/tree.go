package output

import (
	"io"
	"strings"
)

type treeDiagnostic struct {
	Posn    string           `json:"posn"`
	End     string           `json:"end"`
	Message string           `json:"message"`
	Related []treeDiagnostic `json:"related,omitempty"`
}

// writeTree writes the JSON of go/analysis drivers: by package, then by rule, a list or an error.
func writeTree(w io.Writer, r Run) error {
	tree := map[string]map[string]any{}
	branch := func(pkg string) map[string]any {
		if tree[pkg] == nil {
			tree[pkg] = map[string]any{}
		}
		return tree[pkg]
	}
	for _, f := range r.Findings {
		diagnostic := treeDiagnostic{Posn: f.Pos.String(), End: f.Pos.String(), Message: f.Message}
		if len(f.Paths) > 0 {
			for _, step := range route(f.Paths[0]) {
				diagnostic.Related = append(diagnostic.Related, treeDiagnostic{Posn: step.Pos.String(), End: step.Pos.String(), Message: step.Text})
			}
		}
		earlier, _ := branch(f.Package)[f.Rule].([]treeDiagnostic)
		branch(f.Package)[f.Rule] = append(earlier, diagnostic)
	}
	failures := map[string][]string{}
	for _, f := range r.Failures {
		failures[f.Package] = append(failures[f.Package], f.Pos.String()+": "+f.Message)
	}
	for pkg, texts := range failures {
		branch(pkg)["idemlint"] = map[string]string{"error": strings.Join(texts, "\n")}
	}
	return writeJSON(w, tree)
}
