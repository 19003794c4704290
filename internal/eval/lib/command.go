package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/seen"
)

var commandType = ir.Type{Name: "os/exec.Cmd"}

// command is the life of an exec.Cmd. Its launch stands where it is made, and happens where it is started.
type command struct {
	object *value.Record
	stack  seen.Stack
	frame  *interp.Frame
	// lastUse is the state in which code last took it from a variable.
	lastUse  interp.Control
	launches []*seen.Launch
	// started is shared with its copies.
	started *bool
	// consulted means that its Environ method was called, which may be all that it was made for.
	consulted bool
	// piped means that its StdoutPipe method was called.
	piped bool
}

func (m *Model) newCommand(argv *value.List) *value.Record {
	r := m.NewRecord()
	r.Type = commandType
	if len(argv.Items) > 0 {
		m.Put(r, m.NewText("Args"), cond.True, argv)
		if program := argv.Items[0]; !program.Spread && program.When == cond.True {
			m.Put(r, m.NewText("Path"), cond.True, program.Value)
		}
	}
	m.makeCommand(r)
	return r
}

func (m *Model) makeCommand(r *value.Record) {
	c := &command{object: r, stack: m.Stack(), frame: m.Frame, lastUse: m.Save(), started: new(bool)}
	if r.Command = c; !m.Muted {
		m.commands = append(m.commands, c)
	}
}

func commandOf(r *value.Record) *command { return r.Command.(*command) }

// NoteCommandUse notes that code takes a command from a variable.
func (m *Model) NoteCommandUse(r *value.Record) { commandOf(r).lastUse = m.Save() }

// start says how a command is started.
type start struct {
	output catalog.Output
	// pending means that it was handed on, and not seen to start.
	background, pending bool
}

func (m *Model) startCommand(v value.Value, how start) {
	m.ForEach(m.Resolve(v, value.Deep), func(option value.Value) {
		if r, ok := option.(*value.Record); ok && r.Command != nil && !m.Muted {
			m.launchCommand(commandOf(r), how)
		}
	})
}

func (m *Model) launchCommand(c *command, how start) {
	if *c.started = true; len(c.stack) == 0 || m.IsSettled(c.stack.Last().At) {
		return
	}
	argv := m.Items(m.Field(c.object, "Args"), value.Cached)
	if program := m.Field(c.object, "Path"); program != nil {
		argv = slices.Concat([]value.Item{{When: cond.True, Value: program}}, m.Drop(argv, 1))
	}
	l := m.NewLaunching(m.Field(c.object, "Env"), process.EnvRules{})
	l.Stack, l.Frame, l.Background, l.AsksCallers = c.stack, c.frame, how.background, how.pending
	l.Stdin = m.knownInput(c.object, "Stdin")
	l.Captured = how.output != catalog.Terminal && (l.Captured || how.output == catalog.Piped || m.isRedirected(c))
	m.Start(l, m.ListOf(argv))
	for _, launch := range *l.Started {
		launch.Pending, c.launches = how.pending, append(c.launches, launch)
		launch.NoOutput = how.output != catalog.Terminal && c.object.Find("Stdout") == nil && launch.Boundary == nil && !launch.OwnTerminal
	}
}

// isRedirected reports whether a command's output is seen to go elsewhere than to the launcher's own.
func (m *Model) isRedirected(c *command) bool {
	stdout := c.object.Find("Stdout")
	return c.piped || stdout != nil && !m.mayBeOwnOutput(stdout.Value, catalog.LaunchAPI{})
}

// LaunchPendingCommands launches the commands that were made but not seen to start: they were handed on.
func (m *Model) LaunchPendingCommands() {
	for i := 0; i < len(m.commands); i++ {
		if c := m.commands[i]; !*c.started && (!c.consulted || c.object.Find("Env") != nil) {
			m.Aside(func() {
				m.Resume(c.lastUse)
				m.Muted = false
				if c.object.Find("Env") == nil && isPreparedByMethod(&m.Ask, c.stack.Last().Func) {
					m.StoreField(c.object, m.NewText("Env"), &value.Unknown{})
				}
				m.launchCommand(c, start{pending: len(c.stack) <= limit.EffectDepth})
			})
		}
	}
}

// isPreparedByMethod reports whether the function that makes a command builds or fills an object, of which another method
// sets the Env of something that it holds.
func isPreparedByMethod(ask *interp.Inquiry, maker *ir.Func) bool {
	return slices.ContainsFunc([]ir.Type{maker.Owner, maker.Result}, func(holder ir.Type) bool {
		return holder.File != "" && slices.ContainsFunc(ask.Tops(holder.File), func(method *ir.Func) bool {
			return method.Owner == holder && method != maker && ask.Summary(method).Mutates && setsHeldEnv(method)
		})
	})
}

func setsHeldEnv(method *ir.Func) (found bool) {
	ir.Inspect(&ir.FuncLit{Func: method}, func(node ir.Node) bool {
		if assign, ok := node.(*ir.Assign); ok {
			field, ok := assign.Target.(*ir.Member)
			found = found || ok && field.Name == "Env" && ir.Is[*ir.Member](field.X)
		}
		return !found
	})
	return found
}

// callCommand calls a method of an exec.Cmd.
func (m *Model) callCommand(r *value.Record, c *interp.Call) value.Value {
	switch c.Name {
	case "Run", "Output", "CombinedOutput", "Start":
		how := start{background: c.Name == "Start"}
		if strings.HasSuffix(c.Name, "Output") {
			how.output = catalog.Piped
		}
		m.startCommand(r, how)
		if argv, ok := m.Field(r, "Args").(*value.List); ok && strings.HasSuffix(c.Name, "Output") && m.soughtProgram(argv) != nil {
			return m.NewList(m.soughtProgram(argv), &value.Unknown{})
		}
	case "StdoutPipe":
		commandOf(r).piped = true
	case "Wait":
		m.waitFor(commandOf(r).launches, c)
	case "Environ":
		commandOf(r).consulted = true
		env := m.Field(r, "Env")
		return m.Each(value.OrNull(env), func(option value.Value) value.Value {
			if value.IsNull(option) {
				return m.EnvironList(m.Process.Env)
			}
			return option
		})
	}
	return &value.Unknown{}
}

// waitFor notes that the code waits for these launches to end, so they do not run in the background.
// A goroutine that waits and ignores the outcome only reaps the process.
func (m *Model) waitFor(launches []*seen.Launch, c *interp.Call) {
	if !m.Concurrent || m.Language() != ir.Go || c.Used {
		for _, launch := range launches {
			launch.Background = false
		}
	}
}

// InitStruct completes a literal of a library's type, or a copy of a value of one.
func (m *Model) InitStruct(r *value.Record) {
	if r.Type != commandType {
		return
	}
	original, isCopy := r.Command.(*command)
	if m.makeCommand(r); isCopy {
		copied := commandOf(r)
		copied.stack, copied.frame, copied.started = original.stack, original.frame, original.started
	}
}
