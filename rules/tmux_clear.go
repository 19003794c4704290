package rules

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/util/lists"
)

// TmuxClear is the name of a rule.
const TmuxClear = "tmux-clear"

var tmuxClear = &definition{
	Rule:      Rule{TmuxClear, finding.Error, "A tmux pane can get an identity key from the server's environment."},
	leaks:     true,
	graded:    true,
	checkSite: checkTmuxClear,
}

func checkTmuxClear(p *pass, s *judge.Site) {
	// Forwarding a key decides it in every form of the command.
	forwarded := names(lists.Filter(s.Gaps, func(g judge.Gap) bool { return g.Launch.Pane != nil && p.MeantForPane(g) && !g.Minor }))
	toClear := func(g judge.Gap) bool {
		return g.Launch.Pane != nil && !p.MeantForPane(g) && !slices.Contains(forwarded, g.Key.Name)
	}
	p.reportGaps(lists.Filter(s.Gaps, toClear), func(gaps []judge.Gap) finding.Finding {
		f := p.launchFinding(s, gaps)
		f.Message = fmt.Sprintf("%s can get %s from the tmux server's environment%s%s", programs(gaps), list(f.Keys), harm(gaps), futile(gaps))
		if slices.ContainsFunc(gaps, func(g judge.Gap) bool { return g.Fate().Copied }) {
			// An -e option would not help, since the copy is laid over it.
			f.Message = fmt.Sprintf("%s can get %s from a copy of the launcher's environment that its pane is handed%s", programs(gaps), list(f.Keys), harm(gaps))
			f.Help = "put env " + spell("-u %s", " ", f.Keys) + " right before the program in the pane's command"
			return f
		}
		l, empty := leakiest(gaps), `"-e", "%s="`
		if remedy(l).Language == ir.Shell {
			empty = "-e %s="
		}
		switch f.Help = p.listHelp(l, f.Keys); {
		case f.Help != "":
		case l.Pane.Command == "send-keys" && l.Pane.Created == nil:
			f.Help = "put env " + spell("-u %s", " ", f.Keys) + " before the program in the typed command"
			return f
		default:
			f.Help = "add " + spell(empty, argumentSeparator(l), f.Keys) + toTmux(l)
		}
		f.Fix = p.fixFor(gaps, finding.Fix{Tmux: true, Remove: f.Keys})
		return f
	})
}
