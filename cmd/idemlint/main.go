// Command idemlint reports what the second delivery of a message, webhook or job does to a Go
// program, and writes the replay receipt. It is also a vet tool:
//
//	idemlint ./...
//	go vet -vettool=$(which idemlint) ./...
//
// It exits with 0 if there is nothing to report, 3 on findings, 1 if it could not analyse the code
// and 2 on bad usage. "idemlint -help" lists the commands and flags.
package main

import (
	"os"

	"github.com/idemlint/idemlint/analyzers"
	"github.com/idemlint/idemlint/internal/cli"
	"github.com/idemlint/idemlint/internal/vet"
)

func main() {
	if vet.Invoked(os.Args[1:]) {
		vet.Main(analyzers.All())
		return
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}
