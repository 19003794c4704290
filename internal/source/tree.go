// Package source finds a project's source files and reads them. Paths are relative to the project's root, with slashes.
package source

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/parallel"
)

// Options says what a walk leaves out.
type Options struct {
	// Tests keeps test files in.
	Tests bool
	// Excludes, if set, matches the paths that are left out even when they are named.
	Excludes func(path string) bool
	// Unmarked lists files that are sources though they are marked as generated.
	Unmarked []string
}

// Tree is a project's files. It implements ir.Sources, reads each file at most once, and only when it is asked for.
type Tree struct {
	disk    *disk
	options Options
	listing
	overlay map[string]*file
	// admitted are sources though a walk leaves them out.
	admitted  []string
	generated func() patterns
	paths     map[ir.Language]func() []string
}

// Open lists the files below root, an absolute path with no symbolic link in it. It fails only when ctx ends.
func Open(ctx context.Context, root string, options Options) (*Tree, error) {
	tree := Tree{disk: &disk{root: root}, options: options}
	tree.listing = tree.disk.list(ctx, ".")
	return tree.fresh(), ctx.Err()
}

// fresh returns a copy of the tree that has worked nothing out yet.
func (t Tree) fresh() *Tree {
	t.generated = sync.OnceValue(t.readAttributes)
	t.paths = map[ir.Language]func() []string{}
	for _, language := range ir.Languages {
		t.paths[language] = sync.OnceValue(func() []string { return t.findPaths(language) })
	}
	return &t
}

// WithOverlay returns the tree with some files replaced or added, and those with nil content deleted.
// The contents are as they would be on disk, not decoded.
func (t *Tree) WithOverlay(contents map[string][]byte) *Tree {
	changed := *t
	changed.overlay = map[string]*file{}
	maps.Copy(changed.overlay, t.overlay)
	for name, data := range contents {
		changed.overlay[name] = memoryFile(name, data)
	}
	changed.files = union(t.files, slices.Collect(maps.Keys(contents)))
	return changed.fresh()
}

// Admit returns the tree with more source files: those that were named, though a walk leaves them out.
func (t *Tree) Admit(names []string) *Tree {
	wider := *t
	wider.admitted = union(t.admitted, names)
	return wider.fresh()
}

func union(a, b []string) []string {
	all := slices.Concat(a, b)
	slices.Sort(all)
	return slices.Compact(all)
}

func (t *Tree) file(name string) *file {
	name = path.Clean(name)
	if replaced, ok := t.overlay[name]; ok {
		return replaced
	}
	return t.disk.file(name)
}

// Read returns a regular file inside the project, decoded to UTF-8. The caller must not change the text.
func (t *Tree) Read(name string) ([]byte, error) { return t.file(name).text() }

// Abs returns the absolute form of a path.
func (t *Tree) Abs(name string) string { return t.disk.abs(name) }

// Borrow lets Read take a file that may lie outside the project, such as a dependency's, by the path that it returns.
func (t *Tree) Borrow(absolute string) string {
	name, inside := Within(t.disk.root, absolute)
	if !inside && name != "" {
		t.disk.borrowed.Store(name, true)
	}
	return name
}

// Exists reports whether there is anything at a path, even if it cannot be read.
func (t *Tree) Exists(name string) bool {
	_, err := t.file(name).stat()
	return !errors.Is(err, fs.ErrNotExist)
}

// Excluded reports whether the configuration leaves a path out.
func (t *Tree) Excluded(name string) bool {
	return t.options.Excludes != nil && t.options.Excludes(name)
}

// Language tells a file's language by its first line or its extension, or returns 0.
func (t *Tree) Language(name string) ir.Language {
	byName, f := extensionLanguage(name), t.file(name)
	if byName == ir.Go {
		return ir.Go
	}
	f.language.Do(func() {
		read := f.head
		if byName != 0 {
			// All of it will be needed, so it is opened only once.
			read = f.start
		}
		head, _ := read()
		f.language.is = languageOf(name, head[:min(len(head), headSize)])
	})
	return f.language.is
}

// Paths lists the source files of one language, sorted. Those that cannot be read are among them.
func (t *Tree) Paths(language ir.Language) []string { return t.paths[language]() }

