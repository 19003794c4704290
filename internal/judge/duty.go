package judge

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// Duty says whether a launch starts a worker, and which keys it must then decide.
type Duty struct {
	// Worker is false for an open launch, which has Keys all the same.
	Worker bool
	Why    string
	Keys   []string
	// unseen means that the program is a script which could not be followed.
	unseen bool
	// Unnamed means that the program is not known, so that it may be a worker after all.
	Unnamed bool
}

// Applies reports whether there is anything to judge: the launch starts a worker, or has keys to decide.
func (d *Duty) Applies() bool { return d.Worker || len(d.Keys) > 0 }

// Duty says what a launch must decide.
func (j *Judge) Duty(l *seen.Launch) *Duty {
	if j.duties[l] == nil {
		// A script that comes back to its own launch finds this placeholder.
		j.duties[l] = &Duty{}
		d := j.ownDuty(l)
		if l.Script != nil && d.Worker {
			j.followScript(l, d)
		}
		d.Unnamed = l.Kind == seen.Open || l.Kind == seen.Program && l.Script == nil && catalog.BaseName(l.Name) == ""
		j.duties[l] = d
	}
	return j.duties[l]
}

func (j *Judge) ownDuty(l *seen.Launch) *Duty {
	switch l.Kind {
	case seen.Tool, seen.Server:
		return &Duty{Why: "a plain tool"}
	case seen.Shell:
		return &Duty{Why: "a pane that only opens a shell"}
	case seen.Pool:
		return &Duty{Why: "a call of a pool"}
	}
	if isMessage(l) {
		return &Duty{Why: "typed into a pane that may be running anything"}
	}
	d := &Duty{Worker: true}
	touched := j.touchedFamilies(l)
	daemon := l.Kind == seen.Self && l.Background
	decides := l.Kind != seen.Open && j.decidesKey(l)
	inPane := l.Pane != nil && (j.Table.Declares() || len(touched) > 0)
	switch {
	case l.Kind == seen.Agent:
		d.Why = "an agent CLI"
	case l.Kind == seen.Worker:
		d.Why = "it matches workers"
	case j.inLauncher(l):
		d.Why = "its file matches launchers"
	case decides:
		d.Why = "it is given or denied an identity key"
	case daemon:
		d.Why = "the program starts itself in the background"
	case inPane:
		d.Why = "it runs in a tmux pane"
	case l.Kind == seen.Open:
		d.Worker, d.Why = false, "a shell that runs any command"
	default:
		return &Duty{Why: "nothing marks it as a worker"}
	}
	for _, key := range j.Keys {
		var due bool
		switch {
		case key.Role == keys.Session:
			due = l.Kind == seen.Agent && key.Pack == l.Pack
		case !d.Worker:
			due = key.Role == keys.Claim && (key.Origin == keys.Declared || touched[keys.Family(key.Name)])
		case key.Role.Identifies():
			due = key.Origin == keys.Declared || daemon && j.concernsProgram(l, key) || (decides || inPane) && touched[keys.Family(key.Name)]
		}
		if due {
			d.Keys = append(d.Keys, key.Name)
		}
	}
	return d
}

// isMessage reports whether text that is typed into a pane is likelier meant for a running program than for a shell.
func isMessage(l *seen.Launch) bool {
	typed := l.Pane != nil && l.Pane.Command == "send-keys" && l.Pane.Created == nil
	return typed && l.Kind != seen.Agent && l.Kind != seen.Worker && l.Kind != seen.Tool && l.Script == nil && !lexicon.ReadsAsCommand(l.Name)
}

// concernsProgram reports whether an inferred key belongs to the program that a launch stands in, rather than to
// some script beside it.
func (j *Judge) concernsProgram(l *seen.Launch, key keys.Key) bool {
	from := l.Frame()
	return !key.Weak() || key.At.File == from.At.File || slices.ContainsFunc(j.Readers(key.Name), func(read *seen.Read) bool {
		by := read.Frame()
		return by.At.File == from.At.File || by.Language == from.Language && from.Language != ir.Shell && keys.Family(key.Name) != ""
	})
}

func (j *Judge) inLauncher(l *seen.Launch) bool {
	return slices.ContainsFunc(l.Stack[l.Place:], func(f seen.Frame) bool {
		return slices.ContainsFunc(j.Config.Launchers, func(glob string) bool { return doublestar.MatchUnvalidated(glob, f.At.File) })
	})
}

// decidesKey reports whether a launch sets, empties or removes one of the project's keys.
func (j *Judge) decidesKey(l *seen.Launch) bool {
	name := catalog.BaseName(l.Name)
	isHelper := l.Kind == seen.Program && l.Script == nil && l.Pane == nil && name != "" && !lexicon.SuggestsWorker(name)
	return slices.ContainsFunc(j.Keys, func(key keys.Key) bool {
		fate := l.Env.Keys[key.Name]
		// A helper is often handed a session's or an agent's name, or shielded from a whole family of settings.
		if key.Weak() && isHelper && fate.State != seen.Set {
			return false
		}
		return key.Role.Identifies() && key.Role != keys.Lease && fate.Chosen && fate.State.Has(seen.Set|seen.Emptied|seen.Removed)
	})
}

// Touches reports whether the launching script or function reads or sets a key.
func Touches(l *seen.Launch, key string) bool {
	frame := l.Frame()
	if frame.Language == ir.Shell {
		frame = l.Own()[0]
	}
	return frame.Touched[key] || slices.ContainsFunc(l.Envs(), func(env seen.Env) bool {
		return env.Keys[key].Chosen || l.Pane != nil && env.Keys[key].State.Has(seen.Set)
	})
}

func (j *Judge) touchedFamilies(l *seen.Launch) map[string]bool {
	families := map[string]bool{}
	for _, key := range j.Keys {
		if key.Role.Identifies() && Touches(l, key.Name) {
			families[keys.Family(key.Name)] = true
		}
	}
	return families
}

// followScript narrows the duty of a script's launch by what the script goes on to do.
func (j *Judge) followScript(l *seen.Launch, d *Duty) {
	script := l.Script
	if !script.Followed && !script.Pristine {
		d.unseen = true
		return
	}
	workers := lists.Filter(script.Launches, func(inner *seen.Launch) bool { return j.Duty(inner).Worker || wraps(script, inner) })
	reads := func(key string) bool {
		return l.Env.Keys[key].State.Has(seen.Inherited|seen.InheritedIfLacking) &&
			slices.ContainsFunc(script.Reads, func(read *seen.Read) bool { return read.Key == key })
	}
	isWorker := slices.ContainsFunc(d.Keys, reads) || l.Kind == seen.Worker && len(workers) == 0
	if !isWorker && len(workers) == 0 && !j.readsWhatItIsGiven(l) {
		*d = Duty{Why: "a script that starts no worker and reads no inherited key"}
		return
	}
	d.Keys = lists.Filter(d.Keys, func(key string) bool {
		return reads(key) || isWorker && !script.Decided[key] || slices.ContainsFunc(workers, func(inner *seen.Launch) bool {
			return j.passesOn(inner, key)
		})
	})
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
	return !slices.ContainsFunc(l.Envs(), func(env seen.Env) bool { return !env.Keys[key].State.Has(seen.Inherited | seen.InheritedIfLacking) })
}
