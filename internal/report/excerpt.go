package report

import (
	"strings"
	"unicode"
)

// The most characters of a source line that are shown before a finding's start, and from it on.
const (
	maxLead = 60
	maxTail = 140
)

// excerpt splits a location's first line around the part to underline, without its indentation and safe to print.
func excerpt(at Location) (before, marked, after string) {
	line := []rune(strings.TrimRightFunc(at.Source, unicode.IsSpace))
	start, end := min(max(at.Column-1, 0), len(line)), len(line)
	if at.EndLine == at.Line {
		end = min(max(at.EndColumn-1, start), end)
	}
	lead := []rune(strings.TrimLeft(string(line[:start]), " \t"))
	if before = string(lead); len(lead) > maxLead {
		before = "…" + string(lead[len(lead)-maxLead:])
	}
	stop := min(len(line), start+maxTail)
	end = min(end, stop)
	if after = string(line[end:stop]); stop < len(line) {
		after += "…"
	}
	return Sanitize(before), Sanitize(string(line[start:end])), Sanitize(after)
}
