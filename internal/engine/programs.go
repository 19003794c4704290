package engine

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/flow"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// namePrograms gives each launch whose program the evaluator could not work out the programs that it may have: by a
// comment, by what may flow there, or by the marks that are removed for it.
func (c *climber) namePrograms(launches []*seen.Launch) []*seen.Launch {
	// known holds the programs that the evaluator found for each call, together with their own environments.
	// With no name, it tells whether one of them is a worker. For a whole file it has the agent CLIs that this starts.
	type callOf struct {
		at      ir.Span
		program string
	}
	known := map[callOf]bool{}
	for _, l := range launches {
		if l.Kind == seen.Agent {
			known[callOf{ir.Span{File: l.Own()[0].At.File}, l.Pack.Name()}] = true
		}
		if name := catalog.BaseName(l.Name); name != "" {
			known[callOf{l.Frame().At, name}] = true
			known[callOf{at: l.Frame().At}] = known[callOf{at: l.Frame().At}] || l.Kind.IsKnownWorker()
		}
	}
	return slices.Concat(parallel.Map(launches, func(l *seen.Launch) []*seen.Launch {
		switch {
		case c.nameByComment(l):
			return []*seen.Launch{l}
		case l.Script != nil:
			// A script that is kept from all of a CLI's marks stands for it. One that is not is judged at its own launch.
			return append(lists.Filter(c.namedByScrub(l), func(wrapper *seen.Launch) bool {
				return known[callOf{ir.Span{File: l.Script.File}, wrapper.Pack.Name()}] && !c.inheritsMark(wrapper)
			}), l)
		case !isUnnamed(l), isUsersHook(l):
			return []*seen.Launch{l}
		}
		programs := c.programsOnTheWay(l)
		var named []*seen.Launch
		listed := map[string]bool{}
		for _, command := range programs.Commands {
			name := command.Words[0]
			matters := !programs.Open || c.Catalog.Agent(name) != nil || c.Catalog.Worker(name)
			if call := strings.Join(command.Words[:min(2, len(command.Words))], " "); matters && !listed[call] && !known[callOf{l.Frame().At, catalog.BaseName(name)}] {
				named, listed[call] = append(named, c.withCommand(l, command, programs)), true
			}
		}
		workers := lists.Filter(named, func(form *seen.Launch) bool { return form.Kind.IsKnownWorker() })
		switch {
		case len(programs.Commands) > 0 && !programs.Open && !l.Guessed && len(named) > 0:
			return named
		case len(workers) > 0 && l.Guessed:
			return workers
		case len(workers) > 0:
			return append(workers, l)
		case known[callOf{at: l.Frame().At}]:
			return []*seen.Launch{l}
		}
		return append(c.namedByScrub(l), l)
	})...)
}

func isUnnamed(l *seen.Launch) bool {
	return l.Script == nil && catalog.BaseName(l.Name) == "" && (l.Kind == seen.Program || l.Kind == seen.Open || l.Guessed && l.Kind != seen.Tool)
}

// isUsersHook reports whether a shell runs a command for code that is named for hooks. Its field is called "command"
// as an agent's is, and only its name would tell what may flow there.
func isUsersHook(l *seen.Launch) bool {
	return l.Kind == seen.Open && slices.ContainsFunc(l.Own(), func(frame seen.Frame) bool { return lexicon.NamesHook(frame.Func.Name) })
}

// maxFields is the most fields that a query for one command names. With more, it makes something else of them.
const maxFields = 8

func (c *climber) programsOf(l *seen.Launch) *flow.Programs {
	switch {
	case l.Origin.Expr == nil, len(l.Origin.Fields) > maxFields:
		return &flow.Programs{Open: true}
	case l.Origin.Fields != nil:
		return c.Flow.Setting(ir.Shell, l.Origin.Fields...)
	}
	return c.Flow.Programs(flow.Value{Expr: l.Origin.Expr, Func: l.Origin.Func})
}

