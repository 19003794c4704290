package eval

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/seen"
)

// scriptOf returns the project's script that a program's name means, or "".
func (m *machine) scriptOf(l *launching, name string, interpreted bool) string {
	if !interpreted && !strings.Contains(name, "/") && path.Ext(name) == "" {
		return ""
	}
	return m.ask.Script(name, l.stack.Last().At.File)
}

func (m *machine) runPythonModule(l launching, step launcher.Step) {
	from := l.stack.Last().At.File
	folder := strings.ReplaceAll(step.Module, ".", "/")
	for _, name := range []string{folder + ".py", folder + "/__main__.py"} {
		if script := m.ask.Script(name, from); script != "" {
			m.runScript(l, &seen.Launch{Name: step.Module, Args: step.Args}, script)
			return
		}
	}
	m.runProgram(l, slices.Concat([]string{step.Module}, step.Args), false)
}

// runScript launches a script of the project, and follows it if what it gets differs from what it has when run alone.
func (m *machine) runScript(l launching, launch *seen.Launch, file string) {
	if m.Catalog.Worker(file) {
		launch.Kind = seen.Worker
	}
	if slices.ContainsFunc(l.stack, func(f seen.Frame) bool { return f.At.File == file }) {
		launch.Kind = seen.Self
		m.emit(l, launch)
		return
	}
	launch.Script = &seen.Script{File: file}
	if m.emit(l, launch); launch.Stack == nil {
		return
	}
	signature := file
	for _, name := range m.tracked {
		if state := launch.Env.Keys[name].State; state != seen.Inherited {
			signature += fmt.Sprint(" ", name, state)
		}
	}
	if l.pane != nil {
		signature += " in a pane"
	}
	for _, arg := range launch.Args {
		if m.notableText(arg) {
			signature += " " + arg
		}
	}
	if earlier := m.scripts[signature]; earlier != nil {
		launch.Script = earlier
		return
	}
	launch.Script.Pristine = signature == file
	if launch.Script.Pristine || l.processes >= maxProcesses || m.spent() > thrift {
		return
	}
	m.scripts[signature] = launch.Script
	args := m.wordList(&l, launch.Args)
	m.inChild(&l, false, func() {
		if m.process.launch = launch; m.ask.Language(file) == ir.Shell {
			m.runShellScript(file, args)
		} else {
			m.runMain(file)
		}
		m.noteDecided(launch.Script)
		launch.Script.Followed = true
	})
}

// noteDecided notes, once, the keys that the running script no longer has as it inherited them.
func (m *machine) noteDecided(script *seen.Script) {
	if script.Decided != nil {
		return
	}
	script.Decided = map[string]bool{}
	env := m.implicitEnv()
	for _, name := range m.tracked {
		e := env.find(name)
		script.Decided[name] = e == nil || !m.Possible(m.path, e.when) || !isInherited(m.narrow(e.v))
	}
}

// inChild runs code as the process that a launch starts.
func (m *machine) inChild(l *launching, inline bool, run func()) {
	shared, passed := l.env()
	env := m.clone(shared)
	l.passed = l.passed || passed
	if !inline {
		env.copiedAt = nil
	}
	m.aside(func() {
		parent := m.process
		m.process = newProcess(env)
		m.process.via, m.process.inline, m.process.launch = l, inline, parent.launch
		m.frame, m.concurrent = nil, false
		run()
	})
}

// runText launches a shell that runs text. args are its $0, $1, and so on.
func (m *machine) runText(l launching, script value, args *list) {
	if l.processes >= maxProcesses || m.muted {
		return
	}
	l.wrappers++
	m.tryLaunch(l, func() {
		m.inChild(&l, true, func() {
			m.startShell(&ir.Func{Span: l.stack.Last().At}, m.listOf(m.drop(args.items, 1)))
			m.evalText(script)
			m.pop()
		})
	})
}

