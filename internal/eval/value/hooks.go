package value

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/semantics"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// Host is the interpreter, as values need it: where it stands, and how to look into an object that may be lazy.
type Host interface {
	Aside(run func())
	FrameClock() int32
	Identifies(name string) bool
	IsEnvironment(u *Unknown) bool
	// ListsNames reports whether an unknown may be a collection of constants that read as variables' names.
	ListsNames(*Unknown) bool
	ItemOf(x, key Value) Value
	Lazy(u *Unknown, compute func(Effort) Value) *Unknown
	Location() ir.Span
	MemberOfUnknown(u *Unknown, name string, owner ir.Type) Value
	ProcessEnv() *Record
	RelevantText(s string) bool
	Semantics() *semantics.Rules
	Tracked() []string
	Tracks(name string) bool
}

// Keys observes what is done to environment variables and their names.
type Keys interface {
	ChangeProcessEnv(name *Text, removes bool) bool
	Compare(u *Unknown, other Value) cond.Cond
	CopySites(source *Record) []ir.Span
	NoteAttempt(name, why string)
	NoteMatch(subject *Text, pattern string, at ir.Span)
	NoteMembership(holds cond.Cond, a, b Value)
	NoteNamed(name string, at ir.Span)
	NoteRemoval(name *Text)
	NoteTest(u *Unknown, kind seen.TestKind)
	NoteValueTest(u *Unknown, constant string, holds cond.Cond)
	ReadKey(name *Text, v Value) Value
	Touch(name string)
}
