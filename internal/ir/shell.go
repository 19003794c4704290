package ir

import (
	"slices"
	"strings"
)

// Shell code uses If, While, Range (over Words, with a Var as Value and Items set), Do, Not, Unknown, and And and Or
// on the nodes below, whose value is their success. break, continue, return, exit, `[`, source and eval are Commands.

// CaseSubject starts the name of the made-up variable in which a case keeps its subject.
const CaseSubject = "#case"

// Command is a simple command. With no Words it only assigns.
type Command struct {
	Span
	Assigns []ShellAssign
	Words   []Word
}

// Declare is export, local, declare, typeset or readonly. An argument that is no assignment, such as -x or "$name",
// has only a Value and is Naked; a bare name has only a Name and is Naked.
type Declare struct {
	Span
	Verb string
	Args []ShellAssign
}

// ShellAssign is NAME=value, NAME+=value, NAME[index]=value or NAME=(array).
type ShellAssign struct {
	Span
	Name  string
	Index *Word
	Value Word
	// Array holds the items of an array, and Keys the [key] of each where the items have them.
	Array, Keys            []Word
	IsArray, Append, Naked bool
}

// Words expands to a list of fields.
type Words struct {
	Span
	Words []Word
}

// Word is a shell word. Braces are expanded already, up to a limit past which the word is one unknown part.
type Word struct {
	Span
	Parts []WordPart
}

// Text joins the text of a word's parts, and leaves out what is expanded.
func (w Word) Text() string {
	var text strings.Builder
	for _, part := range w.Parts {
		text.WriteString(part.Text)
	}
	return text.String()
}

// IsFixed reports whether nothing in a word is expanded.
func (w Word) IsFixed() bool { return !slices.ContainsFunc(w.Parts, WordPart.IsExpanded) }

// Literal returns the text of a fixed word, and "" for any other.
func (w Word) Literal() string {
	switch {
	case !w.IsFixed():
		return ""
	case len(w.Parts) == 1:
		return w.Parts[0].Text
	}
	return w.Text()
}

// WordPart is one of: a parameter, the output of commands, something unknown such as arithmetic, or else Text.
type WordPart struct {
	// Text has its quotes and escapes removed.
	Text  string
	Param *Expansion
	// Output is $(…) or `…`; with IsFile it is <(…). With Unknown it is only run.
	Output                  []Stmt
	Quoted, IsFile, Unknown bool
}

// IsExpanded reports whether a part is anything but text.
func (p WordPart) IsExpanded() bool { return p.Param != nil || p.Output != nil || p.Unknown }

// Expansion is $NAME or ${…}.
type Expansion struct {
	Span
	// Name is a variable, a number, or one of @ * # ? $ ! -.
	Name string
	// Index is the subscript; [@] and [*] are words with that Text, and a bare name in it stays Text.
	Index *Word
	// Op is "", one of :- - := = :+ + :? ? # ## % %% / // ^^ ,, @Q, ":" for a slice, "prefix" for ${!NAME@}, or "other".
	Op string
	// Arg is the operand, pattern or offset, and With the replacement or length.
	Arg, With *Word
	// Indirect is ${!NAME}, or with an Index of @ the array's keys. Length is ${#NAME}.
	Indirect, Length bool
}

// Test is a leaf of [[ … ]] or a pattern of a case: -n, -z, -v, -f and the like with X alone, or ==, =~, -eq and the
// like with both. A bare word is -n, = is ==, and != is a Not.
type Test struct {
	Span
	Op   string
	X, Y Word
}

// Subshell runs Body in a copy of the shell: ( … ) or, in the Background, `… &`.
type Subshell struct {
	Span
	Body       []Stmt
	Background bool
}

// Pipe runs each stage in a subshell.
type Pipe struct {
	Span
	Stages []Stmt
}

// Redirect runs Body with its standard output or input elsewhere. Other redirections are dropped.
type Redirect struct {
	Span
	Body Stmt
	// Output is the file after > or >>. For >&2 it is /dev/stderr.
	Output *Word
	Append bool
	// Input is the text of a here-document or here-string, final newline included, and InputFile the file after <.
	Input, InputFile *Word
}

// ShellFunc defines a function. A bats test is one too, named by its description.
type ShellFunc struct {
	Func *Func
}

// At returns the function's span.
func (f *ShellFunc) At() Span { return f.Func.Span }
