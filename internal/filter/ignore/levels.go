package ignore

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/rules"
)

// everyRule stands for all rules in --enable and --disable.
const everyRule = "all"

// Levels maps a rule to the level that the user gave it: off, warning or error. Other rules keep their findings' levels.
type Levels map[string]string

// NewLevels combines the configuration's levels with the rules that the command line enables and disables.
// Either list may hold "all", which yields to a rule that is named.
func NewLevels(settings *config.Config, enable, disable []string) (Levels, error) {
	for _, name := range slices.Concat(enable, disable) {
		if err := config.CheckRule(name); err != nil && name != everyRule {
			return nil, err
		}
		if slices.Contains(enable, name) && slices.Contains(disable, name) {
			return nil, fmt.Errorf("%s is both enabled and disabled", name)
		}
	}
	levels := Levels{}
	for _, rule := range rules.All() {
		chosenBy := func(list, other []string) bool {
			return slices.Contains(list, rule.Name) || slices.Contains(list, everyRule) && !slices.Contains(other, rule.Name)
		}
		switch level := settings.Rules[rule.Name]; {
		case chosenBy(disable, enable):
			levels[rule.Name] = config.Off
		case level == config.Off && chosenBy(enable, disable):
		case level != "":
			levels[rule.Name] = level
		}
	}
	return levels, nil
}

func (l Levels) off(rule string) bool { return l[rule] == config.Off }

// apply drops the findings of rules that are off, and gives the others their levels.
func (l Levels) apply(findings []finding.Finding) []finding.Finding {
	var kept []finding.Finding
	for _, f := range findings {
		if l.off(f.Rule) {
			continue
		}
		if l.off(f.StandsInFor) {
			f.StandsInFor = ""
		}
		if level, ok := l[f.Rule]; ok {
			f.Severity = finding.Severity(level)
		}
		kept = append(kept, f)
	}
	return kept
}
