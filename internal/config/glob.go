package config

import (
	"path"
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Excludes reports whether the exclude setting matches a path from the project's root, or a folder above it.
// As in .gitignore, a glob with no slash before its end matches at any depth.
func (c *Config) Excludes(file string) bool {
	for _, glob := range c.Exclude {
		glob = fromRoot(glob)
		for at := file; at != "." && at != "/"; at = path.Dir(at) {
			if doublestar.MatchUnvalidated(glob, at) {
				return true
			}
		}
	}
	return false
}

func fromRoot(glob string) string {
	glob = strings.TrimSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		return "**/" + glob
	}
	return strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
}

var globSyntax = regexp.MustCompile(`[*?\[\]{}\\]`)

// Rebase makes the globs of a configuration that lies in a folder of the project relative to the project's root.
// The folder is relative to the root too, with slashes.
func (c *Config) Rebase(folder string) {
	if folder == "." {
		return
	}
	prefix := globSyntax.ReplaceAllString(folder, `\$0`)
	for i, glob := range c.Exclude {
		c.Exclude[i] = path.Join(prefix, fromRoot(glob))
	}
	for i, glob := range c.Launchers {
		c.Launchers[i] = path.Join(prefix, glob)
	}
}
