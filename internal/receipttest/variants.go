package receipttest

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/idemlint/idemlint/internal/receipt"
	"github.com/idemlint/idemlint/internal/rule"
	"github.com/idemlint/idemlint/internal/writepath"
	"github.com/idemlint/idemlint/report"
)

// LargeInput returns copies of the sample's paths and findings, each copy under entries of its own.
func LargeInput(paths int) receipt.Input {
	in := Input()
	originals, found := in.Analysis.Paths, in.Findings.Findings
	in.Analysis.Paths, in.Findings.Findings = nil, nil
	for i := range paths {
		original := originals[i%len(originals)]
		p := *original
		p.ID = fmt.Sprintf("a%011x", i)
		p.Entry.Name += fmt.Sprint(i / len(originals))
		p.Effect.What += fmt.Sprintf(" no. %d", i)
		in.Analysis.Paths = append(in.Analysis.Paths, &p)
		if j := slices.IndexFunc(found, func(f rule.Finding) bool { return f.Paths[0] == original }); j >= 0 {
			f := found[j]
			f.Paths = []*writepath.Path{&p}
			in.Findings.Findings = append(in.Findings.Findings, f)
		}
	}
	return in
}

// Saying returns the sample with text in place of every string that code or a person supplies.
func Saying(text string) *report.Receipt {
	r := Sample()
	overwrite(reflect.ValueOf(r), text)
	return r
}

// overwrite goes by reflection so that a field added later is covered too. Named string types hold our own words.
func overwrite(v reflect.Value, text string) {
	switch v.Kind() {
	case reflect.String:
		if v.Type() == reflect.TypeFor[string]() && v.Len() > 0 {
			v.SetString(text)
		}
	case reflect.Pointer:
		overwrite(v.Elem(), text)
	case reflect.Slice:
		for i := range v.Len() {
			overwrite(v.Index(i), text)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			overwrite(field, text)
		}
	}
}
