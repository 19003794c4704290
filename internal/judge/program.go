package judge

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// This file says which of the project's code runs in the process that a launch starts.

// EntryOf returns the first file of the project's program that a launch starts, or "" if the program is not the project's.
func (j *Judge) EntryOf(l *seen.Launch) string {
	switch {
	case l.Script != nil:
		return l.Script.File
	case l.Kind == seen.Self && l.Frame().Language == ir.Go:
		return cmp.Or(j.commands.Importing(l.Own()[0].At.File), l.Own()[0].At.File)
	case l.Kind == seen.Self:
		return l.Own()[0].At.File
	case l.Kind == seen.Program || l.Kind == seen.Worker:
		return j.commands.Named(catalog.BaseName(l.Name))
	}
	return ""
}

// FilesOf returns the project's files that may run in the process which a launch starts.
func (j *Judge) FilesOf(l *seen.Launch) map[string]bool { return j.commands.Reach(j.EntryOf(l)) }

// Runs reports whether a read may be made by the project's program that a launch starts.
func (j *Judge) Runs(l *seen.Launch, read *seen.Read) bool {
	return j.FilesOf(l)[read.Frame().At.File] || l.Script != nil && slices.Contains(l.Script.Reads, read)
}

// RunTogether reports whether two places may be part of one process.
func (j *Judge) RunTogether(a, b seen.Frame) bool {
	return a.Language == b.Language && j.commands.Together(a.At.File, b.At.File)
}

// isSetOnlyElsewhere reports whether all the code that gives a weak key a value is part of other programs than the launching one.
func (j *Judge) isSetOnlyElsewhere(l *seen.Launch, key keys.Key) bool {
	from := l.Own()[0]
	if !key.Weak() || from.Language != ir.Go || len(key.Setters) == 0 {
		return false
	}
	return !slices.ContainsFunc(key.Setters, func(file string) bool { return path.Ext(file) != ".go" || j.commands.Together(from.At.File, file) })
}

// startsItself reports whether a launch starts the program that it is part of, by its path or by its name.
func (j *Judge) startsItself(l *seen.Launch) bool {
	isCommand := l.Kind == seen.Program && l.Boundary == nil && (l.Script == nil || l.Frame().Language != ir.Shell)
	return l.Kind == seen.Self || isCommand && len(j.identities) > 0 && j.FilesOf(l)[l.Frame().At.File]
}

// startsOwnService reports whether a launch starts, by its name, a command that the project installs, for more than one
// errand. A script sends any command to the background so as not to wait, so there the subcommand must say that it stays.
func (j *Judge) startsOwnService(l *seen.Launch) bool {
	if l.Kind != seen.Program || l.Boundary != nil || len(j.identities) == 0 {
		return false
	}
	if l.Script != nil || !j.isOwnCommand(l) {
		return isServiceScript(l)
	}
	words := subcommands(l)
	return slices.ContainsFunc(words, lexicon.StartsService) || len(words) == 0 && l.Frame().Language != ir.Shell
}

// isServiceScript reports whether a program starts a module of its own that is named as a daemon, or is told to be one.
func isServiceScript(l *seen.Launch) bool {
	if l.Script == nil || l.Frame().Language == ir.Shell {
		return false
	}
	return lexicon.NamesDaemon(path.Base(l.Script.File)) || slices.ContainsFunc(subcommands(l), lexicon.NamesDaemon)
}

// isOwnCommand reports whether a launch names a command that the project installs, even from a bundle whose source is not known.
func (j *Judge) isOwnCommand(l *seen.Launch) bool {
	return j.commands.Installs(catalog.BaseName(l.Name))
}

// Errand returns the subcommands that the call at a place gives to one of the project's own commands.
func (j *Judge) Errand(at ir.Span) []string {
	i, found := slices.BinarySearchFunc(j.Sites, at, func(s *Site, at ir.Span) int { return CompareSpans(s.At, at) })
	if !found || !j.isOwnCommand(j.Sites[i].Launches[0]) && j.EntryOf(j.Sites[i].Launches[0]) == "" {
		return nil
	}
	return subcommands(j.Sites[i].Launches[0])
}

// subcommands returns the words in front of a launch's options and operands. Options that pick a session, a host or
// the like may come first, except for an agent CLI, whose prompt could be any word.
func subcommands(l *seen.Launch) []string {
	args := l.Args
	for l.Pack == nil && len(args) > 2 && strings.HasPrefix(args[0], "--") && !hole.Known(args[1]) {
		args = args[2:]
	}
	if end := slices.IndexFunc(args, func(word string) bool { return !lexicon.ReadsAsSubcommand(word) }); end >= 0 {
		return args[:end]
	}
	return args
}

// subcommand returns the first of a launch's subcommands, or "".
func subcommand(l *seen.Launch) string {
	if words := subcommands(l); len(words) > 0 {
		return words[0]
	}
	return ""
}

// decidesForItsWorkers reports whether a pane runs one of the project's programs that never reads a key, and that gives
// or denies it to each of its own workers.
func (j *Judge) decidesForItsWorkers(l *seen.Launch, key keys.Key) bool {
	if l.Pane == nil || l.Script != nil || j.EntryOf(l) == "" || j.isReadBy(l, key.Name) {
		return false
	}
	workers := lists.Filter(j.directWorkersOf(l), func(inner *seen.Launch) bool { return inner.Frame().At != l.Frame().At })
	return len(workers) > 0 && !slices.ContainsFunc(workers, func(inner *seen.Launch) bool {
		fate := inner.Env.Keys[key.Name]
		return !fate.Chosen || fate.State.Has(seen.AnyInherited|seen.Forwarded|seen.Unknown|seen.Lost)
	})
}

// directWorkersOf returns the workers that the program which a launch starts may start in turn, outside tmux.
func (j *Judge) directWorkersOf(l *seen.Launch) []*seen.Launch {
	entry, files := j.EntryOf(l), j.FilesOf(l)
	if _, known := j.directWorkers[entry]; !known {
		j.directWorkers[entry] = lists.Filter(j.Launches, func(inner *seen.Launch) bool {
			return inner.Pane == nil && files[inner.Own()[0].At.File] && j.Duty(inner).Worker
		})
	}
	return j.directWorkers[entry]
}
