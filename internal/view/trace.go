package view

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/rules"
)

// tracer builds the trees of one variable.
type tracer struct {
	*View
	key      string
	verdicts map[*seen.Launch]rules.Verdict
	// scriptLaunches holds the calls that start a script of the project.
	scriptLaunches map[ir.Span]bool
	readers        []*reader
	imports        map[string]map[string]bool
	// listed holds the launches that have a line, and unfolded the runs of scripts that were gone through.
	listed   map[*seen.Launch]bool
	unfolded map[run]*node
	// accounted holds the file:line of all that the trees tell of.
	accounted map[string]bool
}

// run is a script with what it is given.
type run struct{ script, values string }

// WriteTrace prints the way of a variable, which the analysis must have watched, from its writers to its readers.
func (v *View) WriteTrace(w io.Writer, key string) error {
	t := &tracer{
		View: v, key: key, verdicts: map[*seen.Launch]rules.Verdict{}, scriptLaunches: map[ir.Span]bool{}, imports: map[string]map[string]bool{},
		listed: map[*seen.Launch]bool{}, unfolded: map[run]*node{}, accounted: map[string]bool{},
	}
	for _, verdict := range v.Result.Launches {
		for _, l := range verdict.Launches {
			t.verdicts[l] = verdict
		}
	}
	for _, l := range v.Result.Log.Launches {
		if l.Script != nil {
			t.scriptLaunches[l.Stack.Last().At] = true
		}
	}
	t.findReaders()
	trees := append(t.launchTrees(), t.writes(), t.otherReaders())
	for _, tree := range trees {
		t.account(tree)
	}
	paragraphs := []string{t.heading()}
	holds := func(_ string, text []byte) bool { return bytes.Contains(text, []byte(key)) }
	mentions := mention.Find(v.Program, holds, func(name string) bool { return name == key })
	if len(mentions)+len(t.readers) == 0 && !slices.ContainsFunc(v.Result.Log.Launches, t.changes) {
		paragraphs[0] += "nothing in this project sets, removes or reads it\n"
	}
	for _, tree := range append(trees, t.otherMentions(mentions)) {
		if tree.at.File == "" {
			tree.children = slices.DeleteFunc(tree.children, func(n *node) bool { return !v.concernsNamed(n) })
		}
		if v.concernsNamed(tree) {
			var text strings.Builder
			v.draw(&text, tree, "", "")
			paragraphs = append(paragraphs, text.String())
		}
	}
	if count := t.bystanders(); count > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf("not shown: %s of plain tools and other programs that need not decide it\n", report.Count(count, "launch")))
	}
	return writeParagraphs(w, paragraphs)
}

func (t *tracer) heading() string {
	key := t.Result.Keys.Lookup(t.key)
	about := "no role, so no rule checks it"
	switch key.Origin {
	case keys.Declared:
		about = fmt.Sprintf("%s, declared", key.Role)
	case keys.BuiltIn:
		about = fmt.Sprintf("%s, built in for %s", key.Role, key.Pack.Name())
	case keys.Inferred:
		about = fmt.Sprintf("%s, inferred (%s)", key.Role, key.Why)
	}
	return t.Paint(report.Bold, t.key) + ": " + about + "\n"
}

// launchTrees returns a tree for each line that decides the variable, and one for the launches that leave it alone.
func (t *tracer) launchTrees() []*node {
	started := map[*seen.Launch]bool{}
	for _, l := range t.Result.Log.Launches {
		if l.Script != nil {
			for _, inner := range l.Script.Launches {
				started[inner] = true
			}
		}
	}
	decided, left := &node{}, &node{text: "inherited from whatever started the launcher"}
	// The second round is for scripts that only start each other.
	for _, outermost := range []bool{true, false} {
		for _, l := range t.Result.Log.Launches {
			if l.Parent != nil || t.listed[l] || outermost && started[l] {
				continue
			}
			if n := t.launch(l, []string{outerValue}); n != nil && t.cause(l) != nil {
				t.adopt(decided, n)
			} else if n != nil {
				t.adopt(left, n)
			}
		}
	}
	slices.SortStableFunc(decided.children, compareNodes)
	return append(decided.children, left)
}

