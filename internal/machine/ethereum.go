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
	// ethereumSends take what has been signed, with its nonce.
	ethereumSends = []string{"eth_sendRawTransaction", "eth_sendUserOperation"}
)

// readEthereumRPC models a JSON-RPC call to a node or a bundler by the method that it names.
func (m *Machine) readEthereumRPC(c *call) *term.Term {
	at := c.param(isString)
	return m.split(m.narrow(c.arg(at)), func(name *term.Term) *term.Term {
		method, _ := name.Literal()
		_, verb, _ := strings.Cut(method, "_")
		var result *term.Term
		switch {
		case slices.Contains(ethereumSends, method):
			result = m.act(c, &Action{Kind: catalog.Payment, What: "Ethereum transaction", Payload: m.snapshot(c.arg(at + 1)), Known: true, Sequenced: true})
		case hasPrefix(verb, ethereumReads...):
			result = m.lookUp(c)
		default:
			return m.opaque(c)
		}
		m.fill(c.arg(at-1), m.of(term.Result, m.ops[len(m.ops)-1], ""))
		return result
	})
}
