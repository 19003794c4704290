package rules

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// tracer gathers the steps of a finding's trace, one for each place.
type tracer struct {
	at    ir.Span
	steps []finding.Step
}

// maxRoutes is how many of the ways to one launch its trace shows.
const maxRoutes = 4

func (t *tracer) add(at ir.Span, note string) {
	if at.File != "" && !t.at.Contains(at) && !slices.ContainsFunc(t.steps, func(step finding.Step) bool { return step.At.Contains(at) && step.Note == note || step.At == at }) {
		t.steps = append(t.steps, finding.Step{At: at, Note: note})
	}
}

func (t *tracer) markHelpers(calls seen.Stack) {
	for i, step := range t.steps {
		t.steps[i].InHelper = step.InHelper || slices.ContainsFunc(calls, func(call seen.Frame) bool { return call.At == step.At })
	}
}

// launchTrace returns the way from whoever starts the launching code, through the launch, to the keys' readers.
func (p *pass) launchTrace(s *judge.Site, gaps []judge.Gap) []finding.Step {
	t := &tracer{at: s.At}
	var routes []*seen.Launch
	for _, g := range gaps {
		if !slices.ContainsFunc(routes, func(l *seen.Launch) bool {
			return l.Stack[0].At == g.Launch.Stack[0].At && l.NamedAt == g.Launch.NamedAt
		}) {
			routes = append(routes, g.Launch)
		}
	}
	for _, l := range routes[:min(len(routes), maxRoutes)] {
		p.traceCallers(t, l)
		if isHardToFind(s, l) && !p.Duty(l).Unnamed && p.spellsProgram(l) {
			t.add(l.NamedAt, "names "+ProgramName(l))
		}
		p.traceEnvironment(t, l, lists.Filter(gaps, func(g judge.Gap) bool { return g.Launch == l }))
		traceHelpers(t, l)
	}
	traceOtherPaths(t, s, gaps)
	p.traceOtherBackends(t, s, gaps)
	p.traceSiblings(t, gaps)
	traceTwins(t, gaps)
	for _, g := range gaps {
		if g.Key.Role == "" {
			t.add(g.Key.At, "reads "+g.Key.Name)
		}
	}
	for _, name := range names(gaps) {
		if reads := p.Readers(name); p.Role(name) != keys.Session && len(t.steps) < 2*maxRoutes {
			if i := slices.IndexFunc(reads, func(read *seen.Read) bool { return p.mayBeChilds(gaps[0].Launch, read) }); i >= 0 {
				t.add(reads[i].Frame().At, "reads "+name)
			}
		}
	}
	return t.steps
}

// within reports whether a read is made by the launching code itself.
func within(l *seen.Launch, read *seen.Read) bool {
	return slices.ContainsFunc(l.Stack, func(f seen.Frame) bool { return f.Func == read.Frame().Func })
}

func (p *pass) traceCallers(t *tracer, l *seen.Launch) {
	if parent := l.Parent; parent != nil {
		p.traceCallers(t, parent)
		note := "runs " + ProgramName(parent)
		if set := p.Chosen(parent.Env, seen.Set); len(set) > 0 {
			note = "sets " + list(set) + " and " + note
		}
		t.add(parent.Frame().At, note)
	}
	for i := len(l.Stack) - len(l.Own()); i < l.Place; i++ {
		t.add(l.Stack[i].At, entering(l.Stack[i+1]))
	}
}

func entering(callee seen.Frame) string {
	switch {
	case callee.Func.Name != "":
		return "calls " + callee.Func.Name
	case callee.Language == ir.Shell:
		return "sources " + callee.At.File
	}
	return "calls a function that leads there"
}

// isHardToFind reports whether a launch's program is named in another function, or in one of several arms.
func isHardToFind(s *judge.Site, l *seen.Launch) bool {
	isOther := func(other *seen.Launch) bool { return other.Kind == seen.Agent && other.Pack != l.Pack }
	return l.NamedAt != l.Stack.Last().At && (!l.Frame().Func.Contains(l.NamedAt) || slices.ContainsFunc(s.Launches, isOther))
}

// spellsProgram reports whether the line that a launch's first word comes from has the program's name, and not only a
// folder, a prefix or quotes. The name may follow that word, as a module's follows its interpreter.
func (p *pass) spellsProgram(l *seen.Launch) bool {
	name := catalog.BaseName(l.Name)
	return name != "" && l.NamedAt.File != "" && bytes.Contains(p.LinesAt(l.NamedAt), []byte(name))
}

func (p *pass) traceEnvironment(t *tracer, l *seen.Launch, gaps []judge.Gap) {
	for _, at := range l.Env.CopiedAt {
		t.add(at, "copies the environment")
	}
	t.add(l.Terminal, "opens the terminal, which gets the editor's environment")
	switch last := len(l.Env.Added) - 1; {
	case last < 0 || !isOffTheWay(l, l.Env.AddedAt[last]):
	case len(l.Env.CopiedAt) > 0:
		t.add(l.Env.AddedAt[last], "adds "+l.Env.Added[last]+" to that copy")
	case l.Pane != nil:
		t.add(l.Env.AddedAt[last], "adds "+l.Env.Added[last]+" to what the pane gets")
	}
	if name, at := p.scrubList(l); name != "" {
		if left := names(lists.Filter(gaps, func(g judge.Gap) bool { return g.Key.Role != keys.Own })); len(left) > 0 {
			t.add(at, "takes "+name+" out, but not "+list(left))
		}
	}
	if l.Pane != nil {
		for i, frame := range l.Pane.Created {
			if i == len(l.Pane.Created)-1 {
				t.add(frame.At, "makes the pane, whose shell gets the server's environment")
			} else if i >= len(l.Stack) || l.Stack[i].At != frame.At {
				t.add(frame.At, entering(l.Pane.Created[i+1]))
			}
		}
	}
	for _, g := range gaps {
		name := g.Key.Name
		t.add(g.Fate().Futile.At, "does not decide "+name+": "+g.Fate().Futile.Why)
		if l.Pane != nil {
			t.add(l.Pane.Late[name], "sets "+name+" for the session, too late for a pane that is running")
			if g.Stranded() {
				t.add(cmp.Or(l.Pane.Client.Keys[name].At, l.Pane.Client.Values[name].At), "sets "+name+" for the tmux client only")
			}
		}
	}
}

