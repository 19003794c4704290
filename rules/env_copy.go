package rules

import (
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// EnvCopy is the name of a rule.
const EnvCopy = "env-copy"

var envCopy = &definition{
	Rule:      Rule{EnvCopy, finding.Warning, "A whole copy of the environment goes to a program that is not a plain tool."},
	checkSite: checkEnvCopy,
}

func checkEnvCopy(p *pass, s *judge.Site) {
	copies := lists.Filter(s.Launches, func(l *seen.Launch) bool {
		return l.Env.Whole && l.Pane == nil && l.Kind != seen.Pool && l.Kind != seen.Server && len(p.Chosen(l.Env, seen.Set|seen.Forwarded)) == 0
	})
	// An unknown addition in one form of a launch is likely what gives the others a key.
	if slices.ContainsFunc(s.Launches, func(l *seen.Launch) bool { return len(p.Chosen(l.Env, seen.Set)) > 0 }) {
		copies = lists.Filter(copies, func(l *seen.Launch) bool { return !l.Env.Extended })
	}
	if len(copies) == 0 {
		return
	}
	first := slices.IndexFunc(copies, p.mayBeWorker)
	l := copies[max(0, first)]
	// Where the program is open, a name that may flow there is only a guess.
	if unnamed := slices.IndexFunc(copies, func(form *seen.Launch) bool { return p.Duty(form).Unnamed }); unnamed >= 0 {
		l = copies[unnamed]
	}
	program := ProgramName(l)
	if agent := slices.IndexFunc(copies, func(form *seen.Launch) bool { return form.Pack != nil }); program == nameless && agent >= 0 {
		program = "a program that may be " + ProgramName(copies[agent])
	}
	onTheWay := slices.ContainsFunc(l.Stack, func(frame seen.Frame) bool { return frame.At.File == l.NamedAt.File })
	if l.Pack != nil && l.NamedAt.File != "" && !onTheWay {
		program = "a program that may be " + program
	}
	at := p.placeOfCopy(l)
	if at.At != s.At && p.hasShownGap(at.At) {
		return
	}
	f := p.newFinding(at)
	f.Pedantic, f.Remedy = first < 0, l.Env.CopiedAt[0]
	f.Message = program + " gets a whole copy of the environment, with whatever identity this process has"
	f.Help = "pass only the variables that it needs, or remove the identity keys by name"
	t := &tracer{at: at.At}
	p.traceEnvironment(t, l, nil)
	traceHelpers(t, l)
	f.Trace = t.steps
	p.report(f)
}

// placeOfCopy returns the call on which the finding stands. A distant caller that names no program has no part in the fault.
func (p *pass) placeOfCopy(l *seen.Launch) seen.Frame {
	if p.isSharedCopy(l) {
		return l.Stack.Last()
	}
	for call, frame := range slices.Backward(l.Stack) {
		if p.Duty(l).Unnamed && call > l.Place+1 && slices.ContainsFunc(l.Env.CopiedAt, frame.Func.Contains) {
			return frame
		}
	}
	return l.Frame()
}

// isSharedCopy reports whether a helper gives its copy to unknown programs for several callers, or is itself reported for
// that copy. That is one fault, in the helper.
func (p *pass) isSharedCopy(l *seen.Launch) bool {
	return slices.ContainsFunc(p.Launches, func(other *seen.Launch) bool {
		if other.Stack.Last().At != l.Stack.Last().At || other.Frame().At == l.Frame().At || !other.Env.Whole {
			return false
		}
		isInHelper := other.Place == len(other.Stack)-1 && slices.Equal(other.Env.CopiedAt, l.Env.CopiedAt) && ProgramName(other) == ProgramName(l)
		return isInHelper || p.Duty(l).Unnamed && p.Duty(other).Unnamed
	})
}

// hasShownGap reports whether another rule reports a key at a call.
func (p *pass) hasShownGap(at ir.Span) bool {
	return slices.ContainsFunc(p.Sites, func(s *judge.Site) bool {
		return s.At == at && slices.ContainsFunc(s.Gaps, func(g judge.Gap) bool { return g.Level > judge.Pedantic })
	})
}

// mayBeWorker reports whether anything but settings is at stake in a launch that gets a whole copy.
func (p *pass) mayBeWorker(l *seen.Launch) bool {
	name := catalog.BaseName(l.Name)
	switch {
	case l.Kind.IsKnownWorker():
		return true
	case l.Script != nil:
		return lexicon.SuggestsWorker(name) || slices.ContainsFunc(l.Script.Launches, func(inner *seen.Launch) bool {
			return inner.Pane != nil || p.Duty(inner).Worker
		})
	case name == "" && judge.IsErrand(l), judge.IsShim(l), judge.OnlyAsks(l):
		return false
	case name == "" || l.Kind == seen.Self && l.Background:
		return true
	}
	return lexicon.SuggestsWorker(name) || lexicon.NamesWorker(l.Variable) || slices.ContainsFunc(l.Env.Added, lexicon.LabelsWorker)
}
