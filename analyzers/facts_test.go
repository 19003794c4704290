package analyzers

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/irtest"
	"github.com/envlint/envlint/internal/lang/golang"
)

// folder is an ir.Sources for a module whose packages are one level deep.
type folder struct{ fs.FS }

func (f folder) Paths(ir.Language) []string {
	paths, _ := fs.Glob(f, "*/*.go")
	return paths
}

func (f folder) Read(path string) ([]byte, error) { return fs.ReadFile(f, path) }

func TestFactsHoldWhatTheCommandLowers(t *testing.T) {
	// In a copy, paths start from the module and not from envlint's repository.
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(analysistest.TestData(), "facts"))); err != nil {
		t.Fatal(err)
	}
	shared := analyzer(t, "envleak").Requires[0]
	front := golang.New(folder{os.DirFS(dir)}, nil)
	// The want comment asks for three files, although app imports base only through middle.
	for _, result := range analysistest.Run(t, dir, shared, "./app") {
		var fact lowered
		if !result.Action.PackageFact(result.Action.Package.Types, &fact) {
			t.Fatal("no fact")
		}
		for _, file := range fact.Files {
			want, err := front.Lower(file.Path)
			if err != nil {
				t.Fatal(err)
			}
			if got := irtest.Print(decode(file.IR)); got != irtest.Print(want) {
				t.Errorf("%s: got\n%s\nwant\n%s", file.Path, got, irtest.Print(want))
			}
		}
	}
}
