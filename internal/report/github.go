package report

import (
	"fmt"
	"io"
	"strings"
)

// githubMessageLimit is the number of characters at which GitHub cuts a message.
const githubMessageLimit = 4096

var (
	githubData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer(":", "%3A", ",", "%2C")
)

// WriteGitHub prints workflow commands that GitHub Actions shows as annotations. It shows only the first ten of each
// level, so a total follows.
func WriteGitHub(w io.Writer, report *Report) error {
	var out strings.Builder
	for _, f := range errorsFirst(report.Findings) {
		at := f.firstLine()
		lines := []string{Sanitize(f.Message)}
		if f.Help != "" {
			lines = append(lines, "Help: "+Sanitize(f.Help))
		}
		for _, step := range f.Trace {
			lines = append(lines, Sanitize(fmt.Sprintf("%s:%d: %s", step.Path, step.Line, step.Note)))
		}
		fmt.Fprintf(&out, "::%s file=%s,line=%d,endLine=%d,col=%d,endColumn=%d,title=%s::%s\n",
			f.Severity, githubValue(at.Path), at.Line, at.EndLine, at.Column, at.EndColumn,
			githubValue("envlint "+f.Rule), githubMessage(strings.Join(lines, "\n")))
	}
	for _, skip := range report.Skipped {
		fmt.Fprintf(&out, "::notice file=%s,title=envlint skipped this file::%s\n", githubValue(skip.Path), githubMessage(Sanitize(skip.Reason)))
	}
	fmt.Fprintf(&out, "envlint: %s in %s\n", Count(len(report.Findings), "finding"), Count(report.Files, "file"))
	_, err := io.WriteString(w, out.String())
	return err
}

func githubValue(text string) string {
	return githubProperty.Replace(githubData.Replace(Sanitize(text)))
}

func githubMessage(text string) string {
	if runes := []rune(text); len(runes) > githubMessageLimit {
		text = string(runes[:githubMessageLimit-1]) + "…"
	}
	return githubData.Replace(text)
}
