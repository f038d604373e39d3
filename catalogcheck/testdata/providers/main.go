// Providers calls services whose rows depend on what the call is given.
package main

import (
	"context"

	"github.com/PagerDuty/go-pagerduty"
	"github.com/ethereum/go-ethereum/rpc"
	"github.com/gregdel/pushover"
	"github.com/nsqio/go-nsq"
)

func page(m *nsq.Message) error {
	ctx, pump := context.Background(), string(m.Body)
	pagerduty.ManageEventWithContext(ctx, pagerduty.V2Event{Action: "trigger", DedupKey: pump}) // want consumer unknown unknown
	return nil
}

func pageWithoutKey(m *nsq.Message) error {
	pagerduty.ManageEvent(pagerduty.V2Event{Action: "trigger", Client: string(m.Body)})          // want consumer notification unguarded unguarded
	pushover.New("").SendMessage(pushover.NewMessage(string(m.Body)), pushover.NewRecipient("")) // want consumer notification unguarded unguarded
	return nil
}

func main() {
	node, _ := rpc.Dial("")
	relay := func(m *nsq.Message) error {
		var answer string
		node.Call(&answer, "eth_gasPrice")
		node.Call(&answer, "eth_sendRawTransaction", m.Body) // want consumer payment idempotent-looking
		node.Call(&answer, "miner_start")                    // want consumer unknown unknown
		node.Call(&answer, "trace_block", m.Body)
		node.Call(&answer, "debug_setHead", m.Body) // want consumer unknown unknown

		batch := []rpc.BatchElem{{Method: "eth_chainId", Result: &answer}, {Method: "txpool_status"}}
		node.BatchCall(batch)
		node.BatchCall(append(batch, rpc.BatchElem{Method: "eth_sendRawTransaction"})) // want consumer unknown unknown
		node.BatchCall([]rpc.BatchElem{{Method: string(m.Body)}})                      // want consumer unknown unknown
		return nil
	}
	for _, handle := range []nsq.HandlerFunc{page, pageWithoutKey, relay} {
		consumer, _ := nsq.NewConsumer("pumps", "alerts", nsq.NewConfig())
		consumer.AddHandler(handle)
	}
	select {}
}
