package eval

import (
	"slices"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
)

// inquiry is an evaluation's only way to learn of anything but the functions that it holds. It can keep the answers,
// which tell whether another version of the project would give the same outcome.
type inquiry struct {
	of *Evaluator
	// asked is nil unless answers are kept.
	asked map[question]bool
	// answers has, in the order of asking, a test of whether another evaluator answers each question alike.
	answers []func(*Evaluator) bool
}

type question struct {
	kind    string
	subject any
}

func ask[S comparable, A any](q *inquiry, kind string, subject S, same func(A, A) bool, answer func(*Evaluator, S) A) A {
	got := answer(q.of, subject)
	if q.asked != nil && !q.asked[question{kind, subject}] {
		q.asked[question{kind, subject}] = true
		q.answers = append(q.answers, func(other *Evaluator) bool { return same(got, answer(other, subject)) })
	}
	return got
}

func identical[T comparable](a, b T) bool { return a == b }

// Summary and IsMain depend on nothing but the function's own file.
func (q *inquiry) Summary(fn *ir.Func) *index.Summary { return q.of.Index.Summary(fn) }
func (q *inquiry) IsMain(fn *ir.Func) bool            { return q.of.Index.IsMain(fn) }

func (q *inquiry) LowerShell(text string, at ir.Span) ([]ir.Stmt, error) {
	return q.of.Index.Program.LowerShell(text, at)
}

func (q *inquiry) Followed(fn *ir.Func) bool {
	return ask(q, "followed", fn, identical, func(e *Evaluator, fn *ir.Func) bool { return e.Followed[fn] })
}

func (q *inquiry) FollowedName(name string) bool {
	return ask(q, "followed", name, identical, func(e *Evaluator, name string) bool { return e.FollowedNames[name] })
}

func (q *inquiry) Settled(at ir.Span) bool {
	return ask(q, "settled", at, identical, func(e *Evaluator, at ir.Span) bool { return e.Settled[at] })
}

func (q *inquiry) File(path string) *ir.File {
	return ask(q, "file", path, identical, func(e *Evaluator, path string) *ir.File { return e.Index.Program.File(path) })
}

func (q *inquiry) Language(path string) ir.Language {
	return ask(q, "language", path, identical, func(e *Evaluator, path string) ir.Language { return e.Index.Language(path) })
}

func (q *inquiry) Paths(language ir.Language) []string {
	return ask(q, "paths", language, slices.Equal, func(e *Evaluator, language ir.Language) []string { return e.Index.Program.Paths(language) })
}

func (q *inquiry) Tops(path string) []*ir.Func {
	return ask(q, "tops", path, slices.Equal, func(e *Evaluator, path string) []*ir.Func { return e.Index.Tops(path) })
}

func (q *inquiry) Mentions(path, text string) bool {
	return ask(q, "mentions", [2]string{path, text}, identical, func(e *Evaluator, s [2]string) bool { return e.Index.Mentions(s[0], s[1]) })
}

func (q *inquiry) Script(name, from string) string {
	return ask(q, "script", [2]string{name, from}, identical, func(e *Evaluator, s [2]string) string { return e.Index.Script(s[0], s[1]) })
}

func (q *inquiry) Class(t ir.Type) *ir.Class {
	return ask(q, "class", t, identical, func(e *Evaluator, t ir.Type) *ir.Class { return e.Index.Class(t) })
}

func (q *inquiry) Users(target index.Target) []*ir.Func {
	return ask(q, "users", target, slices.Equal, func(e *Evaluator, target index.Target) []*ir.Func { return e.Index.Users(target) })
}

func (q *inquiry) Used(target index.Target) bool {
	return ask(q, "used", target, identical, func(e *Evaluator, target index.Target) bool { return len(e.Index.Users(target)) > 0 })
}

func (q *inquiry) Writers(target index.Target) []*ir.Func {
	return ask(q, "writers", target, slices.Equal, func(e *Evaluator, target index.Target) []*ir.Func { return e.Index.Writers(target) })
}

func (q *inquiry) Implementations(t ir.Type, method string) []*ir.Func {
	return ask(q, "implementations", index.Target{Owner: t, Name: method}, slices.Equal, func(e *Evaluator, target index.Target) []*ir.Func {
		return e.Index.Implementations(target.Owner, target.Name)
	})
}

func (q *inquiry) Methods(language ir.Language, name string) []*ir.Func {
	return ask(q, "methods", [2]string{language.String(), name}, slices.Equal, func(e *Evaluator, _ [2]string) []*ir.Func {
		return e.Index.Methods(language, name)
	})
}
