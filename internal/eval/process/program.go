package process

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// variablesOf returns the names that an unknown program has gone by, the latest first.
func (m *Model) variablesOf(l *Launching, program string) (names []string) {
	if catalog.BaseName(program) != "" {
		return nil
	}
	collect := func(v value.Value) {
		if u, ok := v.(*value.Unknown); ok {
			names = slices.Clone(u.Names)
		}
	}
	if program == hole.Words && len(l.rest) > 0 {
		collect(l.rest[0])
	} else if hole.Tail(program) == "" {
		m.EachHole(program, collect)
	}
	slices.Reverse(names)
	return names
}

// runProgram launches something that is no wrapper. With interpreted, it is a file given to an interpreter.
func (m *Model) runProgram(l Launching, argv []string, interpreted bool) {
	name, args := argv[0], argv[1:]
	l.decides(name)
	launch := &seen.Launch{Name: name, Args: args}
	if origin := l.origins[name]; origin != nil {
		launch.NamedAt, l.uncertain = origin.At, l.uncertain || origin.Surveyed
	}
	program := m.TaintOf(m.wordValue(&l, name), 2)
	switch launch.Pack = m.Catalog.Agent(name); {
	case launch.Pack != nil:
		launch.Kind = seen.Agent
	case m.Catalog.Plain(argv), len(args) == 1 && slices.Contains([]string{"--version", "--help", "version", "-V"}, args[0]),
		len(args) == 2 && args[1] == "--help" && lexicon.ReadsAsSubcommand(args[0]):
		launch.Kind = seen.Tool
	case program&value.TaintSelf != 0 && catalog.BaseName(name) == "", name == "/proc/self/exe":
		launch.Kind = seen.Self
	case m.runWritten(l, argv):
		return
	default:
		if m.Catalog.Worker(name) {
			launch.Kind = seen.Worker
		}
		if script := m.scriptOf(&l, name, interpreted); script != "" {
			m.runScript(l, launch, script)
			return
		}
		if catalog.BaseName(name) == "" {
			m.guessProgram(&l, launch)
			m.doubtSpelled(&l, argv)
			if u := m.unknownIn(&l, name); u != nil {
				if l.pane != nil && (u.Taint&value.TaintAbandoned != 0 || namesScript(args)) {
					// The line may start with assignments, or be a wrapper for a script that does.
					lost := lists.Filter(m.Tracked(), func(key string) bool { return m.mayBeLost(key, &l) })
					doubt(m, lost, doubtedKey{at: m.SourceSpan(), when: m.Path, lost: true})
				}
				if launch.Origin, launch.Stop = u.Origin, m.stopOf(u); u.Field != nil {
					launch.Origin = *u.Field
				}
			}
			launch.Computed = program&value.TaintComputed != 0
			if program&value.TaintParam != 0 {
				l.needs |= seen.InputProgram
			}
		}
	}
	if launch.Kind == seen.Agent {
		onlyAsks := len(args) == 1 && slices.ContainsFunc(m.variablesOf(&l, args[0]), lexicon.HoldsVersionOption)
		if onlyAsks || !launch.Pack.StartsSession(args) || (l.uncertain || launch.Guessed) && launch.Pack.Lacks(args) {
			launch.Kind = seen.Tool
		}
		l.AsksCallers = l.AsksCallers || len(args) > 0 && !hole.Known(args[0]) && m.TaintOf(m.wordValue(&l, args[0]), 2)&value.TaintParam != 0
	}
	m.Emit(l, launch)
	if launch.Kind == seen.Agent {
		doubtSettings(m, &l, launch)
	}
	if launch.Kind == seen.Program && catalog.BaseName(name) != "" {
		doubtArguments(m, &l, launch)
		m.runAgentBehind(l, args)
	}
}

// namesScript reports whether some arguments end in an interpreter and what it runs.
func namesScript(args []string) bool {
	for i := range args {
		if step, ok := launcher.Unwrap(args[i:]); ok && step.Script+step.Shell != "" {
			return true
		}
	}
	return false
}

// runAgentBehind launches an agent CLI that follows the options of a program with no model, such as a sandbox. What
// that program does to the environment is not known.
func (m *Model) runAgentBehind(l Launching, args []string) {
	if behind := args[slices.Index(args, "--")+1:]; len(behind) > 0 && len(behind) < len(args) && m.Catalog.Agent(behind[0]) != nil {
		m.Remove(m.OwnEnv(&l), &value.Unknown{})
		m.runProgram(l, behind, false)
	}
}

// guessProgram goes by the names of the variables that hold an unknown program, and by its flags.
func (m *Model) guessProgram(l *Launching, launch *seen.Launch) {
	variables := m.variablesOf(l, launch.Name)
	if len(variables) > 0 {
		launch.Variable = variables[0]
	}
	if l.Open && l.pane == nil {
		launch.Kind = seen.Open
	}
	// An unknown prefix before a known program may be anything, a scrub too.
	if tail := hole.Tail(launch.Name); m.Catalog.Agent(tail) != nil || slices.ContainsFunc(launch.Args[:min(3, len(launch.Args))], func(arg string) bool {
		return m.Catalog.Agent(arg) != nil && !strings.HasPrefix(launch.Args[0], "-") && (l.Open || l.Frame.Language == ir.Shell)
	}) {
		m.Remove(m.OwnEnv(l), &value.Unknown{})
		return
	}
	// An unquoted variable that follows a name holds options.
	if pack := m.Catalog.Agent(hole.Head(launch.Name)); pack != nil && l.Frame.Language == ir.Shell {
		launch.Kind, launch.Pack, launch.Guessed = seen.Agent, pack, true
		return
	}
	for _, variable := range variables {
		kind := seen.Agent
		switch launch.Pack = m.Catalog.AgentByName(variable); {
		case launch.Pack != nil:
		case m.Catalog.WorkerByName(variable):
			kind = seen.Worker
		case m.Catalog.ToolByName(variable):
			kind = seen.Tool
		default:
			continue
		}
		launch.Kind, launch.Guessed, launch.Variable = kind, true, variable
		return
	}
	if pack := m.Catalog.AgentByFlags(launch.Args); pack != nil && !l.named && !slices.ContainsFunc(variables, lexicon.NamesUnpackedAgent) {
		launch.Kind, launch.Pack, launch.Guessed = seen.Agent, pack, true
	}
}

// relaysArguments reports whether a program gets its launcher's own arguments and no others, and is not itself one of them.
func (m *Model) relaysArguments(l *Launching, launch *seen.Launch) bool {
	return slices.Equal(launch.Args, []string{hole.Words}) && m.restOf(l) == value.Value(m.OwnArguments()) &&
		m.TaintOf(m.wordValue(l, launch.Name), 2)&value.TaintVaries == 0
}
