package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// machine is the state of one evaluation.
type machine struct {
	*Evaluator
	*cond.Space
	control
	ask     inquiry
	root    *ir.Func
	outcome *Outcome
	steps   int
	// clock counts the frames entered, which tells the frame that a value was made in.
	clock int32
	// jumps counts the breaks, returns and caught throws, after which a path does not rejoin at once.
	jumps int
	// searches numbers the walks through values, and touches counts the reads and writes of tracked keys.
	searches, touches int
	// decisions counts the shell commands that may decide a key.
	decisions int
	nesting   int

	holes      []value
	relations  map[relation]cond.Cond
	variables  map[variable]*unknown
	otherName  *unknown
	surveys    map[*ir.Func]*survey
	storedIn   map[index.Target]value
	attempts   map[string]seen.Attempt
	patternHit map[string]ir.Span
	namedHit   map[string]ir.Span
	commands   []*command
	written    []writtenFile
	tmux       tmuxServer
	scripts    map[string]*seen.Script
	shellCalls map[*ir.Func]*shellHistory
	// evaluating holds the shell texts that are being run, so that one which runs itself ends.
	evaluating []string
	// costly holds the functions that were given up.
	costly      map[*ir.Func]bool
	memberships map[string][]membership
	// repeats counts how often each call was reached.
	repeats map[ir.Span]int
	// usedDefault means that a parameter of the root was taken to have its default, which callers may override.
	usedDefault bool
}

// control is the part of the state that an excursion, such as a deferred call or a child process, puts back.
type control struct {
	// path is the condition under which the current code runs. Paths that have ended for good are not taken out
	// of it, which keeps conditions small; alive rules them out.
	path, alive cond.Cond
	// thrown collects the paths that throw, inside a try.
	thrown   cond.Cond
	catching bool
	frame    *frame
	process  *process
	depth    int
	// muted code is run for its value alone: what it launches or reads is seen from another starting point.
	muted, importing bool
	// approximate is set in a loop whose one round stands for all.
	approximate bool
	concurrent  bool
	survey      *survey
	// deadline is the work after which a call that was put off winds up, or 0. At limit, it is broken off.
	deadline, limit int
}

// frame is a running function.
type frame struct {
	fn       *ir.Func
	language ir.Language
	scope    *scope
	caller   *frame
	// at is the call or statement being evaluated.
	at    ir.Span
	clock int32
	entry cond.Cond
	// final means that a return ends the evaluation, and deferred that the caller put the call off.
	final, deferred bool
	// dispatched marks a shell function that is handed the script's own arguments, as main is.
	dispatched bool
	result     value
	failed     bool
	exits      []*exit
	closures   []*function
	atEnd      []func()
	touched    map[string]bool
	scene      *scene
}

func newMachine(e *Evaluator, root *ir.Func) *machine {
	m := &machine{
		Evaluator: e, Space: cond.NewSpace(), ask: inquiry{of: e}, root: root,
		outcome: &Outcome{
			Entered: map[*ir.Func]bool{}, Reached: map[*ir.Func]bool{}, PutOff: map[*ir.Func]bool{}, PutOffNames: map[string]bool{},
			Unset: map[string]ir.Span{},
		},
		control:   control{path: cond.True, alive: cond.True, limit: maxSteps},
		relations: map[relation]cond.Cond{}, variables: map[variable]*unknown{}, otherName: &unknown{taint: taintOther},
		surveys: map[*ir.Func]*survey{}, storedIn: map[index.Target]value{}, shellCalls: map[*ir.Func]*shellHistory{},
		memberships: map[string][]membership{}, repeats: map[ir.Span]int{}, costly: map[*ir.Func]bool{},
		scripts: map[string]*seen.Script{}, attempts: map[string]seen.Attempt{}, patternHit: map[string]ir.Span{}, namedHit: map[string]ir.Span{},
	}
	m.process = newProcess(m.inheritedEnv(false))
	return m
}