// programsOnTheWay narrows the programs of a launch that a helper makes to those which its own callers may pass.
func (c *climber) programsOnTheWay(l *seen.Launch) *flow.Programs {
	all, stack := c.programsOf(l), l.Own()
	inHelper := slices.ContainsFunc(stack[1:], func(frame seen.Frame) bool { return frame.Func == l.Origin.Func })
	if len(all.Commands) == 0 || !inHelper || l.Origin.Fields != nil {
		return all
	}
	way := make([]flow.Step, len(stack))
	for i, frame := range stack {
		way[i] = flow.Step{At: frame.At, Func: frame.Func}
	}
	return c.Flow.ProgramsVia(flow.Value{Expr: l.Origin.Expr, Func: l.Origin.Func}, way)
}

// withCommand returns a launch as it is if a command flows to its program.
func (c *climber) withCommand(l *seen.Launch, command flow.Command, all *flow.Programs) *seen.Launch {
	found := c.withProgram(l, command.Words[0])
	found.NamedAt, found.Stop = command.At, seen.Stop{}
	if own := command.Words[1:]; !slices.Equal(own, []string{hole.Words}) {
		found.Args = slices.Concat(own, l.Args)
	} else if len(l.Args) == 0 && l.Name == hole.Words {
		found.Args = own
	}
	switch pack := found.Pack; {
	case pack != nil && (!pack.StartsSession(found.Args) || pack.Lacks(found.Args)):
		found.Kind = seen.Tool
	case pack == nil && c.Catalog.Plain(slices.Concat(command.Words[:1], found.Args)):
		found.Kind = seen.Tool
	}
	// Which prefix goes with which command is not known, so a key that any of them may decide is in doubt.
	for name := range found.Env.Keys {
		if found.Kind != seen.Tool && (all.Prefix().Removes || slices.Contains(all.Prefix().Words, name)) {
			found.Env.Doubt(name, seen.Stop{At: l.Origin.Expr.At(), Why: "is changed by a command line that could not be followed"})
		}
	}
	return found
}

// withProgram returns a copy of a launch that starts a named program.
func (c *climber) withProgram(l *seen.Launch, name string) *seen.Launch {
	found := new(*l)
	found.Name, found.Pack, found.Guessed = name, c.Catalog.Agent(name), false
	switch {
	case found.Pack != nil:
		found.Kind = seen.Agent
	case c.Catalog.Worker(name):
		found.Kind = seen.Worker
	default:
		found.Kind = seen.Program
	}
	return found
}

// namedByScrub returns a launch as one of each agent CLI whose marks the code removes for it.
func (c *climber) namedByScrub(l *seen.Launch) (named []*seen.Launch) {
	// A form that starts with an option has lost its program, which is null on a path that could not be ruled out.
	if l.Kind != seen.Program || strings.HasPrefix(l.Name, "-") {
		return nil
	}
	for _, key := range c.keys.All() {
		fate := l.Env.Keys[key.Name]
		forThisLaunch := l.Env.Passed || l.Stack.Last().At.Contains(fate.At) || l.Frame().Func.Name != "" && l.Frame().Func.Contains(fate.At)
		byName := fate.Chosen && fate.IsDeniedByName() && !fate.State.Has(seen.RemovedByPattern|seen.AnyInherited)
		// Any filter for secrets takes a mark that is a credential.
		if key.Role != keys.Session || !byName || lexicon.IsSecret(key.Name) || !forThisLaunch || !key.Pack.StartsSession(l.Args) || key.Pack.Lacks(l.Args) {
			continue
		}
		if !slices.ContainsFunc(named, func(other *seen.Launch) bool { return other.Pack == key.Pack }) {
			found := new(*l)
			found.Kind, found.Pack, found.Guessed = seen.Agent, key.Pack, true
			named = append(named, found)
		}
	}
	return named
}

func (c *climber) inheritsMark(l *seen.Launch) bool {
	return slices.ContainsFunc(c.keys.All(), func(key keys.Key) bool {
		return key.Role == keys.Session && key.Pack == l.Pack && l.Env.Keys[key.Name].State.Has(seen.AnyInherited)
	})
}
