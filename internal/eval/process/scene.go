package process

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// Watcher logs what functions do with the keys that they read.
type Watcher struct {
	*interp.Machine
	scenes map[*interp.Frame]*scene
	// keptTests has the latest test of each key that unwatched code made.
	keptTests map[string]keptTest
}

func newWatcher(machine *interp.Machine) Watcher {
	return Watcher{machine, map[*interp.Frame]*scene{}, map[string]keptTest{}}
}

// scene is a seen.Scene in the making.
type scene struct {
	*seen.Scene
	// stores are the variables and fields that were given a key's value. What counts is what they hold in the end.
	stores   []*storeOfKey
	returned seen.Use
}

type storeOfKey struct {
	name  string
	place any
	when  cond.Cond
	final func() value.Value
}

func (m *Watcher) sceneOf(f *interp.Frame) *scene {
	if m.scenes[f] == nil {
		m.scenes[f] = &scene{Scene: &seen.Scene{Space: m.Space, Atoms: map[string]seen.Atoms{}, Removed: map[string]bool{}}}
	}
	return m.scenes[f]
}

// Watching reports whether what the running code does with keys is of interest.
func (m *Watcher) Watching() bool { return !m.Muted && len(m.Outcome.Reads) > 0 }

func (m *Watcher) noteAtoms(u *value.Unknown) *scene {
	s := m.sceneOf(m.Frame)
	s.Atoms[u.Read.Key] = seen.Atoms{Exists: u.Facts.Exists, Filled: u.Facts.Filled}
	return s
}

func (m *Watcher) addTest(u *value.Unknown, test seen.Test) {
	if u.Read != nil && m.Watching() {
		s := m.noteAtoms(u)
		test.Read, test.When, test.After = u.Read, m.Here(), len(s.Acts)
		s.Tests = append(s.Tests, test)
	}
}

// NoteTest notes that code asks whether a key is there.
func (m *Watcher) NoteTest(u *value.Unknown, kind seen.TestKind) {
	if m.Muted && u.Read != nil && kind != seen.Parses {
		m.keptTests[u.Read.Key] = keptTest{u, kind}
	}
	m.addTest(u, seen.Test{Kind: kind})
}

// NoteValueTest notes that code compares a key with a constant.
func (m *Watcher) NoteValueTest(u *value.Unknown, constant string, holds cond.Cond) {
	m.addTest(u, seen.Test{Kind: seen.Equals, Atom: holds, Other: constant})
}

// Compare returns the condition that two values which are not constants are equal.
func (m *Watcher) Compare(u *value.Unknown, other value.Value) cond.Cond {
	against := m.TaintOf(other, 2)
	if u.Read == nil || against&(value.TaintKey|value.TaintEvidence) != 0 {
		return m.Relate("==", u, other)
	}
	if m.Language() == ir.Shell && against&value.TaintParam != 0 {
		// A script's arguments are not inherited.
		return m.Marked(value.TaintEvidence)
	}
	c := m.Relate("==", u, other)
	if stored, ok := other.(*value.Unknown); !ok || stored.Variable == nil || m.Language() == ir.Shell {
		name := ""
		if ok {
			name = stored.Name()
		}
		m.addTest(u, seen.Test{Kind: seen.Matches, Atom: c, Other: name, Searches: m.Approximate})
	}
	return c
}

// NoteAct notes something that the running function does where outcome holds, if a key bears on that.
func (m *Watcher) NoteAct(kind seen.ActKind, name string, outcome cond.Cond) {
	s := m.scenes[m.Frame]
	if s == nil || len(s.Tests) == 0 || m.Muted {
		return
	}
	if when := m.And(m.Here(), outcome); len(s.Acts) < limit.Acts && m.Marks(when)&value.TaintKey != 0 {
		s.Acts = append(s.Acts, seen.Act{Kind: kind, Name: name, At: m.Frame.At, When: when})
	}
}

