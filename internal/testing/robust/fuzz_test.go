package robust

import (
	"encoding/binary"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/testing/cases"
)

const configName = ".envlint.yml"

func FuzzGo(f *testing.F)         { fuzzProjects(f, ".go") }
func FuzzShell(f *testing.F)      { fuzzProjects(f, ".sh", ".bats") }
func FuzzPython(f *testing.F)     { fuzzProjects(f, ".py") }
func FuzzJavaScript(f *testing.F) { fuzzProjects(f, ".js", ".mjs", ".cjs", ".ts", ".tsx") }

// fuzzProjects checks whole projects, given as txtar archives. It starts from the cases with a file of these kinds.
func fuzzProjects(f *testing.F, extensions ...string) {
	inLanguage := func(name string) bool { return slices.Contains(extensions, path.Ext(name)) }
	for _, c := range loadCases(f) {
		if names := slices.Sorted(maps.Keys(c.Files)); slices.ContainsFunc(names, inLanguage) {
			var archive txtar.Archive
			for _, name := range names {
				archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(c.Files[name])})
			}
			f.Add(txtar.Format(&archive), []byte{})
		}
	}
	empty, err := project.Open(f.Context(), project.Options{Dir: f.TempDir(), Strict: true})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text, edits []byte) {
		archive, p, files := txtar.Parse(text), *empty, map[string][]byte{}
		for i, file := range archive.Files {
			if inLanguage(file.Name) {
				archive.Files[i].Data = rearrange(file.Data, edits)
			}
			if file.Name == configName {
				if settings, err := config.Parse(configName, file.Data); err == nil {
					p.Config = settings
				}
			} else if filepath.IsLocal(file.Name) && file.Name == path.Clean(file.Name) {
				files[file.Name] = archive.Files[i].Data
			}
		}
		t.Logf("the project:\n%s", txtar.Format(archive))
		analysis, err := p.Check(t.Context(), project.CheckOptions{Overlay: files})
		if err != nil {
			t.Fatal(err)
		}
		if analysis.Result.Crashed {
			t.Fatalf("envlint crashed: %v", analysis.Skipped)
		}
		for _, found := range analysis.Report(true).Findings {
			if files[found.File] == nil || found.Line < 1 || found.Message == "" {
				t.Errorf("a finding has no place or no message: %+v", found)
			}
		}
	})
}

func loadCases(t testing.TB) (all []*cases.Case) {
	paths, err := cases.Find(filepath.Join("..", "..", "..", "testdata", "cases"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
	for _, name := range paths {
		c, err := cases.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, c)
	}
	return all
}

// pieces are the parts of a program that can often stand in for one another.
var pieces = []*regexp.Regexp{
	regexp.MustCompile(`\w+`),
	regexp.MustCompile(`(?m)^.*[^{:(\n]\n`),
	regexp.MustCompile(`\([^()\n]*\)`),
	regexp.MustCompile(`"[^"\n]*"|\[[^][\n]*\]|\{[^{}\n]*\}|[\w.]+\([^()\n]*\)|\b\w+(\.\w+)+|\b\d+\b`),
}

// rearrange reads each four bytes of edits as an order to overwrite one piece of the text with another, or to delete it.
// Changing single bytes mostly gives syntax errors, which never reach the evaluator.
func rearrange(text, edits []byte) []byte {
	const editSize, maxEdits, deleting = 4, 12, 0xf0
	for edit := range slices.Chunk(edits[:min(len(edits), editSize*maxEdits)/editSize*editSize], editSize) {
		found := pieces[int(edit[0])%len(pieces)].FindAllIndex(text, -1)
		if len(found) == 0 {
			continue
		}
		to, from := found[int(binary.BigEndian.Uint16(edit[1:]))%len(found)], found[int(binary.BigEndian.Uint16(edit[2:]))/2%len(found)]
		piece := text[from[0]:from[1]]
		if edit[0] >= deleting {
			piece = nil
		}
		text = slices.Concat(text[:to[0]], piece, text[to[1]:])
	}
	return text
}
