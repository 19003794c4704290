package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/seen"
)

// leakiest returns the launch with the most gaps. Help that is right for it covers the others.
func leakiest(gaps []judge.Gap) *seen.Launch {
	counts := map[*seen.Launch]int{}
	for _, g := range gaps {
		counts[g.Launch]++
	}
	return slices.MaxFunc(gaps, func(a, b judge.Gap) int { return counts[a.Launch] - counts[b.Launch] }).Launch
}

// listHelp says to add keys to a scrub that a launch has already, or returns "" if it has none.
func (p *pass) listHelp(l *seen.Launch, names []string) string {
	switch scrubbed, _ := p.scrubList(l); {
	case scrubbed == "" || slices.Contains(names, scrubbed):
		return ""
	case l.Env.Keys[scrubbed].State.Has(seen.Emptied):
		return fmt.Sprintf("empty %s too, where %s is emptied", list(names), scrubbed)
	default:
		return fmt.Sprintf("take %s out too, where %s is taken out", list(names), scrubbed)
	}
}

// removalHelp says how to keep keys from a child that is not in a pane.
func (p *pass) removalHelp(l *seen.Launch, names []string) string {
	if help := p.listHelp(l, names); help != "" {
		return help
	}
	at := remedy(l)
	if at.Language == ir.Shell {
		return fmt.Sprintf("run unset %s first, or start it with env %s", strings.Join(names, " "), spell("-u %s", " ", names))
	}
	help := "remove or empty " + agree(names, "it", "them")
	if at.At != l.Frame().At && at.Func.Name != "" {
		help = "in " + at.Func.Name + ", " + help
	}
	entries := spell(map[ir.Language]string{ir.Go: `"%s="`, ir.Python: `"%s": ""`, ir.JavaScript: `%s: ""`}[at.Language], ", ", names)
	switch {
	case l.Env.FirstWins:
		return fmt.Sprintf("take %s out of the list with slices.DeleteFunc", entries)
	case l.Env.Passed:
		return fmt.Sprintf("%s: add %s at the end of the environment that it is passed", help, entries)
	case at.Language == ir.Go:
		return fmt.Sprintf("%s: cmd.Env = append(cmd.Environ(), %s)", help, entries)
	case l.ThroughSDK:
		help += " in the options"
	}
	if at.Language == ir.Python {
		return fmt.Sprintf("%s: env={**os.environ, %s}", help, entries)
	}
	return fmt.Sprintf("%s: env: { ...process.env, %s }", help, entries)
}