// NoteReturn notes a return, as an answer, a failure or a result.
func (m *Watcher) NoteReturn(v value.Value, written ir.Expr, failure bool) {
	if !m.Watching() {
		return
	}
	failure = failure || m.scenes[m.Frame] != nil && holdsError(written)
	results := []value.Value{v}
	if l, ok := v.(*value.List); ok && value.Certain(l.Items) && len(l.Items) > 0 && m.Language() == ir.Go {
		results = value.ValuesOf(l.Items)
	}
	if len(results) == 1 && m.Language() == ir.Go && len(m.Frame.Touched) > 0 && m.Frame.Func.Result.Name == "" {
		// The second result of a look-up is worked out only on demand.
		results[0] = m.Resolve(results[0], value.Shallow)
	}
	answered := false
	for _, result := range results {
		if value.Holds[cond.Cond](result) && !failure {
			m.NoteAct(seen.Answer, "", m.Truth(result))
			answered = true
		}
	}
	if failure {
		m.NoteAct(seen.Fail, "", cond.True)
	} else if !answered {
		m.NoteAct(seen.Return, "", cond.True)
	}
	m.NoteResult(results[0])
}

// holdsError reports whether a result is written with an error in it, as a response or a tool's answer is.
func holdsError(result ir.Expr) (found bool) {
	ir.Inspect(result, func(node ir.Node) bool {
		if record, ok := node.(*ir.Record); ok {
			found = found || slices.ContainsFunc(record.Fields, isErrorField)
		}
		return ir.FuncOf(node) == nil
	})
	return found
}

func isErrorField(field ir.Field) bool {
	name, ok := field.Key.(*ir.Str)
	if !ok || !lexicon.ReportsFailure(name.Value) {
		return false
	}
	switch held := field.Value.(type) {
	case *ir.Bool:
		return held.Value
	case *ir.Str, *ir.Concat:
		return true
	}
	return false
}

// NoteResult notes a value that the running function gives its caller.
func (m *Watcher) NoteResult(v value.Value) {
	m.Outcome.ReturnsKey = m.Outcome.ReturnsKey || m.Frame.Func == m.Root && len(m.sourcesOfFields(v)) > 0
	var result seen.Use
	if m.addSources(&result, v, m.Here(), 0); len(result.Sources) > 0 || result.FromContext != cond.False {
		s := m.sceneOf(m.Frame)
		s.returned.Sources, s.returned.FromContext = append(s.returned.Sources, result.Sources...), m.Or(s.returned.FromContext, result.FromContext)
		s.returned.FromArguments = s.returned.FromArguments || result.FromArguments
		s.returned.ContextNames = append(s.returned.ContextNames, result.ContextNames...)
		m.Outcome.ReturnsKey = m.Outcome.ReturnsKey || len(result.Sources) > 0 && m.Frame.Func == m.Root
	}
}

// sourcesOfFields returns the reads whose values are in the fields of an object, other than of an environment.
func (m *Watcher) sourcesOfFields(v value.Value) []seen.Source {
	var fields seen.Use
	if object, ok := m.Narrow(v).(*value.Record); ok && len(object.Entries) < limit.LongList && !m.Inherits(object) {
		for _, e := range object.Entries {
			if !m.Tracks(e.Key.String) {
				m.addSources(&fields, e.Value, e.When, 0)
			}
		}
	}
	return fields.Sources
}

// NoteUse notes that a value is stored under a name, at a place that may be assigned again.
func (m *Watcher) NoteUse(name string, place any, v value.Value, final func() value.Value) {
	if !m.Watching() || name == "" || name[0] == '#' || m.TaintOf(v, 3)&value.TaintKey == 0 {
		return
	}
	s := m.sceneOf(m.Frame)
	i := slices.IndexFunc(s.stores, func(store *storeOfKey) bool { return store.place == place })
	if i < 0 {
		i, s.stores = len(s.stores), append(s.stores, &storeOfKey{name: name, place: place, final: final})
	}
	s.stores[i].when = m.Or(s.stores[i].when, m.Here())
}

// NoteChoices notes the arguments of a call that are one of several keys' values, as a chain of fallbacks is.
func (m *Watcher) NoteChoices(callee string, args *value.List) {
	if !m.Watching() || lexicon.OnlyReports(callee) {
		return
	}
	for i, it := range args.Items {
		var use seen.Use
		if m.TaintOf(it.Value, 3)&value.TaintKey != 0 {
			m.addSources(&use, it.Value, cond.True, 0)
		}
		if len(use.Sources) > 1 {
			m.NoteUse(callee+"'s argument", &args.Items[i], it.Value, func() value.Value { return it.Value })
		}
	}
}

