package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/envlint/envlint/internal/finding"
)

// This file holds what the formats for other programs share.

// firstLine cuts a location down to its first line. GitHub shows an alert in a pull request only if all its lines
// are in the diff, and drops the columns of an annotation that has several.
func (at Location) firstLine() Location {
	if at.EndLine != at.Line {
		at.EndLine = at.Line
		at.EndColumn = max(at.Column, utf8.RuneCountInString(at.Source)+1)
	}
	return at
}

// advice is the message and the help as one safe line.
func (f Finding) advice() string {
	if f.Help == "" {
		return Sanitize(f.Message)
	}
	return Sanitize(strings.TrimSuffix(f.Message, ".") + ". Help: " + f.Help)
}

// errorsFirst orders findings for a host that keeps only the first so many.
func errorsFirst(findings []Finding) []Finding {
	rank := map[finding.Severity]int{finding.Warning: 1}
	return slices.SortedStableFunc(slices.Values(findings), func(a, b Finding) int {
		return cmp.Compare(rank[a.Severity], rank[b.Severity])
	})
}
