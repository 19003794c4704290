package analyzers

import (
	"fmt"
	"go/token"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/shellcheck"
)

// program implements ir.Program for one package and its imports. It reads nothing else, as drivers cache by package.
type program struct {
	files map[string]*programFile
	// paths lists the files that are neither generated nor excluded.
	paths []string
}

type programFile struct {
	loweredFile
	// tokens is set for the files of the pass's own package.
	tokens *token.File
	decode sync.Once
	ir     *ir.File
}

// selectFiles leaves out what a run of the command would, and returns the rest of the pass's own files.
func (p *program) selectFiles(settings *config.Config) (own []string) {
	for _, path := range slices.Sorted(maps.Keys(p.files)) {
		if file := p.files[path]; !file.Generated && !settings.Excludes(path) {
			p.paths = append(p.paths, path)
			if file.tokens != nil {
				own = append(own, path)
			}
		}
	}
	return own
}

func (p *program) Paths(language ir.Language) []string {
	if language != ir.Go {
		return nil
	}
	return p.paths
}

func (p *program) Read(path string) ([]byte, error) {
	if file := p.files[path]; file != nil {
		return file.Text, nil
	}
	return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
}

func (p *program) File(path string) *ir.File {
	file := p.files[path]
	if file == nil {
		return nil
	}
	file.decode.Do(func() {
		if file.ir == nil {
			file.ir = decode(file.IR)
		}
	})
	return file.ir
}

func (p *program) LowerShell(text string, at ir.Span) ([]ir.Stmt, error) {
	return shellcheck.New(p).LowerText(text, at)
}
