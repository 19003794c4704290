package review

import (
	"bytes"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/comment"
	"github.com/envlint/envlint/rules"
)

// reportUndone adds the findings of scrub-removed to the later analysis, and returns those that a comment hides.
// Others are the findings that the change introduces under the other rules.
func (c *comparison) reportUndone(others []report.Finding) (hidden []Hidden) {
	routes := c.track()
	var places []ir.Span
	byPlace := map[ir.Span][]undoing{}
	atLaunches := c.undoneAtLaunches(routes)
	for _, u := range slices.Concat(atLaunches, c.undoneInFunctions(routes, atLaunches)) {
		at := c.placeOf(u)
		if slices.ContainsFunc(others, u.reportedBy) || slices.ContainsFunc(byPlace[at], func(other undoing) bool { return other.Key == u.Key }) {
			continue
		}
		if byPlace[at] = append(byPlace[at], u); len(byPlace[at]) == 1 {
			places = append(places, at)
		}
	}
	for _, at := range places {
		f := c.finding(at, byPlace[at])
		if c.excused(f, byPlace[at][0]) {
			hidden = append(hidden, Hidden{c.after.Locator().Findings([]finding.Finding{f})[0], byComment})
		} else {
			f, _ = c.after.Filter(f)
			c.after.Findings = append(c.after.Findings, f)
		}
	}
	return hidden
}

func (u undoing) reportedBy(f report.Finding) bool {
	there := u.launch == nil && u.in.now.Contains(f.Original.At) ||
		u.launch != nil && slices.ContainsFunc(u.launch.Stack, func(frame seen.Frame) bool { return frame.At == f.Original.At })
	return there && slices.Contains(f.Keys, u.Key)
}

func (c *comparison) placeOf(u undoing) ir.Span {
	if u.launch != nil {
		return u.launch.Frame().At
	}
	if at := c.formerPlace(u.in.Site); u.in.now.Contains(at) {
		return at
	}
	return c.lineFrom(u.in.now.Span)
}

func (c *comparison) finding(at ir.Span, undoings []undoing) finding.Finding {
	undone := make([]rules.Undone, len(undoings))
	for i, u := range undoings {
		undone[i] = u.Undone
		if u.was.File != "" {
			first, _ := c.shapes.before.lines(u.was)
			undone[i].Code = string(bytes.TrimSpace(c.shapes.before.index(u.was.File).Line(first)))
			undone[i].At, undone[i].Kept = c.formerPlace(u.was), c.shapes.before.across(u.was).Kept
		}
	}
	if first := undoings[0]; first.launch == nil {
		return rules.UndoneInFunction(at, first.in.now.Name, undone)
	}
	return rules.UndoneAtLaunch(undoings[0].launch.Launch, undone)
}

// excused reports whether an ignore comment stands on a finding, where its scrub was, or on the function that had it.
func (c *comparison) excused(f finding.Finding, u undoing) bool {
	places := []ir.Span{f.At, c.formerPlace(u.was)}
	if u.launch == nil {
		places = append(places, u.in.now.Span)
	} else if lost, ok := c.shapes.loses(nameOf(u.Key), u.Was.Has(given)); ok && lost.At == u.was {
		places = append(places, c.formerPlace(lost.Site))
	}
	return slices.ContainsFunc(places, func(at ir.Span) bool {
		f.At = at
		_, shown := c.after.Filter(f)
		return at.File != "" && !shown
	})
}

// formerPlace returns the line of code that stands where some earlier code did. It is empty if the file is gone.
func (c *comparison) formerPlace(was ir.Span) ir.Span {
	if was.File == "" {
		return was
	}
	there := c.shapes.before.across(was)
	if there.Path == "" {
		return ir.Span{}
	}
	index := c.shapes.after.index(there.Path)
	line := min(there.Start, index.Lines())
	for line < index.Lines() && !comment.IsCode(index.Line(line)) {
		line++
	}
	for line > 1 && !comment.IsCode(index.Line(line)) {
		line--
	}
	return c.shapes.after.span(there.Path, line, line)
}

// lineFrom returns the part of a span that lies on its first line.
func (c *comparison) lineFrom(at ir.Span) ir.Span {
	first, _ := c.shapes.after.lines(at)
	_, end := c.shapes.after.index(at.File).Bounds(first)
	at.End = min(at.End, int32(end))
	return at
}
