package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// followScript narrows the duty of a script's launch by what the script goes on to do.
func (j *Judge) followScript(l *seen.Launch, d *Duty) {
	script := l.Script
	if !script.Followed && !script.Pristine {
		d.unseen = true
		return
	}
	workers := j.workersOf(script, map[*seen.Script]bool{})
	reads := func(key string) bool {
		// A program runs more than its first file, which counts for a daemon, and where the key is seen to be meant for it.
		isDaemon := d.Grounds.Has(ByDaemon) && (!j.Table.Lookup(key).Weak() || isServiceScript(l))
		state, isMeant := l.Env.Keys[key].State, j.isMeantFor(l, d, key)
		if l.Boundary != nil && state == seen.Absent {
			return isMeant && j.isReadBy(l, key)
		}
		return state.Has(seen.AnyInherited) && (isDaemon && j.isReadBy(l, key) || j.leadsToRead(l, key, isMeant, map[*seen.Script]bool{}))
	}
	isWorker := slices.ContainsFunc(d.Keys, reads) || l.Kind == seen.Worker && len(workers) == 0
	if !isWorker && len(workers) == 0 && !j.readsWhatItIsGiven(l) {
		*d = Duty{Why: "a script that starts no worker and reads no inherited key"}
		return
	}
	d.Keys = lists.Filter(d.Keys, func(key string) bool {
		if j.Table.Lookup(key).Weak() && slices.ContainsFunc(script.Launches, func(inner *seen.Launch) bool { return gives(inner, key) }) {
			// The script has a value of its own for those who need the key.
			return reads(key)
		}
		return reads(key) || isWorker && !script.Decided[key] || slices.ContainsFunc(workers, func(inner *seen.Launch) bool {
			return j.passesOn(inner, key)
		})
	})
}

// isMeantFor reports whether the project tries to give a launch a key, or gives it to a sibling.
func (j *Judge) isMeantFor(l *seen.Launch, d *Duty, key string) bool {
	isOwed := d.siblings[key] != nil && gives(d.siblings[key], key) && (!isWaitedFor(l) || isRestart(l))
	return isOwed || j.isForgotten(l, key) || l.Pane != nil && isStranded(l, l.Pane.Boundary, j.Table.Lookup(key))
}

// leadsToRead reports whether a program reads the key that it inherits, itself or through one that it stands for.
// If the key is meant for it, all its code and all its children count.
func (j *Judge) leadsToRead(l *seen.Launch, key string, isMeant bool, visited map[*seen.Script]bool) bool {
	script := l.Script
	if script == nil {
		return (isMeant || subcommand(l) == "") && j.isReadBy(l, key) && !j.hasOtherwise(l, key)
	}
	if visited[script] {
		return false
	}
	visited[script] = true
	// A subcommand runs only some of the functions.
	inModules := slices.Contains(script.InModules.OnLoad, key) || subcommand(l) == "" && slices.Contains(script.InModules.OnCall, key)
	isRead := isMeant && j.isReadBy(l, key) || inModules && !script.Decided[key]
	if isRead && !j.hasOtherwise(l, key) || slices.ContainsFunc(script.Reads, func(read *seen.Read) bool { return read.Key == key }) {
		return true
	}
	return slices.ContainsFunc(script.Launches, func(inner *seen.Launch) bool {
		standsFor := inner.Replaces || inner.Script != nil && isHandedOn(l, inner)
		inherits := inner.Kind != seen.Tool && inner.Boundary == nil && inner.Env.Keys[key].State.Has(seen.AnyInherited)
		return inherits && (isMeant || standsFor) && j.leadsToRead(inner, key, isMeant, visited)
	})
}

// hasOtherwise reports whether a program may have a key's value without inheriting it: it sets the key for itself, or is
// given the option that the key stands in for, or the value as an argument or in a file.
func (j *Judge) hasOtherwise(l *seen.Launch, key string) bool {
	if l.Pane != nil && l.Pane.Client.Values[key].At.File != "" && j.arrivesOtherwise(l, key) {
		return true
	}
	setsIt := func(write *seen.Write) bool { return write.Key == key && write.Stack[0].At.File == j.EntryOf(l) }
	return slices.ContainsFunc(j.Writes, setsIt) || slices.ContainsFunc(j.Readers(key), func(read *seen.Read) bool {
		return j.Runs(l, read) && slices.ContainsFunc(read.Labels, func(label string) bool { return hasOption(l, label) })
	})
}

func hasOption(l *seen.Launch, name string) bool {
	return slices.ContainsFunc(l.Args, func(arg string) bool { return arg == "--"+name || strings.HasPrefix(arg, "--"+name+"=") })
}

// replacesSparedScript reports whether an unknown program stands in for a script that need not decide an inferred key.
func (j *Judge) replacesSparedScript(g Gap, forms []*seen.Launch) bool {
	return g.Key.Origin == keys.Inferred && j.Duty(g.Launch).Unnamed && slices.ContainsFunc(forms, func(form *seen.Launch) bool {
		return form.Script != nil && !slices.Contains(j.Duty(form).Keys, g.Key.Name)
	})
}

// workersOf returns the workers that a script starts, itself or through other scripts.
func (j *Judge) workersOf(script *seen.Script, visited map[*seen.Script]bool) (workers []*seen.Launch) {
	visited[script] = true
	for _, inner := range script.Launches {
		if j.Duty(inner).Worker || wraps(script, inner) {
			workers = append(workers, inner)
		} else if inner.Script != nil && !visited[inner.Script] {
			workers = append(workers, j.workersOf(inner.Script, visited)...)
		}
	}
	return workers
}

// isHandedOn reports whether a launched script runs another that its arguments name.
func isHandedOn(l, inner *seen.Launch) bool {
	return slices.ContainsFunc(l.Args, func(arg string) bool { return strings.Contains(arg, path.Base(inner.Script.File)) })
}

// wraps reports whether a script is a wrapper of the program that it starts, as its name shows.
func wraps(script *seen.Script, inner *seen.Launch) bool {
	return inner.Kind == seen.Program && catalog.BaseName(inner.Name) == strings.TrimSuffix(path.Base(script.File), path.Ext(script.File))
}

// readsWhatItIsGiven reports whether a launched script reads a key that its launch decides.
func (j *Judge) readsWhatItIsGiven(l *seen.Launch) bool {
	return slices.ContainsFunc(j.Chosen(l.Env, seen.Set|seen.Forwarded), func(key string) bool {
		return slices.ContainsFunc(j.Readers(key), func(read *seen.Read) bool { return read.Stack[0].At.File == l.Script.File })
	})
}

// passesOn reports whether a script's launch of a worker leaves a key as the script inherited it.
func (j *Judge) passesOn(l *seen.Launch, key string) bool {
	if l.Script != nil && len(j.Duty(l).Keys) > 0 && !slices.Contains(j.Duty(l).Keys, key) {
		return false
	}
	return !slices.ContainsFunc(l.Envs(), func(env seen.Env) bool { return !env.Keys[key].State.Has(seen.AnyInherited) })
}
