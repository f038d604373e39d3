package generate

import (
	"fmt"
	"strings"
)

// shape is how the guard's code reaches the effect's. It defines the handler's process function.
type shape struct {
	// work returns the guard's call of the effect. It is nil where the effect stands in the guard's own function.
	work     func(on handle) string
	surround func(w *writer, flow string)
}

const (
	eventParams = "evt ‹pkg›Event§‹key string›"
	processHead = "func (h *handler§) process(ctx context.Context, " + eventParams + ") error"
	applyParams = "(ctx context.Context, q ‹pkg›Querier§, " + eventParams + ") error"
)

var shapeAxis = axis[shape]{"shape", []option[shape]{
	{"direct", 2, shape{surround: func(w *writer, flow string) { w.declare(block(processHead, flow)) }}},
	{"closure", 1, shape{callWith("work(%s)"), asClosure}},
	{"middleware", 1, shape{callWith("next(ctx, %s, evt‹key›)"), asMiddleware}},
	{"generic", 1, shape{callWith("work(ctx, %s, evt‹key›)"), asGeneric}},
	{"context", 1, shape{callThroughContext, throughContext}},
}}

func callWith(format string) func(handle) string {
	return func(on handle) string { return fmt.Sprintf(format, on) }
}

func (w *writer) declare(declarations ...string) {
	w.declarations = append(w.declarations, declarations...)
}

// work returns the guard's statements that make the effect, and run cleanup if that fails.
func (w *writer) work(on handle, cleanup string) string {
	if w.shape.work != nil {
		return ifFails(w.shape.work(on), cleanup, "return err")
	}
	if cleanup == "" {
		return w.must(w.perform(on))
	}
	return ifFails(w.call(w.perform(on)), cleanup, "return err")
}

func (w *writer) applyBody() string { return lines(w.must(w.perform(onParam)), "return nil") }

func asClosure(w *writer, flow string) {
	w.declare(
		block(processHead, block("return h.around(ctx‹key›, func(q ‹pkg›Querier§) error", w.applyBody())+")"),
		block("func (h *handler§) around(ctx context.Context‹key string›, work func(‹pkg›Querier§) error) error", flow),
	)
}

func asMiddleware(w *writer, flow string) {
	const process = "func(ctx context.Context, " + eventParams + ") error"
	w.fields = append(w.fields, "process "+process)
	w.wiring = append(w.wiring, "h.process = h.around(h.apply)")
	w.declare(
		block("func (h *handler§) around(next func"+applyParams+") "+process, block("return "+process, flow)),
		block("func (h *handler§) apply"+applyParams, w.applyBody()),
	)
}

func asGeneric(w *writer, flow string) {
	const work = "func(ctx context.Context, q ‹pkg›Querier§, evt E‹key string›) error"
	w.declare(
		block(processHead, "return around§(ctx, h, evt‹key›, h.apply)"),
		block("func around§[E any](ctx context.Context, h *handler§, evt E‹key string›, work "+work+") error", flow),
		block("func (h *handler§) apply"+applyParams, w.applyBody()),
	)
}

func callThroughContext(on handle) string {
	if on == onTx {
		return "h.apply(context.WithValue(ctx, txKey§{}, tx), evt)"
	}
	return "h.apply(ctx, evt)"
}

// throughContext passes the transaction, and the key of an outside call, as context values.
func throughContext(w *writer, flow string) {
	body := w.applyBody()
	var put, get string
	if !w.effect.outside() {
		get = lines("var q ‹pkg›Querier§ = h.db", block("if tx, ok := ctx.Value(txKey§{}).(*sql.Tx); ok", "q = tx"))
	} else if effect, _ := w.perform(onParam); strings.HasSuffix(effect.args, "key") {
		w.declare("type intentKey§ struct{}")
		put, get = "ctx = context.WithValue(ctx, intentKey§{}, key)", "key, _ := ctx.Value(intentKey§{}).(string)"
	}
	w.declare(
		"type txKey§ struct{}",
		block(processHead, put, flow),
		block("func (h *handler§) apply(ctx context.Context, evt ‹pkg›Event§) error", get, body),
	)
}
