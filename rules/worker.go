package rules

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// duty says whether a launch starts a worker, and which keys it must then decide.
type duty struct {
	// worker is false for an open launch, which has keys all the same.
	worker bool
	why    string
	keys   []string
	// unseen means that the program is a script which could not be followed.
	unseen bool
}

func (c *checker) duty(l *seen.Launch) *duty {
	if c.duties[l] == nil {
		// A script that comes back to its own launch finds this placeholder.
		c.duties[l] = &duty{}
		d := c.ownDuty(l)
		if l.Script != nil && d.worker {
			c.followScript(l, d)
		}
		c.duties[l] = d
	}
	return c.duties[l]
}

func (c *checker) ownDuty(l *seen.Launch) *duty {
	switch l.Kind {
	case seen.Tool, seen.Server:
		return &duty{why: "a plain tool"}
	case seen.Shell:
		return &duty{why: "a pane that only opens a shell"}
	case seen.Pool:
		return &duty{why: "a call of a pool"}
	}
	named := l.Kind == seen.Agent || l.Kind == seen.Worker
	if !named && l.Script == nil && l.Pane != nil && l.Pane.Command == "send-keys" && l.Pane.Created == nil && !readsAsCommand(l.Name) {
		return &duty{why: "typed into a pane that may be running anything"}
	}
	d := &duty{worker: true}
	touched := c.touchedFamilies(l)
	daemon := l.Kind == seen.Self && l.Background
	decides := l.Kind != seen.Open && c.decidesKey(l)
	inPane := l.Pane != nil && (c.table.Declares() || len(touched) > 0)
	switch {
	case l.Kind == seen.Agent:
		d.why = "an agent CLI"
	case l.Kind == seen.Worker:
		d.why = "it matches workers"
	case c.inLauncher(l):
		d.why = "its file matches launchers"
	case decides:
		d.why = "it is given or denied an identity key"
	case daemon:
		d.why = "the program starts itself in the background"
	case inPane:
		d.why = "it runs in a tmux pane"
	case l.Kind == seen.Open:
		d.worker, d.why = false, "a shell that runs any command"
	default:
		return &duty{why: "nothing marks it as a worker"}
	}
	for _, key := range c.keys {
		var due bool
		switch {
		case key.Role == keys.Session:
			due = l.Kind == seen.Agent && key.Pack == l.Pack
		case !d.worker:
			due = key.Role == keys.Claim && (key.Origin == keys.Declared || touched[keys.Family(key.Name)])
		case key.Role.Identifies():
			due = key.Origin == keys.Declared || daemon && c.concernsProgram(l, key) || (decides || inPane) && touched[keys.Family(key.Name)]
		}
		if due {
			d.keys = append(d.keys, key.Name)
		}
	}
	return d
}

// concernsProgram reports whether an inferred key belongs to the program that a launch stands in, rather than to
// some script beside it.
func (c *checker) concernsProgram(l *seen.Launch, key keys.Key) bool {
	from := l.Frame()
	return !key.Weak() || key.At.File == from.At.File || slices.ContainsFunc(c.readers[key.Name], func(read *seen.Read) bool {
		by := read.Frame()
		return by.At.File == from.At.File || by.Language == from.Language && from.Language != ir.Shell && keys.Family(key.Name) != ""
	})
}

var commandWord = regexp.MustCompile(`^(.+/|[a-z])[a-z][\w.-]+$`)

// readsAsCommand reports whether the first word typed is likelier a program than an answer or a message to one.
func readsAsCommand(word string) bool {
	return commandWord.MatchString(word) && !slices.Contains([]string{"yes", "quit", "continue", "please", "check", "read", "run", "you", "your", "the"}, word)
}

func (c *checker) inLauncher(l *seen.Launch) bool {
	return slices.ContainsFunc(l.Stack[l.Place:], func(f seen.Frame) bool {
		return slices.ContainsFunc(c.settings.Launchers, func(glob string) bool { return doublestar.MatchUnvalidated(glob, f.At.File) })
	})
}

