package engine

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/seen"
)

// A project often has one adapter for each agent CLI, and a registry or a setting that serves them all. Where the key
// of that lookup is not known, every adapter seems to get every CLI's name.

// withoutOthersAgents drops the agent CLIs that an adapter's launch seems to get from another adapter.
func withoutOthersAgents(launches []*seen.Launch) []*seen.Launch {
	type adapter struct {
		file string
		pack *catalog.Pack
	}
	adapters, mixed := map[adapter]bool{}, map[ir.Span]bool{}
	namesOwn := map[ir.Span]bool{}
	for _, l := range launches {
		if at := l.Frame().At; l.Kind == seen.Agent && l.NamedAt.File == at.File {
			adapters[adapter{at.File, l.Pack}], namesOwn[at] = true, true
		}
	}
	isForeign := func(l *seen.Launch) bool {
		return l.Kind == seen.Agent && !adapters[adapter{l.Frame().At.File, l.Pack}]
	}
	for _, l := range launches {
		if at := l.Frame().At; namesOwn[at] && isForeign(l) && adapters[adapter{l.NamedAt.File, l.Pack}] {
			mixed[at] = true
		}
	}
	return slices.DeleteFunc(launches, func(l *seen.Launch) bool { return mixed[l.Frame().At] && isForeign(l) })
}
