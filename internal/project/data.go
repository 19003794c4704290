package project

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/lang/data"
)

// dataFile is the content of a data file, or why it has none.
type dataFile struct {
	value ir.Expr
	err   error
}

// DataPaths lists the data files, sorted.
func (p *Program) DataPaths() []string { return p.dataPaths() }

// Data returns a data file's content, or nil with a notice if it cannot be read or parsed.
func (p *Program) Data(path string) ir.Expr { return p.dataFile(path).value }

func (p *Program) dataFile(path string) dataFile {
	return p.data.Get(path, func() (file dataFile) {
		if p.reuse != nil && !slices.Contains(p.reuse.changed, path) {
			return dataFile{value: p.reuse.from.Data(path)}
		}
		defer recoverInto(&file.err)
		text, err := p.tree.Read(path)
		if file.err = err; err == nil {
			file.value, file.err = data.Lower(path, text)
		}
		return file
	})
}

// dataNotices names the data files that were asked for, and passed over.
func (p *Program) dataNotices(display func(path string) string) (notices []string) {
	for _, path := range slices.Sorted(p.data.Keys) {
		if err := p.dataFile(path).err; err != nil {
			notices = append(notices, fmt.Sprintf("the data file %s was passed over: %v", display(path), err))
		}
	}
	return notices
}