// decidesKey reports whether a launch sets, empties or removes one of the project's keys.
func (c *checker) decidesKey(l *seen.Launch) bool {
	name := catalog.BaseName(l.Name)
	isHelper := l.Kind == seen.Program && l.Script == nil && l.Pane == nil && name != "" && !suggestsWorker(name)
	return slices.ContainsFunc(c.keys, func(key keys.Key) bool {
		fate := l.Env.Keys[key.Name]
		// A helper is often handed a session's or an agent's name, or shielded from a whole family of settings.
		if key.Weak() && isHelper && fate.State != seen.Set {
			return false
		}
		return key.Role.Identifies() && key.Role != keys.Lease && fate.Chosen && fate.State.Has(seen.Set|seen.Emptied|seen.Removed)
	})
}

// touches reports whether the launching script or function reads or sets a key.
func touches(l *seen.Launch, key string) bool {
	frame := l.Frame()
	if frame.Language == ir.Shell {
		frame = l.Own()[0]
	}
	return frame.Touched[key] || slices.ContainsFunc(l.Envs(), func(env seen.Env) bool {
		return env.Keys[key].Chosen || l.Pane != nil && env.Keys[key].State.Has(seen.Set)
	})
}

func (c *checker) touchedFamilies(l *seen.Launch) map[string]bool {
	families := map[string]bool{}
	for _, key := range c.keys {
		if key.Role.Identifies() && touches(l, key.Name) {
			families[keys.Family(key.Name)] = true
		}
	}
	return families
}

// followScript narrows the duty of a script's launch by what the script goes on to do.
func (c *checker) followScript(l *seen.Launch, d *duty) {
	script := l.Script
	if !script.Followed && !script.Pristine {
		d.unseen = true
		return
	}
	workers := only(script.Launches, func(inner *seen.Launch) bool { return c.duty(inner).worker || wraps(script, inner) })
	reads := func(key string) bool {
		return l.Env.Keys[key].State.Has(seen.Inherited|seen.InheritedIfLacking) &&
			slices.ContainsFunc(script.Reads, func(read *seen.Read) bool { return read.Key == key })
	}
	isWorker := slices.ContainsFunc(d.keys, reads) || l.Kind == seen.Worker && len(workers) == 0
	if !isWorker && len(workers) == 0 && !c.readsWhatItIsGiven(l) {
		*d = duty{why: "a script that starts no worker and reads no inherited key"}
		return
	}
	d.keys = only(d.keys, func(key string) bool {
		return reads(key) || isWorker && !script.Decided[key] || slices.ContainsFunc(workers, func(inner *seen.Launch) bool {
			return c.passesOn(inner, key)
		})
	})
}

// wraps reports whether a script is a wrapper of the program that it starts, as its name shows.
func wraps(script *seen.Script, inner *seen.Launch) bool {
	return inner.Kind == seen.Program && catalog.BaseName(inner.Name) == strings.TrimSuffix(path.Base(script.File), path.Ext(script.File))
}

// readsWhatItIsGiven reports whether a launched script reads a key that its launch decides.
func (c *checker) readsWhatItIsGiven(l *seen.Launch) bool {
	return slices.ContainsFunc(c.chosen(l.Env, seen.Set|seen.Forwarded), func(key string) bool {
		return slices.ContainsFunc(c.readers[key], func(read *seen.Read) bool { return read.Stack[0].At.File == l.Script.File })
	})
}

// passesOn reports whether a script's launch of a worker leaves a key as the script inherited it.
func (c *checker) passesOn(l *seen.Launch, key string) bool {
	if l.Script != nil && len(c.duty(l).keys) > 0 && !slices.Contains(c.duty(l).keys, key) {
		return false
	}
	return !slices.ContainsFunc(l.Envs(), func(env seen.Env) bool { return !env.Keys[key].State.Has(seen.Inherited | seen.InheritedIfLacking) })
}
