// Package view shows what a check saw: the keys, the launches, who starts whom, and one variable's way between processes.
package view

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/rules"
)

// View prints one analysis.
type View struct {
	*project.Analysis
	report.Painter
	Options
	locator *report.Locator
}

// Options says what a view shows.
type Options struct {
	// Pedantic also shows what is true but seldom harmful.
	Pedantic bool
	// Status, unless it is empty, leaves out the launches that have another.
	Status rules.Status
}

// New returns a view whose text has colour or not.
func New(analysis *project.Analysis, color bool, options Options) *View {
	return &View{analysis, report.Painter{Color: color}, options, analysis.Locator()}
}

// place returns file:line, safe to print.
func (v *View) place(at ir.Span) string {
	location := v.locator.Locate(at)
	return fmt.Sprintf("%s:%d", report.Sanitize(location.File), location.Line)
}

// named reports whether a file is among the paths that the user named.
func (v *View) named(path string) bool {
	return v.Covers(path) || slices.ContainsFunc(v.Skipped, func(skip finding.Skip) bool { return skip.File == path })
}

// look is how a status is shown, on a terminal and in a picture.
type look struct {
	status rules.Status
	title  string
	style  report.Style
	color  string
	width  int
}

// looks has the statuses in the order in which they are listed.
var looks = []look{
	{rules.Leaking, "leaking", report.Red, "#cf222e", 3},
	{rules.Unknown, "unknown", report.Yellow, "#9a6700", 1},
	{rules.Decided, "decided", report.Green, "#1a7f37", 1},
	{rules.NotWorker, "not a worker", report.Bold, "#6e7781", 1},
}

func lookOf(status rules.Status) look {
	return looks[slices.IndexFunc(looks, func(l look) bool { return l.status == status })]
}

// table returns rows as indented lines with aligned columns. A cell too wide to align pushes only its own row.
func table(rows [][]string) string {
	const maxWidth = 56
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			if width := utf8.RuneCountInString(cell); width <= maxWidth {
				widths[i] = max(widths[i], width)
			}
		}
	}
	var text strings.Builder
	for _, row := range rows {
		var line string
		for i, cell := range row {
			line += fmt.Sprintf("  %-*s", widths[i], cell)
		}
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// writeParagraphs writes blocks of lines with an empty line between them.
func writeParagraphs(w io.Writer, paragraphs []string) error {
	_, err := io.WriteString(w, strings.Join(paragraphs, "\n"))
	return err
}
