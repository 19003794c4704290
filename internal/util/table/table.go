// Package table helps to write look-up tables.
package table

import "strings"

// ByName gives each of the names in a key, which spaces separate, an entry of its own.
func ByName[T any](grouped map[string]T) map[string]T {
	table := map[string]T{}
	for names, entry := range grouped {
		for _, name := range strings.Fields(names) {
			table[name] = entry
		}
	}
	return table
}
