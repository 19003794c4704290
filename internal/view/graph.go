package view

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/rules"
)

// party is a file of the project or an outside program.
type party struct {
	file, program string
	// of is the file that starts a program, where each starter has a box of its own for it.
	of string
}

// link is what the launches drawn as one arrow have in common.
type link struct {
	from, to party
	status   rules.Status
	tmux     bool
}

type arrow struct {
	link
	places, keys []string
}

// graph is who starts whom.
type graph struct {
	parties []party
	arrows  []*arrow
	// names are safe to print, as are the labels of the arrows.
	names map[party]string
	// caption tells of what is not drawn.
	caption string
}

// graph holds the launches of workers, and those of the scripts that lead to them.
func (v *View) graph() *graph {
	g := &graph{arrows: towardsWorkers(v.arrows()), names: map[party]string{}}
	if len(g.arrows) == 0 {
		g.caption = "no launch starts a worker"
	} else if len(g.arrows) > maxUncrowded {
		g.untangle()
	}
	var files []string
	for _, a := range g.arrows {
		g.parties = lists.Union(g.parties, a.from, a.to)
	}
	for _, p := range g.parties {
		if p.file != "" {
			files = append(files, p.file)
		}
	}
	shared := sharedFolder(files)
	for _, p := range g.parties {
		g.names[p] = report.Sanitize(strings.TrimPrefix(p.file, shared) + p.program)
	}
	return g
}

const maxUncrowded = 20

// untangle makes a crowded graph nearly a tree. Each starter gets its own box for an outside program, and a
// script keeps only one of the arrows to it that say nothing about keys: the one from the busiest starter.
func (g *graph) untangle() {
	plain := func(a *arrow) bool { return a.status == rules.NotWorker && !a.tmux }
	starts, kept := map[party]int{}, map[party]*arrow{}
	for _, a := range g.arrows {
		if starts[a.from]++; a.to.file == "" {
			a.to.of = a.from.file
		}
	}
	for _, a := range g.arrows {
		if best := kept[a.to]; best == nil || plain(best) && (!plain(a) || starts[a.from] > starts[best.from]) {
			kept[a.to] = a
		}
	}
	all := len(g.arrows)
	g.arrows = towardsWorkers(slices.DeleteFunc(g.arrows, func(a *arrow) bool { return plain(a) && kept[a.to] != a }))
	if dropped := all - len(g.arrows); dropped > 0 {
		g.caption = "not drawn: " + report.Count(dropped, "more grey arrow")
	}
}

func (v *View) arrows() (arrows []*arrow) {
	byLink := map[link]*arrow{}
	for _, verdict := range v.launches(v.Status) {
		for _, l := range verdict.Launches {
			status := v.statusOf(l, verdict)
			if l.Kind == seen.Tool || status == rules.NotWorker && l.Script == nil {
				continue
			}
			from := starter(l)
			key := link{party{file: from}, started(l, from), status, l.Pane != nil}
			if byLink[key] == nil {
				byLink[key] = &arrow{link: key}
				arrows = append(arrows, byLink[key])
			}
			place := strconv.Itoa(v.locator.Locate(verdict.At).Line)
			if verdict.At.File != from {
				place = report.Sanitize(path.Base(verdict.At.File)) + ":" + place
			}
			a := byLink[key]
			if a.places = lists.Union(a.places, place); status == rules.Leaking {
				a.keys = lists.Union(a.keys, v.leaked(l, verdict)...)
			}
		}
	}
	return arrows
}

// statusOf returns the status of one of the ways in which a call starts a process.
func (v *View) statusOf(l *seen.Launch, verdict rules.Verdict) rules.Status {
	first := verdict.Launches[0]
	worker := l.Kind.IsKnownWorker() || rules.ProgramName(l) == verdict.Program
	switch leaks := len(v.leaked(l, verdict)) > 0; {
	case l == first || leaks && worker:
		return verdict.Status
	case !worker:
		return rules.NotWorker
	case verdict.Status == rules.Leaking:
		return rules.Decided
	}
	return verdict.Status
}

// leaked returns the keys of a verdict that leak through one of its launches.
func (v *View) leaked(l *seen.Launch, verdict rules.Verdict) []string {
	if verdict.Status != rules.Leaking {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(verdict.Keys), func(name string) bool {
		key := v.Result.Keys.Lookup(name)
		undecided := l.Env.Keys[name].State.Has(seen.AnyInherited | seen.Forwarded)
		return key.Role == keys.Session && key.Pack != l.Pack || !undecided && l != verdict.Launches[0]
	})
}

// starter returns the script that makes a launch or, in a larger program, the file in which the launch stands.
func starter(l *seen.Launch) string {
	switch {
	case l.Parent != nil:
		return l.Parent.Script.File
	case l.Stack[0].Language == ir.Shell:
		return l.Stack[0].At.File
	}
	return l.Frame().At.File
}

func started(l *seen.Launch, from string) party {
	switch {
	case l.Script != nil:
		return party{file: l.Script.File}
	case l.Pack != nil || l.Kind != seen.Self && catalog.BaseName(l.Name) != "":
		return party{program: rules.ProgramName(l)}
	}
	return party{program: rules.ProgramName(l), of: from}
}

// towardsWorkers drops the launches of scripts that are no workers and lead to none.
func towardsWorkers(arrows []*arrow) []*arrow {
	leads := map[party]bool{}
	matters := func(a *arrow) bool { return a.status != rules.NotWorker || leads[a.to] }
	for count := -1; count != len(leads); {
		count = len(leads)
		for _, a := range arrows {
			if matters(a) {
				leads[a.from] = true
			}
		}
	}
	return slices.DeleteFunc(arrows, func(a *arrow) bool { return !matters(a) })
}

// sharedFolder returns the longest folder, with its slash, that holds all the files.
func sharedFolder(files []string) string {
	if len(files) == 0 {
		return ""
	}
	shared, _ := path.Split(files[0])
	for _, file := range files {
		for !strings.HasPrefix(file, shared) {
			shared, _ = path.Split(strings.TrimSuffix(shared, "/"))
		}
	}
	return shared
}

// label returns the lines written beside an arrow. They say the status in words, for those who cannot tell the colours apart.
func (a *arrow) label() []string {
	const maxPlaces, maxKeys = 3, 2
	where := abridge(a.places, maxPlaces)
	switch {
	case strings.Contains(where, ":"):
		where = abridge(a.places, maxPlaces-1)
	case len(a.places) == 1:
		where = "line " + where
	default:
		where = "lines " + where
	}
	if a.tmux {
		where += ", through tmux"
	}
	switch {
	case a.status == rules.NotWorker:
		return []string{where}
	case len(a.keys) > 0:
		return []string{where, "leaks " + abridge(a.keys, maxKeys)}
	}
	return []string{where + ": " + lookOf(a.status).title}
}

func abridge(items []string, limit int) string {
	if len(items) <= limit {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit-1], ", "), len(items)-limit+1)
}
