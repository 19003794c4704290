package judge

import (
	"maps"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/seen"
)

// A variable is stranded if the launching code gives it a value only in the environment of a launcher, such as the
// tmux client, that does not hand its environment on.

// isStranded reports whether the launching code gave a key a value that the launch's boundary may not pass on.
func isStranded(l *seen.Launch, boundary *seen.Boundary, key keys.Key) bool {
	return boundary != nil && isMeantForChild(boundary.Client.Keys[key.Name], key) &&
		l.Env.Keys[key.Name].State&^(seen.Set|seen.Forwarded|seen.Assigned) != 0
}

// isMeantForChild reports whether a key is given a value that is no mere default.
func isMeantForChild(fate seen.Key, key keys.Key) bool {
	return fate.State.Has(seen.Set) && !isDefault(fate, key)
}

// isDefault reports whether a weak key only gets a constant where none was inherited.
func isDefault(fate seen.Key, key keys.Key) bool {
	return key.Weak() && fate.State.Has(seen.Set) && fate.State.Has(seen.Inherited|seen.Forwarded) && hole.Known(fate.Value)
}

// Stranded reports whether the launching code gave the key a value only in the tmux client's environment.
func (g Gap) Stranded() bool {
	if g.Launch.Pane == nil {
		return false
	}
	return g.Key.Role == "" || g.Key.Role.Identifies() && isStranded(g.Launch, g.Launch.Pane.Boundary, g.Key)
}

// Late reports whether the launching code gives the key to the tmux session only once the pane is running.
func (g Gap) Late() bool { return g.Launch.Pane != nil && g.Launch.Pane.Late[g.Key.Name].File != "" }

// strandedVariables returns the variables with no role that get a value of this launch's own in the tmux client's
// environment alone, and that the pane's program reads. Key.At is such a read.
func (j *Judge) strandedVariables(s *Site) (gaps []Gap) {
	for _, l := range s.Launches {
		if l.Pane == nil || l.Kind == seen.Server || hasUnknownEnv(l) {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(l.Pane.Client.Values)) {
			crosses := func(form *seen.Launch) bool { return slices.Contains(form.Env.Added, name) }
			if j.Role(name) != "" || j.Table.Ignores(name) || slices.ContainsFunc(s.Launches, crosses) || !differs(s, l, name) {
				continue
			}
			if isOwnSetting(l, name) {
				continue
			}
			if at, reads := j.firstMention(j.FilesOf(l), name, mention.Read); reads && !j.arrivesOtherwise(l, name) {
				key := keys.Key{Name: name, At: at, Why: "the pane's program reads it"}
				gaps = append(gaps, Gap{Launch: l, Key: key, Grade: Grade{Level: Error}})
			}
		}
	}
	return gaps
}

// isOwnSetting reports whether a program has put one of its settings in its own environment, for itself.
func isOwnSetting(l *seen.Launch, name string) bool {
	return !isForClient(l, name) && l.Stack.Last().Language != ir.Shell && lexicon.IsSetting(name)
}

// arrivesOtherwise reports whether a pane's program may have a variable's value without inheriting it: it runs the code
// that sets it, or is handed it as an argument or in a file.
func (j *Judge) arrivesOtherwise(l *seen.Launch, name string) bool {
	return !isForClient(l, name) && j.FilesOf(l)[l.Pane.Client.Values[name].At.File] || j.isHandedValue(l, name)
}

func (j *Judge) isHandedValue(l *seen.Launch, name string) bool {
	given := l.Pane.Client.Values[name]
	if hasArgument(l, given.Text) {
		return true
	}
	_, isWritten := j.firstMention(map[string]bool{given.At.File: true}, name, mention.Paired)
	return isWritten
}

func hasArgument(l *seen.Launch, text string) bool {
	return text != "" && slices.ContainsFunc(l.Args, func(arg string) bool { return arg == text || strings.HasSuffix(arg, "="+text) })
}

// isForClient reports whether a variable is set for the tmux client alone, and not for the whole launching process.
func isForClient(l *seen.Launch, name string) bool {
	return l.Pane.Client.Passed || l.Stack.Last().At.Contains(l.Pane.Client.Values[name].At)
}

func hasUnknownEnv(l *seen.Launch) bool {
	for _, key := range l.Env.Keys {
		if key.State.Has(seen.Unknown | seen.Lost) {
			return true
		}
	}
	return l.Abandoned
}

// differs reports whether the client's value of a variable is another at each launch: it is worked out for this
// one, or a loop gives it several.
func differs(s *Site, l *seen.Launch, name string) bool {
	value := l.Pane.Client.Values[name]
	return value.Varies || slices.ContainsFunc(s.Launches, func(other *seen.Launch) bool {
		if other.Pane == nil {
			return false
		}
		otherValue, given := other.Pane.Client.Values[name]
		return given && hole.Known(value.Text) && otherValue.Text != value.Text
	})
}

// firstMention returns where some files first do one kind of thing with a variable.
func (j *Judge) firstMention(files map[string]bool, name string, kind mention.Kind) (at ir.Span, found bool) {
	if len(files) == 0 {
		return at, false
	}
	holds := func(path string, _ []byte) bool { return files[path] }
	for _, m := range mention.Find(j.program, holds, func(other string) bool { return other == name }) {
		if m.Kind == kind {
			return m.At, true
		}
	}
	return at, false
}
