package generate

import (
	"fmt"
	"slices"
	"strings"
)

// layout is where a handler's statements and calls stand.
type layout int

const (
	inline layout = iota
	inHelpers
	behindInterface
	inPackage
	inFields
)

var layoutAxis = axis[layout]{"layout", []option[layout]{
	{"inline", 1, inline}, {"helper", 1, inHelpers}, {"interface", 1, behindInterface},
	{"package", 1, inPackage}, {"func-field", 1, inFields},
}}

// handle is the expression for what an operation works on.
type handle string

const (
	onPool     handle = "h.db"
	onTx       handle = "tx"
	onParam    handle = "q"
	onProvider handle = "h.api"
)

// operation is one statement or call with its error handling.
type operation struct {
	name string
	// outside is set where it works on the provider, not the database.
	outside bool
	// params and args follow the context and the handle.
	params, args string
	// body works on ‹on›, and fails with "return ‹zero›err".
	body string
	// result is the variable that body declares for its caller, if any, and zero is its zero value.
	result, resultType, zero string
}

// keyed makes an operation on the guard's row.
func keyed(name, body string) operation {
	return operation{name: name, params: ", key string", args: ", key", body: body}
}

func (o operation) deciding(result string) operation {
	o.result, o.resultType, o.zero = result, "bool", "false"
	return o
}

func (o operation) results() string {
	if o.result == "" {
		return "error"
	}
	return "(" + o.resultType + ", error)"
}

func (o operation) receiver() (name handle, typ string) {
	if o.outside {
		return "api", "‹pkg›Provider§"
	}
	return onParam, "‹pkg›Querier§"
}

func (o operation) signature() string {
	name, typ := o.receiver()
	return fmt.Sprintf("(ctx context.Context, %s %s%s) %s", name, typ, o.params, o.results())
}

func (o operation) statements(on handle, zero string) string {
	return strings.NewReplacer("‹on›", string(on), "‹zero›", zero).Replace(o.body)
}

func (o operation) function(head string, on handle) string {
	if o.result == "" {
		return block(head, o.statements(on, ""), "return nil")
	}
	return block(head, o.statements(on, o.zero+", "), "return "+o.result+", nil")
}

func (o operation) exported() string { return strings.ToUpper(o.name[:1]) + o.name[1:] }

// call returns an expression for the operation's results.
func (w *writer) call(o operation, on handle) string {
	if w.layout == inline {
		return o.function("func() "+o.results(), on) + "()"
	}
	if !slices.Contains(w.operations, o) {
		w.operations = append(w.operations, o)
	}
	callee := map[layout]string{
		inHelpers:       o.name + "§",
		behindInterface: "h.backend." + o.exported(),
		inPackage:       "store." + o.exported() + "§",
		inFields:        "h." + o.name,
	}[w.layout]
	return fmt.Sprintf("%s(ctx, %s%s)", callee, on, o.args)
}

// must returns statements that run the operation and return its error.
func (w *writer) must(o operation, on handle) string {
	if w.layout == inline {
		return o.statements(on, "")
	}
	return w.try(o, on, "return err")
}

// try returns statements that run the operation, and then onError if it fails.
func (w *writer) try(o operation, on handle, onError string) string {
	if o.result == "" {
		return ifFails(w.call(o, on), onError)
	}
	return lines(o.result+", err := "+w.call(o, on), block("if err != nil", onError))
}

func ifFails(call string, onError ...string) string {
	return block("if err := "+call+"; err != nil", onError...)
}

// declareOperations returns the declarations of the operations that were called.
func (w *writer) declareOperations() []string {
	var declarations, methods []string
	for _, o := range w.operations {
		on, _ := o.receiver()
		switch w.layout {
		case inHelpers:
			declarations = append(declarations, o.function("func "+o.name+"§"+o.signature(), on))
		case inPackage:
			declarations = append(declarations, o.function("func "+o.exported()+"§"+o.signature(), on))
		case behindInterface:
			methods = append(methods, o.exported()+o.signature())
			declarations = append(declarations, o.function("func (liveBackend§) "+o.exported()+o.signature(), on))
		case inFields:
			w.fields = append(w.fields, o.name+" func"+o.signature())
			w.wiring = append(w.wiring, o.function("h."+o.name+" = func"+o.signature(), on))
		}
	}
	if w.layout != behindInterface {
		return declarations
	}
	w.fields = append(w.fields, "backend backend§")
	w.wiring = append(w.wiring, "h.backend = liveBackend§{}")
	return append([]string{block("type backend§ interface", methods...), "type liveBackend§ struct{}"}, declarations...)
}