func (m *machine) runRoot() {
	switch {
	case m.ask.Language(m.root.File) == ir.Shell:
		m.runShellRoot()
	case m.ask.IsMain(m.root):
		m.runMain(m.root.File)
	default:
		m.runAlone(m.root, taintParam)
	}
	m.launchPendingCommands()
	for _, launch := range m.outcome.Launches {
		launch.AsksCallers = launch.AsksCallers || m.usedDefault && launch.Kind != seen.Tool
	}
}

// here returns the exact condition under which the current code runs.
func (m *machine) here() cond.Cond { return m.And(m.path, m.alive) }

// under runs code on the part of the path where c holds, if there is one, and returns the path that comes out.
func (m *machine) under(c cond.Cond, run func()) cond.Cond {
	before := m.path
	if m.path = m.And(before, c); m.path != cond.False {
		run()
	}
	after := m.path
	m.path = before
	return after
}

// branch runs then where c holds and otherwise elsewhere, and joins the paths.
func (m *machine) branch(c cond.Cond, then, otherwise func()) {
	jumps := m.jumps
	m.join(jumps, m.under(c, then), m.under(c.Not(), otherwise))
}

// join continues after alternatives that ended on these paths, given the count of jumps before them.
func (m *machine) join(jumps int, ends ...cond.Cond) {
	if m.jumps == jumps && slices.ContainsFunc(ends, func(end cond.Cond) bool { return end != cond.False }) {
		return
	}
	m.path = cond.False
	for _, end := range ends {
		m.path = m.Or(m.path, end)
	}
}

// end stops the current path for good.
func (m *machine) end() {
	m.alive = m.And(m.alive, m.path.Not())
	m.path = cond.False
}

// aside runs code and then puts the control state back, whatever the code did to it.
func (m *machine) aside(run func()) {
	saved, jumps := m.control, m.jumps
	m.catching = false
	run()
	m.control, m.jumps = saved, jumps
}

func (m *machine) push(fn *ir.Func, language ir.Language, parent *scope) *frame {
	m.clock++
	m.depth++
	m.outcome.Reached[fn] = true
	m.frame = &frame{
		fn: fn, language: language, scope: &scope{parent: parent}, caller: m.frame,
		at: fn.Span, clock: m.clock, entry: m.path, touched: map[string]bool{},
	}
	return m.frame
}

func (m *machine) pop() {
	f := m.frame
	for i := 0; i < len(f.atEnd); i++ {
		f.atEnd[i]()
	}
	m.closeScene(f)
	m.frame = f.caller
	m.depth--
}

func (m *machine) running(fn *ir.Func) bool {
	for f := m.frame; f != nil; f = f.caller {
		if f.fn == fn {
			return true
		}
	}
	return false
}

// touch notes that the running code reads or sets a key.
func (m *machine) touch(name string) {
	if m.tracks(name) {
		m.touches++
		for f := m.frame; f != nil; f = f.caller {
			f.touched[name] = true
		}
	}
}

// stack returns the calls that lead here. Shell text has no place of its own, and stands at the call that runs it.
func (m *machine) stack() seen.Stack {
	var stack seen.Stack
	for f := m.frame; f != nil && !m.process.inline; f = f.caller {
		stack = append(stack, seen.Frame{At: f.at, Func: f.fn, Language: f.language, Touched: f.touched})
	}
	slices.Reverse(stack)
	if m.process.via != nil {
		return slices.Concat(m.process.via.stack, stack)
	}
	return stack
}

// framesSince counts the running frames that were entered after the clock showed this time.
func (m *machine) framesSince(clock int32) int {
	count := 0
	for f := m.frame; f != nil && f.caller != nil && f.clock > clock && !m.process.inline; f = f.caller {
		count++
	}
	return count
}

func (m *machine) language() ir.Language { return m.frame.language }
