package report

import (
	"io"

	"github.com/envlint/envlint/internal/finding"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

// WriteGitLab prints a GitLab Code Quality report.
func WriteGitLab(w io.Writer, report *Report) error {
	issues := make([]gitlabIssue, len(report.Findings))
	for i, f := range report.Findings {
		// GitLab does not show check_name.
		issue := gitlabIssue{Description: f.Rule + ": " + f.advice(), CheckName: f.Rule, Fingerprint: f.Fingerprint, Severity: "minor"}
		if f.Severity == finding.Error {
			issue.Severity = "major"
		}
		issue.Location.Path, issue.Location.Lines.Begin = f.Path, f.Line
		issues[i] = issue
	}
	return EncodeJSON(w, issues)
}
