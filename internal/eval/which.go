package eval

import (
	"slices"
	"strings"
)

// Code that has no library for it finds a program by running which. For a launch, what that prints is the program.

// soughtProgram returns the program that the arguments of a launch ask which or command -v for, or nil.
func (m *machine) soughtProgram(args *list) value {
	var command []value
	for _, it := range args.items[:min(2, len(args.items))] {
		if inner, ok := it.v.(*list); ok {
			command = append(command, valuesOf(inner.items)...)
		} else {
			command = append(command, it.v)
		}
	}
	if len(command) == 0 {
		return nil
	}
	first, ok := m.narrow(command[0]).(*text)
	if !ok {
		return nil
	}
	if first.s == "which" && len(command) > 1 {
		return command[1]
	}
	for _, finder := range []string{"which ", "command -v "} {
		if rest, found := strings.CutPrefix(first.s, finder); found && strings.TrimSpace(rest) != "" {
			return m.like(first, strings.Trim(strings.Fields(rest)[0], `"'`))
		}
	}
	return nil
}

// outputOf returns what a launch API gives for a process that prints this.
func (m *machine) outputOf(api string, printed value) value {
	if slices.Contains([]string{"execSync", "execFileSync", "check_output", "getoutput"}, lastName(api)) {
		return printed
	}
	return &unknown{members: map[string]value{"stdout": printed}}
}
