package engine

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// A project often has one adapter for each agent CLI, and a registry or a setting that serves them all. Where the key
// of that lookup is not known, every adapter seems to get every CLI's name.

// adapters holds, for each call, the agent CLIs that its own file names or its own type is named for.
type adapters map[ir.Span][]*catalog.Pack

// withoutOthersAgents takes from each adapter's launch the agent CLIs that belong to another adapter.
func withoutOthersAgents(launches []*seen.Launch) []*seen.Launch {
	own := adaptersOf(launches)
	mixed := own.mixedNames(launches)
	kept := map[ir.Span]bool{}
	isOthers := func(l *seen.Launch) bool {
		at := l.Frame().At
		isAdapter := own[at] != nil || l.Frame().Func.Owner.Name != ""
		return l.Kind == seen.Agent && isAdapter && mixed[l.NamedAt] && !slices.Contains(own[at], l.Pack)
	}
	for _, l := range launches {
		kept[l.Frame().At] = kept[l.Frame().At] || l.Kind != seen.Tool && !isOthers(l)
	}
	return slices.DeleteFunc(launches, func(l *seen.Launch) bool {
		if !isOthers(l) || kept[l.Frame().At] {
			return isOthers(l)
		}
		l.Kind, l.Pack, l.Name, l.NamedAt = seen.Program, nil, hole.Any, ir.Span{}
		l.Stop = seen.Stop{At: l.Frame().At, Why: "comes from a lookup that serves several adapters"}
		return false
	})
}

func adaptersOf(launches []*seen.Launch) adapters {
	own := adapters{}
	for _, l := range launches {
		if l.Kind != seen.Agent {
			continue
		}
		if frame := l.Frame(); l.NamedAt.File == frame.At.File || lexicon.NamesAdapter(frame.Func.Owner.Name, l.Pack.Hint) {
			own[frame.At] = append(own[frame.At], l.Pack)
		}
	}
	return own
}

// mixedNames returns the places whose CLI reaches another CLI's adapter, once that has happened to one that has an adapter of its own.
func (own adapters) mixedNames(launches []*seen.Launch) map[ir.Span]bool {
	atHome, confused, mixed := map[ir.Span]bool{}, map[ir.Span]bool{}, map[ir.Span]bool{}
	for _, l := range launches {
		if slices.Contains(own[l.Frame().At], l.Pack) {
			atHome[l.NamedAt] = true
		}
	}
	isForeign := func(l *seen.Launch) bool {
		return l.Kind == seen.Agent && own[l.Frame().At] != nil && !slices.Contains(own[l.Frame().At], l.Pack)
	}
	for _, l := range launches {
		if isForeign(l) && atHome[l.NamedAt] {
			confused[l.Frame().At] = true
		}
	}
	for _, l := range launches {
		if isForeign(l) && confused[l.Frame().At] && l.NamedAt.File != "" {
			mixed[l.NamedAt] = true
		}
	}
	return mixed
}
