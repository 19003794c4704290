package live

import (
	"path"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/util/lists"
)

// Report is what ps and probe print.
type Report struct {
	Version  int       `json:"version"`
	Workers  []Worker  `json:"workers"`
	Findings []Finding `json:"findings"`
	Skipped  []Skip    `json:"skipped"`
	// Notices say where a probe was less safe than it is meant to be.
	Notices []string `json:"-"`
	// Pedantic counts the findings that --pedantic would add.
	Pedantic int `json:"-"`
	// Failed means that a process which the user named could not be read.
	Failed bool `json:"-"`

	probed    bool
	processes int
	// programs names all that was seen to run.
	programs []string
	outline  []*branch
}

// Worker is a running worker with its keys.
type Worker struct {
	PID     int    `json:"pid"`
	Program string `json:"program"`
	// Parent is the nearest worker above it.
	Parent  int              `json:"parent,omitempty"`
	Pane    string           `json:"pane,omitempty"`
	Keys    map[string]Value `json:"keys"`
	Restart bool             `json:"restart,omitempty"`
}

// Value is a key's value, and where it came from.
type Value struct {
	Value string `json:"value"`
	From  Origin `json:"from"`
	// Ancestor is the topmost process that was seen to have an inherited value.
	Ancestor int `json:"ancestor,omitempty"`
	ancestor string
}

// Finding is one fault of one process.
type Finding struct {
	Rule     string           `json:"rule"`
	Severity finding.Severity `json:"severity"`
	PID      int              `json:"pid"`
	Keys     []string         `json:"keys"`
	Message  string           `json:"message"`
	Help     string           `json:"help"`
	// Source lists the static check's findings about the same keys.
	Source  []Place `json:"source"`
	program string
}

// Place is where a finding stands in the source.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Rule string `json:"rule"`
}

// PointToSource gives each finding the static findings that share a key with it.
// Those of its own rule come before all others, and of those the ones in a script that was seen to run.
func (r *Report) PointToSource(static []report.Finding) {
	for i, f := range r.Findings {
		related := lists.Filter(static, func(other report.Finding) bool {
			return slices.ContainsFunc(other.Keys, func(key string) bool { return slices.Contains(f.Keys, key) })
		})
		related = prefer(related, func(other report.Finding) bool { return other.Rule == f.Rule })
		related = prefer(related, func(other report.Finding) bool { return slices.Contains(r.programs, path.Base(other.File)) })
		for _, other := range related {
			r.Findings[i].Source = append(r.Findings[i].Source, Place{File: other.File, Line: other.Line, Rule: other.Rule})
		}
	}
}

// prefer returns the findings that pass a test, or all if none does.
func prefer(findings []report.Finding, test func(report.Finding) bool) []report.Finding {
	if passing := lists.Filter(findings, test); len(passing) > 0 {
		return passing
	}
	return findings
}
