package project

import (
	"errors"
	"fmt"
	"sync"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/lang/data"
	"github.com/envlint/envlint/internal/lang/golang"
	"github.com/envlint/envlint/internal/lang/javascript"
	"github.com/envlint/envlint/internal/lang/python"
	"github.com/envlint/envlint/internal/source"
	"github.com/envlint/envlint/internal/util/parallel"
	"github.com/envlint/envlint/shellcheck"
)

// errCrash marks a failure that is envlint's own fault.
var errCrash = errors.New("envlint crashed on it")

// Program implements ir.Program and ir.Data. It lowers each file once, when it is first asked for.
type Program struct {
	tree *source.Tree
	// named are the files that the user named outright.
	named     map[string]bool
	frontEnds map[ir.Language]ir.FrontEnd
	golang    *golang.FrontEnd
	shell     *shellcheck.FrontEnd
	goPaths   func() []string
	lowered   parallel.Memo[string, *ir.File]
	failures  sync.Map
	dataPaths func() []string
	data      parallel.Memo[string, dataFile]
	reuse     *reuse
}

// compilerView shows the Go front end the generated and excluded files too, without which packages do not type-check.
type compilerView struct {
	*source.Tree
	compiled func() []string
}

func (v compilerView) Paths(language ir.Language) []string {
	if language == ir.Go {
		return v.compiled()
	}
	return v.Tree.Paths(language)
}

func newProgram(tree *source.Tree, tags []string, named map[string]bool) *Program {
	p := &Program{tree: tree, named: named}
	p.golang, p.shell = golang.New(compilerView{tree, sync.OnceValue(tree.Compiled)}, tags), shellcheck.New(tree)
	p.golang.FindDependencies(p.findPackages)
	p.frontEnds = map[ir.Language]ir.FrontEnd{
		ir.Go: p.golang, ir.Shell: p.shell, ir.Python: python.New(tree), ir.JavaScript: javascript.New(tree),
	}
	p.goPaths = sync.OnceValue(func() []string {
		return parallel.Filter(tree.Paths(ir.Go), func(path string) bool { return named[path] || p.builds(path) })
	})
	p.dataPaths = sync.OnceValue(func() []string { return tree.Others(data.IsFile) })
	return p
}

// builds is false for a Go file that its build constraints leave out on every platform.
func (p *Program) builds(path string) bool {
	return p.tree.Language(path) != ir.Go || p.golang.Builds(path)
}

// Paths lists the source files of one language, sorted.
func (p *Program) Paths(language ir.Language) []string {
	if language == ir.Go {
		return p.goPaths()
	}
	return p.tree.Paths(language)
}

// Read returns any file inside the project, or of a dependency that has been found, decoded to UTF-8.
func (p *Program) Read(path string) ([]byte, error) { return p.tree.Read(path) }

// File returns a lowered file, or nil. That may be one that a walk leaves out, such as a git-ignored script that is sourced.
func (p *Program) File(path string) *ir.File {
	return p.lowered.Get(path, func() *ir.File {
		file, err := p.lower(path)
		if err != nil {
			// A front end may still return the part that it could lower.
			p.failures.Store(path, err)
		}
		return file
	})
}

// whole returns a lowered file, or nil if any of it could not be lowered.
func (p *Program) whole(path string) *ir.File {
	file := p.File(path)
	if _, failed := p.failures.Load(path); failed {
		return nil
	}
	return file
}

func (p *Program) lower(path string) (file *ir.File, err error) {
	defer recoverInto(&err)
	if _, err := p.tree.Read(path); err != nil {
		return nil, err
	}
	language := p.tree.Language(path)
	switch {
	case language == 0:
		return nil, errors.New("neither its extension nor a #! line says that it is Go, shell, Python, JavaScript or TypeScript")
	case language != ir.Go && !p.named[path] && (p.tree.Excluded(path) || p.tree.Generated(path)):
		return nil, nil
	case p.reuse != nil:
		return p.reuse.lower(path, language)
	}
	return p.frontEnds[language].Lower(path)
}

// LowerShell lowers shell text that a program builds at run time.
func (p *Program) LowerShell(text string, at ir.Span) (body []ir.Stmt, err error) {
	defer func() {
		if errors.Is(err, errCrash) {
			p.failures.LoadOrStore(at.File, err)
		}
	}()
	defer recoverInto(&err)
	return p.shell.LowerText(text, at)
}

func recoverInto(err *error) {
	if value := recover(); value != nil {
		*err = fmt.Errorf("%w (%v); please report this", errCrash, value)
	}
}

func (p *Program) checkGoSyntax(path string) (err error) {
	defer recoverInto(&err)
	return p.golang.CheckSyntax(path)
}
