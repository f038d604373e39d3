package readers

import (
	"bytes"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"

	"github.com/idemlint/idemlint/internal/receipt"
	"github.com/idemlint/idemlint/internal/receipttest"
	"github.com/idemlint/idemlint/internal/writepath"
	"github.com/idemlint/idemlint/report"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, format report.Format, r *report.Receipt) []byte {
	var out bytes.Buffer
	check(t, report.Write(&out, format, r))
	return out.Bytes()
}

func save(t testing.TB, format report.Format, r *report.Receipt) string {
	name := filepath.Join(t.TempDir(), "receipt."+string(format))
	check(t, os.WriteFile(name, write(t, format, r), 0o666))
	return name
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, out)
	}
	return string(out)
}

// closeObjects forbids the fields that the schema does not describe.
func closeObjects(schema any) {
	if object, ok := schema.(map[string]any); ok {
		for _, part := range object {
			closeObjects(part)
		}
		if object["type"] == "object" {
			object["additionalProperties"] = false
		}
	}
}

func TestTheSchemaDescribesEveryField(t *testing.T) {
	content, err := os.ReadFile("../receipt.schema.json")
	check(t, err)
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(content))
	check(t, err)
	closeObjects(document)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	check(t, compiler.AddResource("receipt.schema.json", document))
	schema, err := compiler.Compile("receipt.schema.json")
	check(t, err)
	for _, r := range []*report.Receipt{receipttest.Sample(), receipt.Build(receipt.Input{Analysis: &writepath.Analysis{}})} {
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(write(t, report.JSON, r)))
		check(t, err)
		check(t, schema.Validate(value))
	}
}

func TestMarkdownShowsTextAsText(t *testing.T) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(renderer.WithUnsafe()))
	tag := regexp.MustCompile(`<(\w+)`)
	// structure leaves out the tags that stand for a line end or for code.
	structure := func(r *report.Receipt) (tags []string, page string) {
		var out strings.Builder
		check(t, markdown.Convert(write(t, report.Markdown, r), &out))
		for _, match := range tag.FindAllStringSubmatch(out.String(), -1) {
			if match[1] != "br" && match[1] != "code" {
				tags = append(tags, match[1])
			}
		}
		return tags, strings.ReplaceAll(html.UnescapeString(out.String()), "\u2060", "")
	}
	want, _ := structure(receipttest.Saying("plain"))
	for _, text := range []string{
		"<img src=x>", "[a](b) ![c](d)", "*a* **b** _c_ ~~d~~", "a | b \\| c", "`a` ``b", "https://example.com www.example.com a@example.com",
		"&lt; &#65;", "a\\", "<!-- a", "# a", "a\n\n# b\n- c",
	} {
		got, page := structure(receipttest.Saying(text))
		if !slices.Equal(got, want) {
			t.Errorf("%q changes the page's elements", text)
		}
		if !strings.Contains(page, "<td>"+strings.ReplaceAll(text, "\n", "<br>")+"</td>") {
			t.Errorf("%q is not shown as it is", text)
		}
	}
}
