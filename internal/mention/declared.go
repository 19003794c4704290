package mention

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/comment"
	"github.com/envlint/envlint/internal/util/lists"
)

// A library for flags or settings reads the variables that the project only declares to it.

// Declared returns the variables that a file declares so. Some stand in text that its IR leaves out.
func Declared(program ir.Program, file *ir.File) (names []string) {
	for _, m := range findIn(file.Main, file.Language, &constants{program: program}, IsName) {
		if m.ByLibrary {
			names = append(names, m.Name)
		}
	}
	return names
}

// option notes the variables in an option such as envvar="NAME" or env: "NAME".
func (f *finder) option(name string, value ir.Expr) {
	if lexicon.BindsVariables(name) || name == "env" && ir.Is[*ir.Str](value) {
		f.declare(f.itemsOf(value)...)
	}
}

func (f *finder) declare(names ...ir.Node) {
	for _, name := range lists.Filter(names, f.isWanted) {
		f.add(Mention{Name: f.text(name), Kind: Read, At: name.At(), Labels: f.labelOf(name), ByLibrary: true})
	}
}

// declarations match the variable in a Go field's tag and in a decorator of Python's click, after the name of the
// field or the option if that can be told. The IR has neither.
var declarations = map[ir.Language]*regexp.Regexp{
	ir.Go:     regexp.MustCompile(`(?:(\w+)\s+\S+\s+\x60[^\x60]*)?env(?:config)?:("\w+)`),
	ir.Python: regexp.MustCompile(`(?:["']--([\w-]+)[^()]*)?envvar\s*=[\s\[]*(["']?[\w.]+)`),
}

// declaredIn notes the variables that a function's text, or a top level's, declares so.
func (f *finder) declaredIn(fn *ir.Func) {
	text := textOf(f.program, fn.File)
	if declarations[f.language] == nil || int(fn.End) > len(text) || !mayDeclare(text[fn.Start:fn.End]) {
		return
	}
	for _, match := range declarations[f.language].FindAllSubmatchIndex(text[fn.Start:fn.End], -1) {
		at := ir.Span{File: fn.File, Start: fn.Start + int32(match[4]), End: fn.Start + int32(match[5])}
		name := f.spelled(fn.File, string(text[at.Start:at.End]))
		if isQuote(text[at.Start]) {
			at.Start++
		}
		var labels []string
		if match[2] >= 0 {
			labels = []string{string(text[fn.Start:][match[2]:match[3]])}
		}
		if !comment.Holds(text, int(at.Start)) {
			f.add(Mention{Name: name, Kind: Read, At: at, Labels: labels, ByLibrary: true})
		}
	}
}

// spelled returns the string that some text of a file stands for: one after its opening quote, or a constant's name.
func (f *finder) spelled(path, operand string) string {
	if isQuote(operand[0]) {
		return operand[1:]
	}
	names := strings.Split(operand, ".")
	var expr ir.Expr = &ir.Var{Span: ir.Span{File: path}, Name: names[0]}
	for _, name := range names[1:] {
		expr = &ir.Member{X: expr, Name: name}
	}
	return f.constantText(expr)
}

// mayDeclare spares most texts the slow search.
func mayDeclare(text []byte) bool {
	return slices.ContainsFunc([]string{`env:"`, `envconfig:"`, "envvar"}, func(sign string) bool { return bytes.Contains(text, []byte(sign)) })
}
