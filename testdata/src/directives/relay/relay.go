package relay

import "directives/platform"

type (
	Bank     = platform.Bank
	Transfer = platform.Transfer
)

func Trace(text string) { platform.Trace(text) }
