package summary

import (
	"reflect"
	"testing"
)

// fill sets everything in v to a value that is not zero, so that a field which the codec forgets shows.
func fill(v reflect.Value, next *int) {
	*next = *next%100 + 1
	switch v.Kind() {
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, next)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(0), next)
		fill(v.Index(1), next)
	case reflect.String:
		v.SetString("é" + string(rune(*next)))
	case reflect.Bool:
		v.SetBool(true)
	default:
		v.Set(reflect.ValueOf(*next).Convert(v.Type()))
	}
}

func TestEveryFieldOfAPackageSurvives(t *testing.T) {
	p := &Package{}
	fill(reflect.ValueOf(p).Elem(), new(int))
	if got, err := Decode(p.Encode()); err != nil || !reflect.DeepEqual(got, p) {
		t.Errorf("got\n%+v, %v, want\n%+v", got, err, p)
	}
}

func TestEveryFieldOfABodySurvives(t *testing.T) {
	body, c := &Body{}, &coder{}
	fill(reflect.ValueOf(body).Elem(), new(int))
	codeBody(c, body)
	if got := (&Func{Code: c.data}).Body(); !reflect.DeepEqual(got, body) {
		t.Errorf("got\n%+v, want\n%+v", got, body)
	}
}
