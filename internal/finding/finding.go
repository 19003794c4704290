// Package finding holds what the rules report.
package finding

import "github.com/envlint/envlint/internal/ir"

// Severity is a finding's level.
type Severity string

// The levels, as users write them.
const (
	Warning Severity = "warning"
	Error   Severity = "error"
)

// Finding is one fault, located by spans. Package report turns spans into lines and columns.
type Finding struct {
	Rule     string
	Severity Severity
	At       ir.Span
	// Function is the name of the function that At stands in, or "" at the top level.
	Function string
	Keys     []string
	Message  string
	Help     string
	Trace    []Step
	// Pedantic marks what is true but seldom harmful.
	Pedantic bool
	// Fuller, if set, takes the finding's place for the pedantic: it has more keys.
	Fuller *Finding
	// StandsInFor is the rule of a pedantic finding about the same fault, which replaces this one where it is shown.
	StandsInFor string
	// Remedy is where the fault is best mended. Findings of one rule with the same Remedy are shown together.
	Remedy ir.Span
	// Scrub is a list of removed keys that the help says to extend. It groups findings in place of Remedy.
	Scrub ir.Span
	// Fix says what to change at Remedy, where a program could do it.
	Fix *Fix
}

// Step is one line of a finding's trace.
type Step struct {
	At   ir.Span
	Note string
	// InHelper means that it is one of the calls between the finding's and the launch.
	InHelper bool
}

// Fix is what a launch lacks, in terms of keys. Package fix turns it into edits.
type Fix struct {
	// Tmux means that the keys go into a tmux argument list, not into the launch's own environment.
	Tmux bool
	// Launcher names another boundary that Forward must cross, and Option is its way to forward the name that is
	// appended. A space in it separates two words. With no Option, `env NAME=value` goes in front of its command.
	Launcher, Option string
	// Remove lists the keys to remove or empty, and Forward those whose value in the launching process must be passed on.
	Remove, Forward []string
	// Beside, if set, is where the name of a key that the launch already removes or empties is written: in a scrub list.
	Beside ir.Span
}

// Skip is a file that could not be checked, or not wholly.
type Skip struct {
	File, Reason string
}
