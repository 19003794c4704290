package judge

import (
	"cmp"
	"slices"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// Level is how much it matters that a worker inherits a key.
type Level uint8

// The levels, from the lowest.
const (
	// Harmless is for a key that means nothing to the worker.
	Harmless Level = iota
	Pedantic
	Warning
	Error
)

var levels = map[finding.Severity]Level{finding.Warning: Warning, finding.Error: Error}

// Severity returns the level at which a finding is shown, if it is shown.
func (l Level) Severity() finding.Severity {
	if l == Error {
		return finding.Error
	}
	return finding.Warning
}

// Grade is a level, with what goes wrong.
type Grade struct {
	Level Level
	// Harm completes "it inherits the key, so …". It is empty where no particular harm is known.
	Harm string
}

// Grade says how much it matters that a worker inherits a key.
func (p Policy) Grade(key keys.Key, worker Process) Grade {
	switch {
	case key.Basis == keys.ByUse:
		return Grade{Level: Warning}
	case key.Role.Identifies():
		return Grade{Level: Error}
	case key.Role != keys.Session || worker.Kind != seen.Agent || key.Pack != worker.Pack:
		return Grade{Level: Harmless}
	case key.Lesser:
		return Grade{Level: Pedantic}
	}
	mark := key.Pack.Mark(key.Name)
	grade := gradeToday(mark.Today, worker)
	if p.Config.Marks == config.AllMarks {
		return Grade{levels[finding.Severity(mark.Level)], cmp.Or(grade.Harm, mark.Past.Harm)}
	}
	return grade
}

// gradeToday grades a mark by what it does to today's CLI.
func gradeToday(effect catalog.Effect, worker Process) Grade {
	interactive := !worker.Captured && !worker.ThroughSDK && !worker.Pack.IsHeadless(worker.Args)
	spared := effect.Interactive && !interactive || effect.ExceptFromServer && worker.FromServer || worker.OutsideAgents
	if effect.Harm == "" || spared || slices.Contains(worker.Given, effect.ExceptWith) {
		return Grade{Level: Pedantic}
	}
	level := levels[finding.Severity(effect.Level)]
	if effect.Interactive && (worker.MayBeCaptured || slices.Contains(worker.Args, hole.Words)) {
		// Unknown arguments may make it headless.
		return Grade{min(level, Warning), "if it is interactive, " + effect.Harm}
	}
	return Grade{level, effect.Harm}
}
