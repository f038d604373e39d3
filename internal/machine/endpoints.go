package machine

import (
	"path"
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/term"
)

// What an HTTP request does, as far as its address, its body and the functions around it say.

// languageModels are hosts whose every POST is a question.
var languageModels = catalog.Phrases{"api anthropic com", "generativelanguage googleapis com"}

// endpointFor classifies an address as a look-up by its last fixed segment, or else by its host, that segment or the rest of its path.
func endpointFor(address string) *catalog.Endpoint {
	_, rest, hasScheme := strings.Cut(address, "://")
	if !hasScheme {
		rest = address
	}
	host, route, _ := strings.Cut(rest, "/")
	endpoints := catalog.Words().Endpoints
	segment := path.Base("/" + strings.TrimRight(route, "*/"))
	if at := slices.IndexFunc(endpoints, func(e catalog.Endpoint) bool {
		return e.Effect == "" && (e.Match.In(segment) || languageModels.In(host))
	}); at >= 0 {
		return &endpoints[at]
	}
	for _, text := range []string{host, segment, route} {
		for i := range endpoints {
			if endpoints[i].Match.In(text) && (text != host || endpoints[i].Effect != "" && (endpoints[i].Effect == catalog.Notification || endpoints[i].Lifetime != 0)) {
				return &endpoints[i]
			}
		}
	}
	return nil
}

// kindByName classifies a remote procedure by its name.
func kindByName(name string) catalog.EffectKind {
	if endpoint := endpointFor("/" + name); endpoint != nil && endpoint.Effect != "" && endpoint.Effect != catalog.Provisioning {
		return endpoint.Effect
	}
	return catalog.Call
}

// nameByCaller takes an HTTP call to a place that does not show for what the functions around it say that it sends.
func nameByCaller(op *Op) {
	action := op.Action
	if action.Kind != catalog.Call || action.Known || action.Converges || !strings.HasPrefix(action.What, "HTTP") {
		return
	}
	if strings.HasSuffix(action.What, "/messages") && term.PartNamed(action.Payload, "messaging_product") != nil && term.PartNamed(action.Payload, "to", "recipient") != nil {
		action.Kind, action.What = catalog.Notification, "WhatsApp message"
	}
	for site, depth := op.Site, 0; site != nil && depth < 2; site, depth = site.Caller, depth+1 {
		for what, names := range map[string]catalog.Phrases{"SMS": {"^ send sms $"}, "email": {"^ send email $", "^ send mail $"}} {
			if names.In(site.Func.Declaration().Named().Name) {
				action.Kind, action.What = catalog.Notification, what
			}
		}
	}
}

var (
	// transports names the functions that carry a request without saying what it is for.
	transports = catalog.Phrases{"^ do", "^ call", "^ post", "^ invoke", "^ exec*", "request $", "http", "json", "retry", "round trip"}
	fetchers   = catalog.Phrases{"^ get", "^ fetch", "^ list", "^ find", "^ query", "^ search", "^ look up", "^ lookup", "^ download", "^ retrieve", "^ validate"}
	// receivers names the parameters through which a function hands over what it has fetched.
	receivers = catalog.Phrases{"^ yield $", "^ out $", "^ dest $", "^ dst $", "^ into $", "^ result $"}
	paging    = catalog.Phrases{"^ page $", "^ page size $", "^ per page $", "^ page token $", "^ cursor $"}
)

// onlyAsks reports whether a POST is a query: it asks for a page, or the function that says what it is for fetches something.
func (m *Machine) onlyAsks(body *term.Term) bool {
	for f := m.frame; f != nil; f = f.caller {
		fn := f.fn.Declaration()
		switch name := fn.Named().Name; {
		case fetchers.In(name) && (len(fn.Signature().Results()) > 1 || slices.ContainsFunc(fn.Params, receivers.In)) && !writingVerbs.In(name) && !strings.Contains(name, "And"):
			return true
		case transports.In(name) && slices.ContainsFunc(fn.Params, catalog.Phrases{"page $"}.In):
			return true
		case !transports.In(name):
			return len(term.Parts(body, paging.In)) > 0
		}
	}
	return false
}

// transitions are what a resource can only go through once.
var transitions = catalog.Phrases{"^ commit $", "^ confirm $", "^ complete $", "^ close $", "^ activate $", "^ deactivate $", "^ archive $", "^ approve $", "^ ack $", "^ finalize $"}

// progressReports are the calls by which a worker says that it is alive, or how far it has come.
var progressReports = catalog.Phrases{
	"heartbeat*", "heart beat", "health", "keep alive", "keepalive", "^ extend $", "extend lease", "renew lease",
	"^ init $", "^ update $", "^ done $", "^ log $", "^ report status $", "^ report progress $",
}

// updatesAtStripe reports whether a POST goes to one object of Stripe's, which is how its fields are set.
func updatesAtStripe(address string) bool {
	return strings.Contains(address, "api.stripe.com/") && strings.HasSuffix(address, "s/*")
}

// namesState reports whether a POST says by its path, or by the name of a generated client's operation, that it deletes or sets something.
func (m *Machine) namesState(address string) bool {
	converging := catalog.Words().Converging
	generated := m.frame != nil && m.frame.fn.Generated()
	parent, last := path.Split("/" + strings.TrimRight(address, "*/"))
	return converging.In(last) || progressReports.In(last) || strings.HasSuffix(parent, "/*/") && transitions.In(last) || generated && converging.In(m.frame.fn.Named().Name)
}
