// Package lists has the operations on slices that package slices lacks. None changes its arguments.
package lists

import "slices"

// Union returns the items of list, and then those of more that it lacks.
func Union[T comparable](list []T, more ...T) []T {
	list = slices.Clip(list)
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// Filter returns the items that keep accepts.
func Filter[T any](items []T, keep func(T) bool) []T {
	kept := items[:0:0]
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
