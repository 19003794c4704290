package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

var commandType = ir.Type{Name: "os/exec.Cmd"}

// command is the life of an exec.Cmd. Its launch stands where it is made, and happens where it is started.
type command struct {
	object *record
	stack  seen.Stack
	frame  *frame
	// lastUse is the state in which code last took it from a variable.
	lastUse  control
	launches []*seen.Launch
	// consulted means that its Environ method was called, which may be all that it was made for.
	started, consulted bool
}

func (m *machine) newCommand(argv *list) *record {
	r := m.newRecord()
	r.typ = commandType
	if len(argv.items) > 0 {
		m.put(r, m.newText("Args"), cond.True, argv)
	}
	m.makeCommand(r)
	return r
}

func (m *machine) makeCommand(r *record) {
	r.command = &command{object: r, stack: m.stack(), frame: m.frame, lastUse: m.control}
	if !m.muted {
		m.commands = append(m.commands, r.command)
	}
}

func (m *machine) startCommand(v value, background bool) {
	m.forEach(m.resolve(v, follow), func(option value) {
		if r, ok := option.(*record); ok && r.command != nil && !m.muted {
			m.launchCommand(r.command, background, false)
		}
	})
}

func (m *machine) launchCommand(c *command, background, pending bool) {
	if c.started = true; len(c.stack) == 0 || m.settled(c.stack.Last().At) {
		return
	}
	argv := m.items(m.field(c.object, "Args"), 0)
	if program := m.field(c.object, "Path"); program != nil {
		argv = slices.Concat([]item{{when: cond.True, v: program}}, m.drop(argv, 1))
	}
	l := m.newLaunching(m.field(c.object, "Env"), envRules{})
	l.stack, l.frame, l.background, l.asksCallers = c.stack, c.frame, background, pending
	m.start(l, m.listOf(argv))
	c.launches = append(c.launches, *l.started...)
}

// launchPendingCommands launches the commands that were made but not seen to start: they were handed on.
func (m *machine) launchPendingCommands() {
	for i := 0; i < len(m.commands); i++ {
		if c := m.commands[i]; !c.started && (!c.consulted || c.object.find("Env") != nil) {
			m.aside(func() {
				m.control = c.lastUse
				m.muted = false
				m.launchCommand(c, false, len(c.stack) <= maxEffectDepth)
			})
		}
	}
}

// callCommand calls a method of an exec.Cmd.
func (m *machine) callCommand(r *record, c *call) value {
	switch c.name {
	case "Run", "Output", "CombinedOutput", "Start":
		m.startCommand(r, c.name == "Start")
		if argv, ok := m.field(r, "Args").(*list); ok && strings.HasSuffix(c.name, "Output") && m.soughtProgram(argv) != nil {
			return m.newList(m.soughtProgram(argv), &unknown{})
		}
	case "Wait":
		m.waitFor(r.command.launches, c)
	case "Environ":
		r.command.consulted = true
		env := m.field(r, "Env")
		return m.each(orNull(env), func(option value) value {
			if isNull(option) {
				return m.environList(m.process.env)
			}
			return option
		})
	}
	return &unknown{}
}

// waitFor notes that the code waits for these launches to end, so they do not run in the background.
// A goroutine that waits and ignores the outcome only reaps the process.
func (m *machine) waitFor(launches []*seen.Launch, c *call) {
	if !m.concurrent || m.language() != ir.Go || c.used {
		for _, launch := range launches {
			launch.Background = false
		}
	}
}
