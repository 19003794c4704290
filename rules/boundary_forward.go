package rules

import (
	"fmt"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/launcher"
	"github.com/envlint/envlint/internal/util/lists"
)

// BoundaryForward is the name of a rule.
const BoundaryForward = "boundary-forward"

var boundaryForward = &definition{
	Rule:      Rule{BoundaryForward, finding.Error, "A key is set for ssh, docker, sudo or the like, and stops there."},
	replaces:  []string{TmuxForward},
	leaks:     true,
	graded:    true,
	checkSite: checkBoundaryForward,
}

func checkBoundaryForward(p *pass, s *judge.Site) {
	strands := p.Strands(s)
	if len(strands) == 0 {
		p.reportForgotten(s)
		return
	}
	l, through := strands[0].Launch, strands[0].Boundary.Launcher
	strands = lists.Filter(strands, func(strand judge.Strand) bool { return strand.Boundary.Launcher == through })
	t := &tracer{at: s.At}
	p.traceCallers(t, l)
	var gaps []judge.Gap
	for _, strand := range strands {
		gaps = append(gaps, strand.Gap)
		t.add(strand.Given().At, fmt.Sprintf("sets %s for %s only", strand.Key.Name, through.Name))
	}
	t.add(l.Stack.Last().At, "runs "+through.Name)
	f := p.launchFinding(s, gaps)
	for _, step := range f.Trace {
		t.add(step.At, step.Note)
	}
	f.Trace, f.Scrub = t.steps, ir.Span{}
	f.Message = fmt.Sprintf("%s never %s %s: %s gives it %s", list(f.Keys), agree(f.Keys, "reaches", "reach"), ProgramName(l), through.Name, through.Gives)
	f.Help = forwardHelp(through, remedy(l).Language, f.Keys)
	f.Fix = p.fixFor(gaps, finding.Fix{Forward: f.Keys, Launcher: through.Name, Option: through.Option})
	// An option that needs more than the command line would only silence the finding.
	if through.Caveat != "" && f.Fix != nil {
		f.Fix.Option = ""
	}
	p.report(f)
}

// reportForgotten reports a worker behind a boundary that lacks a key which its sibling is given. It has no value to forward.
func (p *pass) reportForgotten(s *judge.Site) {
	gaps := p.Forgotten(s)
	if len(gaps) == 0 {
		return
	}
	l := gaps[0].Launch
	through := l.Boundary.Launcher
	f := p.launchFinding(s, gaps)
	f.Message = fmt.Sprintf("%s is not given %s: %s gives it %s", ProgramName(l), list(f.Keys), through.Name, through.Gives)
	f.Help = fmt.Sprintf("put env %s in front of the command that %s runs, with this worker's own value", spell("%s=VALUE", " ", f.Keys), through.Name)
	f.Severity, f.Scrub = finding.Warning, ir.Span{}
	p.report(f)
}

func forwardHelp(through *launcher.Boundary, language ir.Language, keys []string) string {
	option := spell(through.Option+"%s", " ", keys)
	assignment := "%s=VALUE"
	if language == ir.Shell {
		assignment = `"%s=$%s"`
	}
	inside := fmt.Sprintf("put env %s in front of the command that %s runs", spell(assignment, " ", keys), through.Name)
	switch {
	case through.List != "":
		return fmt.Sprintf("add %s to %s, or %s", spell("%s", ":", keys), through.List, inside)
	case through.Option == "":
		return inside
	case through.Caveat != "":
		return fmt.Sprintf("add %s to the options of %s (%s), or %s", option, through.Name, through.Caveat, inside)
	}
	return fmt.Sprintf("add %s to the options of %s", option, through.Name)
}
