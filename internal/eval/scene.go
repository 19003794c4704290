package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// scene is a seen.Scene in the making.
type scene struct {
	*seen.Scene
	// stores are the variables and fields that were given a key's value. What counts is what they hold in the end.
	stores   []*storeOfKey
	returned []seen.Source
}

type storeOfKey struct {
	name  string
	place any
	when  cond.Cond
	final func() value
}

func (m *machine) sceneOf(f *frame) *scene {
	if f.scene == nil {
		f.scene = &scene{Scene: &seen.Scene{Space: m.Space, Atoms: map[string]seen.Atoms{}, Removed: map[string]bool{}}}
	}
	return f.scene
}

// watching reports whether what the running code does with keys is of interest.
func (m *machine) watching() bool { return !m.muted && len(m.outcome.Reads) > 0 }

func (m *machine) noteAtoms(u *unknown) *scene {
	s := m.sceneOf(m.frame)
	s.Atoms[u.read.Key] = seen.Atoms{Exists: u.facts.exists, Filled: u.facts.filled}
	return s
}

func (m *machine) addTest(u *unknown, test seen.Test) {
	if u.read != nil && m.watching() {
		s := m.noteAtoms(u)
		test.Read, test.When, test.After = u.read, m.here(), len(s.Acts)
		s.Tests = append(s.Tests, test)
	}
}

func (m *machine) noteTest(u *unknown, kind seen.TestKind) { m.addTest(u, seen.Test{Kind: kind}) }

func (m *machine) noteValueTest(u *unknown) { m.addTest(u, seen.Test{Kind: seen.Equals}) }

// compare returns the condition that two values which are not constants are equal.
func (m *machine) compare(u *unknown, other value) cond.Cond {
	against := m.taintOf(other, 2)
	if u.read == nil || against&(taintKey|taintEvidence) != 0 {
		return m.relate("==", u, other)
	}
	if m.language() == ir.Shell && against&taintParam != 0 {
		// A script's arguments are not inherited.
		return m.marked(taintEvidence)
	}
	c := m.relate("==", u, other)
	if stored, ok := other.(*unknown); !ok || stored.variable == nil || m.language() == ir.Shell {
		name := ""
		if ok {
			name = stored.name()
		}
		m.addTest(u, seen.Test{Kind: seen.Matches, Atom: c, Other: name, Searches: m.approximate})
	}
	return c
}

// noteAct notes something that the running function does where outcome holds, if a key bears on that.
func (m *machine) noteAct(kind seen.ActKind, name string, outcome cond.Cond) {
	s := m.frame.scene
	if s == nil || len(s.Tests) == 0 || m.muted {
		return
	}
	const maxActs = 400
	if when := m.And(m.here(), outcome); len(s.Acts) < maxActs && m.Marks(when)&taintKey != 0 {
		s.Acts = append(s.Acts, seen.Act{Kind: kind, Name: name, At: m.frame.at, When: when})
	}
}

func (m *machine) noteReturn(v value, failure bool) {
	if !m.watching() {
		return
	}
	results := []value{v}
	if l, ok := v.(*list); ok && certain(l.items) && len(l.items) > 0 && m.language() == ir.Go {
		results = valuesOf(l.items)
	}
	answered := false
	for _, result := range results {
		if holds[cond.Cond](result) && !failure {
			m.noteAct(seen.Answer, "", m.truth(result))
			answered = true
		}
	}
	if failure {
		m.noteAct(seen.Fail, "", cond.True)
	} else if !answered {
		m.noteAct(seen.Return, "", cond.True)
	}
	m.noteResult(results[0])
}

// noteResult notes a value that the running function gives its caller.
func (m *machine) noteResult(v value) {
	if sources := m.sources(v, m.here(), 0); len(sources) > 0 {
		s := m.sceneOf(m.frame)
		s.returned = append(s.returned, sources...)
		m.outcome.ReturnsKey = m.outcome.ReturnsKey || m.frame.fn == m.root
	}
}

// noteUse notes that a value is stored under a name, at a place that may be assigned again.
func (m *machine) noteUse(name string, place any, v value, final func() value) {
	if !m.watching() || name == "" || name[0] == '#' || m.taintOf(v, 3)&taintKey == 0 {
		return
	}
	s := m.sceneOf(m.frame)
	i := slices.IndexFunc(s.stores, func(store *storeOfKey) bool { return store.place == place })
	if i < 0 {
		i, s.stores = len(s.stores), append(s.stores, &storeOfKey{name: name, place: place, final: final})
	}
	s.stores[i].when = m.Or(s.stores[i].when, m.here())
}

// sources returns the reads that a string is made from.
func (m *machine) sources(v value, when cond.Cond, depth int) (found []seen.Source) {
	const maxDepth = 6
	if when == cond.False || depth > maxDepth {
		return nil
	}
	m.step(1)
	switch v := v.(type) {
	case *unknown:
		if v.value != nil {
			return m.sources(v.value, when, depth+1)
		}
		if v.read != nil {
			m.noteAtoms(v)
			return []seen.Source{{Read: v.read, When: when}}
		}
	case *choice:
		for _, o := range v.options {
			found = append(found, m.sources(o.v, m.And(when, o.when), depth+1)...)
		}
	case *text:
		// A sentence or a path that mentions a key is no identity.
		if !strings.ContainsAny(v.s, " \n=") {
			m.eachHole(v.s, func(inner value) { found = append(found, m.sources(inner, when, depth+1)...) })
		}
	}
	return found
}

func (m *machine) closeScene(f *frame) {
	s := f.scene
	if s == nil || m.muted {
		return
	}
	for _, store := range s.stores {
		if sources := m.sources(store.final(), store.when, 0); len(sources) > 0 {
			s.Uses = append(s.Uses, seen.Use{Name: store.name, Sources: sources})
		}
	}
	if len(s.returned) > 0 {
		s.Uses = append(s.Uses, seen.Use{Name: f.fn.Name, Sources: s.returned})
	}
	if len(s.Tests)+len(s.Uses) > 0 {
		s.Stack = m.stack()
		m.outcome.Scenes = append(m.outcome.Scenes, s.Scene)
	}
}
