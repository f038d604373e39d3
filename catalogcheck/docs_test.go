package catalogcheck

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/idemlint/idemlint/internal/catalog"
)

var update = flag.Bool("update", false, "rewrite the table in docs/libraries.md")

func TestDocumentationIsCurrent(t *testing.T) {
	const name, marker = "../docs/libraries.md", "<!-- The rest is generated: go -C catalogcheck test -run Documentation -update -->\n\n"
	page, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	prose, have, found := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), marker)
	want := Table(catalog.Builtin(), Modules())
	switch {
	case !found:
		t.Fatalf("%s lacks the line %s", name, marker)
	case *update:
		if err := os.WriteFile(name, []byte(prose+marker+want), 0o644); err != nil {
			t.Fatal(err)
		}
	case have != want:
		t.Errorf("%s is out of date; run go -C catalogcheck test -run Documentation -update", name)
	}
}
