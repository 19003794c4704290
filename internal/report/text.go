package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/finding"
)

type textWriter struct {
	*bufio.Writer
	Painter
}

// WriteText prints a report for people: the findings, with those that share a remedy together, then one line of counts.
func WriteText(w io.Writer, report *Report, color bool) error {
	out := textWriter{bufio.NewWriter(w), Painter{color}}
	for _, group := range groups(report.Findings) {
		out.group(group)
	}
	out.line(summary(report))
	return out.Flush()
}

// WriteVerdict prints the gate's last line, which starts with PASS or FAIL.
func WriteVerdict(w io.Writer, passed bool, reason string, color bool) error {
	out := textWriter{bufio.NewWriter(w), Painter{color}}
	word := out.Paint(Red, "FAIL")
	if passed {
		word = out.Paint(Green, "PASS")
	}
	out.line(word, ": ", Sanitize(reason))
	return out.Flush()
}

// WriteRemarks prints the notices and the skipped files, which belong on standard error in every format.
func WriteRemarks(w io.Writer, report *Report) error {
	out := textWriter{Writer: bufio.NewWriter(w)}
	for _, notice := range report.Notices {
		out.line("envlint: notice: ", Sanitize(notice))
	}
	for _, skip := range report.Skipped {
		out.line("envlint: skipped ", Sanitize(skip.File), ": ", Sanitize(skip.Reason))
	}
	return out.Flush()
}

// groups puts each finding with the first that shares its remedy.
func groups(findings []Finding) [][]Finding {
	var all [][]Finding
	places := map[string]int{}
	for _, f := range findings {
		if i, ok := places[f.Group]; ok && f.Group != "" {
			all[i] = append(all[i], f)
			continue
		}
		places[f.Group] = len(all)
		all = append(all, []Finding{f})
	}
	return all
}

// line leaves errors to Flush, for which the buffer keeps them.
func (t textWriter) line(parts ...string) { _, _ = t.WriteString(strings.Join(parts, "") + "\n") }

func (t textWriter) group(findings []Finding) {
	var helps []string
	shown := map[Step]bool{}
	for _, f := range findings {
		t.finding(f)
		t.trace(slices.DeleteFunc(slices.Clone(f.Trace), func(step Step) bool { return shown[step] }))
		for _, step := range f.Trace {
			shown[step] = true
		}
		if f.Help != "" && !slices.Contains(helps, f.Help) {
			helps = append(helps, f.Help)
		}
	}
	if len(findings) > 1 {
		t.line("  ", t.Paint(Faint, fmt.Sprintf("these %d findings are mended in one place", len(findings))))
	}
	for _, help := range helps {
		label := t.Paint(Green, "help:")
		for line := range strings.SplitSeq(help, "\n") {
			t.line("  ", label, " ", Sanitize(line))
			label = "     "
		}
	}
	t.line()
}

func (t textWriter) finding(f Finding) {
	style := Yellow
	if f.Severity == finding.Error {
		style = Red
	}
	t.line(t.Paint(Bold, fmt.Sprintf("%s:%d:%d:", SanitizePath(f.File), f.Line, f.Column)), " ",
		t.Paint(style, fmt.Sprintf("%s[%s]:", f.Severity, f.Rule)), " ", t.Paint(Bold, Sanitize(f.Message)))
	before, marked, after := excerpt(f.Location)
	if before+marked+after == "" {
		return
	}
	number := fmt.Sprintf("%5d", f.Line)
	t.line(t.Paint(Faint, number+" │"), " ", before, marked, after)
	t.line(t.Paint(Faint, strings.Repeat(" ", len(number))+" │"), " ",
		strings.Repeat(" ", displayWidth(before)), t.Paint(style, strings.Repeat("^", max(1, displayWidth(marked)))))
}

func (t textWriter) trace(steps []Step) {
	places, widest := make([]string, len(steps)), 0
	for i, step := range steps {
		places[i] = fmt.Sprintf("%s:%d", SanitizePath(step.File), step.Line)
		widest = max(widest, displayWidth(places[i]))
	}
	for i, step := range steps {
		t.line("  ", t.Paint(Cyan, places[i]), strings.Repeat(" ", widest-displayWidth(places[i])+4), Sanitize(step.Note))
	}
}

func summary(report *Report) string {
	errors := 0
	for _, f := range report.Findings {
		if f.Severity == finding.Error {
			errors++
		}
	}
	line := Count(len(report.Findings), "finding")
	if len(report.Findings) > 0 {
		line += fmt.Sprintf(" (%s, %s)", Count(errors, "error"), Count(len(report.Findings)-errors, "warning"))
	}
	l := report.Launches
	line += fmt.Sprintf(" in %s; %s: %d decided, %d leaking", Count(report.Files, "file"),
		Count(l.Decided+l.Leaking+l.Pedantic+l.NotWorker+l.Unknown, "launch"), l.Decided, l.Leaking)
	if l.Pedantic > 0 {
		line += fmt.Sprintf(", %d leaking only for --pedantic", l.Pedantic)
	}
	line += fmt.Sprintf(", %d not workers, %d unknown", l.NotWorker, l.Unknown)
	if len(report.Skipped) > 0 {
		files := slices.CompactFunc(slices.Clone(report.Skipped), func(a, b Skip) bool { return a.Path == b.Path })
		line += "; " + Count(len(files), "file") + " skipped"
	}
	if report.Accepted > 0 {
		line += "; " + Count(report.Accepted, "earlier finding") + " not shown"
	}
	if report.Pedantic > 0 {
		line += fmt.Sprintf("; --pedantic would add %d", report.Pedantic)
	}
	return line
}
