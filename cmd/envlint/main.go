// Envlint finds identity leaks through process environments.
package main

import (
	"os"

	"github.com/envlint/envlint/internal/cli"
	"github.com/envlint/envlint/internal/vet"
)

func main() {
	if vet.Requested(os.Args[1:]) {
		vet.Main()
	}
	os.Exit(cli.Main())
}
