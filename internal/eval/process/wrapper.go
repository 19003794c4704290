package process

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

func (m *Model) execute(l Launching, argv []string) {
	if len(argv) == 0 || argv[0] == "" {
		return
	}
	// To the shell's parser, an assignment to an unknown name looks like a program.
	if name, _, assigns := value.CutAssignment(argv[0]); assigns && m.Process.Inline && !strings.Contains(name, "/") {
		argv = slices.Concat([]string{"env"}, argv)
	}
	// Once the conditions of a list's items are blurred, a form may start in the middle of another's options.
	if isFragment(argv[0]) && m.Marks(m.Path)&cond.Blurred != 0 {
		m.passedOver++
		return
	}
	variables := m.variablesOf(&l, argv[0])
	if slices.ContainsFunc(variables, lexicon.IsTmuxProgram) && argv[0] != hole.Words {
		argv = slices.Concat([]string{"tmux"}, argv[1:])
	}
	if commands, ok := launcher.ParseTmux(argv); ok {
		m.runTmux(l, argv, commands)
		return
	}
	if argv[0] != hole.Words && readsAsShell(variables, argv[1:], l.pane != nil) {
		argv = slices.Concat([]string{"sh"}, argv[1:])
	}
	for _, variable := range variables {
		if name := lexicon.LauncherIn(variable); name != "" && argv[0] != hole.Words {
			argv = slices.Concat([]string{name}, argv[1:])
		}
	}
	if step, ok := launcher.Unwrap(argv); ok && !m.Catalog.Worker(argv[0]) && !m.Catalog.DeclaredPlain(argv) {
		m.runWrapper(l, argv, step)
		return
	}
	m.runProgram(l, argv, false)
}

// isFragment reports whether a word can only stand after a program: an option, a setting or tmux's subcommand.
func isFragment(word string) bool {
	head := hole.Head(word)
	return strings.HasPrefix(head, "-") || strings.Contains(head, "=") || interp.StartsPane(word)
}

// readsAsShell reports whether an unknown program's variables and arguments fit a shell: options and text, a script
// or, in a pane, a prompt.
func readsAsShell(variables, args []string, inPane bool) bool {
	if len(args) == 0 {
		// Alone, a shellCommand is text for a shell.
		return inPane && slices.ContainsFunc(variables, lexicon.HoldsShell)
	}
	fits := strings.HasPrefix(args[0], "-") && (len(args) > 1 || inPane) || strings.HasSuffix(args[0], ".sh")
	return fits && slices.ContainsFunc(variables, lexicon.IsShellProgram)
}

func leavesSubcommandOpen(argv []string) bool { return len(argv) > 1 && !hole.Known(argv[1]) }

func (m *Model) runWrapper(l Launching, argv []string, step launcher.Step) {
	l.Background = l.Background || step.Background
	l.Captured, l.ownTerminal = l.Captured && !step.Terminal || step.NoTerminal, l.ownTerminal || step.Terminal
	if origin := l.origins[argv[0]]; step.Clear && origin != nil {
		l.clearedAt = origin.At
	}
	m.applyStep(&l, step)
	switch {
	case len(step.Argv) > 0:
		m.Start(l, m.wordList(&l, step.Argv))
	case step.Shell != "":
		l.decides(step.Shell)
		m.RunText(l, m.wordValue(&l, step.Shell), m.wordList(&l, step.Args))
	case step.Script != "":
		m.ForEach(m.programValue(m.wordValue(&l, step.Script)), func(script value.Value) {
			word, at := m.word(&l, script, false), slices.Index(argv, step.Script)
			if strings.HasPrefix(word, "-") && word != step.Script && at > 0 {
				// What was taken for the script has turned out to be one more option.
				m.execute(l, slices.Replace(slices.Clone(argv), at, at+1, word))
			} else {
				m.runProgram(l, slices.Concat([]string{word}, step.Args), true)
			}
		})
	case step.Module != "":
		m.runPythonModule(l, step)
	case step.Image != "":
		m.runProgram(l, slices.Concat([]string{step.Image}, step.Args), false)
	case step.ReadsInput && l.Stdin != nil:
		m.RunText(l, l.Stdin, m.NewList())
	case step.ReadsInput && l.pane != nil && l.boundary == l.pane.Boundary:
		m.openPane(l, true)
	case step.ReadsInput:
		m.Emit(l, &seen.Launch{Kind: seen.Open, Name: argv[0]})
	case slices.Contains(argv, hole.Words) && !m.Catalog.Plain(argv):
		m.runProgram(l, []string{hole.Words}, false)
	default:
		if m.Catalog.Plain(argv) && leavesSubcommandOpen(argv) && m.fromParameter(&l, argv[1:]...) {
			l.needs |= seen.InputArguments
		}
		m.Emit(l, &seen.Launch{Kind: seen.Tool, Name: argv[0]})
	}
}

// applyStep gives a launch the environment that a wrapper gives its command.
func (m *Model) applyStep(l *Launching, step launcher.Step) {
	switch {
	case step.Crosses != nil:
		m.crossStep(l, step)
	case step.Session != nil:
		m.changeSession(l, step)
		return
	case step.Clear:
		client, passed := l.env()
		env := m.NewRecord()
		m.forward(l, env, client, step.Keep)
		l.env = func() (*value.Record, bool) { return env, passed }
	}
	if step.Unknown || len(step.Unset)+len(step.Set)+len(step.EnvFiles) > 0 {
		m.assign(l, m.OwnEnv(l), step)
	}
}

// assign makes a wrapper's removals and assignments.
func (m *Model) assign(l *Launching, env *value.Record, step launcher.Step) {
	l.decides(step.Unset...)
	l.decides(step.Set...)
	if step.Unknown {
		takeUnknownOptions(m, l, env)
	}
	if step.Unknown && step.Clear {
		// What stands after env -i may put anything back.
		m.Spread(env, m.Derive(m.restOf(l)))
	}
	for _, name := range step.Unset {
		m.Under(l.guardOf(name), func() { m.Remove(env, m.wordValue(l, name)) })
	}
	for _, file := range step.EnvFiles {
		m.readEnvFile(l, env, file)
	}
	for _, assignment := range step.Set {
		m.Under(l.guardOf(assignment), func() { m.storeAssignment(env, m.wordValue(l, assignment), false) })
	}
}

// readEnvFile adds the lines of a file that the launching code wrote. Any other file is an unknown addition.
func (m *Model) readEnvFile(l *Launching, env *value.Record, file string) {
	content := m.ReadWritten(file)
	// A file that is made at run time may well be the caller's environment, written out.
	madeAtRunTime := content != nil || catalog.BaseName(file) == ""
	if content == nil {
		content = &value.Unknown{}
	}
	lines := m.Split(content, func(s string) []string { return strings.Split(strings.TrimSpace(s), "\n") })
	for _, line := range m.Items(lines, value.Deep) {
		name, _, _ := value.CutAssignment(m.StringOf(line.Value))
		if l.boundary != nil && madeAtRunTime && !hole.Known(name) {
			l.boundary.UnknownOptions = true
		}
		m.Under(line.When, func() { m.storeAssignment(env, line.Value, false) })
	}
}
