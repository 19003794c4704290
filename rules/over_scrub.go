package rules

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// OverScrub is the name of a rule.
const OverScrub = "over-scrub"

var overScrub = &definition{
	Rule:      Rule{OverScrub, finding.Warning, "A removal by prefix or pattern also takes a key that the worker needs."},
	checkSite: checkOverScrub,
}

func checkOverScrub(p *pass, s *judge.Site) {
	for _, l := range s.Launches {
		f := p.newFinding(s.Frame)
		for _, key := range p.Keys {
			if fate := l.Env.Keys[key.Name]; key.Role == keys.Keep && fate.Chosen && fate.State.Has(seen.RemovedByPattern) && p.needs(l, key) && !p.isPutBack(key, fate) {
				f.Keys, f.Remedy = append(f.Keys, key.Name), fate.At
			}
		}
		if len(f.Keys) == 0 {
			continue
		}
		aimedAt := p.Chosen(l.Env, seen.RemovedByPattern)
		if len(aimedAt) == 0 {
			continue // A pattern that takes no identity key is meant to take the others.
		}
		f.Message = fmt.Sprintf("a removal by pattern also takes %s from %s", list(f.Keys), ProgramName(l))
		f.Help = "remove the identity keys by name"
		if removed := lists.Filter(aimedAt, func(name string) bool { return !p.Table.Lookup(name).Lesser }); len(removed) > 0 {
			f.Help = "remove " + list(removed) + " by name instead"
		}
		t := &tracer{at: s.At}
		t.add(f.Remedy, "matches "+list(f.Keys))
		traceHelpers(t, l)
		f.Trace = t.steps
		p.report(f)
	}
}

// isPutBack reports whether some launch sets a key anew after the same scrub, so that its author has thought of it.
func (p *pass) isPutBack(key keys.Key, scrubbed seen.Key) bool {
	return scrubbed.State.Has(seen.Set) || slices.ContainsFunc(p.Launches, func(l *seen.Launch) bool {
		fate := l.Env.Keys[key.Name]
		return fate.State.Has(seen.Set) && (fate.At == scrubbed.At || key.Pack != nil && l.Env.Keys[key.Pack.Session[0].Name].At == scrubbed.At)
	})
}

// needs reports whether a launch starts a worker that needs a keep key. An unknown program from which a CLI's
// main key is removed is taken for that CLI.
func (p *pass) needs(l *seen.Launch, key keys.Key) bool {
	switch {
	case key.Pack == nil:
		return p.Duty(l).Worker
	case l.Kind == seen.Agent:
		return l.Pack == key.Pack
	}
	return l.Kind == seen.Program && catalog.BaseName(l.Name) == "" && l.Env.Keys[key.Pack.Session[0].Name].State.Has(seen.Removed)
}
