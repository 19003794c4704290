package review

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/scrub"
)

// partialLosses finds where a function, which still makes a decision for some of its launches or results, has stopped
// making it for another.
func (s *shapes) partialLosses(d scrub.Decision, old, now *ir.Func) (found []loss) {
	isWritten := func(site ir.Span) bool { return !s.after.across(site).Kept }
	rewrites := func(other scrub.Decision) bool { return other.Does(d) && slices.ContainsFunc(other.Sites(), isWritten) }
	for _, site := range d.Sites() {
		if s.before.across(site).Kept || slices.ContainsFunc(s.after.Summary(now).Decisions, rewrites) {
			continue
		}
		if rest, ok := s.remainder(old, site); ok && now.Contains(rest) && !s.after.Carries(now, rest, d) {
			d.Site = site
			found = append(found, loss{Decision: d, old: old, now: now, partial: true})
		}
	}
	return found
}

// remainder returns the statement that a site was part of, if the change only takes the site out of it.
func (s *shapes) remainder(old *ir.Func, site ir.Span) (ir.Span, bool) {
	there := s.before.across(site)
	if len(s.after.codeLines(there)) == 0 {
		return s.takerAround(old, site)
	}
	was, is := s.before.codeLines(s.after.counterpart(there.Path, there.Start)), s.after.codeLines(there)
	first, last := s.before.lines(site)
	i := slices.Index(was, first)
	if first != last || len(was) != len(is) || i < 0 {
		return ir.Span{}, false
	}
	return s.after.span(there.Path, is[i], is[i]), isShortened(s.before.index(site.File).Line(first), s.after.index(there.Path).Line(is[i]))
}

// takerAround returns what has become of the call or record that a site gave an environment, if it starts and ends as it did.
func (s *shapes) takerAround(old *ir.Func, site ir.Span) (ir.Span, bool) {
	for _, taker := range s.before.Summary(old).Takers {
		first, last := s.before.lines(taker.At)
		start, end := s.before.counterpart(site.File, first), s.before.counterpart(site.File, last)
		if taker.At.Contains(site) && start.Kept && end.Kept {
			return s.after.span(start.Path, start.Start, end.Start), true
		}
	}
	return ir.Span{}, false
}

var word = regexp.MustCompile(`\w+`)

// isShortened reports whether a line is an earlier one with some words taken out, and the first or the last left.
func isShortened(was, is []byte) bool {
	old, now := word.FindAll(was, -1), word.FindAll(is, -1)
	if len(now) == 0 || len(now) >= len(old) {
		return false
	}
	isNew := func(w []byte) bool {
		return !slices.ContainsFunc(old, func(o []byte) bool { return bytes.Equal(o, w) })
	}
	return !slices.ContainsFunc(now, isNew) && (bytes.Equal(old[0], now[0]) || bytes.Equal(old[len(old)-1], now[len(now)-1]))
}

// stillTakes reports whether a function still makes a call that it gave an environment.
func (s *shapes) stillTakes(l loss) bool {
	return slices.ContainsFunc(s.before.Summary(l.old).Takers, func(taker scrub.Taker) bool {
		return taker.Callee != "" && s.after.Refers(l.now, taker.Callee) || taker.At.Contains(l.Site) && s.before.across(taker.At).Kept
	})
}
