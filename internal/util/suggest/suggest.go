// Package suggest finds what a misspelt name was meant to be.
package suggest

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// longest bounds the work spent on a name that is no mere slip.
const longest = 64

// Nearest returns the candidate that is fewest edits away from name, the first of them in a tie.
func Nearest(name string, candidates []string) string {
	name = strings.ToLower(name[:min(len(name), longest)])
	nearest, least := "", 0
	for _, candidate := range candidates {
		if distance := levenshtein.ComputeDistance(name, candidate); nearest == "" || distance < least {
			nearest, least = candidate, distance
		}
	}
	return nearest
}
