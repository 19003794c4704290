// Package mention finds where source code sets, drops and reads environment variables, without evaluating it.
//
// The evaluator is exact, but follows only the few names that it is given. This goes by the shape of the IR, and sees all names.
package mention

import (
	"regexp"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/parallel"
)

// Kind says what code does with a variable.
type Kind uint8

// The kinds of mention.
const (
	// Set gives a variable a value in an environment, or in what may become one.
	Set Kind = iota
	// Forward sets it from its own value, perhaps with a default.
	Forward
	// Drop removes or empties it, or picks out its entry.
	Drop
	// Listed is its name in a list, which may be one to take out or one to pass on.
	Listed
	// Paired is its name next to a value that varies. Only the evaluator can tell whether that sets it.
	Paired
	Read
)

// Mention is one place that names a variable.
type Mention struct {
	Name string
	Kind Kind
	At   ir.Span
	// In is the innermost function around it, or the file's top level.
	In *ir.Func
	// Constant is the value of a Set, or "" if that is worked out at run time.
	Constant string
	// Labels are the identifiers that the value of a Set is made from, or the one that a Read or a list is stored under.
	Labels []string
	// Operand is the first variable or field in the value of a Set.
	Operand string
	// Varies means that the value of a Set is worked out from a parameter, a field or a call, and not from a setting.
	Varies bool
	// NamesWorkplace means that this value also names a session, a pane, a log or a worktree.
	NamesWorkplace bool
	// ByLibrary means that the code only names the variable to a library, which makes the Read.
	ByLibrary bool

	// Optional is the choice that makes a Set only where there is a value to give, if there is one.
	Optional ir.Span
	// guarded means that a shell's read allows for the variable's being unset.
	guarded bool
	// embedded means that a read stands in the text of a program of another language.
	embedded bool
}

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// IsName reports whether a word can be the name of an environment variable.
func IsName(word string) bool { return variableName.MatchString(word) }

// Find returns the mentions of the names that wanted accepts, in the files that relevant accepts.
func Find(program ir.Program, relevant func(path string, text []byte) bool, wanted func(name string) bool) []Mention {
	shared := &constants{program: program, relevant: relevant}
	return slices.Concat(parallel.Map(allPaths(program), func(path string) []Mention {
		if !relevant(path, textOf(program, path)) || program.File(path) == nil {
			return nil
		}
		file := program.File(path)
		return findIn(file.Main, file.Language, shared, wanted)
	})...)
}

// Within reports whether a function, which may be of another version of its file, mentions a name that wanted accepts.
func Within(program ir.Program, fn *ir.Func, wanted func(name string) bool) bool {
	file := program.File(fn.File)
	return file == nil || len(findIn(fn, file.Language, &constants{program: program}, wanted)) > 0
}

func allPaths(program ir.Program) (paths []string) {
	for _, language := range ir.Languages {
		paths = append(paths, program.Paths(language)...)
	}
	slices.Sort(paths)
	return paths
}

// textOf returns a file's text. An unreadable file, which the program reports by itself, has none.
func textOf(program ir.Program, path string) []byte {
	text, _ := program.Read(path)
	return text
}

func newFinder(language ir.Language, shared *constants, wanted func(name string) bool) *finder {
	return &finder{
		constants: shared, language: language, wanted: wanted,
		done: map[ir.Node]bool{}, stored: map[ir.Node]string{}, assigned: map[string]*ir.Word{}, locals: map[string]ir.Node{},
	}
}

func findIn(fn *ir.Func, language ir.Language, shared *constants, wanted func(name string) bool) []Mention {
	f := newFinder(language, shared, wanted)
	if language != ir.Shell {
		f.within = fn
		f.function(fn)
		f.declaredIn(fn)
		return withoutInlineArguments(f.found)
	}
	f.shellFunction(fn)
	f.markWorkplaces(f.found)
	// A function may come before the line that assigns the script's own variable.
	return slices.DeleteFunc(withoutInlineArguments(f.found), func(m Mention) bool { return m.Kind == Read && !m.guarded && f.assigned[m.Name] != nil })
}

// finder walks one file.
type finder struct {
	*constants
	language ir.Language
	wanted   func(name string) bool
	found    []Mention
	// given is set in a helper or a loop that is looked at for what it does with a name.
	given handover
	// done holds the nodes that an enclosing one has accounted for.
	done map[ir.Node]bool
	// stored has the name under which an expression's value is kept.
	stored map[ir.Node]string
	// assigned holds the values that a shell script has given its own variables so far.
	assigned map[string]*ir.Word

	// within is the function being walked, locals has the latest value of each of its variables, and workplaces
	// the expressions in it that name a session, a pane, a log or a worktree.
	within     *ir.Func
	locals     map[string]ir.Node
	workplaces []ir.Node
	relabelled []relabelling
	guards     []guard
	// standIns are the variables in scope that hold the process's environment.
	standIns []string
	// shifts means that a script moves its positional parameters, so that $1 is not always the same.
	shifts bool
	// exportsAll means that it has run set -a.
	exportsAll bool
}

func (f *finder) wants(name string) bool { return name != "" && f.wanted(name) && IsName(name) }

func (f *finder) add(m Mention) {
	if f.wants(m.Name) {
		m.In = f.within
		f.found = append(f.found, m)
	}
}

func (f *finder) read(name string, node ir.Node) {
	expansion, _ := node.(*ir.Expansion)
	f.add(Mention{Name: name, Kind: Read, At: node.At(), Labels: f.labelOf(node), guarded: expansion != nil && expansion.Op != ""})
}

func (f *finder) labelOf(node ir.Node) []string {
	if label := f.stored[node]; label != "" {
		return []string{label}
	}
	return nil
}

// setConstant notes that a variable is given a known value.
func (f *finder) setConstant(name, value string, at ir.Span) {
	if value == "" {
		f.add(Mention{Name: name, Kind: Drop, At: at})
	} else {
		f.add(Mention{Name: name, Kind: Set, At: at, Constant: value})
	}
}
