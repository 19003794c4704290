package process

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// occupyPane notes that a pane's shell has started a program, to which whatever is typed next goes.
func (m *Model) occupyPane(p *paneLaunch, launch *seen.Launch) {
	endsSoon := launch.Kind == seen.Tool || launch.Kind == seen.Program && hole.Known(launch.Name)
	freesPrompt := endsSoon || launch.Kind == seen.Shell || launch.Background
	if p.pane != nil && !freesPrompt {
		p.pane.busy = m.Or(p.pane.busy, m.Path)
	} else if p.pane != nil && launch.Kind == seen.Program && !launch.Background {
		p.pane.used = m.Or(p.pane.used, m.Path)
	}
}

// openPane leaves a pane at the prompt of the shell that it was told to run, or of tmux's default one.
func (m *Model) openPane(l Launching, isTold bool) {
	p := l.pane.pane
	if p == nil {
		return
	}
	p.busy, p.launch, p.process = m.And(p.busy, m.Path.Not()), l, nil
	l.AsksCallers = l.AsksCallers || len(l.Stack) <= limit.EffectDepth
	m.Emit(l, &seen.Launch{Kind: seen.Shell, Name: "tmux", NamesShell: isTold})
}

func (m *Model) sendKeys(l Launching, command launcher.TmuxCommand) {
	l.decides(command.Args...)
	typed := command.Typed()
	if command.Unknown {
		typed = m.StringOf(m.restOf(&l))
	}
	m.typeText(l, command, strings.ReplaceAll(typed, hole.Words, m.StringOf(m.restOf(&l))))
}

// fillBuffer notes what set-buffer or load-buffer puts in a paste buffer.
func (m *Model) fillBuffer(l *Launching, command launcher.TmuxCommand) {
	if len(command.Args) == 0 {
		return
	}
	content := m.wordValue(l, command.Args[0])
	if command.Name == "load-buffer" && command.Args[0] == "-" {
		content = l.Stdin
	} else if command.Name == "load-buffer" {
		content = m.ReadWritten(command.Args[0])
	}
	buffers := m.serverOf(l, command).buffers
	// Without -b, paste-buffer takes the latest.
	buffers[command.Buffer], buffers[""] = content, content
}

func (m *Model) pasteBuffer(l Launching, command launcher.TmuxCommand) {
	content := m.serverOf(&l, command).buffers[command.Buffer]
	// Unknown text is pasted to talk to an agent, seldom to start one.
	if content == nil || !m.Relevant(content) {
		m.emitTmuxCall(l, command)
		return
	}
	m.typeText(l, command, m.StringOf(content))
}

// typeText types into the panes that a command may mean, and runs each line that is entered at a shell's prompt.
func (m *Model) typeText(l Launching, command launcher.TmuxCommand, typed string) {
	server := m.serverOf(&l, command)
	server.noteTyping(typed)
	panes := m.panesFor(server, command.Target)
	if len(panes) == 0 {
		unseen := &pane{when: cond.True, session: command.Target, launch: l, madeBy: m.Subcommand}
		m.enterPane(&unseen.launch, command)
		unseen.launch.pane.pane, unseen.launch.Stack = unseen, nil
		server.panes = append(server.panes, unseen)
		panes = []value.Option{{When: cond.True, Value: unseen}}
	}
	before := len(*l.Started)
	for _, o := range panes {
		p := o.Value.(*pane)
		l.AsksCallers = l.AsksCallers || p.launch.Stack == nil && m.fromParameter(&l, command.Target) && m.Relevant(m.ValueOf(typed))
		if i := slices.IndexFunc(command.Args, func(word string) bool { return l.origins[word] != nil && strings.Contains(typed, word) }); i >= 0 {
			p.typedAt = l.origins[command.Args[i]].At
		}
		if typed != "\n" {
			p.typedBy = l.Stack
		}
		m.inWorld(o.When, func() { m.continueLine(p, l, typed) })
	}
	if len(*l.Started) == before {
		if m.fromParameter(&l, command.Args...) {
			l.needs |= seen.InputProgram
			l.typed = m.unknownIn(&l, typed)
		}
		l.AsksCallers = l.AsksCallers || len(l.Stack) <= limit.EffectDepth && (m.Relevant(m.ValueOf(typed)) || typed == "\n")
		m.emitTmuxCall(l, command)
	}
}

