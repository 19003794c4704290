package project

import (
	"errors"
	"maps"
	"slices"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/filter/ignore"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/lint"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/rules"
)

// Analysis is the outcome of a check. Its paths are relative to the project's root.
type Analysis struct {
	// Program holds every file that the outcome refers to.
	Program *Program
	// Result is the engine's own answer, with only the findings and launches that stand in the named paths.
	Result *lint.Result
	// Findings are those left after ignore comments, at their configured levels, with the pedantic ones.
	Findings []finding.Finding
	// Skipped lists the files among the named paths that were not wholly checked, and any on which envlint crashed.
	Skipped []finding.Skip
	Notices []string
	// Files counts the files that were checked.
	Files int

	project *Project
	// required are the files that may not be skipped.
	required map[string]bool
	// focus are the files that the named paths stand for.
	focus map[string]bool
	// runs counts the runs of the engine.
	runs   int
	memory *eval.Memory
}

// add takes in one run of the engine.
func (a *Analysis) add(program *Program, result *lint.Result, focus map[string]bool, commented []ignore.File) {
	result.Findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return !focus[f.At.File] })
	result.Launches = slices.DeleteFunc(result.Launches, func(v rules.Verdict) bool { return !focus[v.At.File] })
	a.Files, a.runs = a.Files+len(focus), a.runs+1
	maps.Copy(a.focus, focus)
	for _, skip := range result.Skipped {
		if focus[skip.File] || result.Crashed {
			a.Skipped = append(a.Skipped, skip)
		}
	}
	for key, value := range program.failures.Range {
		path, err := key.(string), value.(error)
		crashed := errors.Is(err, errCrash)
		if focus[path] {
			a.Files--
		}
		if focus[path] || crashed {
			a.Skipped = append(a.Skipped, finding.Skip{File: path, Reason: err.Error()})
		}
		result.Crashed = result.Crashed || crashed
	}
	for i, file := range commented {
		commented[i].Incomplete = a.skipped(file.Path)
	}
	a.Findings = append(a.Findings, ignore.Apply(result.Findings, commented, a.project.levels)...)
	hasGo := slices.ContainsFunc(slices.Collect(maps.Keys(focus)), func(path string) bool { return program.tree.Language(path) == ir.Go })
	for _, notice := range program.golang.Notices() {
		if hasGo && !slices.Contains(a.Notices, notice) {
			a.Notices = append(a.Notices, notice)
		}
	}

	earlier := a.Result
	result.Findings = slices.Concat(earlier.Findings, result.Findings)
	result.Launches = slices.Concat(earlier.Launches, result.Launches)
	result.Skipped = slices.Concat(earlier.Skipped, result.Skipped)
	result.Crashed = result.Crashed || earlier.Crashed
	result.Log.Add(&earlier.Log)
	a.Result = result
}

// Failed reports whether envlint could not do its job: it crashed, or skipped a file that it may not skip.
func (a *Analysis) Failed() bool {
	return a.Result.Crashed || slices.ContainsFunc(a.Skipped, func(skip finding.Skip) bool {
		return a.project.options.Strict || a.required[skip.File]
	})
}

func (a *Analysis) skipped(path string) bool {
	return slices.ContainsFunc(a.Skipped, func(skip finding.Skip) bool { return skip.File == path })
}

// Covers reports whether every finding of a file is known: it was wholly checked, or it does not exist.
func (a *Analysis) Covers(path string) bool {
	return a.focus[path] && !a.skipped(path) || !a.Program.tree.Exists(path)
}

// Enabled reports whether a rule was switched on.
func (a *Analysis) Enabled(rule string) bool { return a.project.levels[rule] != config.Off }

// Locator returns a new locator for the spans of this analysis.
func (a *Analysis) Locator() *report.Locator {
	return report.NewLocator(a.Program.Read, a.project.Display)
}

// Report locates the outcome for printing, with or without the pedantic findings.
func (a *Analysis) Report(pedantic bool) *report.Report {
	locator := a.Locator()
	findings := slices.Clone(a.Findings)
	for i, f := range findings {
		if pedantic && f.Fuller != nil {
			findings[i] = *f.Fuller
			findings[i].Severity = f.Severity
		}
	}
	located := &report.Report{Findings: locator.Findings(findings), Skipped: locator.Skips(a.Skipped), Notices: a.Notices, Files: a.Files}
	if pedantic {
		located.Findings = slices.DeleteFunc(located.Findings, func(f report.Finding) bool { return f.Original.StandsInFor != "" })
	} else {
		located.Findings = slices.DeleteFunc(located.Findings, func(f report.Finding) bool { return f.Original.Pedantic })
		located.Pedantic = len(a.Findings) - len(located.Findings)
	}
	counts := map[rules.Status]int{}
	apart := 0
	for _, launch := range a.Result.Launches {
		if launch.Pedantic && !pedantic {
			apart++
		} else {
			counts[launch.Status]++
		}
	}
	located.Launches = report.Launches{
		Decided: counts[rules.Decided], Leaking: counts[rules.Leaking], NotWorker: counts[rules.NotWorker], Unknown: counts[rules.Unknown],
		Pedantic: apart,
	}
	return located
}
