package source

import "github.com/envlint/envlint/internal/ir"

// Excluding returns the tree with another test of the paths that the configuration leaves out.
func (t *Tree) Excluding(excludes func(path string) bool) *Tree {
	changed := *t
	changed.options.Excludes = excludes
	return changed.fresh()
}

// Unmarking returns the tree in which some files are sources, whatever marks them as generated.
func (t *Tree) Unmarking(names []string) *Tree {
	changed := *t
	changed.options.Unmarked = names
	return changed.fresh()
}

// Marked reports whether a source file counts as generated only because a header or an attribute says so.
func (t *Tree) Marked(name string) bool {
	text, err := t.Read(name)
	language := t.Language(name)
	if err != nil || language == 0 || !t.Generated(name) {
		return false
	}
	return language != ir.JavaScript || !generatedName.MatchString(name) && !isBundle(text[:min(len(text), headSize)], text)
}
