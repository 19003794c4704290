package scrub

import (
	"slices"
	"strings"
)

// Filter removes its keys from an environment.
type Filter struct{ Keys []string }

func (f *Filter) Apply(env []string) []string {
	return slices.DeleteFunc(env, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(f.Keys, name)
	})
}
