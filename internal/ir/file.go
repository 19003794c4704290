// Package ir is the one small language that every front end lowers to and the evaluator runs.
//
// It is a dynamically typed tree of plain data: nodes refer to other files by path and name, never by pointer.
package ir

import (
	"path"
	"slices"
	"strings"
)

// Language is the source language of a file. It selects the library models and a few rules of evaluation.
type Language uint8

// The languages that have a front end. JavaScript includes TypeScript.
const (
	Go Language = iota + 1
	Shell
	Python
	JavaScript
)

// Languages lists the languages in a fixed order.
var Languages = []Language{Go, Shell, Python, JavaScript}

func (l Language) String() string {
	return [...]string{"unknown", "Go", "shell", "Python", "JavaScript"}[l]
}

// Span is a range of bytes in a file's decoded text. File is relative to the project's root, with slashes.
type Span struct {
	File       string
	Start, End int32
}

// At returns the span itself, so that every node that embeds one can tell where it stands.
func (s Span) At() Span { return s }

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool {
	return s.File == inner.File && s.Start <= inner.Start && inner.End <= s.End
}

// Sources gives the text of a project's files. It is safe for concurrent use.
type Sources interface {
	// Paths lists the source files of one language, sorted.
	Paths(Language) []string
	// Read returns any file inside the project, such as go.mod, decoded to UTF-8 without a byte order mark.
	Read(path string) ([]byte, error)
}

// FrontEnd lowers the files of one language on demand. It is safe for concurrent use.
type FrontEnd interface {
	Lower(path string) (*File, error)
}

// Program is a project as the engine sees it. It is safe for concurrent use.
type Program interface {
	Sources
	// File returns the lowered file, the same pointer each time, or nil if it is no source file or cannot be lowered.
	File(path string) *File
	// LowerShell lowers shell text that a program builds at run time. Every node of the result stands at the given span.
	LowerShell(text string, at Span) ([]Stmt, error)
}

// File is one lowered source file.
type File struct {
	Path     string
	Language Language
	// Main is the top level, named "". It defines every top-level name with an Assign. In Go that is each
	// function, type and variable, and each method as "Type.Method"; several init functions are "init", "init#2", ….
	// A JavaScript module's default export is "default", and `module.exports` is the variable "exports".
	Main *Func
	// Imports lists the project's files that this one imports. For Go, one file of each imported package is enough.
	Imports []string
	// Erased lists those of Imports that TypeScript names only in `import type`, and so does not load.
	Erased []string
	// Reexports lists the project's files whose every name this one passes on: `export * from`, `from x import *`.
	Reexports []string
	// Directives are the comments that contain IgnoreMarker.
	Directives []Span
	// Outline is a digest of a Go file's declarations, since Main has neither its constants nor all of its types.
	Outline string
}

// IgnoreMarker starts an ignore comment.
const IgnoreMarker = "envlint:ignore"

// StartsMarker starts a comment that names the program which a call starts.
const StartsMarker = "envlint:starts"

// Type names a class, struct or interface: a top-level name of a project file or, with no File, a library's
// qualified name such as "os/exec.Cmd". Pointers are ignored. The zero Type means that it is not known.
type Type struct {
	File, Name string
}

// Func is a function, method, closure or top level.
type Func struct {
	Span
	// Name is the bare name. A closure takes the name of the variable or property that it is assigned to, if any.
	Name string
	// Receiver is the variable that holds the object in a method: "self", "this", or Go's receiver ("_" if unnamed).
	// It is not among Params. Arrow functions and static methods of Python have none.
	Receiver string
	// Owner is the class of a method.
	Owner  Type
	Params []Param
	// Result is the declared type of the first result.
	Result Type
	Body   []Stmt
	// Concurrent marks a request handler, which shares the process with other runs of itself. An Async function may.
	Concurrent, Async bool
	// Pause, if it has one, is the place past which an Async function runs only once its caller waits.
	Pause Span
	// StartUp marks a function that a framework runs before any command or request.
	StartUp bool
	// Fallible marks a Go function whose last result is an error.
	Fallible bool
	// Getter marks a method that runs when it is read as a field.
	Getter bool
	// Cached marks a function that gives the result of its first call again.
	Cached bool
	// OfClass marks a method whose Receiver is its class rather than an object.
	OfClass bool
	// Manager marks a generator that is a context manager: its Yield runs the block of a With.
	Manager bool
	// Decorators are those that may be the project's own, the outermost first.
	Decorators []Expr
}

// HasParam reports whether a function has a parameter of some name.
func (f *Func) HasParam(name string) bool {
	return slices.ContainsFunc(f.Params, func(param Param) bool { return param.Name == name })
}

// IsConstructor reports whether a function is the method that makes its class's objects.
func (f *Func) IsConstructor() bool { return f.Name == "__init__" || f.Name == "constructor" }

// Refuses reports whether a call has a keyword argument that the function has no parameter for, so that it cannot be the callee.
func (f *Func) Refuses(call *Call) bool {
	return len(f.Decorators) == 0 && slices.ContainsFunc(call.Args, func(arg Arg) bool {
		return arg.Name != "" && !slices.ContainsFunc(f.Params, func(p Param) bool { return p.Keywords || PlainName(p.Name) == arg.Name })
	})
}

// Param is a parameter. A destructuring parameter gets a made-up name, and the body starts by taking it apart.
type Param struct {
	Name    string
	Default Expr
	Type    Type
	// Rest collects the remaining positional arguments as a list, and Keywords the remaining named ones as a record.
	Rest, Keywords bool
}

// Class is a class, or a named Go type. Its constructor is the method "__init__" or "constructor".
type Class struct {
	Span
	Type  Type
	Bases []Expr
	// Methods have a FuncLit or, in Go, an Import as value. Those of an interface have none.
	Methods []Attribute
	// Fields are the declared fields in order, with their default values if any, static ones included. Go has none.
	Fields []Attribute
	// Positional marks a dataclass or the like, whose constructor fills Fields from its arguments.
	Positional bool
	Interface  bool
}

// Attribute is a named member of a class.
type Attribute struct {
	Name  string
	Value Expr
	Type  Type
	// Signature sums up the types of a Go method's parameters and results, if they are all known.
	Signature string
}

// Fits reports whether a method may be the one that an interface asks for under its name.
func (a *Attribute) Fits(wanted Attribute) bool {
	return a.Signature == wanted.Signature || a.Signature == "" || wanted.Signature == ""
}

// Dependencies finds the code of other modules. A Program may implement it.
type Dependencies interface {
	// Dependency returns where a Lib of a file is defined. Program.File lowers that file too.
	Dependency(name, from string) (Import, bool)
}

// Linker knows what Go code imports without lowering it. A Program may implement it.
type Linker interface {
	// Linked returns a folder of Go files with all the project's folders that it imports, directly or not.
	Linked(dir string) map[string]bool
	// Joined reports whether the code of two folders may run in one program.
	Joined(a, b string) bool
}

var sourceExtensions = map[string][]string{".js": {".ts", ".tsx"}, ".jsx": {".tsx"}, ".mjs": {".mts"}, ".cjs": {".cts"}}

// CompiledFrom returns the names of the TypeScript sources whose output may have a name.
func CompiledFrom(name string) (sources []string) {
	extension := path.Ext(name)
	for _, source := range sourceExtensions[extension] {
		sources = append(sources, strings.TrimSuffix(name, extension)+source)
	}
	return sources
}
