package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

func (c *checker) envLeak(s *site) bool {
	return c.reportGaps(only(s.gaps, func(g gap) bool { return g.launch.Pane == nil }), func(gaps []gap) finding.Finding {
		f := c.launchFinding(EnvLeak, s, gaps)
		f.Message = fmt.Sprintf("%s inherits %s%s", programs(gaps), list(f.Keys), futile(gaps))
		own := only(f.Keys, func(name string) bool { return c.role(name) == keys.Own })
		others := only(f.Keys, func(name string) bool { return c.role(name) != keys.Own })
		var help []string
		if len(own) > 0 {
			help = append(help, fmt.Sprintf("give the child its own %s, after any copy of the environment, or remove %s", list(own), agree(own, "it", "them")))
		}
		if len(others) > 0 {
			help = append(help, c.removalHelp(leakiest(gaps), others))
			f.Fix = c.fixFor(gaps, finding.Fix{Remove: others})
		}
		f.Help = strings.Join(help, "\n")
		return f
	})
}

// launchFinding returns a finding about some gaps, with its trace and the place of its remedy.
func (c *checker) launchFinding(rule string, s *site, gaps []gap) finding.Finding {
	f := newFinding(rule, s.Frame, names(gaps)...)
	f.Trace, f.Remedy = c.launchTrace(s, gaps), remedy(gaps[0].launch).At
	if l := leakiest(gaps); c.listHelp(l, f.Keys) != "" && rule != TmuxForward {
		_, f.Scrub = c.scrubList(l)
	}
	return f
}

// remedy returns the call at which a launch's environment is best changed.
func remedy(l *seen.Launch) seen.Frame {
	if l.Pane != nil && l.Pane.Created != nil {
		return l.Pane.Created.Last()
	}
	return l.Stack[l.Site]
}

// futile explains a scrub that does nothing, if there is one.
func futile(gaps []gap) string {
	if i := slices.IndexFunc(gaps, func(g gap) bool { return g.fate().Futile.Why != "" }); i >= 0 {
		return ": " + gaps[i].fate().Futile.Why
	}
	return ""
}

// fixFor completes a fix, or returns nil where it would change a helper that also starts other things.
func (c *checker) fixFor(gaps []gap, fix finding.Fix) *finding.Fix {
	l := gaps[0].launch
	at := remedy(l).At
	if slices.ContainsFunc(gaps, func(g gap) bool { return remedy(g.launch).At != at }) {
		return nil
	}
	_, fix.Beside = c.scrubList(l)
	// A helper that takes out one agent's mark is meant to take out the rest, whatever it starts.
	moreMarks := fix.Beside.File != "" && !slices.ContainsFunc(fix.Remove, func(name string) bool { return c.role(name) != keys.Session })
	for _, other := range c.byRemedy[at] {
		shared := at != l.Frame().At && other.Kind != seen.Shell && other.Frame().At != l.Frame().At && ProgramName(other) != ProgramName(l)
		if shared && !moreMarks && !c.duty(other).worker {
			return nil
		}
		// A value that some path sets on purpose must survive the fix.
		unset := only(fix.Remove, func(name string) bool {
			return !other.Env.Keys[name].State.Has(seen.Set | seen.Forwarded | seen.Assigned)
		})
		if len(unset) < len(fix.Remove) {
			fix.Beside = ir.Span{}
		}
		if !fix.Tmux {
			fix.Remove = unset
		}
	}
	if len(fix.Remove)+len(fix.Forward) == 0 {
		return nil
	}
	return &fix
}
