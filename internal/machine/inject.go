package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/effectkeys"
	"github.com/idemlint/idemlint/internal/logic"
	"github.com/idemlint/idemlint/internal/program"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// container models dependency injection by type, as fx and dig do it.
type container struct {
	providers []*provider
}

type provider struct {
	constructor *term.Term
	// as lists the interfaces that the first result is provided as.
	as      []*program.Type
	results *term.Term
	running bool
}

func (m *Machine) readInject(c *call) *term.Term {
	var invoked []*term.Term
	var option func(l link)
	option = func(l link) {
		for _, arg := range l.args {
			inner := m.narrow(arg).Unboxed()
			switch {
			case l.name == "Provide":
				if p := m.provider(arg, l.args); p.constructor != nil {
					m.wiring.container.providers = append(m.wiring.container.providers, p)
				}
			case l.name == "Supply" && arg.Kind == term.Box:
				m.wiring.container.providers = append(m.wiring.container.providers, &provider{as: []*program.Type{arg.Type}, results: inner})
			case l.name == "Invoke":
				invoked = append(invoked, m.provider(arg, nil).constructor)
			case inner.Kind == term.Call:
				option(m.linkOf(inner))
			}
		}
	}
	option(link{c.Name, m.spread(c)})
	for _, fn := range invoked {
		if fn != nil {
			m.under(logic.True, func() { m.inject(fn) })
		}
	}
	return m.follows(c)
}

// startsContainer reports whether a library takes fx's options and gives none back, so that it must run them itself.
func (c *call) startsContainer() bool {
	isOption := func(t *program.Type) bool { return t.Name == "go.uber.org/fx.Option" }
	return c.sig.Variadic && isOption(c.sig.Params()[c.sig.Count-1].Elem()) && !slices.ContainsFunc(c.sig.Results(), isOption)
}

// provider unwraps a constructor from its annotations.
func (m *Machine) provider(value *term.Term, options []*term.Term) *provider {
	p := &provider{}
	if inner := value.Unboxed(); inner.Kind == term.Call && inner.Callee.Name == "Annotate" {
		value, options = m.linkOf(inner).arg(0), m.linkOf(inner).rest(1)
	}
	if signatureOf(value) != nil {
		p.constructor = value
	}
	for _, option := range options {
		if option = option.Unboxed(); option.Kind == term.Call && option.Callee.Name == "As" {
			for _, target := range m.linkOf(option).args {
				if target.Kind == term.Box {
					p.as = append(p.as, target.Type.Elem())
				}
			}
		}
	}
	return p
}

func (m *Machine) inject(fn *term.Term) *term.Term {
	sig := signatureOf(fn)
	args := make([]*term.Term, sig.Count)
	for i, t := range sig.Params() {
		args[i] = m.resolve(t)
	}
	return m.apply(fn, sig, args)
}

func (m *Machine) embeds(t *program.Type, marker string) bool {
	return slices.ContainsFunc(m.structFields(t), func(field program.Field) bool { return field.Embedded && field.Name == marker })
}

// resolve returns the container's value of a type. A slice gathers a group.
func (m *Machine) resolve(t *program.Type) *term.Term {
	if m.embeds(t, "In") {
		var names []string
		var values []*term.Term
		for _, field := range m.structFields(t) {
			names, values = append(names, field.Name), append(values, m.resolve(field.Type))
		}
		return term.WithFields(term.Nil, names, values)
	}
	if values := m.provided(t, 1); len(values) > 0 {
		return values[0]
	}
	if t.Kind == summary.Slice && t.Name == "" {
		return m.list(m.provided(t.Elem(), -1)...)
	}
	return m.leaf(effectkeys.Setting, strings.ToLower(t.Symbol().Name), t)
}

// provided builds up to limit values of a type.
func (m *Machine) provided(t *program.Type, limit int) (values []*term.Term) {
	is := func(have *program.Type) bool { return have.Hash == t.Hash }
	for _, p := range m.wiring.container.providers {
		if len(values) == limit || p.running {
			continue
		}
		if p.constructor == nil {
			if is(p.as[0]) {
				values = append(values, p.results)
			}
			continue
		}
		for i, result := range signatureOf(p.constructor).Results() {
			field := slices.IndexFunc(m.structFields(result), func(field program.Field) bool { return is(field.Type) })
			switch {
			case i == 0 && slices.ContainsFunc(p.as, is):
				values = append(values, m.box(result, member(m.build(p), 0)))
			case is(result):
				values = append(values, member(m.build(p), i))
			case field >= 0 && m.embeds(result, "Out"):
				values = append(values, m.field(member(m.build(p), i), m.structFields(result)[field].Name))
			}
		}
	}
	return values
}

func (m *Machine) build(p *provider) *term.Term {
	if p.results == nil {
		p.running, p.results = true, term.Nil
		m.under(logic.True, func() { p.results = m.inject(p.constructor) })
		p.running = false
	}
	return p.results
}
