package machine

import (
	"slices"
	"strings"

	"github.com/idemlint/idemlint/internal/catalog"
	"github.com/idemlint/idemlint/internal/term"
)

var (
	// ethereumReads are the beginnings of the methods that change nothing, after their namespace.
	ethereumReads = []string{"get", "call", "estimate", "accounts", "blockNumber", "chainId", "gasPrice", "feeHistory", "maxPriorityFee", "supportedEntryPoints", "syncing", "version"}
	// ethereumInspections are the beginnings of the methods that run transactions without keeping them, or list those that wait.
	ethereumInspections = []string{"trace_", "debug_trace", "txpool_content", "txpool_inspect", "txpool_status"}
	// ethereumSends take what has been signed, with its nonce.
	ethereumSends = []string{"eth_sendRawTransaction", "eth_sendUserOperation"}
)

// readEthereumRPC models a JSON-RPC call to a node or a bundler by the method that it names.
func (m *Machine) readEthereumRPC(c *call) *term.Term {
	at := c.param(isString)
	return m.split(m.narrow(c.arg(at)), func(name *term.Term) *term.Term {
		method, _ := name.Literal()
		var result *term.Term
		switch {
		case slices.Contains(ethereumSends, method):
			result = m.act(c, &Action{Kind: catalog.Payment, What: "Ethereum transaction", Payload: m.snapshot(c.arg(at + 1)), Known: true, Sequenced: true})
		case isEthereumRead(method):
			result = m.lookUp(c)
		default:
			return m.opaque(c)
		}
		m.fill(c.arg(at-1), m.of(term.Result, m.ops[len(m.ops)-1], ""))
		return result
	})
}

func isEthereumRead(method string) bool {
	_, verb, _ := strings.Cut(method, "_")
	return hasPrefix(verb, ethereumReads...) || hasPrefix(method, ethereumInspections...)
}

// readEthereumBatch models a batch of JSON-RPC calls as one look-up, if each of them is known to read.
func (m *Machine) readEthereumBatch(c *call) *term.Term {
	requests := m.elements(c.data()[0])
	for _, request := range requests {
		for _, name := range m.narrow(m.field(request, "Method")).Alts {
			if method, _ := name.Literal(); !isEthereumRead(method) {
				return m.opaque(c)
			}
		}
	}
	result := m.lookUp(c)
	answer := m.of(term.Result, m.ops[len(m.ops)-1], "")
	for _, request := range requests {
		m.fill(m.field(request, "Result"), answer)
	}
	return result
}
