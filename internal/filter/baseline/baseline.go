// Package baseline records accepted findings, so that only later ones are reported.
package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/util/lists"
)

// Baseline is a set of accepted findings.
type Baseline struct {
	entries []Entry
}

// Entry is one accepted finding. Fingerprint and Keys decide what it matches.
type Entry struct {
	// File is relative to the project's root.
	File        string   `json:"file"`
	Rule        string   `json:"rule"`
	Function    string   `json:"function,omitempty"`
	Keys        []string `json:"keys"`
	Fingerprint string   `json:"fingerprint"`
}

func (e Entry) String() string {
	text := fmt.Sprintf("%s in %s", e.Rule, e.File)
	if len(e.Keys) > 0 {
		text += " (" + strings.Join(e.Keys, ", ") + ")"
	}
	return text
}

// New returns the baseline that accepts findings.
func New(findings []report.Finding) *Baseline {
	entries := make([]Entry, len(findings))
	for i, f := range findings {
		keys := append([]string{}, f.Keys...)
		slices.Sort(keys)
		entries[i] = Entry{File: f.Path, Rule: f.Rule, Function: f.Function, Keys: keys, Fingerprint: f.Fingerprint}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Fingerprint, b.Fingerprint))
	})
	return &Baseline{entries}
}

// Filter returns the findings that the baseline does not accept, and the entries that no finding stands at any more.
// Only entries for whose file checked is true can be stale.
func (b *Baseline) Filter(findings []report.Finding, checked func(path string) bool) (fresh []report.Finding, stale []Entry) {
	accepted := map[string][]string{}
	for _, entry := range b.entries {
		accepted[entry.Fingerprint] = append(accepted[entry.Fingerprint], entry.Keys...)
	}
	found := map[string]bool{}
	for _, f := range findings {
		found[f.Fingerprint], found[f.Counterpart] = true, true
	}
	unmatched := lists.Filter(b.entries, func(entry Entry) bool { return !found[entry.Fingerprint] && checked(entry.File) })
	for _, f := range findings {
		keys, ok := accepted[f.Fingerprint]
		if !ok && f.Original.StandsInFor != "" {
			keys, ok = accepted[f.Counterpart]
		}
		// A finding moves out of a helper once envlint can tell which callers are at fault.
		for _, entry := range unmatched {
			if f.StoodInHelper(entry.Function, entry.Fingerprint) {
				keys, ok, found[entry.Fingerprint] = slices.Concat(keys, entry.Keys), true, true
			}
		}
		if !ok || !f.KeysAmong(keys) {
			fresh = append(fresh, f)
		}
	}
	return fresh, lists.Filter(unmatched, func(entry Entry) bool { return !found[entry.Fingerprint] })
}
