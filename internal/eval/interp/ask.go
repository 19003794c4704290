package interp

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/flow"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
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

// OnTheWay reports whether a function leads to a launch in a program that another launch runs.
func (q *Inquiry) OnTheWay(fn *ir.Func) bool {
	return ask(q, "on the way", fn, identical, func(e *Project, fn *ir.Func) bool { return e.OnTheWay[fn] })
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

// SpellsStartOf reports whether any source file has a variable's name, or a start of it that a filter could test for.
func (q *Inquiry) SpellsStartOf(name string) bool {
	const shortest = 2
	return ask(q, "spells", name, identical, func(e *Project, name string) bool {
		for end := len(name); end >= min(shortest, len(name)); end-- {
			if slices.ContainsFunc(ir.Languages, func(language ir.Language) bool { return len(e.Index.Mentioning(language, name[:end])) > 0 }) {
				return true
			}
		}
		return false
	})
}

// InComposeFile reports whether one of the project's compose files has a variable's name.
func (q *Inquiry) InComposeFile(name string) bool { return q.inDataFile("compose", name) }

// InTmuxConfig reports whether one of the project's configuration files for tmux has a variable's name.
func (q *Inquiry) InTmuxConfig(name string) bool { return q.inDataFile("tmux", name) }

func (q *Inquiry) inDataFile(partOfName, word string) bool {
	return ask(q, partOfName+" file", word, identical, func(e *Project, word string) bool {
		data, ok := e.Index.Program.(ir.Data)
		return ok && slices.ContainsFunc(data.DataPaths(), func(file string) bool {
			if !strings.Contains(path.Base(file), partOfName) {
				return false
			}
			text, err := e.Index.Program.Read(file)
			return err == nil && bytes.Contains(text, []byte(word))
		})
	})
}

// Script returns the project's script that a name means in a file, or "".
func (q *Inquiry) Script(name, from string) string {
	return ask(q, "script", [2]string{name, from}, identical, func(e *Project, s [2]string) string { return e.Index.Script(s[0], s[1]) })
}

// Command returns the project's script that a name on the PATH may mean, or "".
func (q *Inquiry) Command(name string) string {
	return ask(q, "command", name, identical, func(e *Project, name string) string { return e.Index.Command(name) })
}

// DataText returns the text of the project's data file that a name means in a file, or "".
func (q *Inquiry) DataText(name, from string) string {
	return ask(q, "data", [2]string{name, from}, identical, func(e *Project, s [2]string) string { return e.Index.DataText(s[0], s[1]) })
}

// Class returns a type's declaration, or nil.
func (q *Inquiry) Class(t ir.Type) *ir.Class {
	return ask(q, "class", t, identical, func(e *Project, t ir.Type) *ir.Class { return e.Index.Class(t) })
}

// FollowedCall reports whether a call may reach a function that is followed.
func (q *Inquiry) FollowedCall(at ir.Span) bool {
	return ask(q, "followed", at, identical, func(e *Project, at ir.Span) bool { return e.FollowedCalls[at] })
}

// Carrier reports whether a field or variable of this name was seen to hold a function that launches.
func (q *Inquiry) Carrier(name string) bool {
	return ask(q, "carrier", name, identical, func(e *Project, name string) bool { return e.Carriers[name] })
}

// KeyField says where a field, or a file's variable, is watched because a function gives it a key's value.
func (q *Inquiry) KeyField(field index.Target) Watch {
	return ask(q, "key field", field, identical, func(e *Project, field index.Target) Watch { return e.KeyFields[field] })
}

// Callees returns what a call may reach.
func (q *Inquiry) Callees(call *ir.Call, in *ir.Func) flow.Callees {
	same := func(a, b flow.Callees) bool {
		return slices.Equal(a.Functions, b.Functions) && slices.Equal(a.Closures, b.Closures) && slices.Equal(a.Libraries, b.Libraries)
	}
	return ask(q, "callees", flow.Value{Expr: call, Func: in}, same, func(e *Project, v flow.Value) flow.Callees { return e.Flow.Callees(call, v.Func) })
}

// Callers lists the top functions that may call one.
func (q *Inquiry) Callers(fn *ir.Func) []*ir.Func {
	return ask(q, "callers", fn, slices.Equal, func(e *Project, fn *ir.Func) (tops []*ir.Func) {
		for _, call := range e.Flow.Callers(fn) {
			tops = lists.Union(tops, call.Top)
		}
		return tops
	})
}

// Writers tells which functions store in a field or variable.
func (q *Inquiry) Writers(target index.Target) flow.Writers {
	same := func(a, b flow.Writers) bool {
		return slices.Equal(a.Functions, b.Functions) && a.Assigned == b.Assigned && a.Decoded == b.Decoded
	}
	return ask(q, "writers", target, same, func(e *Project, target index.Target) flow.Writers { return e.Flow.Writers(target) })
}

// Subclasses lists the classes that extend one.
func (q *Inquiry) Subclasses(t ir.Type) []ir.Type {
	return ask(q, "subclasses", t, slices.Equal, func(e *Project, t ir.Type) []ir.Type { return e.Flow.Subclasses(t) })
}

// Items says what a collection may hold.
func (q *Inquiry) Items(v flow.Value) flow.Items {
	return ask(q, "items", v, identical, func(e *Project, v flow.Value) flow.Items { return e.Flow.Items(v) })
}

// Dependency returns where another module defines a qualified name, or the zero Import.
func (q *Inquiry) Dependency(name, from string) ir.Import {
	return ask(q, "dependency", [2]string{name, from}, identical, func(e *Project, s [2]string) (found ir.Import) {
		if dependencies, ok := e.Index.Program.(ir.Dependencies); ok {
			found, _ = dependencies.Dependency(s[0], s[1])
		}
		return found
	})
}

// ShellFunctions lists the functions of this name that the project's scripts define.
func (q *Inquiry) ShellFunctions(name string) []*ir.Func {
	// Only the one function of a name is ever run.
	same := func(a, b []*ir.Func) bool { return len(a) > 1 && len(b) > 1 || slices.Equal(a, b) }
	return ask(q, "function", name, same, func(e *Project, name string) []*ir.Func { return e.Index.ShellFunctions(name) })
}
