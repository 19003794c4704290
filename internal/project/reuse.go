package project

import (
	"slices"
	"sync"

	"github.com/envlint/envlint/internal/ir"
)

// dependent is a front end that looks at other files to lower one.
type dependent interface {
	// DependsOn reports whether the content of other may have had a say in a file that has been lowered.
	DependsOn(lowered, other string) bool
}

// reuse hands the lowered files of one program to another that differs from it in a few files.
type reuse struct {
	from    *Program
	changed []string
	// samePaths tells for each language whether both programs have the same files, and so resolve imports alike.
	samePaths map[ir.Language]func() bool
}

func newReuse(from, to *Program, changed []string) *reuse {
	r := &reuse{from: from, changed: changed, samePaths: map[ir.Language]func() bool{}}
	for language := range to.frontEnds {
		r.samePaths[language] = sync.OnceValue(func() bool { return slices.Equal(from.tree.Paths(language), to.tree.Paths(language)) })
	}
	return r
}

// file returns a lowered file that the changes cannot have altered, or nil.
func (r *reuse) file(path string, language ir.Language) *ir.File {
	if _, lowered := r.from.lowered.Load(path); !lowered || slices.Contains(r.changed, path) {
		return nil
	}
	file := r.from.File(path)
	if _, failed := r.from.failures.Load(path); failed {
		return nil
	}
	if front, ok := r.from.frontEnds[language].(dependent); ok {
		if !r.samePaths[language]() || slices.ContainsFunc(r.changed, func(other string) bool { return front.DependsOn(path, other) }) {
			return nil
		}
	}
	return file
}
