// Custom-gcl is golangci-lint with the envlint plugin: what `golangci-lint custom` builds, without its git clone.
//
// It is a module of its own because golangci-lint is under the GPL, and must stay out of envlint's go.mod.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/envlint/envlint/analyzers/golangci"
)

func main() {
	// With this version golangci-lint keys its cache on the binary, so a change to the plugin is never missed.
	info := commands.BuildInfo{GoVersion: runtime.Version(), Version: "(devel)", Commit: "?", Date: "?"}
	if err := commands.Execute(info); err != nil {
		fmt.Fprintln(os.Stderr, "custom-gcl:", err)
		os.Exit(exitcodes.Failure)
	}
}
