package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// EnvLeak is the name of a rule.
const EnvLeak = "env-leak"

var envLeak = &definition{
	Rule:      Rule{EnvLeak, finding.Error, "A worker inherits an identity key that its launch did not decide."},
	replaces:  []string{EnvCopy},
	leaks:     true,
	graded:    true,
	checkSite: checkEnvLeak,
}

func checkEnvLeak(p *pass, s *judge.Site) {
	p.reportGaps(lists.Filter(s.Gaps, func(g judge.Gap) bool { return g.Launch.Pane == nil }), func(gaps []judge.Gap) finding.Finding {
		f := p.launchFinding(s, gaps)
		f.Message = fmt.Sprintf("%s inherits %s%s%s", programs(gaps), list(f.Keys), harm(gaps), futile(gaps))
		mayBeGiven := func(name string) bool { return p.Role(name) == keys.Own && gaps[0].Launch.PoolFlag() == "" }
		own, others := lists.Filter(f.Keys, mayBeGiven), slices.DeleteFunc(slices.Clone(f.Keys), mayBeGiven)
		var help []string
		if gaps[0].Launch.InEditor() && len(others) == 0 {
			// The editor is no worker, so the likelier harm is that there is no value at all.
			f.Message = fmt.Sprintf("%s is not given %s: its terminal has only the editor's environment", programs(gaps), list(own))
			f.Help = fmt.Sprintf("add %s to env in the options of createTerminal", spell("%s: value", ", ", own))
			return f
		}
		if len(own) == 1 && slices.ContainsFunc(gaps, func(g judge.Gap) bool { return g.Fate().State == seen.Assigned }) {
			f.Message = fmt.Sprintf("%s is not given %s, which is assigned but not exported", programs(gaps), own[0])
			if len(others) > 0 {
				f.Message += ", and inherits " + list(others) + harm(gaps)
			}
			help = append(help, "run export "+own[0]+" first")
		} else if len(own) > 0 {
			help = append(help, fmt.Sprintf("give the child its own %s, after any copy of the environment, or remove %s", list(own), agree(own, "it", "them")))
		}
		if len(others) > 0 {
			help = append(help, p.removalHelp(leakiest(gaps), others))
			f.Fix = p.fixFor(gaps, finding.Fix{Remove: others})
		}
		f.Help = strings.Join(help, "\n")
		return f
	})
}
