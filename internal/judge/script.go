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
	reads := func(key string) bool { return j.dependsOn(l, d, key) }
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
