package project

import (
	"slices"
	"sync"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
)

// dependent is a front end that looks at other files to lower one.
type dependent interface {
	// DependsOn reports whether the content of other may have had a say in a file that has been lowered.
	DependsOn(lowered, other string) bool
}

// reuse hands the lowered files of one program to another that differs from it in a few files.
type reuse struct {
	from, to *Program
	changed  []string
	// reshaped returns the changed files that differ in more than the bodies of their functions.
	reshaped func() []string
	// samePaths tells for each language whether both programs have the same files, and so resolve imports alike.
	samePaths map[ir.Language]func() bool
}

func newReuse(from, to *Program, changed []string) *reuse {
	to.golang.Inherit(from.golang, changed)
	r := &reuse{from: from, to: to, changed: changed, samePaths: map[ir.Language]func() bool{}}
	r.reshaped = sync.OnceValue(func() []string {
		return slices.DeleteFunc(slices.Clone(changed), func(path string) bool {
			return from.tree.Walked(path) && to.tree.Walked(path) && from.builds(path) == to.builds(path) && sameOutline(from.whole(path), to.whole(path))
		})
	})
	for language := range to.frontEnds {
		r.samePaths[language] = sync.OnceValue(func() bool { return slices.Equal(from.tree.Paths(language), to.tree.Paths(language)) })
	}
	return r
}

// lower returns the very file of the first program where it is the same in both, since evaluations are remembered by it.
func (r *reuse) lower(path string, language ir.Language) (*ir.File, error) {
	var earlier *ir.File
	if !slices.Contains(r.changed, path) {
		earlier = r.from.whole(path)
	}
	if earlier != nil && !r.mayDiffer(path, language) {
		return earlier, nil
	}
	file, err := r.to.frontEnds[language].Lower(path)
	if earlier != nil && err == nil && ir.Same(earlier, file, noFunction) {
		return earlier, nil
	}
	return file, err
}

// mayDiffer reports whether the changes may have a say in how an unchanged file is lowered.
func (r *reuse) mayDiffer(path string, language ir.Language) bool {
	front, ok := r.from.frontEnds[language].(dependent)
	return ok && (!r.samePaths[language]() || slices.ContainsFunc(r.reshaped(), func(other string) bool { return front.DependsOn(path, other) }))
}

// sameOutline reports whether two versions of a file differ only in the bodies of functions, which no other file sees.
func sameOutline(a, b *ir.File) bool {
	if a == nil || b == nil {
		return false
	}
	functions := index.TopsOf(a)[1:]
	return ir.Same(a, b, func(fn *ir.Func) bool { return slices.Contains(functions, fn) })
}

func noFunction(*ir.Func) bool { return false }
