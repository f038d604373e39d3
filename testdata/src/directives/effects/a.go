package effects

import (
	"github.com/google/uuid"

	"directives/relay"
)

type Won struct{ EventID, Account string }

//idemlint:entry consumer
func Pay(bank relay.Bank, evt Won) error {
	return bank.Pay(evt.Account) // want `nothing guards the call of Pay.*\(unguarded\)`
}

func NoEntry(bank relay.Bank, evt Won) error { return bank.Pay(evt.Account) }

//idemlint:entry consumer
func StableKey(bank relay.Bank, evt Won) error {
	return bank.PayOnce(relay.Transfer{Account: evt.Account, Reference: evt.EventID})
}

//idemlint:entry consumer
func RandomKey(bank relay.Bank, evt Won) error {
	return bank.PayOnce(relay.Transfer{Account: evt.Account, Reference: uuid.NewString()}) // want `\(randomkey\)`
}

//idemlint:entry consumer
func Converges(bank relay.Bank, evt Won) error { return bank.Open(evt.Account) }

//idemlint:entry consumer
func Harmless(evt Won) { relay.Trace(evt.Account) }