// launch returns a launch's tree, under the line that decides the variable if there is one, or nil if it is of no interest.
func (t *tracer) launch(l *seen.Launch, inherited []string) *node {
	fate, tracked := l.Env.Keys[t.key]
	if !tracked {
		return nil
	}
	n := t.crossing(l, inherited)
	verdict, judged := t.verdicts[l]
	if judged && !t.apart(verdict) && slices.Contains(t.leaked(l, verdict), t.key) {
		n.fault = lookOf(rules.Leaking).title
	}
	goesOn := l.Script != nil && t.unfold(n, l, inherited)
	cause := t.cause(l)
	worker := judged && t.statusOf(l, verdict) != rules.NotWorker && t.due(l)
	if len(n.children) == 0 && !goesOn && !worker && (!t.changes(l) || l.Kind == seen.Server && !fate.State.Has(seen.Set)) {
		return nil
	}
	if t.listed[l] = true; cause == nil {
		return n
	}
	cause.children = []*node{n}
	return cause
}

// changes reports whether the code that makes a launch does anything to the variable.
func (t *tracer) changes(l *seen.Launch) bool { return l.Env.Keys[t.key].Chosen || t.cause(l) != nil }

// due reports whether the variable means anything to the worker that a launch starts.
func (t *tracer) due(l *seen.Launch) bool {
	key := t.Result.Keys.Lookup(t.key)
	return key.Pack == nil || key.Pack == l.Pack
}

// unfold adds what a launched script does with the variable, once for each thing that the script can be given.
// It reports whether the script does anything.
func (t *tracer) unfold(n *node, l *seen.Launch, inherited []string) bool {
	values := t.values(l, inherited)
	this := run{l.Script.File, either(values)}
	if first, again := t.unfolded[this]; again {
		if len(first.children) > 0 && t.place(first.at) != t.place(n.at) {
			n.rest += "; goes on as at " + t.place(first.at)
		}
		return len(first.children) > 0
	}
	inside := &node{at: n.at}
	t.unfolded[this] = inside
	for _, r := range t.readersIn(l.Script) {
		r.reached = true
		t.adopt(inside, t.readerNode(r, values))
	}
	for _, inner := range l.Script.Launches {
		if child := t.launch(inner, t.origins(l, inherited)); child != nil {
			t.adopt(inside, child)
		}
	}
	n.children = append(n.children, inside.children...)
	return len(inside.children) > 0
}

// writes lists the changes to a process's or tmux's environment that no launch was seen to feel.
func (t *tracer) writes() *node {
	felt := map[string]bool{}
	for l := range t.listed {
		if cause := t.cause(l); cause != nil {
			felt[t.place(cause.at)] = true
		}
	}
	heading := &node{text: "changed for all that is started later"}
	add := func(writes []*seen.Write, where string) {
		for _, write := range writes {
			if write.Key != t.key || felt[t.place(write.Frame().At)] {
				continue
			}
			verb := "sets it in "
			if write.Removes {
				verb = "removes it from "
			}
			t.adopt(heading, &node{at: write.Frame().At, text: verb + where})
		}
	}
	add(t.Result.Log.Writes, "its own process")
	add(t.Result.Log.Settings, "tmux's environment")
	return heading
}

// otherReaders lists the readers that are under no launch. Any launch that was not followed may lead to them.
func (t *tracer) otherReaders() *node {
	var values []string
	for _, l := range t.Result.Log.Launches {
		if t.listed[l] && l.Script == nil {
			values = include(values, t.values(l, []string{outerValue})...)
		}
	}
	heading := &node{text: "read by code that no launch was followed into"}
	if len(values) > 0 {
		heading.text += "; the launches above can give it " + either(gathered(values))
	}
	for _, r := range t.readers {
		if !r.reached {
			t.adopt(heading, t.readerNode(r, nil))
		}
	}
	return heading
}

func (t *tracer) account(n *node) {
	if n.at.File != "" {
		t.accounted[t.place(n.at)] = true
	}
	for _, child := range n.children {
		t.account(child)
	}
}

var mentionTexts = map[mention.Kind]string{
	mention.Set: "gives it a value", mention.Forward: "passes its value on", mention.Drop: "removes or empties it",
	mention.Listed: "has it in a list", mention.Read: "looks it up",
}

// otherMentions lists what the evaluator did not come by, so that the trace leaves out no line that someone would grep for.
func (t *tracer) otherMentions(mentions []mention.Mention) *node {
	heading := &node{text: "also named, with no launch seen to depend on it"}
	for _, m := range mentions {
		if place := t.place(m.At); !t.accounted[place] {
			t.accounted[place] = true
			heading.children = append(heading.children, &node{at: m.At, text: mentionTexts[m.Kind]})
		}
	}
	return heading
}

// bystanders counts the launches in the named paths that have no line.
func (t *tracer) bystanders() (count int) {
	for _, verdict := range t.Result.Launches {
		if !t.accounted[t.place(verdict.At)] {
			count++
		}
	}
	return count
}
