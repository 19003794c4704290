package rules

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/keys"
	"github.com/envlint/envlint/internal/seen"
)

func (c *checker) tmuxForward(s *site) {
	c.reportGaps(only(s.gaps, func(g gap) bool { return g.launch.Pane != nil && c.meantForPane(g) }), func(gaps []gap) finding.Finding {
		f := c.launchFinding(TmuxForward, s, gaps)
		f.Message = fmt.Sprintf("%s never %s the worker's pane%s", list(f.Keys), agree(f.Keys, "reaches", "reach"), futile(gaps))
		l := gaps[0].launch
		f.Help = "add " + spell(map[ir.Language]string{
			ir.Shell: `-e "%s=$%s"`, ir.Go: `"-e", "%s="+value`, ir.Python: `"-e", f"%s={value}"`, ir.JavaScript: "\"-e\", `%s=${value}`",
		}[remedy(l).Language], argumentSeparator(l), f.Keys) + toTmux(l)
		if atHand := names(only(gaps, func(g gap) bool {
			return g.launch.Pane.Client.Keys[g.key.Name].State.Has(seen.Set|seen.Assigned) || slices.ContainsFunc(c.readers[g.key.Name], func(read *seen.Read) bool { return within(g.launch, read) })
		})); len(atHand) > 0 {
			f.Fix = c.fixFor(gaps, finding.Fix{Tmux: true, Forward: atHand})
		}
		return f
	})
}

// meantForPane reports whether a pane should get a value for a key, rather than be kept from the server's.
func (c *checker) meantForPane(g gap) bool {
	if g.key.Role.Identifies() && g.launch.Pane.Client.Keys[g.key.Name].State.Has(seen.Set) {
		return true
	}
	return g.key.Role == keys.Own && !c.startsCoordinator(g.launch)
}

func (c *checker) startsCoordinator(l *seen.Launch) bool {
	return slices.ContainsFunc(c.keys, func(key keys.Key) bool {
		return key.Role == keys.Parent && l.Env.Keys[key.Name].State.Has(seen.Set|seen.Forwarded)
	})
}

func argumentSeparator(l *seen.Launch) string {
	if remedy(l).Language == ir.Shell {
		return " "
	}
	return ", "
}

func toTmux(l *seen.Launch) string {
	if l.Pane.Command == "send-keys" {
		return " to the tmux command that makes the pane"
	}
	return " to the options of " + l.Pane.Command
}
