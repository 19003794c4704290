package rules

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
)

func (c *checker) tmuxClear(s *site) {
	// Forwarding a key decides it in every form of the command.
	forwarded := names(only(s.gaps, func(g gap) bool { return g.launch.Pane != nil && c.meantForPane(g) && !g.key.Lesser }))
	toClear := func(g gap) bool {
		return g.launch.Pane != nil && !c.meantForPane(g) && !slices.Contains(forwarded, g.key.Name)
	}
	c.reportGaps(only(s.gaps, toClear), func(gaps []gap) finding.Finding {
		f := c.launchFinding(TmuxClear, s, gaps)
		f.Message = fmt.Sprintf("%s can get %s from the tmux server's environment%s", programs(gaps), list(f.Keys), futile(gaps))
		l, empty := leakiest(gaps), `"-e", "%s="`
		if remedy(l).Language == ir.Shell {
			empty = "-e %s="
		}
		switch f.Help = c.listHelp(l, f.Keys); {
		case f.Help != "":
		case l.Pane.Command == "send-keys" && l.Pane.Created == nil:
			f.Help = "put env " + spell("-u %s", " ", f.Keys) + " before the program in the typed command"
			return f
		default:
			f.Help = "add " + spell(empty, argumentSeparator(l), f.Keys) + toTmux(l)
		}
		f.Fix = c.fixFor(gaps, finding.Fix{Tmux: true, Remove: f.Keys})
		return f
	})
}
