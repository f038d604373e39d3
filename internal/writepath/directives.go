package writepath

import (
	"fmt"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/source"
	"github.com/idemlint/idemlint/internal/summary"
)

// directives is what the comments say.
type directives struct {
	// rows are what they declare functions to be, and claims the directive on each function that has one.
	rows     map[string][]*catalog.Row
	claims   map[string]string
	waivers  []Waiver
	mistakes []Note
	// declared is where each row stands.
	declared map[string]source.Position
}

func readDirectives(pkgs []*summary.Package) *directives {
	d := &directives{rows: map[string][]*catalog.Row{}, claims: map[string]string{}, declared: map[string]source.Position{}}
	for _, pkg := range pkgs {
		for _, comment := range pkg.Directives {
			pos := source.Position{File: pkg.Files[comment.At.File].Name, Line: int(comment.At.Line), Column: int(comment.At.Column)}
			if problem := d.read(pkg, comment, pos); problem != "" {
				d.mistakes = append(d.mistakes, Note{pos, problem})
			}
		}
	}
	return d
}

// read takes in one directive, and returns what is wrong with it, if anything.
func (d *directives) read(pkg *summary.Package, comment summary.Directive, pos source.Position) string {
	text, remark, _ := strings.Cut(comment.Text, " //")
	head, rest, _ := strings.Cut(strings.Join(strings.Fields(text), " "), " ")
	waiver := Waiver{Pos: pos, Package: pkg.Path, FirstLine: int(comment.FirstLine), LastLine: int(comment.LastLine)}
	if linters, ok := strings.CutPrefix(head, "nolint:"); ok {
		if waiver.Reason = strings.TrimSpace(rest + " " + remark); slices.Contains(strings.Split(linters, ","), "idemlint") {
			d.waivers = append(d.waivers, waiver)
		}
		return ""
	}
	first, more, _ := strings.Cut(rest, " ")
	name := comment.Func[strings.LastIndexByte(comment.Func, '.')+1:]
	row := &catalog.Row{Symbols: []string{comment.Func}}
	switch verb := strings.TrimPrefix(head, "idemlint:"); verb {
	case "accept":
		waiver.Rule, waiver.Reason = first, more
		if first == "" || more == "" {
			return "//idemlint:accept needs a rule and a reason: //idemlint:accept RULE why the risk is taken"
		}
		d.waivers = append(d.waivers, waiver)
		return ""
	case "idempotent":
		if _, problem := readPromises(rest); problem != "" {
			return problem
		}
		d.claims[comment.Func], row = "//"+text, nil
	case "entry":
		row.Does, row.Entry = catalog.Registers, catalog.EntryKind(first)
	case "effect":
		row.Does, row.Effect, row.What = catalog.Effects, catalog.EffectKind(first), "call of "+name
		for option := range strings.FieldsSeq(more) {
			switch key, value, _ := strings.Cut(option, "="); key {
			case "converges":
				row.Converges = true
			case "key":
				row.Key = append(row.Key, value)
			case "lifetime":
				if err := row.Lifetime.UnmarshalText([]byte(value)); err != nil {
					return "//idemlint:effect: " + err.Error()
				}
			default:
				return fmt.Sprintf("//idemlint:effect: %q is none of converges, key=NAME and lifetime=DURATION", option)
			}
		}
	case "guard":
		row.Does, row.What = catalog.Claims, "the store behind "+name
		if first == "present" {
			row.Answers = catalog.AnswersPresent
		} else if first != "" {
			return "//idemlint:guard takes only the word present, for a function whose true means a duplicate"
		}
	case "harmless":
		row.Does = catalog.Harmless
	default:
		return fmt.Sprintf("//idemlint:%s is none of accept, idempotent, entry, effect, guard and harmless", verb)
	}
	switch {
	case comment.Func == "":
		return "//" + head + " matches nothing: it must stand in the doc comment of a function or an interface method"
	case row == nil:
	case row.Validate() != nil:
		return "//" + head + ":" + strings.TrimPrefix(row.Validate().Error(), comment.Func+":")
	default:
		d.rows[comment.Func], d.declared[comment.Func] = append(d.rows[comment.Func], row), pos
	}
	return ""
}
