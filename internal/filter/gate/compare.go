package gate

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/report"
)

// pair is a finding and an earlier one that it may be.
type pair struct {
	old, now *report.Finding
	// was is where the finding would have stood then.
	was Counterpart
	// edited means that the change took the earlier one's line away, and wrote the later one's. Otherwise two
	// statements that read alike are two statements, of which the change may mend one and break the other.
	edited bool
}

func (p pair) sameFile() bool      { return p.old.Path == p.was.Path }
func (p pair) samePlace() bool     { return p.was.Has(p.old.Path, p.old.Line) }
func (p pair) sameStatement() bool { return p.old.Portable == p.now.Portable }
func (p pair) sameFunction() bool  { return p.now.Function != "" && p.old.Function == p.now.Function }
func (p pair) sameText() bool {
	return strings.TrimSpace(p.old.Source) == strings.TrimSpace(p.now.Source)
}

// likenesses are tried from the surest on, so that of two launches it is the added one that is left over.
var likenesses = []func(pair) bool{
	// Where functions change places, a diff may take a line of one for the same line of the other.
	func(p pair) bool { return p.sameFile() && p.sameFunction() && p.sameStatement() && p.samePlace() },
	func(p pair) bool { return p.sameFile() && p.sameFunction() && p.sameStatement() && !p.was.Kept },
	func(p pair) bool { return p.samePlace() && p.sameText() },
	func(p pair) bool { return p.sameFile() && p.sameStatement() && (p.edited || p.sameFunction()) },
	func(p pair) bool { return p.edited && p.sameFile() && p.sameText() },
	func(p pair) bool { return p.samePlace() },
	func(p pair) bool { return p.edited && p.sameStatement() },
	func(p pair) bool { return p.edited && p.sameFile() && p.sameFunction() },
	func(p pair) bool { return p.edited && p.sameText() },
	func(p pair) bool { return p.edited && p.sameFunction() },
}

// Match returns, for each finding after the change, the index of the earlier one that it is, or -1. Each earlier
// finding stands for at most one later one, of the same rule and with no new key.
func (c *Change) Match(before, after []report.Finding) []int {
	matches, taken := slices.Repeat([]int{-1}, len(after)), make([]bool, len(before))
	// An untouched line can only be matched within its file.
	byFile, removed := map[string][]int{}, []int(nil)
	isRemoved := make([]bool, len(before))
	for i, old := range before {
		byFile[old.Path] = append(byFile[old.Path], i)
		if isRemoved[i] = !c.Later(old.Path, old.Line).Kept; isRemoved[i] {
			removed = append(removed, i)
		}
	}
	for _, alike := range likenesses {
		for j := range after {
			if matches[j] >= 0 {
				continue
			}
			now := &after[j]
			was := c.Earlier(now.Path, now.Line)
			for _, i := range slices.Concat(byFile[was.Path], removed) {
				old := &before[i]
				if !taken[i] && old.Rule == now.Rule && alike(pair{old, now, was, isRemoved[i] && !was.Kept}) && now.KeysAmong(old.Keys) {
					matches[j], taken[i] = i, true
					break
				}
			}
		}
	}
	return matches
}

// Introduced returns the findings after the change that were not there before it.
func (c *Change) Introduced(before, after []report.Finding) (fresh []report.Finding) {
	for j, match := range c.Match(before, after) {
		if match < 0 {
			fresh = append(fresh, after[j])
		}
	}
	return fresh
}
