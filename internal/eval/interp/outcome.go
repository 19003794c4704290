package interp

import (
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// Outcome is what the evaluation of one function saw.
type Outcome struct {
	seen.Log
	// Carriers are the fields and variables in which a function that launches was stored.
	Carriers []index.Target
	// Methods are the named closures that nothing here calls, and whose launch depends on what they are given.
	Methods []*ir.Func
	// Entered holds the shell functions that ran, and Sourced the files that the script sourced.
	Entered map[*ir.Func]bool
	Sourced []string
	// Unset holds the keys that the script's top level always unsets, and where it names them.
	Unset map[string]ir.Span
	// Reached holds every function that was run, whose call was put off, or whose effects were asked about.
	Reached map[*ir.Func]bool
	// PutOff holds the functions whose calls were not made, and PutOffCalls the names of the calls whose target was not sought.
	PutOff      map[*ir.Func]bool
	PutOffCalls map[ir.Span]string
	// ReturnsKey means that the function is an accessor: its result is made from a key.
	ReturnsKey bool
	// ReturnsLaunch means that its result is a library's way to start a process, or is or lists a tmux command line.
	ReturnsLaunch bool
	// Costly means that the evaluation was much work.
	Costly bool
}
