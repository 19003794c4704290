package report

import (
	"encoding/json"
	"io"

	"github.com/envlint/envlint/internal/finding"
)

type jsonReport struct {
	Version  int           `json:"version"`
	Findings []jsonFinding `json:"findings"`
	Skipped  []jsonSkip    `json:"skipped"`
}

type jsonFinding struct {
	Rule        string           `json:"rule"`
	Severity    finding.Severity `json:"severity"`
	File        string           `json:"file"`
	Line        int              `json:"line"`
	Column      int              `json:"column"`
	Keys        []string         `json:"keys"`
	Message     string           `json:"message"`
	Help        string           `json:"help"`
	Fingerprint string           `json:"fingerprint"`
	Trace       []jsonStep       `json:"trace"`
}

type jsonStep struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Note string `json:"note"`
}

type jsonSkip struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// WriteJSON prints a report in envlint's own JSON format.
func WriteJSON(w io.Writer, report *Report) error {
	document := jsonReport{Version: 1, Findings: []jsonFinding{}, Skipped: []jsonSkip{}}
	for _, f := range report.Findings {
		trace := []jsonStep{}
		for _, step := range f.Trace {
			trace = append(trace, jsonStep{step.File, step.Line, step.Note})
		}
		document.Findings = append(document.Findings, jsonFinding{
			Rule: f.Rule, Severity: f.Severity, File: f.File, Line: f.Line, Column: f.Column,
			Keys: append([]string{}, f.Keys...), Message: f.Message, Help: f.Help, Fingerprint: f.Fingerprint, Trace: trace,
		})
	}
	for _, skip := range report.Skipped {
		document.Skipped = append(document.Skipped, jsonSkip{skip.File, skip.Reason})
	}
	return EncodeJSON(w, document)
}

// EncodeJSON prints a document indented, with <, > and & as they are.
func EncodeJSON(w io.Writer, document any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