// noteTyping starts new lines with the first text after an Enter. What is still unentered then was left on a path where
// typing failed, or in a pane that the target did not mean after all.
func (s *tmuxServer) noteTyping(typed string) {
	if s.entered && typed != "\n" {
		for _, p := range s.panes {
			p.typed = nil
		}
	}
	s.entered = typed == "\n"
}

// continueLine adds text to what was typed into a pane so far, and runs the lines that it ends.
func (m *Model) continueLine(p *pane, l Launching, typed string) {
	before := value.OrNull(p.typed)
	p.typed = m.Choose(m.Path, m.Each(before, func(earlier value.Value) value.Value {
		begun := m.StringOf(earlier)
		if runsInto(begun, typed) {
			// Nobody types a word in two halves, so its Enter was not seen.
			begun = ""
		}
		line, rest := launcher.Type(begun, typed)
		if strings.TrimSpace(line) != "" {
			m.enterLine(p, l, line)
		}
		return m.NewText(rest)
	}), before)
}

// enterLine runs a line on the paths where the pane is at a shell's prompt.
func (m *Model) enterLine(p *pane, l Launching, line string) {
	atPrompt := p.busy.Not()
	if hole.Index(line) == 0 && !m.Relevant(m.ValueOf(line)) {
		atPrompt = m.And(atPrompt, p.used.Not())
	}
	m.inWorld(atPrompt, func() { m.typeInto(p, l, line) })
}

// runsInto reports whether two pieces of typed text meet in the middle of a word.
func runsInto(begun, typed string) bool {
	first, _ := utf8.DecodeRuneInString(typed)
	return begun == strings.TrimRight(begun, " ;") && first > ' ' && first < unicode.MaxASCII && !strings.ContainsRune(";&|", first)
}

// panesFor returns the panes that a target may mean, each with the condition under which it does.
func (m *Model) panesFor(server *tmuxServer, target string) (found []value.Option) {
	named := func(p *pane) bool {
		_, window, _ := strings.Cut(target, ":")
		window, _, _ = strings.Cut(window, ".")
		byWindow := p.window != "" && (p.window == window || p.window == target)
		bySession := window == "" && p.session != "" && sessionOf(p.session) == sessionOf(target)
		return byWindow || bySession
	}
	panes := lists.Filter(server.panes, func(p *pane) bool { return p.madeBy == nil || p.madeBy == m.Subcommand })
	exact := slices.ContainsFunc(panes, named)
	open := m.Here()
	for _, p := range slices.Backward(panes) {
		meant := named(p)
		if !exact {
			neverAtPrompt := p.busy == cond.True && p.process == nil
			meant = mayBeSame(p.session, target) && (!neverAtPrompt || len(panes) == 1)
		}
		if !meant {
			continue
		}
		if when := m.And(open, p.when); when != cond.False {
			found = append(found, value.Option{When: when, Value: p})
			open = m.And(open, p.when.Not())
		}
	}
	return found
}

// typeInto runs a line in a pane's shell, which remembers what was typed before.
func (m *Model) typeInto(p *pane, sender Launching, line string) {
	l := p.launch
	side := *l.pane.Pane
	side.Command, side.Created, side.Typed = "send-keys", p.launch.Stack, p.typedBy
	l.pane = &paneLaunch{Pane: &side, launcherHas: l.pane.launcherHas, pane: p, server: l.pane.server}
	l.Stack, l.Frame, l.origins, l.born, l.Started = sender.Stack, sender.Frame, sender.origins, sender.born, sender.Started
	l.spelled = sender.spelled
	l.needs, l.AsksCallers = l.needs|sender.needs, sender.AsksCallers
	m.inChild(&l, true, func() {
		m.Scripts.StartShell(&ir.Func{Span: l.Stack.Last().At}, m.NewList())
		if p.process != nil {
			m.Process.Shell = p.process.Shell
		}
		p.process = m.Process
		text := m.wordValue(&l, line)
		if t, ok := text.(*value.Text); ok && p.typedAt.File != "" {
			text = &value.Text{String: t.String, At: p.typedAt, Born: t.Born}
		}
		m.Scripts.EvalTyped(text)
		side.InShell = lists.Filter(m.Tracked(), func(name string) bool { return m.Scripts.VariableOf(m.Process, name) != nil })
		m.Pop()
	})
}
