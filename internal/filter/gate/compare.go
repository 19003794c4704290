package gate

import (
	"maps"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/report"
)

// likeness is one way in which a finding can be an earlier one. Was is where it would have stood then.
type likeness struct {
	anyFile bool
	holds   func(old, now *report.Finding, was lines) bool
}

func sameText(old, now *report.Finding, _ lines) bool {
	return strings.TrimSpace(old.Source) == strings.TrimSpace(now.Source)
}

func samePlace(old, _ *report.Finding, was lines) bool {
	return was.start <= old.Line && old.Line < was.end
}

func sameStatement(old, now *report.Finding, _ lines) bool { return old.Portable == now.Portable }

// likenesses are tried from the surest on, so that of two launches it is the added one that is left over.
var likenesses = []likeness{
	{holds: func(old, now *report.Finding, was lines) bool {
		return samePlace(old, now, was) && sameText(old, now, was)
	}},
	{holds: sameStatement},
	{holds: sameText},
	{holds: samePlace},
	{holds: sameStatement, anyFile: true},
	{holds: func(old, now *report.Finding, _ lines) bool {
		return now.Function != "" && old.Function == now.Function
	}},
}

// Origins returns the files in which these findings may have stood before the change.
func (c *Change) Origins(after []report.Finding) []string {
	paths := slices.Collect(maps.Keys(c.Before))
	for _, now := range after {
		paths = append(paths, now.Path)
	}
	return paths
}

// Introduced returns the findings after the change that were not there before it. Each earlier finding stands for at
// most one later one, of the same rule and with no new key. Unfinished lists the files whose earlier evaluation ran
// out of budget: what they had is not known, so none of their findings is new.
func (c *Change) Introduced(before, after []report.Finding, unfinished []finding.Skip) []report.Finding {
	fresh := slices.DeleteFunc(slices.Clone(after), func(now report.Finding) bool {
		path, _ := c.origin(now.Path, now.Line)
		return slices.ContainsFunc(unfinished, func(skip finding.Skip) bool { return skip.File == path })
	})
	taken := make([]bool, len(before))
	for _, alike := range likenesses {
		group := func(rule, path string) [2]string {
			if alike.anyFile {
				path = ""
			}
			return [2]string{rule, path}
		}
		candidates := map[[2]string][]int{}
		for i, old := range before {
			if key := group(old.Rule, old.Path); !taken[i] {
				candidates[key] = append(candidates[key], i)
			}
		}
		var left []report.Finding
		for _, now := range fresh {
			path, was := c.origin(now.Path, now.Line)
			indexes := candidates[group(now.Rule, path)]
			match := slices.IndexFunc(indexes, func(i int) bool {
				return !taken[i] && alike.holds(&before[i], &now, was) && now.KeysAmong(before[i].Keys)
			})
			if match < 0 {
				left = append(left, now)
			} else {
				taken[indexes[match]] = true
			}
		}
		fresh = left
	}
	return fresh
}
