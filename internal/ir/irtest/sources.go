package irtest

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/envlint/envlint/internal/ir"
)

// Sources is a project in one language, held in memory as text by path.
type Sources map[string]string

// Paths lists every file, whatever the language.
func (s Sources) Paths(ir.Language) []string { return slices.Sorted(maps.Keys(s)) }

// Read returns a file's text.
func (s Sources) Read(path string) ([]byte, error) {
	text, ok := s[path]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	return []byte(text), nil
}