// addSources adds to a use what its string is made from.
func (m *Watcher) addSources(use *seen.Use, v value.Value, when cond.Cond, depth int) {
	if when == cond.False || depth > limit.SourceDepth {
		return
	}
	m.Step(1)
	switch v := v.(type) {
	case *value.Unknown:
		switch {
		case v.Value != nil:
			m.addSources(use, v.Value, when, depth+1)
		case v.Read != nil:
			m.noteAtoms(v)
			// A read that is a part of several forms of a string is no fallback in one of them.
			if i := slices.IndexFunc(use.Sources, func(other seen.Source) bool { return other.Read == v.Read }); i >= 0 {
				use.Sources[i].When = m.Or(use.Sources[i].When, when)
			} else {
				use.Sources = append(use.Sources, seen.Source{Read: v.Read, When: when})
			}
		case m.isFromContext(v):
			use.FromContext, use.ContextNames = m.Or(use.FromContext, when), v.Names
		case isArgument(v):
			use.FromArguments = true
		}
	case *value.Choice:
		for _, o := range v.Options {
			m.addSources(use, o.Value, m.And(when, o.When), depth+1)
		}
	case *value.Text:
		// A sentence or a path that mentions a key is no identity.
		if !strings.ContainsAny(v.String, " \n=") {
			m.EachHole(v.String, func(inner value.Value) { m.addSources(use, inner, when, depth+1) })
		}
	}
}

// isArgument reports whether an unknown is a parsed option of the command line.
func isArgument(u *value.Unknown) bool {
	return u.Holder != nil && u.Holder.Taint&value.TaintVaries != 0
}

// contextGetters read a context variable, an AsyncLocalStorage and a Go context.
var contextGetters = []string{"get", "getStore", "Value"}

// isFromContext reports whether an unknown is what a context variable holds, or a part of that.
func (m *Watcher) isFromContext(u *value.Unknown) bool {
	if u.Taint&value.TaintEvidence == 0 {
		return false
	}
	return slices.ContainsFunc([]*value.Unknown{u, m.SourceOf(u, 1), u.Holder}, func(from *value.Unknown) bool {
		return from != nil && len(from.Names) > 0 && slices.Contains(contextGetters, from.Names[0])
	})
}

// CloseScene logs what a function that ends did with keys.
func (m *Watcher) CloseScene(f *interp.Frame) {
	s := m.scenes[f]
	if s == nil || m.Muted {
		return
	}
	for _, store := range s.stores {
		use := seen.Use{Name: store.name}
		if m.addSources(&use, store.final(), store.when, 0); len(use.Sources) > 0 {
			s.Uses = append(s.Uses, use)
		}
	}
	if s.returned.Name = f.Func.Name; len(s.returned.Sources) > 0 {
		s.Uses = append(s.Uses, s.returned)
	}
	if len(s.Tests)+len(s.Uses) > 0 {
		s.Stack = m.Stack()
		m.Outcome.Scenes = append(m.Outcome.Scenes, s.Scene)
	}
}

// ExitProcess ends the current path. Any status but 0 or nil is a failure.
func (m *Watcher) ExitProcess(status value.Value) value.Value {
	if n, ok := status.(value.Number); status != nil && (!ok || n.Int != 0) {
		m.NoteAct(seen.Fail, "", cond.True)
	}
	m.End()
	return value.Null{}
}

// NoteShellReturn tells an error, which comes with a message, from a predicate's answer.
func (m *Watcher) NoteShellReturn(success cond.Cond, explicit bool) {
	s := m.scenes[m.Frame]
	if s == nil {
		return
	}
	explained := len(s.Acts) > 0 && s.Acts[len(s.Acts)-1].When == m.Here()
	switch {
	case success == cond.False && explained:
		m.NoteAct(seen.Fail, "", cond.True)
	case explicit && !explained && success == cond.False:
		m.NoteAct(seen.Answer, "", cond.True)
	default:
		m.NoteAct(seen.Return, "", cond.True)
	}
}
