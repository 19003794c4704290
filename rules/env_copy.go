package rules

import (
	"slices"

	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

func (c *checker) envCopy(s *site) bool {
	copies := only(s.launches, func(l *seen.Launch) bool {
		return l.Env.Whole && l.Pane == nil && l.Kind != seen.Pool && l.Kind != seen.Server && len(c.chosen(l.Env, seen.Set|seen.Forwarded)) == 0
	})
	if len(copies) == 0 {
		return false
	}
	first := slices.IndexFunc(copies, c.mayBeWorker)
	l := copies[max(0, first)]
	f := newFinding(EnvCopy, s.Frame)
	f.Pedantic, f.Remedy = first < 0, l.Env.CopiedAt[0]
	f.Message = ProgramName(l) + " gets a whole copy of the environment, with whatever identity this process has"
	f.Help = "pass only the variables that it needs, or remove the identity keys by name"
	t := &tracer{at: s.At}
	c.traceEnvironment(t, l, nil)
	traceHelpers(t, l)
	f.Trace = t.steps
	c.report(f)
	return true
}

// mayBeWorker reports whether anything but settings is at stake in a launch that gets a whole copy.
func (c *checker) mayBeWorker(l *seen.Launch) bool {
	name := catalog.BaseName(l.Name)
	switch {
	case l.Kind == seen.Agent || l.Kind == seen.Worker:
		return true
	case c.large:
		return lexicon.Any(name+" "+l.Variable, "worker")
	case l.Script != nil:
		return suggestsWorker(name) || slices.ContainsFunc(l.Script.Launches, func(inner *seen.Launch) bool {
			return inner.Pane != nil || c.duty(inner).worker
		})
	case name == "" || l.Kind == seen.Self && l.Background:
		return true
	}
	return suggestsWorker(name) || lexicon.Any(l.Variable, "worker", "agent") || slices.ContainsFunc(l.Env.Added, func(added string) bool {
		return lexicon.Any(added, "worker", "agent", "role", "task", "session") && lexicon.Any(added, "id", "name", "role")
	})
}

func suggestsWorker(program string) bool {
	return lexicon.Any(program, "worker", "agent", "subagent", "daemon", "runner", "launch", "launcher", "spawn", "bot")
}
