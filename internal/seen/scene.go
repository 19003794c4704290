package seen

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
)

// Evidence marks the conditions that hold by something a child cannot inherit: a pid, arguments, a lock, a verifier.
const Evidence cond.Mark = 1

// Scene is what one run of one function did with the inherited keys that it read.
type Scene struct {
	Space *cond.Space
	// Stack leads to the function.
	Stack Stack
	// Atoms has an entry for each key that was read.
	Atoms map[string]Atoms
	Tests []Test
	Acts  []Act
	Uses  []Use
	// Removed holds the keys that the function removes from an environment.
	Removed map[string]bool
}

// Atoms are the conditions on one inherited key: it has a value if it Exists and is Filled.
type Atoms struct {
	Exists, Filled cond.Cond
}

// Frame returns where a finding about a read stands, as the scene's function sees it: on the read, or on the call
// of the accessor that made it.
func (s *Scene) Frame(read *Read) Frame {
	depth := 0
	for depth < read.Named && depth < len(s.Stack)-1 && read.Stack[depth].At == s.Stack[depth].At {
		depth++
	}
	return read.Stack[depth]
}

// FallsBack reports whether a source is used only where another key has no value.
func (s *Scene) FallsBack(source Source, after string) bool {
	first, read := s.Atoms[after]
	return read && after != source.Read.Key && !s.Space.Possible(source.When, s.Space.And(first.Exists, first.Filled))
}

// TestKind says what is asked of a key.
type TestKind uint8

// The kinds of test.
const (
	// Filled asks whether the key has a value that is not empty.
	Filled TestKind = iota
	// Exists asks whether the key is there, even if empty.
	Exists
	// Equals compares the value with a constant.
	Equals
	// Matches compares the value with something that is no constant.
	Matches
	// Parses hands the value to a pattern or a parser, which an empty one does not pass for a real one.
	Parses
)

// Test is a question about an inherited key.
type Test struct {
	Kind TestKind
	Read *Read
	// Atom is the outcome of a comparison, and Other the constant, or the name of the value, that the key is compared with.
	Atom  cond.Cond
	Other string
	// Searches means that the test is made for each item of a collection.
	Searches bool
	// When is the condition under which the test is made, and After the number of acts before it.
	When  cond.Cond
	After int
}

// ActKind says what code does.
type ActKind uint8

// The kinds of act.
const (
	// Call is a call made for its effect, and Query one whose result is used.
	Call ActKind = iota
	Query
	// Answer is the return of a boolean.
	Answer
	// Return is any other return.
	Return
	// Fail is an error returned or raised, or an exit with a failing status.
	Fail
)

// Act is something that a function does under a condition that involves a key.
type Act struct {
	Kind ActKind
	// Name is the function or command that is called.
	Name string
	At   ir.Span
	// When is the condition under which it happens; for an Answer, under which the answer is true.
	When cond.Cond
}

// Use is a value made from keys that is returned or stored under a name.
type Use struct {
	Name    string
	Sources []Source
	// FromContext is the condition under which the value comes from a context variable instead.
	FromContext cond.Cond
	// ContextNames are the variables and fields that hold what the context variable gave.
	ContextNames []string
	// FromArguments means that the value may come from the command line instead.
	FromArguments bool
}

// Source is a read that a value is made from, under a condition.
type Source struct {
	Read *Read
	When cond.Cond
}

// mapConditions replaces each of the scene's conditions.
func (s *Scene) mapConditions(f func(cond.Cond) cond.Cond) {
	for key, atoms := range s.Atoms {
		s.Atoms[key] = Atoms{f(atoms.Exists), f(atoms.Filled)}
	}
	for i, test := range s.Tests {
		s.Tests[i].Atom, s.Tests[i].When = f(test.Atom), f(test.When)
	}
	for i, act := range s.Acts {
		s.Acts[i].When = f(act.When)
	}
	for i, use := range s.Uses {
		s.Uses[i].FromContext = f(use.FromContext)
		for k, source := range use.Sources {
			use.Sources[k].When = f(source.When)
		}
	}
}
