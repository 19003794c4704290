package live

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/rules"
)

// report adds a finding for each rule that a process's faults break.
func (s *survey) report(n *node, faults []fault) {
	for _, rule := range []string{rules.TmuxForward, rules.TmuxClear, rules.EnvLeak, rules.TmuxServer} {
		broken := lists.Filter(faults, func(f fault) bool { return f.rule == rule })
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
	const toTmux = " to the tmux command that makes its pane"
	names := keyNames(faults)
	own := lists.Filter(names, s.isOwn)
	others := lists.Filter(names, func(name string) bool { return !s.isOwn(name) })
	var help string
	switch faults[0].rule {
	case rules.TmuxServer:
		if s.Probed {
			return "pass " + strings.Join(spell("-e KEY=VALUE", names), " ") + " to the one pane that needs it"
		}
		return "run tmux " + strings.Join(spell("set-environment -gu KEY", names), ` \; `) + " on that server; panes that are running keep what they got"
	case rules.TmuxForward:
		help = "add " + strings.Join(spell(`-e "KEY=$KEY"`, own), " ") + toTmux
	case rules.TmuxClear:
		help = "add " + strings.Join(append(spell("-e KEY=", others), spell("-e KEY=ITS_OWN", own)...), " ") + toTmux
	default:
		steps := spell("give it its own KEY", own)
		if len(others) > 0 {
			steps = append(steps, "remove "+strings.Join(others, ", "))
		}
		help = "where it is started, " + strings.Join(steps, " and ")
	}
	callers := lists.Filter(own, func(name string) bool { return s.Canaries[n.Env[name]].From == FromCaller })
	switch {
	case !s.Probed:
		help += ", then restart " + n.label()
	case len(callers) > 0:
		help += "\nif the command expects the worker's id from its caller, probe it as: env " + strings.Join(spell("KEY=w1", callers), " ") + " COMMAND"
	}
	return help
}

// spell writes a text once for each name, with the name in the place of KEY.
func spell(text string, names []string) (spelled []string) {
	for _, name := range names {
		spelled = append(spelled, strings.ReplaceAll(text, "KEY", name))
	}
	return spelled
}
