package value

import (
	"math"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/semantics"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// host is an interpreter that stands nowhere and tracks no key.
type host struct{ Host }

func (host) Location() ir.Span           { return ir.Span{} }
func (host) FrameClock() int32           { return 0 }
func (host) ProcessEnv() *Record         { return nil }
func (host) Semantics() *semantics.Rules { return &semantics.Rules{} }
func (host) Identifies(string) bool      { return false }
func (host) Tracks(string) bool          { return false }
func (host) RelevantText(s string) bool  { return s == "agent" }

// unobserved ignores what is done to names.
type unobserved struct{ Keys }

func (unobserved) Touch(string)                           {}
func (unobserved) NoteRemoval(*Text)                      {}
func (unobserved) NoteMatch(*Text, string, ir.Span)       {}
func (unobserved) NoteMembership(cond.Cond, Value, Value) {}

func newTestDomain() *Domain {
	d := NewDomain()
	d.Host, d.Keys = host{}, unobserved{}
	return d
}

func (d *Domain) shownWhere(c cond.Cond, v Value) (shown string) {
	d.Under(c, func() { shown = hole.Show(d.StringOf(d.Expand(v, Shallow))) })
	return shown
}

func TestAChoiceFollowsThePath(t *testing.T) {
	d := newTestDomain()
	c := d.Maybe()
	command := d.Concat(d.NewText("run "), d.Choose(c, d.NewText("a"), d.NewText("b")))
	if then, otherwise := d.shownWhere(c, command), d.shownWhere(c.Not(), command); then != "run a" || otherwise != "run b" {
		t.Errorf("got %q and %q", then, otherwise)
	}
}

func TestTooManyOptionsKeepTheRelevantOne(t *testing.T) {
	d := newTestDomain()
	var v Value = d.NewText("first")
	for i := range 3 * limit.Options {
		name := strings.Repeat("x", i) + "y"
		if i == limit.Options {
			name = "agent"
		}
		v = d.Choose(d.Maybe(), d.NewText(name), v)
	}
	if len(OptionsOf(v)) > limit.Options || d.Equal(v, d.NewText("agent")) == cond.False || !d.Relevant(v) {
		t.Errorf("%d options, and the relevant one is kept: %v", len(OptionsOf(v)), d.Relevant(v))
	}
}

func TestPositionsCountOnlyTheItemsThatAreThere(t *testing.T) {
	d := newTestDomain()
	c, l := d.Maybe(), d.NewList()
	l.Add(c, d.NewText("sudo"))
	l.Add(cond.True, d.NewText("make"))
	first := d.Nth(l, 0)
	if with, without := d.shownWhere(c, first), d.shownWhere(c.Not(), first); with != "sudo" || without != "make" {
		t.Errorf("got %q and %q", with, without)
	}
	if d.Equal(d.Length(l), Number{Int: 2}) != c || d.Nth(l, 2) != nil {
		t.Error("the length does not follow the condition")
	}
}

func TestARemovalHoldsOnItsPathOnly(t *testing.T) {
	d := newTestDomain()
	c, r, key := d.Maybe(), d.NewRecord(), d.NewText("K")
	d.Store(r, key, d.NewText("v"))
	d.Under(c, func() { d.Remove(r, key) })
	if d.Contains(r, key) != c.Not() {
		t.Error("the entry is not there exactly where it was not removed")
	}
}

func TestAnUnknownEqualsOneConstantAtMost(t *testing.T) {
	d := newTestDomain()
	u := &Unknown{Variable: &Variable{}}
	d.Keys = valueTests{}
	a, b := d.Equal(u, d.NewText("a")), d.Equal(u, d.NewText("b"))
	if a.Constant() || d.Possible(a, b) || d.Equal(u, d.NewText("a")) != a {
		t.Error("the tests are not open, exclusive and repeatable")
	}
}

type valueTests struct{ unobserved }

func (valueTests) NoteValueTest(*Unknown, string, cond.Cond) {}

func TestPatternsOnPartlyKnownText(t *testing.T) {
	d := newTestDomain()
	name := d.Concat(d.NewText("POOL_"), &Unknown{})
	for glob, want := range map[string]cond.Cond{"POOL_*": cond.True, "CREW_*": cond.False, "*": cond.True} {
		if got := d.MatchGlob(name, d.NewText(glob)); got != want {
			t.Errorf("%s: got %v", glob, got)
		}
	}
	if d.MatchGlob(name, d.NewText("*_ID")).Constant() {
		t.Error("the unknown end was decided")
	}
}

func TestExtremeNumbersAreUnknown(t *testing.T) {
	d := newTestDomain()
	for _, v := range []Value{NumberOf(math.MaxInt), NumberOf(math.MinInt), d.Add(Number{Int: limit.Number}, Number{Int: 1})} {
		if !Holds[*Unknown](v) {
			t.Errorf("%v is kept", v)
		}
	}
}

func TestWorkPastTheLimitIsBrokenOff(t *testing.T) {
	defer func() {
		if recover() != (Overrun{}) {
			t.Error("no overrun")
		}
	}()
	newTestDomain().Step(limit.Steps + 1)
}

func TestAnUnknownThatAlwaysLeadsToAnotherStaysUnknown(t *testing.T) {
	d := newTestDomain()
	var next func() Value
	next = func() Value { return d.OnDemand(next) }
	if u, ok := d.Resolve(next(), Global).(*Unknown); !ok || u.Taint&TaintAbandoned == 0 {
		t.Errorf("got %#v", u)
	}
}

func TestTooManyConditionsEndAnEvaluationThatHasStepsLeft(t *testing.T) {
	d := newTestDomain()
	d.Limit = math.MaxInt
	for d.Size() < limit.ConditionNodes {
		d.Atom(0, 0)
	}
	d.Step(1)
	d.Atom(0, 0)
	defer func() {
		if got := recover(); got != (Overrun{}) {
			t.Errorf("a step past the limit on conditions gave %v, want an overrun", got)
		}
	}()
	d.Step(1)
}

func TestFormsThatAreTooManyKeepTheirFirstOption(t *testing.T) {
	for first, want := range map[string]string{"-p ": "-p …", "ask ": "…"} {
		d := newTestDomain()
		var forms Value = d.NewText(first + "a")
		for i := range limit.Options {
			forms = d.Choose(d.Maybe(), d.NewText(first+strings.Repeat("b", i+1)+" c"+strings.Repeat("d", limit.Options-i)), forms)
		}
		options := OptionsOf(forms)
		if got := hole.Show(d.StringOf(options[len(options)-1].Value)); got != want {
			t.Errorf("the forms of %q that were dropped became %q, want %q", first, got, want)
		}
	}
}
