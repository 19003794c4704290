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

// The names of the rules.
const (
	EnvLeak          = "env-leak"
	EnvCopy          = "env-copy"
	EnvOwnership     = "env-ownership"
	IdentityFallback = "identity-fallback"
	TmuxForward      = "tmux-forward"
	TmuxClear        = "tmux-clear"
	TmuxServer       = "tmux-server"
	EnvDropped       = "env-dropped"
	PoolEnv          = "pool-env"
	PoolReuse        = "pool-reuse"
	Attribution      = "attribution"
	EmptyAsSet       = "empty-as-set"
	OverScrub        = "over-scrub"
	GlobalSetenv     = "global-setenv"
	BadIgnore        = "bad-ignore"
)

// All lists the rules in the order of the manual.
func All() []Rule {
	return []Rule{
		{EnvLeak, finding.Error, "A worker inherits an identity key that its launch did not decide."},
		{EnvCopy, finding.Warning, "A whole copy of the environment goes to a program that is not a plain tool."},
		{EnvOwnership, finding.Error, "An inherited value is used as proof of ownership."},
		{IdentityFallback, finding.Error, "An identity is taken from the coordinator's key before the worker's own."},
		{TmuxForward, finding.Error, "A worker's own key never reaches its tmux pane."},
		{TmuxClear, finding.Error, "A tmux pane can get an identity key from the server's environment."},
		{TmuxServer, finding.Warning, "An identity key is made part of the tmux server's environment."},
		{EnvDropped, finding.Error, "An environment is built for a worker, and one way of starting it is passed none."},
		{PoolEnv, finding.Error, "A task's value is baked into a pooled process that outlives the task."},
		{PoolReuse, finding.Error, "A pool hands out an idle process whatever environment was asked for."},
		{Attribution, finding.Error, "A task record loses who ran the task or who asked for it."},
		{EmptyAsSet, finding.Warning, "A reader takes an emptied key for a real value."},
		{OverScrub, finding.Warning, "A removal by prefix or pattern also takes a key that the worker needs."},
		{GlobalSetenv, finding.Warning, "Concurrent code sets an identity key for the whole process."},
		{BadIgnore, finding.Warning, "An ignore comment has no reason, or nothing to silence."},
	}
}

// Lookup returns the rule with the given name.
func Lookup(name string) (Rule, bool) {
	all := All()
	if i := slices.IndexFunc(all, func(rule Rule) bool { return rule.Name == name }); i >= 0 {
		return all[i], true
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
