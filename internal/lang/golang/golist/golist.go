// Package golist asks the go command where packages are. It never downloads, compiles or writes anything.
package golist

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/packages"
)

// offline keeps the go command from the network, from another toolchain, and from running a driver or a C compiler.
var offline = []string{
	"GOPROXY=off", "GONOPROXY=none", "GOSUMDB=off", "GOVCS=*:off", "GOTOOLCHAIN=local", "GOPACKAGESDRIVER=off", "CGO_ENABLED=0",
}

// patience only keeps a go command that hangs, as on a locked module cache, from holding up the check for good.
const patience = time.Minute

// Find returns the absolute paths of each package's Go files, for all platforms, as seen from the module in a folder.
// A package that is not on this machine has none, and nor has any if there is no go command.
func Find(folder string, importPaths []string) map[string][]string {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	config, err := configure(ctx, folder)
	if err != nil {
		return nil
	}
	patterns := make([]string, len(importPaths))
	for i, importPath := range importPaths {
		patterns[i] = "pattern=" + importPath
	}
	// A failure leaves every package missing, which the caller tells of.
	loaded, _ := packages.Load(config, patterns...)
	found := map[string][]string{}
	for _, each := range loaded {
		found[each.PkgPath] = slices.DeleteFunc(slices.Concat(each.GoFiles, each.IgnoredFiles), func(name string) bool {
			return !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go")
		})
		slices.Sort(found[each.PkgPath])
	}
	return found
}

// configure keeps the user's settings, but for those that would let the go command write.
func configure(ctx context.Context, folder string) (*packages.Config, error) {
	query := exec.CommandContext(ctx, "go", "env", "-json", "GOFLAGS", "GOWORK")
	query.Dir = folder
	query.Env = append(query.Environ(), offline...)
	answer, err := query.Output()
	if err != nil {
		return nil, err
	}
	var settings struct{ GOFLAGS, GOWORK string }
	if err := json.Unmarshal(answer, &settings); err != nil {
		return nil, err
	}
	flags := slices.DeleteFunc(strings.Fields(settings.GOFLAGS), func(flag string) bool { return strings.HasSuffix(flag, "-mod=mod") })
	config := &packages.Config{
		Context: ctx, Dir: folder, Mode: packages.NeedName | packages.NeedFiles,
		Env: append(query.Env, "GOFLAGS="+strings.Join(append(flags, "-buildvcs=false"), " ")),
	}
	if settings.GOWORK != "" && settings.GOWORK != "off" {
		// In a workspace even a listing adds to this file, unless it is in the overlay.
		sums, _ := os.ReadFile(settings.GOWORK + ".sum")
		config.Overlay = map[string][]byte{settings.GOWORK + ".sum": sums}
	}
	return config, nil
}
