package view

import (
	"fmt"
	"io"
	"strings"

	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/rules"
)

// WriteLaunches lists every launch under its status, the leaking ones first.
func (v *View) WriteLaunches(w io.Writer) error {
	var paragraphs, counts []string
	for _, look := range looks {
		var rows [][]string
		for _, verdict := range v.Result.Launches {
			if verdict.Status == look.status {
				rows = append(rows, []string{v.place(verdict.At), report.Sanitize(verdict.Program), report.Sanitize(reason(verdict))})
			}
		}
		if counts = append(counts, fmt.Sprintf("%d %s", len(rows), look.title)); len(rows) > 0 {
			paragraphs = append(paragraphs, v.Paint(look.style, look.title)+"\n"+table(rows))
		}
	}
	summary := report.Count(len(v.Result.Launches), "launch") + ": " + strings.Join(counts, ", ") + "\n"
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
	File    string       `json:"file"`
	Line    int          `json:"line"`
	Column  int          `json:"column"`
	Status  rules.Status `json:"status"`
	Program string       `json:"program"`
	Tmux    bool         `json:"tmux"`
	Reason  string       `json:"reason"`
	Keys    []string     `json:"keys"`
}

// WriteLaunchesJSON lists every launch by its place.
func (v *View) WriteLaunchesJSON(w io.Writer) error {
	all := []jsonLaunch{}
	for _, verdict := range v.Result.Launches {
		at := v.locator.Locate(verdict.At)
		all = append(all, jsonLaunch{
			File: at.File, Line: at.Line, Column: at.Column, Status: verdict.Status, Program: verdict.Program,
			Tmux: verdict.Launches[0].Pane != nil, Reason: verdict.Reason, Keys: append([]string{}, verdict.Keys...),
		})
	}
	return report.EncodeJSON(w, struct {
		Version  int          `json:"version"`
		Launches []jsonLaunch `json:"launches"`
	}{1, all})
}
