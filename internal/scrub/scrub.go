// Package scrub finds what functions decide about environment variables, by the shape of their IR.
//
// The evaluator is exact, but follows only the names that it is given, and only as far as a launch. This tells the
// gate which names a change bears on, and sees the decisions that no launch can be followed to.
package scrub

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// Decision is a removal of a variable from an environment, or a value given to one.
type Decision struct {
	Mention
	// Gives is false where the variable is removed or emptied.
	Gives bool
	// Site is where the function makes the decision, or calls the helper that does.
	Site ir.Span
	// Again lists the function's later calls of helpers that make it.
	Again []ir.Span
	// Depth counts the helpers on the way.
	Depth int
	// InCommand means that it is written as part of a command line, such as `env -u NAME`. Whole means that the line
	// goes on to name the program too.
	InCommand, Whole bool
	// Doubtful means that a value goes into a collection which is not seen to be an environment.
	Doubtful bool
	// Lasting means that it changes the environment of the running process, or of a tmux server.
	Lasting bool
}

// Sites returns every place where the function makes the decision.
func (d Decision) Sites() []ir.Span { return append([]ir.Span{d.Site}, d.Again...) }

// Does reports whether a decision does what another does.
func (d Decision) Does(other Decision) bool {
	return d.Name.Covers(other.Name) && d.Gives == other.Gives
}

// Taker is a call or a record that has an environment among its named parts.
type Taker struct {
	At ir.Span
	// Callee is the bare name of the function that a call calls.
	Callee string
}

// Mention is a name, and where it is written.
type Mention struct {
	Name Name
	At   ir.Span
}

// Name is a variable's name or, ending in *, a prefix.
type Name string

// Prefix returns the prefix that a name stands for, if it is one.
func (n Name) Prefix() (string, bool) { return strings.CutSuffix(string(n), "*") }

// Covers reports whether a removal of n also removes other.
func (n Name) Covers(other Name) bool {
	prefix, isPrefix := n.Prefix()
	return n == other || isPrefix && strings.HasPrefix(string(other), prefix)
}

// variableName leaves out the words that code compares values and types with, such as "true" and "string".
var variableName = regexp.MustCompile(`^(?:[A-Z][A-Z0-9]+|[A-Za-z_]\w*_\w*)$`)

// Summary is what one top function does with environments, its closures included.
type Summary struct {
	// Decisions are its own, and those of the helpers that build an environment or a command line for it.
	Decisions []Decision
	// Removed holds the names that it removes, or that any helper does for a process of its own.
	Removed []Name
	// Listed holds the names that it spells other than to read or show them. They may be part of a scrub of a shape
	// that is not known here.
	Listed []Mention
	// Handles means that it builds or passes an environment.
	Handles bool
	// Copies means that it takes the whole of the process's environment.
	Copies bool
	// Admits holds the names that it lets through, if it lets no others.
	Admits []Name
	// Starts means that it starts a process or hands one an environment, so its decisions are not its callers'.
	Starts bool
	Takers []Taker

	// removesArguments means that its callers name what it removes.
	removesArguments bool
}

// Makes reports whether one of the function's decisions does what d does.
func (s *Summary) Makes(d Decision) bool {
	return slices.ContainsFunc(s.Decisions, func(own Decision) bool { return own.Does(d) })
}

// maxDepth is the longest chain of helpers, or of names for one value, that is followed.
const maxDepth = 4

// Finder summarises the functions of one version of a project. It is not safe for concurrent use.
type Finder struct {
	program   ir.Program
	files     map[string]*file
	summaries map[visit]*Summary
}

// visit is a function as seen through so many helpers.
type visit struct {
	fn    *ir.Func
	depth int
}

// NewFinder returns a finder that lowers only the files that it is led to.
func NewFinder(program ir.Program) *Finder {
	return &Finder{program: program, files: map[string]*file{}, summaries: map[visit]*Summary{}}
}

// Summary returns what the top function that is or holds fn does.
func (f *Finder) Summary(fn *ir.Func) *Summary { return f.summary(visit{f.Top(fn), 0}) }

// Top returns the top function that is or holds fn, which may come from another lowering of its file.
func (f *Finder) Top(fn *ir.Func) *ir.Func { return f.scopeOf(fn).fn }

// Refers reports whether a top function refers to anything by this bare name.
func (f *Finder) Refers(fn *ir.Func, name string) (found bool) {
	f.scopeOf(fn).inspect(func(node ir.Node, _ []guard) {
		found = found || ir.NameOf(node) == name || ir.Is[*ir.Word](node) && textOf(node) == name
	})
	return found
}

func (f *Finder) summary(v visit) *Summary {
	if f.summaries[v] == nil {
		w := &walker{scope: f.scopeOf(v.fn), depth: v.depth}
		w.walk()
		f.summaries[v] = &w.Summary
	}
	return f.summaries[v]
}
