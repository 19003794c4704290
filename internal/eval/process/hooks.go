package process

import (
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// Scripts runs a shell in a child process, and tells what a shell holds.
type Scripts interface {
	EvalText(script value.Value)
	// EvalTyped is the same for what is typed into a pane, which may be meant for a program that runs there.
	EvalTyped(line value.Value)
	// TextFrom returns the generated text that is being run, after a word's first hole, or "".
	TextFrom(word string) string
	ExportedEnv() *value.Record
	RunScriptFile(path string, args *value.List)
	StartShell(fn *ir.Func, args *value.List)
	VariableOf(p *interp.Process, name string) value.Value
}
