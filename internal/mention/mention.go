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
	// Listed is its name in a list, as a scrub has.
	Listed
	Read
)

// Mention is one place that names a variable.
type Mention struct {
	Name string
	Kind Kind
	At   ir.Span
	// Constant is the value of a Set, or "" if that is worked out at run time.
	Constant string
	// Labels are the identifiers that the value of a Set is made from, or the one that a Read is stored under.
	Labels []string
}

var variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)

// IsName reports whether a word can be the name of an environment variable.
func IsName(word string) bool { return variableName.MatchString(word) }

// Find returns the mentions of the names that wanted accepts, in the files whose text relevant accepts.
func Find(program ir.Program, relevant func(text []byte) bool, wanted func(name string) bool) []Mention {
	var paths []string
	for _, language := range ir.Languages {
		paths = append(paths, program.Paths(language)...)
	}
	slices.Sort(paths)
	shared := &constants{program: program}
	return slices.Concat(parallel.Map(paths, func(path string) []Mention {
		if text, err := program.Read(path); err != nil || !relevant(text) {
			return nil
		}
		file := program.File(path)
		if file == nil {
			return nil
		}
		f := &finder{
			constants: shared, language: file.Language, wanted: wanted,
			done: map[ir.Node]bool{}, stored: map[ir.Node]string{}, assigned: map[string]*ir.Word{},
		}
		visit := f.visitCode
		if file.Language == ir.Shell {
			visit = f.visitShell
		}
		ir.Inspect(&ir.FuncLit{Func: file.Main}, visit)
		return f.found
	})...)
}

// finder walks one file.
type finder struct {
	*constants
	language ir.Language
	wanted   func(name string) bool
	found    []Mention
	// done holds the nodes that an enclosing one has accounted for.
	done map[ir.Node]bool
	// stored has the name under which an expression's value is kept.
	stored map[ir.Node]string
	// assigned holds the values that a shell script has given its own variables so far.
	assigned map[string]*ir.Word
}

func (f *finder) add(m Mention) {
	if IsName(m.Name) && f.wanted(m.Name) {
		f.found = append(f.found, m)
	}
}

func (f *finder) read(name string, node ir.Node) {
	m := Mention{Name: name, Kind: Read, At: node.At()}
	if label := f.stored[node]; label != "" {
		m.Labels = []string{label}
	}
	f.add(m)
}

// setConstant notes that a variable is given a known value.
func (f *finder) setConstant(name, value string, at ir.Span) {
	if value == "" {
		f.add(Mention{Name: name, Kind: Drop, At: at})
	} else {
		f.add(Mention{Name: name, Kind: Set, At: at, Constant: value})
	}
}

// setFrom notes that a variable is given a value that is worked out from some expressions.
func (f *finder) setFrom(name string, at ir.Span, sources ...ir.Node) {
	m := Mention{Name: name, Kind: Set, At: at}
	for _, source := range sources {
		ir.Inspect(source, func(node ir.Node) bool {
			label := identifier(node)
			if text, ok := node.(*ir.Str); label == name || ok && text.Value == name {
				m.Kind = Forward
			} else if label != "" {
				m.Labels = append(m.Labels, label)
			}
			return true
		})
	}
	if m.Kind == Forward {
		m.Labels = nil
	}
	f.add(m)
}
