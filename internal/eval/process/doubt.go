package process

import (
	"maps"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// Code may name a key to something that is not modelled: a library that is handed an environment, or sed, whose output is
// then run. That may decide the key, so it is in doubt for the later launches of the process.

// doubtedKey is a key that was named so, with the place and the path.
type doubtedKey struct {
	key  string
	at   ir.Span
	when cond.Cond
	// lost means that the code was only too much work, which says nothing about the command's other forms.
	lost bool
	// returns means that the code may bring the inherited value back, rather than decide the key.
	returns bool
}

// doubtBlurred gives up on a key that one form of a command sets and a like one inherits. Only their conditions tell
// them apart, and those are not exact, so the second may lie on no path at all.
func doubtBlurred(earlier []*seen.Launch, launch *seen.Launch) {
	for _, other := range earlier {
		isAlike := len(other.Stack) == len(launch.Stack) && other.Stack.StartsWith(launch.Stack) && other.Name == launch.Name && slices.Equal(other.Args, launch.Args)
		if isAlike {
			loseInherited(launch, other)
			loseInherited(other, launch)
		}
	}
}

func loseInherited(launch, giving *seen.Launch) {
	for name, fate := range giving.Env.Keys {
		if fate.State == seen.Set && launch.Env.Keys[name].State == seen.Inherited {
			launch.Env.Put(name, seen.Key{State: seen.Lost})
		}
	}
}

// DoubtKeys notes that the running code names some keys so.
func (m *Model) DoubtKeys(keys []string) { m.DoubtKeysAt(m.SourceSpan(), keys) }

// DoubtKeysAt notes that code at some place may have decided them by now.
func (m *Model) DoubtKeysAt(at ir.Span, keys []string) {
	doubt(m, keys, doubtedKey{at: at, when: m.Path})
}

// DoubtScrubsAt notes that code at some place may have brought back the keys that were removed.
func (m *Model) DoubtScrubsAt(at ir.Span) {
	doubt(m, m.Tracked(), doubtedKey{at: at, when: m.Path, returns: true})
}

func doubt(m *Model, keys []string, how doubtedKey) {
	for _, how.key = range keys {
		m.doubted[m.Process] = lists.Union(m.doubted[m.Process], how)
	}
}

// doubtSpelled doubts the keys that are spelled in what an unknown program was made from, or after it. It may be no
// program, but a wrapper, an option or the end of other commands.
func (m *Model) doubtSpelled(l *Launching, argv []string) {
	effort, words := value.Cached, argv[:1]
	if l.pane != nil || l.Open {
		effort = value.Deep
	}
	if l.pane != nil {
		words = argv
	}
	for _, word := range words {
		m.DoubtKeys(m.SpelledIn(m.wordValue(l, word), effort))
		effort = value.Cached
	}
	m.DoubtKeys(m.SpelledIn(m.NewText(m.Scripts.TextFrom(argv[0])), value.Cached))
}

// takeUnknownOptions lets a launcher's unknown words remove any key, and give those that they were made from.
func takeUnknownOptions(m *Model, l *Launching, env *value.Record) {
	options := m.restOf(l)
	m.Remove(env, options)
	m.DoubtKeys(m.SpelledIn(options, value.Cached))
}

// doubtArguments doubts the keys that a program with no model is told of before an operand, or in the text after -c.
// It may be a sandbox that runs the operand without them, or another kind of shell.
func doubtArguments(m *Model, l *Launching, launch *seen.Launch) {
	isOperand := func(word string) bool { return !strings.HasPrefix(word, "-") && !strings.Contains(word, "=") }
	for i, word := range launch.Args {
		var told []string
		if i > 0 && launch.Args[i-1] == "-c" {
			told = lists.Filter(strings.FieldsFunc(word, value.SeparatesKeys), m.Identifies)
		} else if slices.ContainsFunc(launch.Args[i+1:], isOperand) {
			told = m.SpelledIn(m.NewText(hole.Head(word)), value.Cached)
		}
		doubtTold(l, launch, told)
	}
}

// doubtSettings doubts the keys that are named in the settings on an agent CLI's command line.
func doubtSettings(m *Model, l *Launching, launch *seen.Launch) {
	for i, word := range launch.Args {
		if i > 0 && lexicon.TakesSettings(launch.Args[i-1]) {
			doubtTold(l, launch, m.SpelledIn(m.wordValue(l, word), value.Cached))
		}
	}
}

func doubtTold(l *Launching, launch *seen.Launch, keys []string) {
	for _, key := range keys {
		if fate := launch.Env.Keys[key]; fate.State.Has(seen.AnyInherited) && fate.Futile.Why == "" {
			launch.Env.Doubt(key, seen.Stop{At: l.Stack.Last().At, Why: "may be changed by the program, whose arguments name the key"})
		}
	}
}

// doubtShellSetup doubts the keys that a tmux command may bring to a pane's shell, or take from it.
func doubtShellSetup(m *Model, l *Launching, command launcher.TmuxCommand) {
	switch {
	case command.Name == "set-option" && len(command.Args) > 1 && command.Args[0] == "default-command":
		m.DoubtKeys(m.SpelledIn(m.wordValue(l, command.Args[1]), value.Cached))
	case command.Name == "show-environment" && strings.Contains(command.Flags, "s") && l.pane != nil:
		// That form is for eval, and brings the shell up to date.
		m.DoubtKeys(slices.Sorted(maps.Keys(l.pane.Late)))
	}
}

// doubtRestart doubts the keys without which a program runs itself again. The rest of it may be reached only in that copy.
func doubtRestart(m *Model, l *Launching, launch *seen.Launch) {
	if launch.Kind != seen.Self || l.Background || l.Captured || l.boundary != nil {
		return
	}
	denied := lists.Filter(m.Tracked(), func(key string) bool {
		return launch.Env.Keys[key].Chosen && launch.Env.Keys[key].State.Has(seen.Removed|seen.Emptied)
	})
	doubt(m, denied, doubtedKey{at: m.SourceSpan(), when: m.Path.Not()})
}

// applyDoubts makes the fate of those keys unknown, where nothing else decides them.
func (m *Model) applyDoubts(env *seen.Env) {
	doubts := m.doubted[m.Process]
	// Shell text shares the doubts of the code that runs it.
	for p := m.Process; p.Inline; p = p.Parent {
		doubts = slices.Concat(doubts, lists.Filter(m.doubted[p.Parent], func(d doubtedKey) bool { return !d.lost }))
	}
	for _, d := range doubts {
		inDoubt := seen.AnyInherited | seen.Absent
		if d.returns {
			inDoubt = seen.Removed
		}
		if env.Keys[d.key].State.Has(inDoubt) && m.Possible(d.when, m.Path) {
			env.Doubt(d.key, seen.Stop{At: d.at, Why: "may be changed by code that could not be followed"})
			if d.lost {
				env.Put(d.key, seen.Key{State: seen.Lost})
			}
		}
	}
}