// evalText runs shell text in the current shell, in each of its forms.
func (m *machine) evalText(script value) {
	const parseSteps = 20
	if slices.Contains(m.evaluating, m.stringOf(script)) || len(m.evaluating) >= maxWrappers {
		return
	}
	m.evaluating = append(m.evaluating, m.stringOf(script))
	defer func() { m.evaluating = m.evaluating[:len(m.evaluating)-1] }()
	at := m.sourceSpan()
	jumps := m.jumps
	var ends []cond.Cond
	for _, w := range m.textWorlds(script) {
		ends = append(ends, m.under(w.when, func() {
			m.step(parseSteps + len(w.words[0])/8)
			stmts, err := m.ask.LowerShell(w.words[0], at)
			if err != nil {
				m.unparsed(w.words[0])
				return
			}
			shell := m.process.shell
			before := shell.generated
			shell.generated = m.originOf(script)
			m.runAll(stmts)
			shell.generated = before
		}))
	}
	m.join(jumps, ends...)
}

// unparsed logs shell text that could not be read as a launch about which nothing is known.
func (m *machine) unparsed(text string) {
	if !m.muted && m.process.inline {
		l := m.newLaunching(&unknown{}, envRules{})
		m.emit(l, &seen.Launch{Name: hole.Any, Args: []string{text}})
	}
}

// writtenFile is a file that the evaluated code writes.
type writtenFile struct {
	path, content value
}

// writeFile notes a write, in case the file is run later.
func (m *machine) writeFile(name, content value, appends bool) {
	if appends {
		if i := m.writtenIndex(m.stringOf(name)); i >= 0 {
			earlier := m.written[i].content
			m.written[i].content = m.choose(m.path, m.concat(earlier, content), earlier)
			return
		}
	}
	m.written = append(m.written, writtenFile{name, content})
}

func (m *machine) writtenIndex(name string) int {
	for i, file := range slices.Backward(m.written) {
		for _, o := range optionsOf(file.path) {
			written := m.stringOf(o.v)
			if written == name || m.stringOf(file.path) == name || catalog.BaseName(name) != "" && catalog.BaseName(written) == catalog.BaseName(name) && strings.Contains(name, "/") {
				return i
			}
		}
	}
	return -1
}

// readWritten returns what the evaluated code wrote to a file, or nil.
func (m *machine) readWritten(name string) value {
	if i := m.writtenIndex(name); i >= 0 {
		return m.written[i].content
	}
	// The name may have been worked out since the file was written.
	for _, file := range slices.Backward(m.written) {
		if slices.ContainsFunc(optionsOf(m.expand(file.path, 0)), func(o option) bool { return m.stringOf(o.v) == name }) {
			return file.content
		}
	}
	return nil
}

// runWritten runs a script that the launching code wrote, and reports whether the program is one.
func (m *machine) runWritten(l launching, argv []string) bool {
	content := m.readWritten(argv[0])
	if content == nil {
		return false
	}
	if first, _, _ := strings.Cut(m.stringOf(content), "\n"); strings.HasPrefix(first, "#!") && !strings.Contains(first, "sh") {
		return false
	}
	l.open = false
	m.runText(l, content, m.wordList(&l, argv))
	return true
}

// ownPath returns the path of the file that the running code stands in.
func (m *machine) ownPath() *text { return m.newText(index.Root + "/" + m.frame.fn.File) }

// joinPath joins the parts of a path.
func (m *machine) joinPath(parts ...value) value {
	var joined []value
	for i, part := range parts {
		if t, ok := part.(*text); ok && i > 0 && strings.HasPrefix(t.s, index.Root) {
			joined = nil
		} else if i > 0 {
			joined = append(joined, m.newText("/"))
		}
		joined = append(joined, part)
	}
	return m.mapText(m.concat(joined...), cleanPath)
}

// cleanPath resolves . and .. where the whole path is known.
func cleanPath(name string) string {
	if hole.Known(name) && name != "" {
		return path.Clean(name)
	}
	return name
}

func (m *machine) folderOf(name value) value {
	return m.onText(name, func(t *text) value {
		if hole.Known(t.s) || strings.Contains(hole.Tail(t.s), "/") {
			return m.like(t, path.Dir(t.s))
		}
		return m.derive(t)
	})
}

func (m *machine) baseOf(name value) value {
	return m.mapText(name, func(s string) string { return s[strings.LastIndexByte(s, '/')+1:] })
}