// isOffTheWay reports whether a place lies in a function that no other step of a launch's trace shows.
func isOffTheWay(l *seen.Launch, at ir.Span) bool {
	return at.File != "" && !slices.ContainsFunc(l.Stack, func(frame seen.Frame) bool { return frame.Func.Contains(at) })
}

// scrubList returns a key that a launch takes out by name, and where that name is written.
func (p *pass) scrubList(l *seen.Launch) (name string, at ir.Span) {
	for _, name := range p.Chosen(l.Env, seen.Removed|seen.Emptied) {
		if fate := l.Env.Keys[name]; fate.State&^(seen.Removed|seen.Emptied|seen.Absent) == 0 && fate.At.File != "" {
			return name, fate.At
		}
	}
	return "", ir.Span{}
}

func traceHelpers(t *tracer, l *seen.Launch) {
	defer t.markHelpers(l.Stack[l.Place+1:])
	for i := l.Place + 1; i < len(l.Stack); i++ {
		switch {
		case i < len(l.Stack)-1:
			t.add(l.Stack[i].At, entering(l.Stack[i+1]))
		case l.Pane == nil:
			t.add(l.Stack[i].At, "starts the process")
		case l.Pane.Command == "send-keys":
			t.add(l.Stack[i].At, "types the command into the pane")
		default:
			t.add(l.Stack[i].At, "tmux gives the pane the server's environment and the -e list, not the caller's")
		}
	}
}

// readTrace returns the way from a finding to the read that an accessor makes for it.
func readTrace(at seen.Frame, read *seen.Read) []finding.Step {
	t := &tracer{at: at.At}
	t.add(read.Stack.Last().At, "reads "+read.Key)
	return t.steps
}

// mayBeChilds reports whether a read is worth showing as that of the launched process.
func (p *pass) mayBeChilds(l *seen.Launch, read *seen.Read) bool {
	return !within(l, read) && (p.FilesOf(l) == nil || p.Runs(l, read))
}

// traceSiblings points at the launches that show some keys to matter.
func (p *pass) traceSiblings(t *tracer, gaps []judge.Gap) {
	var siblings []*seen.Launch
	decided := map[*seen.Launch][]string{}
	for _, g := range gaps {
		// A declared key is due at any worker, and any key at a daemon, whatever its siblings do.
		grounds := p.Duty(g.Launch).Grounds
		restsOnSibling := g.Key.Origin == keys.Inferred && !grounds.Has(judge.ByDaemon) || g.Key.Role.Identifies() && grounds.RestOnSibling()
		if sibling := p.Sibling(g.Launch, g.Key.Name); sibling != nil && restsOnSibling {
			siblings, decided[sibling] = lists.Union(siblings, sibling), lists.Union(decided[sibling], g.Key.Name)
		}
	}
	for _, sibling := range siblings[:min(len(siblings), maxRoutes)] {
		what := "another launch of the same program"
		if !slices.ContainsFunc(gaps, func(g judge.Gap) bool { return g.Launch.Pack == sibling.Pack }) {
			what = "the launch of " + ProgramName(sibling)
		}
		t.add(sibling.Frame().At, what+" decides "+list(decided[sibling]))
	}
}

// traceTwins points at the code that writes the same environment out with a key in it.
func traceTwins(t *tracer, gaps []judge.Gap) {
	for _, g := range gaps {
		t.add(g.Twin, "sets the same variables for another launch, and "+g.Key.Name+" with them")
	}
}

// traceOtherPaths points at the code that gives a key on some of the ways to a launch, since the others lack just that.
func traceOtherPaths(t *tracer, s *judge.Site, gaps []judge.Gap) {
	for _, name := range names(gaps) {
		var places []ir.Span
		for _, l := range s.Launches {
			if fate := l.Env.Keys[name]; fate.Chosen && fate.State.Has(seen.Set) {
				places = lists.Union(places, fate.At)
			}
		}
		for _, at := range places[:min(len(places), maxRoutes)] {
			t.add(at, "sets "+name+", but only on some paths")
		}
	}
}

// traceOtherBackends points at a helper that cleans the environment for another agent CLI at the same call, and
// does nothing for this one. The remedy belongs there.
func (p *pass) traceOtherBackends(t *tracer, s *judge.Site, gaps []judge.Gap) {
	l := leakiest(gaps)
	if scrubbed, _ := p.scrubList(l); l.Kind != seen.Agent || scrubbed != "" {
		return
	}
	for _, other := range s.Launches {
		if other.Kind != seen.Agent || slices.ContainsFunc(gaps, func(g judge.Gap) bool { return g.Launch.Pack == other.Pack }) {
			continue
		}
		_, scrub := p.scrubList(other)
		if at := cmp.Or(other.Env.ClearedAt, scrub); isOffTheWay(other, at) {
			t.add(at, "cleans the environment for "+ProgramName(other)+", but not for "+ProgramName(l))
			return
		}
	}
}
