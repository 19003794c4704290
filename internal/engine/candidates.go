package engine

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/known/keys"
)

// Every variable that is followed makes each environment longer, so their number is bounded.
const (
	maxCandidates = 40
	maxRelatives  = 16
)

// findCandidates returns the names that may turn out to be keys, the likeliest first.
func findCandidates(x *index.Index, table *keys.Table) []string {
	files := map[string][]string{}
	for _, path := range x.Paths() {
		for _, name := range x.Notable(path) {
			files[name] = append(files[name], path)
		}
	}
	weight := func(name string) int {
		if guess, _ := keys.GuessRole(name); guess.OnMention {
			return len(files[name]) + len(x.Paths())
		}
		return len(files[name])
	}
	candidates := mostOf(slices.Collect(maps.Keys(files)), weight, maxCandidates)
	relatives := map[string]int{}
	for _, name := range candidates {
		if guess, _ := keys.GuessRole(name); guess.Role == keys.Own && guess.Family != "" {
			countRelatives(x, name, guess.Family, files[name], relatives)
		}
	}
	maps.DeleteFunc(relatives, func(name string, _ int) bool { return files[name] != nil || !table.Free(name) })
	return append(candidates, mostOf(slices.Collect(maps.Keys(relatives)), func(name string) int { return relatives[name] }, maxRelatives)...)
}

func mostOf(names []string, weight func(string) int, limit int) []string {
	weights := map[string]int{}
	for _, name := range names {
		weights[name] = weight(name)
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(weights[b]-weights[a], strings.Compare(a, b)) })
	return slices.Clip(names[:min(len(names), limit)])
}

// countRelatives counts the names of a family that are written close to an own key, where a reader may fall back to them.
func countRelatives(x *index.Index, own, family string, files []string, counts map[string]int) {
	const reach = 300
	member := regexp.MustCompile(regexp.QuoteMeta(family) + `[A-Z0-9_]*[A-Z0-9]`)
	for _, path := range files {
		text := x.Text(path)
		found := member.FindAllIndex(text, -1)
		name := func(i int) string { return string(text[found[i][0]:found[i][1]]) }
		for i := range found {
			if name(i) != own {
				continue
			}
			for j := max(0, i-3); j < min(len(found), i+4); j++ {
				if max(found[i][0]-found[j][0], found[j][0]-found[i][0]) < reach {
					counts[name(j)]++
				}
			}
		}
	}
}
