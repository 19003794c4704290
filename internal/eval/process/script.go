package process

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// scriptOf returns the project's script that a program's name means, or "".
func (m *Model) scriptOf(l *Launching, name string, interpreted bool) string {
	if !interpreted && !strings.Contains(name, "/") && path.Ext(name) == "" {
		return m.Ask.Command(name)
	}
	return m.Ask.Script(name, l.Stack.Last().At.File)
}

func (m *Model) runPythonModule(l Launching, step launcher.Step) {
	from := l.Stack.Last().At.File
	folder := strings.ReplaceAll(step.Module, ".", "/")
	for _, name := range []string{folder + ".py", folder + "/__main__.py"} {
		if script := m.Ask.Script(name, from); script != "" {
			launch := &seen.Launch{Name: step.Module, Args: step.Args}
			if origin := l.origins[step.Module]; origin != nil {
				launch.NamedAt = origin.At
			}
			m.runScript(l, launch, script)
			return
		}
	}
	m.runProgram(l, slices.Concat([]string{step.Module}, step.Args), false)
}

// runScript launches a script of the project, and follows it if what it gets differs from what it has when run alone.
func (m *Model) runScript(l Launching, launch *seen.Launch, file string) {
	if m.Catalog.Worker(file) {
		launch.Kind = seen.Worker
	}
	if slices.ContainsFunc(l.Stack, func(f seen.Frame) bool { return f.At.File == file }) {
		launch.Kind = seen.Self
		m.Emit(l, launch)
		return
	}
	launch.Script = &seen.Script{File: file}
	if m.Emit(l, launch); launch.Stack == nil {
		return
	}
	signature := file
	for _, name := range m.Tracked() {
		if state := launch.Env.Keys[name].State; state != seen.Inherited {
			signature += fmt.Sprint(" ", name, state)
		}
	}
	if l.pane != nil {
		signature += " in a pane"
	}
	for _, arg := range launch.Args {
		if m.RelevantText(arg) || m.Ask.Language(file) == ir.Shell && mayBeCommand(m, &l, arg) {
			signature += " " + arg
		}
	}
	isPristine := signature == file
	var handler *ir.Func
	if !isPristine && m.Ask.Language(file) != ir.Shell && len(launch.Args) > 0 && lexicon.ReadsAsSubcommand(launch.Args[0]) {
		signature, handler = signature+" "+launch.Args[0], interp.HandlerOf(&m.Ask, file, launch.Args)
	}
	if earlier := m.scripts[signature]; earlier != nil {
		launch.Script = earlier
		return
	}
	launch.Script.Pristine = isPristine
	if launch.Script.Pristine || l.processes >= limit.Processes || m.Spent() > limit.Halving {
		return
	}
	m.scripts[signature] = launch.Script
	args := m.wordList(&l, launch.Args)
	m.inChild(&l, false, func() {
		if m.Process.Launch = launch; m.Ask.Language(file) == ir.Shell {
			m.Scripts.RunScriptFile(file, args)
		} else {
			runWithHandler(m.Machine, file, handler)
		}
		m.noteDecided(launch.Script)
		launch.Script.Followed = true
	})
}

// mayBeCommand reports whether a script's argument names something that it could go on to run as a worker.
func mayBeCommand(m *Model, l *Launching, arg string) bool {
	first, _, _ := strings.Cut(arg, " ")
	isScript := strings.Contains(first, "/") && m.scriptOf(l, strings.Trim(first, `'"`), false) != ""
	return isScript || !hole.Known(arg) && m.PlainlyRelevant(m.wordValue(l, arg), 1)
}

// noteDecided notes, once, the keys that the running script no longer has as it inherited them.
func (m *Model) noteDecided(script *seen.Script) {
	if script.Decided != nil {
		return
	}
	script.Decided = map[string]bool{}
	env := m.implicitEnv()
	for _, name := range m.Tracked() {
		e := env.Find(name)
		script.Decided[name] = e == nil || !m.Possible(m.Path, e.When) || !value.IsInherited(m.Narrow(e.Value))
	}
}

// inChild runs code as the process that a launch starts.
func (m *Model) inChild(l *Launching, inline bool, run func()) {
	shared, passed := l.env()
	env := m.CloneRecord(shared)
	l.passed = l.passed || passed
	if !inline {
		env.CopiedAt = nil
	}
	m.Aside(func() {
		parent := m.Process
		m.Process = interp.NewProcess(env)
		m.Process.Launched, m.Process.LaunchedAt, m.via[m.Process] = true, l.Stack, l
		m.Process.Inline, m.Process.Launch, m.Process.Parent = inline, parent.Launch, parent
		m.Frame, m.Concurrent = nil, false
		run()
	})
}

// RunText launches a shell that runs text. args are its $0, $1, and so on.
func (m *Model) RunText(l Launching, script value.Value, args *value.List) {
	if m.Muted {
		return
	}
	l.wrappers++
	m.tryLaunch(l, func() {
		if l.processes >= limit.Processes {
			m.omitted++
			return
		}
		m.inChild(&l, true, func() {
			m.Scripts.StartShell(&ir.Func{Span: l.Stack.Last().At}, m.ListOf(m.Drop(args.Items, 1)))
			m.Scripts.EvalText(script)
			m.Pop()
		})
	})
}
