package live

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/rules"
)

// report adds a finding for each rule that a process's faults break.
func (s *survey) report(n *node, faults []fault) {
	for _, rule := range []string{rules.TmuxForward, rules.TmuxClear, rules.EnvLeak, rules.TmuxServer} {
		broken := slices.DeleteFunc(slices.Clone(faults), func(f fault) bool { return f.rule != rule })
		if len(broken) == 0 || s.Levels[rule] == config.Off {
			continue
		}
		worst := slices.MaxFunc(broken, func(a, b fault) int { return cmp.Compare(a.Level, b.Level) })
		if !s.Pedantic {
			if worst.Level == judge.Pedantic {
				s.result.Pedantic++
				continue
			}
			broken = slices.DeleteFunc(broken, func(f fault) bool { return f.key.Lesser })
		}
		f := Finding{
			Rule: rule, Severity: cmp.Or(finding.Severity(s.Levels[rule]), worst.Level.Severity()), PID: n.PID, Keys: keyNames(broken),
			Message: s.message(n, broken, worst), Help: s.help(n, broken), Source: []Place{}, program: n.name,
		}
		s.result.Findings = append(s.result.Findings, f)
	}
}

func keyNames(faults []fault) (names []string) {
	for _, f := range faults {
		names = append(names, f.key.Name)
	}
	return names
}

func (s *survey) message(n *node, faults []fault, worst fault) string {
	names := strings.Join(keyNames(faults), ", ")
	switch worst.rule {
	case rules.TmuxServer:
		return fmt.Sprintf("the tmux server (pid %d) has %s in its global environment, which every new pane gets", n.PID, names)
	case rules.TmuxForward:
		return fmt.Sprintf("%s lacks the %s that its tmux client was given", n.label(), names)
	}
	var sources, parts []string
	bySource := map[string][]string{}
	for _, f := range faults {
		if bySource[f.source] == nil {
			sources = append(sources, f.source)
		}
		bySource[f.source] = append(bySource[f.source], f.key.Name)
	}
	for _, source := range sources {
		parts = append(parts, strings.TrimSpace(strings.Join(bySource[source], ", ")+" "+source))
	}
	message := n.label() + " has " + strings.Join(parts, ", and ")
	if worst.Harm != "" {
		message += ", so " + worst.Harm
	}
	if !s.Probed {
		message += "; it must be restarted"
	}
	return message
}

func (s *survey) help(n *node, faults []fault) string {
	// spell writes an option for each key: one form for a key that the worker needs a value of, and one for the others.
	spell := func(own, other, separator string) string {
		var options []string
		for _, f := range faults {
			form := other
			if f.key.Role == keys.Own {
				form = own
			}
			options = append(options, strings.ReplaceAll(form, "KEY", f.key.Name))
		}
		return strings.Join(options, separator)
	}
	var help string
	switch faults[0].rule {
	case rules.TmuxServer:
		const unset = "set-environment -gu KEY"
		if s.Probed {
			return "pass " + spell("-e KEY=VALUE", "-e KEY=VALUE", " ") + " to the one pane that needs it"
		}
		return "run tmux " + spell(unset, unset, ` \; `) + " on that server; panes that are running keep what they got"
	case rules.TmuxForward:
		help = "add " + spell(`-e "KEY=$KEY"`, "", " ") + " to the tmux command that makes its pane"
	case rules.TmuxClear:
		help = "add " + spell("-e KEY=ITS_OWN", "-e KEY=", " ") + " to the tmux command that makes its pane"
	default:
		help = "where it is started, " + spell("give it its own KEY", "remove KEY", ", ")
	}
	forwardsCaller := slices.ContainsFunc(faults, func(f fault) bool {
		return f.key.Role == keys.Own && s.Canaries[n.Env[f.key.Name]].From == FromCaller
	})
	switch {
	case !s.Probed:
		help += ", then restart " + n.label()
	case forwardsCaller:
		help += "\nif the command expects the worker's id from its caller, probe it as: env " + strings.TrimSpace(spell("KEY=w1 ", "", "")) + " COMMAND"
	}
	return help
}
