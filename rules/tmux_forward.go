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

func (c *checker) tmuxForward(s *site) {
	c.reportGaps(only(s.gaps, func(g gap) bool { return g.launch.Pane != nil && c.meantForPane(g) }), func(gaps []gap) finding.Finding {
		f := c.launchFinding(TmuxForward, s, gaps)
		f.Message = fmt.Sprintf("%s never %s the worker's pane%s", list(f.Keys), agree(f.Keys, "reaches", "reach"), futile(gaps))
		if slices.ContainsFunc(gaps, s.setOnSomePath) {
			f.Message = fmt.Sprintf("%s %s not reach the worker's pane on every path%s", list(f.Keys), agree(f.Keys, "does", "do"), futile(gaps))
		}
		l := gaps[0].launch
		atHand := names(only(gaps, func(g gap) bool {
			return g.launch.Pane.Client.Keys[g.key.Name].State.Has(seen.Set|seen.Assigned) ||
				slices.ContainsFunc(c.readers[g.key.Name], func(read *seen.Read) bool { return within(g.launch, read) })
		}))
		option := map[ir.Language]string{
			ir.Shell: `-e "%s=$%s"`, ir.Go: `"-e", "%s="+value`, ir.Python: `"-e", f"%s={value}"`, ir.JavaScript: "\"-e\", `%s=${value}`",
		}[remedy(l).Language]
		if len(atHand) == 0 {
			// Forwarding the launcher's own value would be the very leak.
			f.Help = "add " + spell(strings.Replace(option, "$%s", "$value", 1), argumentSeparator(l), f.Keys) + toTmux(l) + ", with this worker's own value"
			return f
		}
		f.Help, f.Fix = "add "+spell(option, argumentSeparator(l), f.Keys)+toTmux(l), c.fixFor(gaps, finding.Fix{Tmux: true, Forward: atHand})
		return f
	})
}

func (s *site) setOnSomePath(g gap) bool {
	return slices.ContainsFunc(s.launches, func(l *seen.Launch) bool { return l.Env.Keys[g.key.Name].State.Has(seen.Set | seen.Forwarded) })
}

// meantForPane reports whether a pane should get a value for a key, rather than be kept from the server's.
func (c *checker) meantForPane(g gap) bool {
	if g.key.Role.Identifies() && g.launch.Pane.Client.Keys[g.key.Name].State.Has(seen.Set) {
		return true
	}
	return g.key.Role == keys.Own && !c.startsCoordinator(g.launch) && !c.forOtherWorkers(g.launch, g.key)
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
