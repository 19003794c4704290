package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// Code that has no library for it finds a program by running which. For a launch, what that prints is the program.

// soughtProgram returns the program that the arguments of a launch ask which or command -v for, or nil.
func (m *Model) soughtProgram(args *value.List) value.Value {
	var command []value.Value
	for _, it := range args.Items[:min(2, len(args.Items))] {
		if inner, ok := it.Value.(*value.List); ok {
			command = append(command, value.ValuesOf(inner.Items)...)
		} else {
			command = append(command, it.Value)
		}
	}
	if len(command) == 0 {
		return nil
	}
	first, ok := m.Narrow(command[0]).(*value.Text)
	if !ok {
		return nil
	}
	if first.String == "which" && len(command) > 1 {
		return command[1]
	}
	for _, finder := range []string{"which ", "command -v "} {
		if rest, found := strings.CutPrefix(first.String, finder); found && strings.TrimSpace(rest) != "" {
			return m.Like(first, strings.Trim(strings.Fields(rest)[0], `"'`))
		}
	}
	return nil
}

// outputOf returns what a launch API gives for a process that prints this.
func (m *Model) outputOf(api string, printed value.Value) value.Value {
	if slices.Contains([]string{"execSync", "execFileSync", "check_output", "getoutput"}, ir.LastName(api)) {
		return printed
	}
	return &value.Unknown{Members: map[string]value.Value{"stdout": printed}}
}
