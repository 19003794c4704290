package cli

import "runtime/debug"

// Version returns the version that the go command recorded in this binary: a tag, or one made from the commit.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
