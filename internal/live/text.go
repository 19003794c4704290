package live

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/report"
)

// The text stays short enough to paste. JSON has everything.
const (
	longestValue = 80
	mostPlaces   = 3
)

type textWriter struct {
	strings.Builder
	report.Painter
	*Report
}

// WriteText prints the report for people: the tree of workers, the findings, and one line of counts.
func (r *Report) WriteText(w io.Writer, color bool) error {
	t := &textWriter{Painter: report.Painter{Color: color}, Report: r}
	for _, run := range t.fold(r.outline) {
		t.branch(run, "", "")
	}
	if len(r.outline) > 0 {
		t.line()
	}
	for _, run := range runsOf(r.Findings, func(a, b Finding) bool { return r.probed && sameFault(a, b) }) {
		t.finding(run)
	}
	t.line(r.summary())
	_, err := io.WriteString(w, t.String())
	return err
}

func (t *textWriter) line(parts ...string) {
	t.WriteString(strings.TrimRight(strings.Join(parts, ""), " ") + "\n")
}

// runsOf puts each item with the first that it is like.
func runsOf[T any](items []T, alike func(a, b T) bool) (runs [][]T) {
	for _, item := range items {
		if i := slices.IndexFunc(runs, func(run []T) bool { return alike(run[0], item) }); i >= 0 {
			runs[i] = append(runs[i], item)
		} else {
			runs = append(runs, []T{item})
		}
	}
	return runs
}

// fold groups the workers that a probed command started alike, as a loop does.
func (t *textWriter) fold(branches []*branch) [][]*branch {
	return runsOf(branches, func(a, b *branch) bool {
		return t.probed && a.program == b.program && len(a.children)+len(b.children) == 0 && maps.Equal(a.values, b.values)
	})
}

func sameFault(a, b Finding) bool {
	return a.Rule == b.Rule && a.Severity == b.Severity && a.program == b.program && slices.Equal(a.Keys, b.Keys)
}

// branch prints the first of some like branches. lead starts its first line, and indent all later ones.
func (t *textWriter) branch(run []*branch, lead, indent string) {
	b := run[0]
	var wrong []string
	for _, f := range t.Findings {
		if f.PID == b.pid {
			wrong = append(wrong, f.Keys...)
		}
	}
	heading := []string{t.Paint(report.Bold, report.Sanitize(b.program)), fmt.Sprint("pid ", b.pid)}
	if b.pane != "" {
		heading = append(heading, "pane "+report.Sanitize(b.pane))
	}
	if b.socket != "" {
		heading = append(heading, report.Sanitize(b.socket))
	}
	switch {
	case len(run) > 1:
		heading = append(heading, fmt.Sprintf("and %d more like it", len(run)-1))
	case b.isWorker && len(wrong) > 0 && !t.probed:
		heading = append(heading, t.Paint(report.Red, "[restart]"))
	case !b.isWorker && !b.isServer:
		heading = append(heading, t.Paint(report.Faint, "not a worker"))
	}
	t.line(lead, strings.Join(heading, "  "))

	children := t.fold(b.children)
	rail := "   "
	if len(children) > 0 {
		rail = "│  "
	}
	t.values(b, wrong, indent+rail)
	for i, child := range children {
		if i < len(children)-1 {
			t.branch(child, indent+"├─ ", indent+"│  ")
		} else {
			t.branch(child, indent+"└─ ", indent+"   ")
		}
	}
}

func (t *textWriter) values(b *branch, wrong []string, indent string) {
	if b.isWorker && len(b.values) == 0 {
		t.line(indent, t.Paint(report.Faint, "no identity key"))
	}
	assignments, widest := map[string]string{}, 0
	for key, value := range b.values {
		assignments[key] = report.Sanitize(key + "=" + shorten(value.Value))
		widest = max(widest, utf8.RuneCountInString(assignments[key]))
	}
	for _, key := range slices.Sorted(maps.Keys(b.values)) {
		assignment := fmt.Sprintf("%-*s", widest, assignments[key])
		if slices.Contains(wrong, key) {
			assignment = t.Paint(report.Red, assignment)
		}
		t.line(indent, assignment, "  ", t.Paint(report.Faint, report.Sanitize(b.values[key].source())))
	}
}

func shorten(value string) string {
	if utf8.RuneCountInString(value) > longestValue {
		return fmt.Sprintf("%.*s…", longestValue, value)
	}
	return value
}

func (v Value) source() string {
	switch v.From {
	case FromLaunch:
		if v.Value == "" {
			return "emptied for it"
		}
		return "set for it"
	case FromAncestor:
		return "inherited from " + v.ancestor
	case FromServer:
		return "the tmux server's"
	case FromCaller:
		return "the caller's"
	case FromUnknown:
		return "set or inherited; its parent was not read"
	}
	return "in its global environment"
}

// finding prints the first of some like findings.
func (t *textWriter) finding(run []Finding) {
	f, style := run[0], report.Yellow
	if f.Severity == finding.Error {
		style = report.Red
	}
	t.line(t.Paint(style, fmt.Sprintf("%s[%s]:", f.Severity, f.Rule)), " ", t.Paint(report.Bold, report.Sanitize(f.Message)))
	if len(run) > 1 {
		t.line("  ", t.Paint(report.Faint, "the same goes for "+report.Count(len(run)-1, "more worker")))
	}
	for _, place := range f.Source[:min(len(f.Source), mostPlaces)] {
		t.line("  ", t.Paint(report.Cyan, fmt.Sprintf("%s:%d", report.Sanitize(place.File), place.Line)), "    the source has a ", place.Rule, " finding here")
	}
	if more := len(f.Source) - mostPlaces; more > 0 {
		t.line("  ", t.Paint(report.Faint, "and in "+report.Count(more, "more place")))
	}
	label := t.Paint(report.Green, "help:")
	for line := range strings.SplitSeq(f.Help, "\n") {
		t.line("  ", label, " ", report.Sanitize(line))
		label = "     "
	}
	t.line()
}

func (r *Report) summary() string {
	errors, restarts := 0, 0
	for _, f := range r.Findings {
		if f.Severity == finding.Error {
			errors++
		}
	}
	for _, w := range r.Workers {
		if w.Restart {
			restarts++
		}
	}
	line := report.Count(len(r.Findings), "finding")
	if len(r.Findings) > 0 {
		line += fmt.Sprintf(" (%s, %s)", report.Count(errors, "error"), report.Count(len(r.Findings)-errors, "warning"))
	}
	line += " in " + report.Count(len(r.Workers), "worker")
	if !r.probed {
		line += fmt.Sprintf("; processes read: %d", r.processes)
	}
	if restarts > 0 {
		line += fmt.Sprintf("; %d to restart", restarts)
	}
	if len(r.Skipped) > 0 {
		line += fmt.Sprintf("; %d skipped", len(r.Skipped))
	}
	if r.Pedantic > 0 {
		line += fmt.Sprintf("; --pedantic would add %d", r.Pedantic)
	}
	return line
}
