package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/summary"
	"github.com/idemlint/idemlint/internal/term"
)

// readRequestBuilder models HTTP clients whose request is a chain of calls, which Send or Fetch ends.
func (m *Machine) readRequestBuilder(c *call) *term.Term {
	switch {
	case c.Name == "Send" || c.Name == "Fetch":
		return m.sendBuilt(c)
	case c.recv == nil || c.Name == "Clone" || httpMethod(c.Name):
		return m.derive(c)
	}
	return m.extend(c)
}

func (m *Machine) sendBuilt(c *call) *term.Term {
	method, headers := m.unknown("the method"), m.makeMap()
	url, body, targets := []*term.Term{}, []*term.Term{}, []*term.Term{}
	sender := *c
	sender.row = &catalog.Row{Does: catalog.Sends, Source: c.row.Source}
	named := false
	for _, l := range (&speller{Machine: m}).noted(c.recv) {
		switch part := l.Owner + l.Name; {
		case l.Owner == "":
			method, url = term.Text("GET"), append(url, l.args...)
		case httpMethod(strings.ToUpper(l.Name)):
			method, url, named = m.choose(l.when, term.Text(l.Name), method), append(url, l.args...), true
		case l.Name == "Method":
			method, named = m.choose(l.when, l.arg(0), method), true
		case l.Name == "Pathf" || l.Name == "Hostf":
			url = append(url, m.sprintf(l.arg(0), m.elements(l.arg(1))))
		case slices.Contains([]string{"BaseURL", "Host", "Path"}, l.Name):
			url = append(url, l.arg(0))
		case strings.HasPrefix(l.Name, "To"):
			targets = append(targets, l.args[len(l.args)-1])
		case strings.Contains(part, "Header") && len(l.args) == 2:
			m.under(l.when, func() { m.update(headers, l.arg(0), l.arg(1)) })
		case strings.Contains(part, "RetryBuilderSet"):
			sender.row.Retries = "always"
		case strings.Contains(part, "Header") || strings.Contains(part, "Param"):
			body = append(body, l.args...)
		case strings.Contains(part, "Body") && len(l.args) > 0:
			if body = append(body, term.New(term.Encoded, "", m.snapshot(l.args[len(l.args)-1]))); !named {
				method = m.choose(l.when, term.Text("POST"), method)
			}
		}
	}
	first := len(m.ops)
	results := m.sendTo(&sender, method, term.Join(m.snapshots(url)...), append(body, headers))
	for _, target := range targets {
		if first < len(m.ops) {
			m.fill(target, term.Decode(m.of(term.Result, m.ops[first], "")))
		}
	}
	return results
}

// generatedVerb returns the HTTP method that starts the name of an operation of a client by oapi-codegen, or "".
func (c *call) generatedVerb() string {
	if !c.sig.Variadic || c.sig.Params()[c.sig.Count-1].Elem().Symbol().Name != "RequestEditorFn" {
		return ""
	}
	if verb, _, _ := strings.Cut(strings.ToUpper(catalog.Spaced(c.Name)), " "); httpMethod(verb) {
		return verb
	}
	return ""
}

// sendGenerated sends such an operation. The rest of its name spells the path, whose parameters come before the body.
func (m *Machine) sendGenerated(c *call) *term.Term {
	path, _, _ := strings.Cut(c.Name[len(c.generatedVerb()):], "With")
	url, payload := []*term.Term{term.Text("/" + strings.ReplaceAll(catalog.Spaced(path), " ", "-"))}, []*term.Term{}
	for i, t := range c.sig.Params()[:c.sig.Count-1] {
		switch {
		case t.IsContext():
		case t.Kind == summary.Int || t.Kind == summary.Array || t.Kind == summary.String && !strings.HasSuffix(t.Name, "Body") && c.arg(i).Kind != term.String:
			url = append(url, term.Text("/"), c.arg(i))
		default:
			payload = append(payload, c.arg(i))
		}
	}
	// An editor is where a header is set.
	request := pointerTo(m.newCell("", nil, term.Nil))
	m.setAttribute(request, "Header", m.makeMap())
	for _, editor := range m.elements(c.args[len(c.args)-1]) {
		if sig := signatureOf(editor); sig != nil {
			m.apply(editor, sig, []*term.Term{c.arg(0), request})
		}
	}
	sender := *c
	sender.row, sender.args = &catalog.Row{Does: catalog.Sends}, nil
	verb := c.generatedVerb()
	if verb == "PUT" && len(url) == 1 && strings.HasSuffix(path, "s") {
		verb = "POST" // a collection names no resource
	}
	return m.sendTo(&sender, term.Text(verb), term.Join(url...), append(payload, m.attribute(request, "Header")))
}
