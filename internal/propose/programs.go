package propose

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/rules"
)

const (
	maxPrograms = 6
	// minToolStarts is in how many places a program must be started to pass for an everyday helper.
	minToolStarts = 4
)

// program is an outside program or a script of the project, with the calls that start it.
type program struct {
	name   string
	script bool
	starts []ir.Span
	// given are the starts that hand it an identity key, and detached those in a pane or in the background.
	given, detached []ir.Span
	// prompted are the starts whose flags are those of an agent CLI.
	prompted []ir.Span
	// alone means that some call starts nothing else, and passed that one hands it an environment.
	alone, passed bool
	key           string
}

// plainName matches the names that need no escape in a glob, and are one word.
var plainName = regexp.MustCompile(`^\w[\w./+@-]*$`)

// runners run whatever they are told to, or nothing, so their name says nothing about what is started.
var runners = regexp.MustCompile(`^(python[\d.]*|node|bunx?|deno|npx|uvx|tsx|ts-node|ruby|(ba|z|da|k|fi)?sh|cmd|env|exec|ssh|su|sudo|screen|tmux|wsl|xargs|true|false|zellij|wezterm)$`)

// agentFlag gives away an agent CLI that has no pack. Calling that a plain tool would hide its leaks.
var agentFlag = regexp.MustCompile(`^--(model|prompt|print|yolo|yes-always|resume|output-format|approval-mode|allow-all-tools)(=|$)`)

// maxChoices is the most programs of one call that are taken seriously. More are a table of something else.
const maxChoices = 12

func (d drafter) launched(identities []string) []*program {
	all := map[string]*program{}
	for _, verdict := range d.Result.Launches {
		choices := map[string]bool{}
		for _, l := range verdict.Launches {
			choices[rules.ProgramName(l)] = true
		}
		for _, l := range verdict.Launches {
			name := catalog.BaseName(l.Name)
			if l.Script != nil {
				name = l.Script.File
			}
			typed := l.Pane != nil && l.Pane.Command == "send-keys" && l.Pane.Created == nil
			if l.Kind != seen.Program || typed || len(choices) > maxChoices || !plainName.MatchString(name) || runners.MatchString(name) {
				continue
			}
			if all[name] == nil {
				all[name] = &program{name: name, script: l.Script != nil}
			}
			p := all[name]
			p.note(l, verdict.At, identities)
			p.alone = p.alone || len(choices) == 1
		}
	}
	return slices.SortedFunc(maps.Values(all), func(a, b *program) int {
		return cmp.Or(len(b.starts)-len(a.starts), strings.Compare(a.name, b.name))
	})
}

func (p *program) note(l *seen.Launch, at ir.Span, identities []string) {
	add := func(spans []ir.Span) []ir.Span {
		if slices.Contains(spans, at) {
			return spans
		}
		return append(spans, at)
	}
	p.starts, p.passed = add(p.starts), p.passed || l.Env.Passed
	if l.Pane != nil || l.Background {
		p.detached = add(p.detached)
	}
	if slices.ContainsFunc(l.Args, agentFlag.MatchString) {
		p.prompted = add(p.prompted)
	}
	for _, name := range givenNames(l) {
		// A script hands on to all its helpers what it was given itself.
		handedOn := l.Parent != nil && slices.Contains(givenNames(l.Parent), name)
		if slices.Contains(identities, name) && !handedOn {
			p.given, p.key = add(p.given), cmp.Or(p.key, name)
		}
	}
}

// rare reports whether some starts are under a tenth of all, too few to say what a much-used program is.
func (p *program) rare(some []ir.Span) bool { return 10*len(some) < len(p.starts) }

// programs proposes as workers what is mostly started with an identity, and as tools what is mostly started without and waited for.
func (d drafter) programs(identities []string) (workers, tools []entry) {
	for _, p := range d.launched(identities) {
		named := lexicon.NamesWorker(path.Base(p.name))
		switch mostlyGiven := 2*len(p.given) > len(p.starts); {
		case mostlyGiven:
			workers = append(workers, entry{p.name, "given " + p.key + " at " + d.places(p.given), len(p.detached) == 0 && !named || !p.alone})
		case named && len(p.detached) > 0:
			workers = append(workers, entry{p.name, "its name, and it is left running at " + d.places(p.detached), true})
		case !p.script && !p.rare(p.prompted):
			workers = append(workers, entry{p.name, "given an agent's flags at " + d.places(p.prompted), true})
		case !p.script && !named && p.alone && len(p.starts) > 1 && p.rare(p.detached):
			// The entry matters only to launches that touch the environment, and a wrong one hides leaks.
			sure := len(p.given) > 0 || p.passed && len(p.starts) >= minToolStarts
			tools = append(tools, entry{p.name, "started at " + d.places(p.starts), !sure})
		}
	}
	return shortlist(workers), shortlist(tools)
}

// shortlist keeps the first few entries, the sure ones before the doubtful.
func shortlist(entries []entry) []entry {
	sure := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return e.doubtful })
	entries = slices.Concat(sure, slices.DeleteFunc(entries, func(e entry) bool { return !e.doubtful }))
	return entries[:min(len(entries), maxPrograms)]
}
