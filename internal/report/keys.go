package report

import "slices"

// KeysAmong reports whether the finding has no key besides the given ones.
func (f Finding) KeysAmong(keys []string) bool {
	return !slices.ContainsFunc(f.Keys, func(key string) bool { return !slices.Contains(keys, key) })
}
