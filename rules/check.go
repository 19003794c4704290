package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// checker holds what all rules look at, and what they find.
type checker struct {
	*seen.Log
	table    *keys.Table
	keys     []keys.Key
	settings *config.Config
	duties   map[*seen.Launch]*duty
	readers  map[string][]*seen.Read
	byRemedy map[ir.Span][]*seen.Launch
	// large means that the project is too large for guesses; see guess.go.
	large    bool
	findings []finding.Finding
	reported map[spot]int
}

// spot is where one rule gives at most one finding.
type spot struct {
	rule string
	at   ir.Span
}

// Check runs every rule but bad-ignore on what the evaluator saw in a project of so many files, and gives a verdict on each launch.
func Check(log *seen.Log, table *keys.Table, settings *config.Config, files int) ([]finding.Finding, []Verdict) {
	c := &checker{
		Log: log, table: table, keys: table.All(), settings: settings, large: files >= largeProject,
		duties: map[*seen.Launch]*duty{}, readers: map[string][]*seen.Read{}, byRemedy: map[ir.Span][]*seen.Launch{}, reported: map[spot]int{},
	}
	for _, read := range log.Reads {
		c.readers[read.Key] = append(c.readers[read.Key], read)
	}
	for _, l := range log.Launches {
		c.byRemedy[remedy(l).At] = append(c.byRemedy[remedy(l).At], l)
	}
	var verdicts []Verdict
	for _, s := range c.sites() {
		before := len(c.findings)
		c.tmuxServer(s)
		c.poolEnv(s)
		c.tmuxForward(s)
		c.tmuxClear(s)
		_ = c.envDropped(s) || c.envLeak(s) || c.envCopy(s)
		verdicts = append(verdicts, c.verdict(s, c.findings[before:]))
		c.overScrub(s)
	}
	c.envOwnership()
	c.identityFallback()
	c.emptyAsSet()
	c.globalSetenv()
	c.poolReuse()
	c.attribution()
	slices.SortStableFunc(c.findings, func(a, b finding.Finding) int { return cmp.Or(compareSpans(a.At, b.At), cmp.Compare(a.Rule, b.Rule)) })
	return c.findings, verdicts
}

func compareSpans(a, b ir.Span) int {
	return cmp.Or(strings.Compare(a.File, b.File), cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
}

// newFinding returns a finding at its rule's default level.
func newFinding(name string, at seen.Frame, keys ...string) finding.Finding {
	rule, _ := Lookup(name)
	return finding.Finding{Rule: name, Severity: rule.Severity, At: at.At, Function: at.Func.Name, Keys: keys}
}

// report adds a finding. A second one of its rule at its place only adds keys.
func (c *checker) report(f finding.Finding) {
	i, again := c.reported[spot{f.Rule, f.At}]
	if !again {
		f.Pedantic = f.Pedantic || c.shelved(f.At.File)
		c.reported[spot{f.Rule, f.At}] = len(c.findings)
		c.findings = append(c.findings, f)
		return
	}
	c.findings[i].Keys = union(c.findings[i].Keys, f.Keys)
}

func (c *checker) role(key string) keys.Role { return c.table.Lookup(key).Role }

// union returns the items of a, and then those of b that a lacks.
func union[T comparable](a, b []T) []T {
	for _, item := range b {
		if !slices.Contains(a, item) {
			a = append(slices.Clip(a), item)
		}
	}
	return a
}

// only returns the items that keep accepts.
func only[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
