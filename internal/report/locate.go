package report

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/position"
)

// Locator turns spans into locations. It is not safe for concurrent use.
type Locator struct {
	lines   map[lineOf]string
	read    func(path string) ([]byte, error)
	display func(path string) string
	indexes map[string]*position.Index
}

// NewLocator returns a Locator that gets a file's text from read, and its name as the user sees it from display.
// Both take a path relative to the project's root.
func NewLocator(read func(path string) ([]byte, error), display func(path string) string) *Locator {
	return &Locator{lines: map[lineOf]string{}, read: read, display: display, indexes: map[string]*position.Index{}}
}

func (l *Locator) index(path string) *position.Index {
	index, ok := l.indexes[path]
	if !ok {
		// A span in a file that cannot be read still names that file, at its start.
		text, _ := l.read(path)
		index = position.NewIndex(text)
		l.indexes[path] = index
	}
	return index
}

// Locate returns where a span stands.
func (l *Locator) Locate(span ir.Span) Location {
	index := l.index(span.File)
	at := Location{File: l.display(span.File), Path: span.File}
	at.Line, at.Column = index.Locate(int(span.Start))
	at.EndLine, at.EndColumn = index.Locate(int(max(span.Start, span.End)))
	at.Source = l.line(span.File, at.Line)
	return at
}

// line returns a line's text, the same string each time, since one long line may have many findings.
func (l *Locator) line(path string, number int) string {
	key := lineOf{path, number}
	if _, known := l.lines[key]; !known {
		l.lines[key] = string(l.index(path).Line(number))
	}
	return l.lines[key]
}

type lineOf struct {
	path   string
	number int
}

// Findings locates, sorts and fingerprints findings.
func (l *Locator) Findings(findings []finding.Finding) []Finding {
	sorted := slices.Clone(findings)
	slices.SortStableFunc(sorted, func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Start, b.At.Start),
			cmp.Compare(a.Rule, b.Rule), slices.Compare(a.Keys, b.Keys), cmp.Compare(a.Message, b.Message))
	})
	located := make([]Finding, len(sorted))
	occurrences := map[[2]string]int{}
	for i, f := range sorted {
		statement := digest(f.Rule, f.Function, l.statement(f.At))
		alike := [2]string{f.At.File, statement}
		fingerprint, portable := fingerprints(f.At.File, statement, occurrences[alike])
		occurrences[alike]++
		located[i] = Finding{
			Location: l.Locate(f.At), Rule: f.Rule, Severity: f.Severity, Function: f.Function,
			Keys: f.Keys, Message: f.Message, Help: f.Help, Original: f,
			Fingerprint: fingerprint, Portable: portable,
		}
		if place := cmp.Or(f.Scrub, f.Remedy); place.File != "" {
			located[i].Group = fmt.Sprintf("%s %s:%d-%d", f.Rule, place.File, place.Start, place.End)
		}
		for _, step := range f.Trace {
			if step.InHelper {
				located[i].helpers = append(located[i].helpers, helperCall{step.At.File, l.statement(step.At)})
			}
			next := Step{l.Locate(step.At), step.Note}
			if !slices.ContainsFunc(located[i].Trace, func(s Step) bool { return s.File == next.File && s.Line == next.Line && s.Note == next.Note }) {
				located[i].Trace = append(located[i].Trace, next)
			}
		}
	}
	linkCounterparts(located)
	return located
}

// fingerprints returns both of a finding's, given how many alike come before it in its file.
func fingerprints(path, statement string, earlier int) (own, portable string) {
	portable = digest(statement, strconv.Itoa(earlier))
	return digest(path, portable), portable
}

// helperCall is a call between a finding's and its launch, as a fingerprint would have it.
type helperCall struct{ path, statement string }

// StoodInHelper reports whether a fingerprint, of a finding in the named function, is one that this finding would have
// if it stood further in, in one of its helpers.
func (f Finding) StoodInHelper(function, fingerprint string) bool {
	return slices.ContainsFunc(f.helpers, func(call helperCall) bool {
		own, _ := fingerprints(call.path, digest(f.Rule, function, call.statement), 0)
		return own == fingerprint
	})
}

func linkCounterparts(findings []Finding) {
	type place struct {
		rule string
		at   ir.Span
	}
	indexes := map[place]int{}
	for i, f := range findings {
		indexes[place{f.Rule, f.Original.At}] = i
	}
	for i, f := range findings {
		if other, ok := indexes[place{f.Original.StandsInFor, f.Original.At}]; ok && other != i {
			findings[i].Counterpart, findings[other].Counterpart = findings[other].Fingerprint, f.Fingerprint
		}
	}
}

// Skips names and sorts skipped files, and drops repeated entries.
func (l *Locator) Skips(skips []finding.Skip) []Skip {
	named := make([]Skip, len(skips))
	for i, skip := range skips {
		named[i] = Skip{File: l.display(skip.File), Path: skip.File, Reason: skip.Reason}
	}
	slices.SortFunc(named, func(a, b Skip) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Reason, b.Reason))
	})
	return slices.Compact(named)
}

// layout is what formatters add and take away besides white space: line continuations, trailing commas, kinds of quote.
var layout = strings.NewReplacer(`\`, "", ",", "", "'", `"`)

// statement returns a span's text in a form that formatting does not change.
func (l *Locator) statement(span ir.Span) string {
	text := l.index(span.File).Slice(int(span.Start), int(span.End))
	return layout.Replace(string(bytes.Join(bytes.Fields(text), nil)))
}

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:16])
}
