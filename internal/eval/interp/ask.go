package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
)

// Inquiry is an evaluation's only way to learn of anything but the functions that it holds. It can keep the answers,
// which tell whether another version of the project would give the same outcome.
type Inquiry struct {
	of *Project
	// asked is nil unless answers are kept.
	asked map[question]bool
	// answers has, in the order of asking, a test of whether another version answers each question alike.
	answers []func(*Project) bool
}

type question struct {
	kind    string
	subject any
}

func ask[S comparable, A any](q *Inquiry, kind string, subject S, same func(A, A) bool, answer func(*Project, S) A) A {
	got := answer(q.of, subject)
	if q.asked != nil && !q.asked[question{kind, subject}] {
		q.asked[question{kind, subject}] = true
		q.answers = append(q.answers, func(other *Project) bool { return same(got, answer(other, subject)) })
	}
	return got
}

// KeepAnswers starts to keep the answers.
func (q *Inquiry) KeepAnswers() { q.asked = map[question]bool{} }

// Answers returns, for each question so far, a test of whether another version answers it alike.
func (q *Inquiry) Answers() []func(*Project) bool { return q.answers }

func identical[T comparable](a, b T) bool { return a == b }

// Summary is not kept as an answer, since it depends on nothing but the function's own file. Nor is IsMain.
func (q *Inquiry) Summary(fn *ir.Func) *index.Summary { return q.of.Index.Summary(fn) }

// IsMain reports whether a function is a file's top level.
func (q *Inquiry) IsMain(fn *ir.Func) bool { return q.of.Index.IsMain(fn) }

// LowerShell parses shell text that was made at run time.
func (q *Inquiry) LowerShell(text string, at ir.Span) ([]ir.Stmt, error) {
	return q.of.Index.Program.LowerShell(text, at)
}

// Followed reports whether a function is run whenever it is called.
func (q *Inquiry) Followed(fn *ir.Func) bool {
	return ask(q, "followed", fn, identical, func(e *Project, fn *ir.Func) bool { return e.Followed[fn] })
}

// FollowedName is Followed for a call whose target is not known yet.
func (q *Inquiry) FollowedName(name string) bool {
	return ask(q, "followed", name, identical, func(e *Project, name string) bool { return e.FollowedNames[name] })
}

// Settled reports whether callers can add nothing about a call's launches.
func (q *Inquiry) Settled(at ir.Span) bool {
	return ask(q, "settled", at, identical, func(e *Project, at ir.Span) bool { return e.Settled[at] })
}

// File returns a lowered file, or nil.
func (q *Inquiry) File(path string) *ir.File {
	return ask(q, "file", path, identical, func(e *Project, path string) *ir.File { return e.Index.Program.File(path) })
}

// Language returns the language of a file.
func (q *Inquiry) Language(path string) ir.Language {
	return ask(q, "language", path, identical, func(e *Project, path string) ir.Language { return e.Index.Language(path) })
}

// Paths lists the files of a language.
func (q *Inquiry) Paths(language ir.Language) []string {
	return ask(q, "paths", language, slices.Equal, func(e *Project, language ir.Language) []string { return e.Index.Program.Paths(language) })
}

// Tops lists a file's top level and its top functions.
func (q *Inquiry) Tops(path string) []*ir.Func {
	return ask(q, "tops", path, slices.Equal, func(e *Project, path string) []*ir.Func { return e.Index.Tops(path) })
}

// Mentions reports whether a file contains a text.
func (q *Inquiry) Mentions(path, text string) bool {
	return ask(q, "mentions", [2]string{path, text}, identical, func(e *Project, s [2]string) bool { return e.Index.Mentions(s[0], s[1]) })
}

// Script returns the project's script that a name means in a file, or "".
func (q *Inquiry) Script(name, from string) string {
	return ask(q, "script", [2]string{name, from}, identical, func(e *Project, s [2]string) string { return e.Index.Script(s[0], s[1]) })
}

// Class returns a type's declaration, or nil.
func (q *Inquiry) Class(t ir.Type) *ir.Class {
	return ask(q, "class", t, identical, func(e *Project, t ir.Type) *ir.Class { return e.Index.Class(t) })
}

// Users lists the functions that refer to something.
func (q *Inquiry) Users(target index.Target) []*ir.Func {
	return ask(q, "users", target, slices.Equal, func(e *Project, target index.Target) []*ir.Func { return e.Index.Users(target) })
}

// Used reports whether there are Users.
func (q *Inquiry) Used(target index.Target) bool {
	return ask(q, "used", target, identical, func(e *Project, target index.Target) bool { return len(e.Index.Users(target)) > 0 })
}

// Writers lists the functions that store in a field or variable.
func (q *Inquiry) Writers(target index.Target) []*ir.Func {
	return ask(q, "writers", target, slices.Equal, func(e *Project, target index.Target) []*ir.Func { return e.Index.Writers(target) })
}

// Implementations lists the methods that a call on a type may reach.
func (q *Inquiry) Implementations(t ir.Type, method string) []*ir.Func {
	return ask(q, "implementations", index.Target{Owner: t, Name: method}, slices.Equal, func(e *Project, target index.Target) []*ir.Func {
		return e.Index.Implementations(target.Owner, target.Name)
	})
}

// Methods lists all methods of one name.
func (q *Inquiry) Methods(language ir.Language, name string) []*ir.Func {
	return ask(q, "methods", [2]string{language.String(), name}, slices.Equal, func(e *Project, _ [2]string) []*ir.Func {
		return e.Index.Methods(language, name)
	})
}
