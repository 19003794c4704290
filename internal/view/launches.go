package view

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/rules"
)

// launches returns the verdicts with a status, or all for "".
func (v *View) launches(status rules.Status) []rules.Verdict {
	return lists.Filter(v.Result.Launches, func(verdict rules.Verdict) bool { return status == "" || verdict.Status == status })
}

// apart reports whether a launch leaks only what was not asked for.
func (v *View) apart(verdict rules.Verdict) bool { return verdict.Pedantic && !v.Pedantic }

// WriteLaunches lists the launches under their statuses, the leaking ones first.
func (v *View) WriteLaunches(w io.Writer) error {
	var paragraphs, counts []string
	section := func(look look, title string, verdicts []rules.Verdict) {
		var rows [][]string
		for _, verdict := range verdicts {
			rows = append(rows, []string{v.place(verdict.At), report.Sanitize(verdict.Program), report.Sanitize(reason(verdict))})
		}
		if counts = append(counts, fmt.Sprintf("%d %s", len(rows), title)); len(rows) > 0 {
			paragraphs = append(paragraphs, v.Paint(look.style, title)+"\n"+table(rows))
		}
	}
	for _, look := range looks {
		if v.Status != "" && v.Status != look.status {
			continue
		}
		verdicts := v.launches(look.status)
		section(look, look.title, slices.DeleteFunc(slices.Clone(verdicts), v.apart))
		if minor := lists.Filter(verdicts, v.apart); len(minor) > 0 {
			section(lookOf(rules.NotWorker), "leaking only for --pedantic", minor)
		}
	}
	summary := report.Count(len(v.launches(v.Status)), "launch") + ": " + strings.Join(counts, ", ") + "\n"
	return writeParagraphs(w, append(paragraphs, summary))
}

// reason completes a verdict's reason with the keys that it does not name.
func reason(verdict rules.Verdict) string {
	var others []string
	for _, key := range verdict.Keys {
		if !strings.Contains(verdict.Reason, key) {
			others = append(others, key)
		}
	}
	switch {
	case len(others) == 0:
		return verdict.Reason
	case verdict.Status == rules.Leaking:
		return verdict.Reason + "; also undecided: " + strings.Join(others, ", ")
	}
	return verdict.Reason + " (" + strings.Join(others, ", ") + ")"
}

type jsonLaunch struct {
	File     string       `json:"file"`
	Line     int          `json:"line"`
	Column   int          `json:"column"`
	Status   rules.Status `json:"status"`
	Pedantic bool         `json:"pedantic,omitempty"`
	Program  string       `json:"program"`
	Tmux     bool         `json:"tmux"`
	Reason   string       `json:"reason"`
	Keys     []string     `json:"keys"`
}

// WriteLaunchesJSON lists the launches by its place.
func (v *View) WriteLaunchesJSON(w io.Writer) error {
	all := []jsonLaunch{}
	for _, verdict := range v.launches(v.Status) {
		at := v.locator.Locate(verdict.At)
		all = append(all, jsonLaunch{
			File: at.File, Line: at.Line, Column: at.Column, Status: verdict.Status, Pedantic: verdict.Pedantic, Program: verdict.Program,
			Tmux: verdict.Launches[0].Pane != nil, Reason: verdict.Reason, Keys: append([]string{}, verdict.Keys...),
		})
	}
	return report.EncodeJSON(w, struct {
		Version  int          `json:"version"`
		Launches []jsonLaunch `json:"launches"`
	}{1, all})
}
