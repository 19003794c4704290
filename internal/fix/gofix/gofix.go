// Package gofix proposes fixes in Go. It needs no types and no cgo, so the command line and the passes share it.
package gofix

import (
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/version"
	"regexp"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/outline"
	"github.com/envlint/envlint/internal/ir"
)

// Fixer implements edit.Fixer.
type Fixer struct {
	*outline.File
	syntax *ast.File
	// version is the module's Go version, such as "go1.21", or "" if it is not known.
	version string
}

// New parses one file of a module that asks for some version of Go.
func New(source edit.Source, sources ir.Sources, goVersion string) (*Fixer, error) {
	syntax, err := parser.ParseFile(token.NewFileSet(), source.Path, source.Text, parser.SkipObjectResolution|parser.ParseComments)
	if err != nil {
		return nil, err
	}
	f := &Fixer{syntax: syntax, version: goVersion}
	f.File = &outline.File{
		Source: source, Language: ir.Go, Project: edit.ProjectOf(sources),
		And: "&&", Or: "||", Continuation: "\t", Forward: f.forward, Variadic: f.variadic,
	}
	f.Parse = func(source edit.Source) *outline.Node {
		if other, err := New(source, sources, goVersion); err == nil {
			return other.Root
		}
		return nil
	}
	f.Root = f.outline()
	return f, nil
}

// AtLaunch implements edit.Fixer.
func (f *Fixer) AtLaunch(r edit.Request) []edit.Patch {
	if !r.InArguments() {
		// Where package slices cannot be had, the keys are emptied.
		if f.version == "" || version.Compare(f.version, "go1.21") >= 0 {
			if patch := f.withImports(scrubber{f, r, true}.scrub(), r.Launch, "slices", "strings"); patch != nil {
				return []edit.Patch{patch}
			}
		}
		return []edit.Patch{scrubber{f, r, false}.scrub()}
	}
	patch := f.AddOptions(r)
	if r.NeedsValues() {
		patch = f.withImports(patch, r.Launch, "os")
	}
	return []edit.Patch{patch}
}

func (f *Fixer) forward(key string, list *outline.Node) string {
	// This is how gofmt spaces them.
	plus := " + "
	if list.Kind == outline.Arguments {
		plus = "+"
	}
	return fmt.Sprintf("%q%sos.Getenv(%q)", key+"=", plus, key)
}

// variadic is true if the project has functions of that name, and the last parameter of each is ...string.
func (f *Fixer) variadic(name string) bool {
	declaration := regexp.MustCompile(`(?m)^func (?:\([^)]*\) )?` + regexp.QuoteMeta(name) + `\(([^)]*)\)`)
	found := false
	for _, source := range f.Project.Containing(ir.Go, " "+name+"(") {
		for _, match := range declaration.FindAllStringSubmatch(source.Text, -1) {
			if found = strings.Contains(match[1], "...string"); !found {
				return false
			}
		}
	}
	return found
}

// Tidy runs gofmt on a fixed text, if the text before the fix was as gofmt has it.
func Tidy(before, after string) string {
	if gofmt(before) != before {
		return after
	}
	return gofmt(after)
}

// gofmt keeps CRLF line ends, and leaves alone what does not parse.
func gofmt(text string) string {
	formatted, err := format.Source([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	switch {
	case err != nil:
		return text
	case strings.Contains(text, "\r\n"):
		return strings.ReplaceAll(string(formatted), "\n", "\r\n")
	}
	return string(formatted)
}
