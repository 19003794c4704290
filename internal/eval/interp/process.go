package interp

import (
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// Process is a running program.
type Process struct {
	Env *value.Record
	// Given is the environment that it was started with.
	Given *value.Record
	// Epoch lets the calls that were put off see the environment as it was.
	Epoch      *Epoch
	firstEpoch *Epoch
	// Unmirrored holds changes made with putenv and unsetenv, which Python's os.environ does not show.
	Unmirrored []func(*value.Record)
	modules    map[string]*module
	// Shell is the state of the shell that it runs, if any. Its type belongs to that package.
	Shell any

	// Parent is the process that started it, and LaunchedAt the stack of that launch, unless evaluation began in it.
	Parent     *Process
	LaunchedAt seen.Stack
	// An inline process is shell text, or a script that the launching code wrote.
	Launched, Inline bool
	// Launch is the launch of the script that it is, or stands inside.
	Launch *seen.Launch
}

// Epoch is the time between two changes to a process's environment. Once over, it has a copy of that.
type Epoch struct{ Env *value.Record }

// NewProcess returns a process that starts with this environment.
func NewProcess(env *value.Record) *Process {
	first := &Epoch{}
	return &Process{Env: env, Given: env, Epoch: first, firstEpoch: first, modules: map[string]*module{}}
}

// Apart runs one of several pieces of code of which a process runs only one, and takes back its changes to the environment.
func (p *Process) Apart(d *value.Domain, run func()) {
	before := p.Epoch
	if run(); p.Epoch != before {
		p.Epoch.Env, p.Epoch = d.CloneRecord(p.Env), &Epoch{}
		p.restore(d, before)
	}
}

// restore gives the environment the contents of an epoch that is over. It stays the same object, since code may have kept it.
func (p *Process) restore(d *value.Domain, then *Epoch) {
	made := p.Env.Made
	*p.Env = *d.CloneRecord(then.Env)
	p.Env.Made = made
}

// SourceSpan returns where evaluation stands in the project's source.
func (m *Machine) SourceSpan() ir.Span {
	if m.Process.Inline {
		return m.Process.LaunchedAt.Last().At
	}
	return m.Frame.At
}

// ProjectPath reports whether a value is a path that is known to be one of the project's scripts.
func (m *Machine) ProjectPath(v value.Value) bool {
	t, ok := m.Resolve(v, value.Cached).(*value.Text)
	return ok && (strings.HasPrefix(t.String, index.Root) || !hole.Known(t.String)) && m.Ask.Script(t.String, m.Frame.Func.File) != ""
}

// Stack returns the calls that lead here. Shell text has no place of its own, and stands at the call that runs it.
func (m *Machine) Stack() seen.Stack {
	depth := len(m.Process.LaunchedAt)
	for f := m.Frame; f != nil && !m.Process.Inline; f = f.Caller {
		depth++
	}
	stack := make(seen.Stack, depth)
	launched := copy(stack, m.Process.LaunchedAt)
	for f, callee := m.Frame, (*Frame)(nil); depth > launched; f, callee = f.Caller, f {
		depth--
		stack[depth] = seen.Frame{At: f.At, Func: f.Func, Language: f.Language, Touched: f.Touched}
		if callee != nil {
			stack[depth].At = callee.calledAt
		}
	}
	return stack
}

// FramesSince counts the running frames that were entered after the clock showed this time.
func (m *Machine) FramesSince(clock int32) int {
	count := 0
	for f := m.Frame; f != nil && f.Caller != nil && f.Clock > clock && !m.Process.Inline; f = f.Caller {
		count++
	}
	return count
}

// ProcessEnv returns the environment of the running process.
func (m *Machine) ProcessEnv() *value.Record { return m.Process.Env }

// OwnPath returns the path of the file that the running code stands in.
func (m *Machine) OwnPath() *value.Text { return m.NewText(index.Root + "/" + m.Frame.Func.File) }
