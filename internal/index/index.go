// Package index answers questions about a project without evaluating it: which files mention a word, who may refer
// to a name. It lowers only the files that a question leads to.
package index

import (
	"bytes"
	"path"
	"sync"
	"sync/atomic"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/comment"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// Index is safe for concurrent use.
type Index struct {
	Program ir.Program

	all        []*file
	files      map[string]*file
	byLanguage map[ir.Language][]*file
	byBaseName map[string][]*file

	mentioning     parallel.Memo[wordIn, []string]
	moduleUsers    parallel.Memo[wordIn, []string]
	summaries      parallel.Memo[*ir.Func, *Summary]
	users          parallel.Memo[Target, []*ir.Func]
	shellFunctions parallel.Memo[string, []*ir.Func]
	classes        parallel.Memo[ir.Type, *ir.Class]
	definers       func() map[string][]string
}

type file struct {
	path     string
	language ir.Language
	text     []byte
	words    wordSet
	cut      sync.Once
	pieces   []piece
	once     sync.Once
	tops     []*ir.Func
	lowered  atomic.Bool
}

type wordIn struct {
	word     string
	language ir.Language
}

// New scans the bytes of the program's files.
func New(program ir.Program) *Index {
	x := &Index{Program: program, files: map[string]*file{}, byLanguage: map[ir.Language][]*file{}, byBaseName: map[string][]*file{}}
	x.definers = sync.OnceValue(x.findDefiners)
	for _, language := range ir.Languages {
		for _, name := range program.Paths(language) {
			f := &file{path: name, language: language}
			x.all = append(x.all, f)
			x.files[name] = f
			x.byLanguage[language] = append(x.byLanguage[language], f)
			x.byBaseName[path.Base(name)] = append(x.byBaseName[path.Base(name)], f)
		}
	}
	parallel.Map(x.all, func(f *file) *file {
		f.text = x.Text(f.path)
		f.words = scan(f.text)
		return f
	})
	return x
}

// Paths lists the source files.
func (x *Index) Paths() []string {
	paths := make([]string, len(x.all))
	for i, f := range x.all {
		paths[i] = f.path
	}
	return paths
}

// Text returns a file's text. An unreadable file, which the program reports by itself, has none.
func (x *Index) Text(name string) []byte {
	text, _ := x.Program.Read(name)
	return text
}

// Lower lowers files on all cores, for a caller that is about to go through them one by one.
func (x *Index) Lower(names []string) {
	if waiting := lists.Filter(names, x.isUnlowered); len(waiting) > 1 {
		parallel.Map(waiting, x.Tops)
	}
}

func (x *Index) isUnlowered(name string) bool {
	f := x.files[name]
	return f != nil && !f.lowered.Load()
}

// Language returns a source file's language, or 0.
func (x *Index) Language(name string) ir.Language {
	if f := x.files[name]; f != nil {
		return f.language
	}
	return 0
}

// Mentions reports whether a file contains the text, other than on lines of comment that are no directives.
// One that has it only inside a longer word is seldom found.
func (x *Index) Mentions(name, text string) bool {
	return x.files[name].search(hashesOf(text), func(content []byte) bool { return inCode(content, text) })
}

// Occurs is AnyOccurrence for a source file.
func (x *Index) Occurs(file, name string, accepts Occurrence) bool {
	return x.files[file].search(hashesOf(name), func(text []byte) bool { return AnyOccurrence(text, name, accepts) })
}

func inCode(content []byte, text string) bool {
	for from := 0; ; from += len(text) {
		at := bytes.Index(content[from:], []byte(text))
		if at < 0 {
			return false
		}
		if from += at; text == "" || text == ir.StartsMarker || !comment.Holds(content, from) {
			return true
		}
	}
}

// Mentioning returns the files of a language that mention the text.
func (x *Index) Mentioning(language ir.Language, text string) []string {
	return x.mentioning.Get(wordIn{text, language}, func() (found []string) {
		hashes := hashesOf(text)
		for _, f := range x.byLanguage[language] {
			if f.search(hashes, func(content []byte) bool { return inCode(content, text) }) {
				found = append(found, f.path)
			}
		}
		return found
	})
}
