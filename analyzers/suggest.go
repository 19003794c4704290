package analyzers

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/gofix"
	"github.com/envlint/envlint/internal/seen"
)

// suggest returns the fixes of each finding: one or none, since drivers apply all that they are given. A fix stays in
// its finding's file, as golangci-lint requires.
func suggest(program *program, findings []finding.Finding, log *seen.Log, goVersion string) [][]analysis.SuggestedFix {
	// A scrub list may serve to change this process's own environment, and a pass cannot see who else reads that.
	processWide := len(log.Writes) > 0
	fixers := map[string]edit.Fixer{}
	patches := make([]edit.Patch, len(findings))
	var all edit.Patch
	for i, f := range findings {
		if !edit.Fixable(f) {
			continue
		}
		ownFile := func(path string) edit.Fixer {
			if path != f.At.File {
				return nil
			}
			if fixers[path] == nil {
				if fixer, err := gofix.New(edit.Source{Path: path, Text: string(program.files[path].Text)}, program, goVersion); err == nil {
					fixers[path] = fixer
				}
			}
			return fixers[path]
		}
		proposed := edit.AtLaunch(f, findings, ownFile)
		if !processWide {
			proposed = append(edit.InList(f, ownFile), proposed...)
		}
		if len(proposed) > 0 && edit.Compatible(all, proposed[0]) {
			patches[i], all = proposed[0], append(all, proposed[0]...)
		}
	}
	// Drivers merge edits only if they are the same, so fixes that add to one list must each add all that it gets.
	all, _ = edit.Merge(all)
	fixes := make([][]analysis.SuggestedFix, len(findings))
	for i, patch := range patches {
		var edits []analysis.TextEdit
		for _, e := range all {
			if slices.ContainsFunc(patch, func(own edit.Edit) bool { return own.File == e.File && own.Start == e.Start && own.End == e.End }) {
				in := program.files[e.File].tokens
				edits = append(edits, analysis.TextEdit{Pos: in.Pos(e.Start), End: in.Pos(e.End), NewText: []byte(e.Text)})
			}
		}
		if edits != nil {
			fixes[i] = []analysis.SuggestedFix{{Message: "Decide " + strings.Join(edit.Keys(findings[i]), ", "), TextEdits: edits}}
		}
	}
	return fixes
}
