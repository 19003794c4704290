// Envlint finds identity leaks through process environments.
package main

import (
	"os"

	"github.com/envlint/envlint/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