func (t *Tree) findPaths(language ir.Language) []string {
	walked := parallel.Filter(t.files, func(name string) bool {
		return (extensionLanguage(name) == ir.Go) == (language == ir.Go) && t.walkLanguage(".", name) == language
	})
	return union(walked, parallel.Filter(t.admitted, func(name string) bool { return t.Language(name) == language }))
}

// Compiled lists the Go files that the compiler needs: the sources, and the generated and excluded files beside them.
func (t *Tree) Compiled() []string {
	return union(t.Paths(ir.Go), parallel.Filter(t.files, func(name string) bool {
		if path.Ext(name) != ".go" || isForeign(name) || isTest(name, ir.Go) {
			return false
		}
		status, err := t.file(name).stat()
		return err == nil && status.mode.IsRegular()
	}))
}

// Others lists the files of some other kind that a walk passes, sorted.
func (t *Tree) Others(ofKind func(name string) bool) []string {
	return parallel.Filter(t.files, func(name string) bool {
		if !ofKind(name) || isForeign(name) || !t.options.Tests && inFolder(name, testFolders) || t.Excluded(name) {
			return false
		}
		status, err := t.file(name).stat()
		return err == nil && status.mode.IsRegular() && !t.generated().match(name, false)
	})
}

// Folder lists what is directly in a folder on disk, whatever a walk would make of it.
func (t *Tree) Folder(folder string) (names []string) {
	entries, _ := os.ReadDir(t.Abs(folder))
	for _, entry := range entries {
		names = append(names, prefix(folder)+entry.Name())
	}
	return names
}

// Walked reports whether a walk of the whole project takes a file for a source.
func (t *Tree) Walked(name string) bool {
	_, listed := slices.BinarySearch(t.files, name)
	return listed && t.walkLanguage(".", name) != 0
}

// Walk returns the source files below a folder, and the folders that cannot be read. The folder was asked for by name,
// so its own name, and what git thinks of it, leave nothing out.
func (t *Tree) Walk(ctx context.Context, folder string) (files []string, unreadable []finding.Skip) {
	below := func(name string) bool { return strings.HasPrefix(name+"/", prefix(folder)) }
	found := t.listing
	if folder != "." && !slices.ContainsFunc(found.files, below) {
		found = t.disk.list(ctx, folder)
	}
	for _, skip := range found.unreadable {
		if below(skip.File) && !t.Excluded(skip.File) {
			unreadable = append(unreadable, skip)
		}
	}
	return parallel.Filter(found.files, func(name string) bool { return below(name) && t.walkLanguage(folder, name) != 0 }), unreadable
}

// walkLanguage returns the language of a file that a walk from the folder takes, or 0 if the walk leaves it out.
func (t *Tree) walkLanguage(folder, name string) ir.Language {
	relative, extension := strings.TrimPrefix(name, prefix(folder)), path.Ext(name)
	if slices.Contains(documents, extension) || slices.Contains(templates, extension) || isForeign(relative) || t.Excluded(name) {
		return 0
	}
	isLeftOutTest := func(language ir.Language) bool { return !t.options.Tests && isTest(relative, language) }
	byName := extensionLanguage(name)
	if byName != 0 && isLeftOutTest(byName) {
		return 0
	}
	status, err := t.file(name).stat()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return 0
	case err != nil:
		return byName
	case !status.mode.IsRegular(), status.real != name && t.Walked(status.real):
		return 0
	case byName == 0 && extension != "" && status.mode&0o111 == 0:
		// Opening every image and document to look for a #! line would cost more than the whole check.
		return 0
	}
	language := t.Language(name)
	if language == 0 || language != byName && isLeftOutTest(language) || t.Generated(name) {
		return 0
	}
	return language
}

// Generated reports whether a source file was written by a program.
func (t *Tree) Generated(name string) bool {
	if slices.Contains(t.options.Unmarked, name) {
		return false
	}
	if t.generated().match(name, false) {
		return true
	}
	f := t.file(name)
	f.generated.Do(func() {
		text, _ := f.start()
		f.generated.is = isGenerated(name, t.Language(name), text)
	})
	return f.generated.is
}

func (t *Tree) readAttributes() patterns {
	var names []string
	for _, name := range t.files {
		if path.Base(name) == ".gitattributes" {
			names = append(names, name)
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	var all patterns
	for _, name := range names {
		// Git, too, goes on without an attributes file that it cannot read.
		text, _ := t.Read(name)
		all = append(all, parseGenerated(name, text)...)
	}
	return all
}
