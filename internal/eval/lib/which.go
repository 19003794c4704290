package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// Code that has no library for it finds a program by running which, or with a function of its own. For a launch, what
// those give is the program.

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

// asFound takes what is not known of a function's result for the program that it was asked to find, if it is named for that.
func (m *Model) asFound(result value.Value, fn *ir.Func, c *interp.Call) value.Value {
	sought := m.programAskedFor(c)
	if sought == nil || !lexicon.FindsProgram(fn.Name) {
		return result
	}
	orSought := func(option value.Value) value.Value {
		if value.Holds[*value.Unknown](option) {
			return sought
		}
		return option
	}
	return m.Each(m.Resolve(result, value.Deep), func(option value.Value) value.Value {
		if results, several := option.(*value.List); several && m.Language() == ir.Go && len(results.Items) == 2 {
			return m.NewList(m.Each(results.Items[0].Value, orSought), results.Items[1].Value)
		}
		if fn.Fallible {
			return m.NewList(sought, &value.Unknown{})
		}
		return orSought(option)
	})
}

// programAskedFor returns a call's first argument, if that is a program that envlint knows. A plain tool must be the
// only one, since it may be the means of finding another.
func (m *Model) programAskedFor(c *interp.Call) *value.Text {
	if len(c.Args.Items) == 0 {
		return nil
	}
	name, ok := c.Args.Items[0].Value.(*value.Text)
	if ok && (m.Catalog.Agent(name.String) != nil || m.Catalog.Worker(name.String) || len(c.Args.Items) == 1 && m.Catalog.Plain([]string{name.String})) {
		return name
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
