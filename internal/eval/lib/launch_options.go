package lib

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// launchOptions returns the keywords or the options object of a call, or nil.
func (m *Model) launchOptions(api catalog.LaunchAPI, c *interp.Call) value.Value {
	if m.Language() != ir.JavaScript || api.Shape == catalog.OwnProgram {
		if c.Named == nil {
			return nil
		}
		return c.Named
	}
	items := m.Items(c.Args, value.Deep)
	for i, it := range items {
		v := m.Resolve(it.Value, value.Cached)
		takesArguments := i == 1 && (api.Shape == catalog.ProgramAndArgs || api.Shape == catalog.NodeModule)
		optionsFollow := len(items) > 2 && !value.Holds[*interp.Function](items[2].Value)
		isArguments := takesArguments && (optionsFollow || !namesOptions(v))
		mayBeOptions := i > 0 && value.Holds[*value.Unknown](v) && !namesCallback(v)
		if value.Holds[*value.Record](v) || mayBeOptions && !isArguments || it.Spread {
			return v
		}
	}
	return nil
}

func (m *Model) envArgument(api catalog.LaunchAPI, c *interp.Call, options value.Value) value.Value {
	switch {
	case api.LastEnv:
		return m.Nth(c.Args, -1)
	case api.Attributes:
		return m.Field(m.Deref(m.Arg(c, api.Env)), "Env")
	case api.Env > 0, api.Shape == catalog.OwnProgram:
		return m.Argument(c, api.Env, "env")
	case options == nil:
		return nil
	}
	return m.Field(options, "env")
}

// mayBeOverridden reports whether a caller's options are laid over one that a call spells out.
func mayBeOverridden(m *Model, options value.Value, name string) bool {
	written, ok := options.(*value.Record)
	if !ok || written.Find(name) == nil {
		return false
	}
	return slices.ContainsFunc(written.Entries[slices.Index(written.Entries, written.Find(name)):], func(e *value.Entry) bool {
		return e.Spread && m.TaintOf(e.Value, 0)&value.TaintParam != 0
	})
}

// optionIs returns the condition that an option is true, or fallback where the option is missing or not known.
func (m *Model) optionIs(options value.Value, name string, fallback cond.Cond) cond.Cond {
	if options == nil {
		return fallback
	}
	return m.Where(value.OrNull(m.Field(options, name)), func(v value.Value) cond.Cond {
		if _, vague := v.(*value.Unknown); vague || value.IsNull(v) {
			return fallback
		}
		return m.Truth(v)
	})
}

func (m *Model) knownInput(options value.Value, field string) value.Value {
	if options != nil {
		if input := m.Field(options, field); value.Holds[*value.Text](input) {
			return input
		}
	}
	return nil
}

func namesOptions(v value.Value) bool {
	u, ok := v.(*value.Unknown)
	return ok && slices.ContainsFunc(u.Names, lexicon.IsOptions)
}

func namesCallback(v value.Value) bool {
	u, ok := v.(*value.Unknown)
	return ok && lexicon.IsCallback(u.Name())
}

// givenEnv returns the environment that a call gives its child, or nil for the process's own.
func (m *Model) givenEnv(name string, api catalog.LaunchAPI, c *interp.Call, options value.Value) value.Value {
	if env := m.envArgument(api, c, options); env != nil || api.Rules.NilIsInitial {
		return env
	}
	return m.defaultEnvs[tagOf(name)]
}

// isCaptured reports whether a call is seen to send its child's output to a pipe, a file or nowhere.
func (m *Model) isCaptured(api catalog.LaunchAPI, options value.Value) bool {
	if options == nil || api.Output == catalog.Terminal {
		return api.Output == catalog.Piped
	}
	stdout := m.Field(options, "stdout")
	if stdio := m.Field(options, "stdio"); stdio != nil && (stdout == nil || value.Holds[*value.Unknown](stdout)) {
		stdout = m.Each(stdio, func(option value.Value) value.Value {
			if streams, ok := option.(*value.List); ok {
				return value.OrNull(m.Nth(streams, 1))
			}
			return option
		})
	}
	if stdout == nil {
		return api.Output == catalog.Piped && m.Field(options, "terminal") == nil || m.optionIs(options, "capture_output", cond.False) == cond.True
	}
	return !m.mayBeOwnOutput(stdout, api)
}

// hasOtherOutput reports whether the second of a Go process's files is seen not to be the launcher's output.
func (m *Model) hasOtherOutput(files value.Value) bool {
	list, ok := m.Resolve(value.OrNull(files), value.Shallow).(*value.List)
	return ok && len(list.Items) > 1 && !m.mayBeOwnOutput(m.Nth(list, 1), catalog.LaunchAPI{})
}

func (m *Model) mayBeOwnOutput(stream value.Value, api catalog.LaunchAPI) bool {
	return slices.ContainsFunc(m.Options(m.Resolve(stream, value.Shallow)), func(o value.Option) bool {
		switch v := o.Value.(type) {
		case value.Null:
			return api.Output == catalog.Inherited
		case value.Number:
			return v.Int == 1 || v.Int == 2
		case *value.Text:
			return v.String == "inherit"
		case value.Lib:
			return slices.Contains([]string{"os.Stdout", "os.Stderr", "sys.stdout", "sys.stderr", "process.stdout"}, string(v))
		case *value.Unknown:
			return slices.ContainsFunc(v.Names, lexicon.IsTerminal) || slices.ContainsFunc(v.Names, lexicon.GivesOwnOutput)
		}
		return false
	})
}

// executable returns the program that Python runs in place of the first argument, or nil. With a shell it is that shell.
func (m *Model) executable(options value.Value) value.Value {
	keywords, ok := options.(*value.Record)
	if !ok || m.Language() != ir.Python || keywords.Find("executable") == nil || m.optionIs(options, "shell", cond.False) != cond.False {
		return nil
	}
	if program := m.Field(options, "executable"); !value.Holds[value.Null](program) {
		return program
	}
	return nil
}
