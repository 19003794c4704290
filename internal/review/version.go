package review

import (
	"bytes"
	"path"
	"slices"

	"github.com/envlint/envlint/internal/filter/gate"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/scrub"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/comment"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/position"
)

// version is the code on one side of a change.
type version struct {
	*scrub.Finder
	program *project.Program
	// counterpart tells what stands for one of its lines on the other side.
	counterpart func(path string, line int) gate.Counterpart
	// changed lists its source files that differ from the other side's.
	changed []string
	// definitions are those that have a line which the other side does not.
	definitions []definition
	indexes     map[string]*position.Index
}

func newVersion(program *project.Program, paths []string, counterpart func(string, int) gate.Counterpart) *version {
	v := &version{
		Finder: scrub.NewFinder(program), program: program, counterpart: counterpart,
		changed: lists.Filter(paths, program.Walked), indexes: map[string]*position.Index{},
	}
	v.definitions = v.editedDefinitions()
	return v
}

func (v *version) index(path string) *position.Index {
	if v.indexes[path] == nil {
		// A file that cannot be read has no functions to ask about.
		text, _ := v.program.Read(path)
		v.indexes[path] = position.NewIndex(text)
	}
	return v.indexes[path]
}

// lines returns the first and the last line of a span.
func (v *version) lines(at ir.Span) (first, last int) {
	index := v.index(at.File)
	return index.LineOf(int(at.Start)), index.LineOf(int(max(at.Start, at.End-1)))
}

// span returns the code on some lines.
func (v *version) span(path string, first, last int) ir.Span {
	index := v.index(path)
	start, _ := index.Bounds(first)
	_, end := index.Bounds(last)
	indent := len(index.Line(first)) - len(bytes.TrimLeft(index.Line(first), " \t"))
	return ir.Span{File: path, Start: int32(start + indent), End: int32(end)}
}

// codeLines returns those of some lines that are neither blank nor comments.
func (v *version) codeLines(among gate.Counterpart) (lines []int) {
	for line := among.Start; line < among.End; line++ {
		if index := v.index(among.Path); line <= index.Lines() && comment.IsCode(index.Line(line)) {
			lines = append(lines, line)
		}
	}
	return lines
}

// across returns what stands for the first line of a span on the other side.
func (v *version) across(at ir.Span) gate.Counterpart {
	first, _ := v.lines(at)
	return v.counterpart(at.File, first)
}

// edited returns the text of those lines of a span that the other side does not have.
func (v *version) edited(at ir.Span) (lines [][]byte) {
	first, last := v.lines(at)
	for line := first; line <= last; line++ {
		if !v.counterpart(at.File, line).Kept {
			lines = append(lines, v.index(at.File).Line(line))
		}
	}
	return lines
}

// environmentEdits returns the changed lines about environments in the functions on the way to a launch.
func (v *version) environmentEdits(stack seen.Stack) (lines [][]byte) {
	for _, frame := range stack {
		lines = append(lines, lists.Filter(v.edited(frame.Func.Span), aboutEnvironments)...)
	}
	return lines
}

// leadTo reports whether a place may be one of some changed lines, or lies in a function that they name.
func (v *version) leadTo(lines [][]byte, at ir.Span) bool {
	if at.File == "" || len(v.edited(at)) > 0 {
		return true
	}
	return slices.ContainsFunc(v.Tops(at.File), func(fn *ir.Func) bool {
		return fn.Name != "" && fn.Contains(at) && bytes.Contains(bytes.Join(lines, nil), []byte(fn.Name))
	})
}

// definition is a top function, or another statement of a file's top level.
type definition struct {
	name string
	at   ir.Span
	// fn is the function, or the top level that the statement stands in.
	fn *ir.Func
}

func (v *version) editedDefinitions() (found []definition) {
	for _, path := range v.changed {
		tops := v.Tops(path)
		if len(tops) == 0 {
			continue
		}
		var all []definition
		for _, fn := range tops[1:] {
			all = append(all, definition{fn.Name, fn.Span, fn})
		}
		for _, stmt := range tops[0].Body {
			all = append(all, statements(stmt, tops)...)
		}
		found = append(found, lists.Filter(all, func(d definition) bool { return len(v.edited(d.at)) > 0 })...)
	}
	return found
}

// statements returns the definitions in a top-level statement, other than functions.
func statements(stmt ir.Stmt, tops []*ir.Func) (found []definition) {
	assign, ok := stmt.(*ir.Assign)
	if !ok {
		if _, isFunction := stmt.(*ir.ShellFunc); isFunction {
			return nil
		}
		return []definition{{"", stmt.At(), tops[0]}}
	}
	switch value := assign.Value.(type) {
	case *ir.FuncLit:
	case *ir.Class:
		for _, field := range value.Fields {
			if field.Value != nil {
				found = append(found, definition{field.Name, field.Value.At(), tops[0]})
			}
		}
	default:
		found = []definition{{ir.NameOf(assign.Target), assign.Span, tops[0]}}
	}
	return found
}

// users returns the top functions that refer to a definition by its name, in the files that may handle an environment.
func (v *version) users(d definition) (found []*ir.Func) {
	// commonName is the number of files past which a name is taken to mean one thing only within a folder.
	const commonName = 16
	files := v.mentioning(v.program.File(d.at.File).Language, d.name)
	if len(files) > commonName {
		files = lists.Filter(files, func(name string) bool { return path.Dir(name) == path.Dir(d.at.File) })
	}
	for _, name := range files {
		if text, _ := v.program.Read(name); aboutEnvironments(text) {
			found = append(found, lists.Filter(v.Tops(name), func(fn *ir.Func) bool { return fn != d.fn && v.Refers(fn, d.name) })...)
		}
	}
	return found
}

func (v *version) mentioning(language ir.Language, word string) []string {
	return lists.Filter(v.program.Paths(language), func(name string) bool {
		text, _ := v.program.Read(name)
		return bytes.Contains(text, []byte(word))
	})
}

func aboutEnvironments(text []byte) bool {
	return slices.ContainsFunc([]string{"env", "Env", "ENV", "unset"}, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}

// twin returns the function of the other version that a top function is, or nil.
func (v *version) twin(fn *ir.Func, other *version) *ir.Func {
	there := v.across(fn.Span)
	sameName := func(twin *ir.Func) bool { return twin.Name == fn.Name && twin.Owner.Name == fn.Owner.Name }
	inPlace := func(twin *ir.Func) bool {
		first, _ := other.lines(twin.Span)
		return there.Has(twin.File, first) && twin.Name != "" && !slices.ContainsFunc(v.Tops(fn.File), func(f *ir.Func) bool { return f.Name == twin.Name })
	}
	if there.Path != "" {
		tops := other.Tops(there.Path)
		for _, alike := range []func(*ir.Func) bool{func(twin *ir.Func) bool { return sameName(twin) && v.sameStart(fn, twin, other) }, sameName, inPlace} {
			if i := slices.IndexFunc(tops, alike); i >= 0 {
				return tops[i]
			}
		}
	}
	for _, name := range other.changed {
		for _, twin := range other.Tops(name) {
			moved := sameName(twin) && (fn.Name != "" || path.Base(name) == path.Base(fn.File))
			if moved && !other.across(twin.Span).Kept {
				return twin
			}
		}
	}
	return nil
}

// sameStart tells apart the functions of a file that share a name, or have none.
func (v *version) sameStart(fn, twin *ir.Func, other *version) bool {
	first, _ := other.lines(twin.Span)
	return v.across(fn.Span).Has(twin.File, first) && (fn == v.Tops(fn.File)[0]) == (twin == other.Tops(twin.File)[0])
}
