// Package rules holds envlint's rules. Each is written once, against what the evaluator saw, and knows no syntax.
package rules

import (
	"embed"
	"slices"

	"github.com/envlint/envlint/internal/finding"
)

// Rule describes one rule.
type Rule struct {
	Name string
	// Severity is the default level.
	Severity finding.Severity
	Summary  string
}

// definitions has the rules in the order of the manual.
var definitions = []*definition{
	envLeak, envCopy, envOwnership, identityFallback, tmuxForward, boundaryForward, tmuxClear, tmuxServer, envDropped,
	poolEnv, poolReuse, attribution, emptyAsSet, overScrub, globalSetenv, scrubRemoved, badIgnore,
}

func definitionOf(name string) *definition {
	if i := slices.IndexFunc(definitions, func(d *definition) bool { return d.Name == name }); i >= 0 {
		return definitions[i]
	}
	return nil
}

// All lists the rules in the order of the manual.
func All() []Rule {
	all := make([]Rule, len(definitions))
	for i, d := range definitions {
		all[i] = d.Rule
	}
	return all
}

// Lookup returns the rule with the given name.
func Lookup(name string) (Rule, bool) {
	if d := definitionOf(name); d != nil {
		return d.Rule, true
	}
	return Rule{}, false
}

//go:embed *.md
var pages embed.FS

// Page returns the rule's page of the manual, in Markdown.
func (r Rule) Page() (string, error) {
	page, err := pages.ReadFile(r.Name + ".md")
	return string(page), err
}
