// Package report locates findings in their files and prints them.
package report

import (
	"slices"

	"github.com/envlint/envlint/internal/finding"
)

// Report is what every format prints.
type Report struct {
	// Version is envlint's own version.
	Version string
	// Findings are sorted by file, line, column and rule.
	Findings []Finding
	// Skipped is sorted by file.
	Skipped []Skip
	// Notices say where the analysis saw less than it might have.
	Notices []string
	// Files counts the source files that were checked.
	Files    int
	Launches Launches
	// Pedantic counts the findings that --pedantic would add.
	Pedantic int
	// Accepted counts the findings left out because a baseline holds them or the change did not introduce them.
	Accepted int
}

// Launches counts launches by their status.
type Launches struct {
	Decided, Leaking, NotWorker, Unknown int
	// Pedantic counts the leaking launches that only --pedantic reports. They are not among Leaking.
	Pedantic int
}

// Location is a range of a file. Lines and columns start at 1, and columns count Unicode code points.
type Location struct {
	// File is relative to the working directory and Path to the project's root, both with slashes.
	File, Path   string
	Line, Column int
	// EndLine and EndColumn stand just after the last character.
	EndLine, EndColumn int
	// Source is the text of Line, without the line break and not sanitized.
	Source string
}

// Finding is one located fault.
type Finding struct {
	Location
	Rule     string
	Severity finding.Severity
	// Function is the function that the finding stands in, or "" at the top level.
	Function      string
	Keys          []string
	Message, Help string
	// Fingerprint stays the same when lines move or the keys change. It is unique within a report.
	Fingerprint string
	// Portable is a fingerprint that also stays the same when the file is renamed. It is unique within a file.
	Portable string
	// Counterpart is the fingerprint of the pedantic finding that this one stands in for, or the other way round.
	Counterpart string
	Trace       []Step
	// Group is equal, and not empty, for findings of one rule that share a remedy.
	Group string
	// Original is the finding as its rule reported it, with the configured level.
	Original finding.Finding

	helpers []helperCall
}

// KeysAmong reports whether the finding has no key besides the given ones.
func (f Finding) KeysAmong(keys []string) bool {
	return !slices.ContainsFunc(f.Keys, func(key string) bool { return !slices.Contains(keys, key) })
}

// Step is one located line of a trace.
type Step struct {
	Location
	Note string
}

// Skip is a file that could not be checked, or not wholly.
type Skip struct {
	// File is relative to the working directory and Path to the project's root, both with slashes.
	File, Path string
	Reason     string
}
