package fix

import (
	"fmt"
	"path"

	"golang.org/x/mod/modfile"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/gofix"
	"github.com/envlint/envlint/internal/fix/shellfix"
	"github.com/envlint/envlint/internal/fix/treefix"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/project"
)

// workspace holds the files that are being fixed, in memory.
type workspace struct {
	project  *project.Project
	analysis *project.Analysis
	around   *edit.Project
	// files has nil for one that may not be changed.
	files   map[string]*File
	fixers  map[string]edit.Fixer
	notices []string
}

func newWorkspace(p *project.Project, analysis *project.Analysis) *workspace {
	around := &edit.Project{Sources: p.Tree, Folder: p.Tree.Folder}
	return &workspace{project: p, analysis: analysis, around: around, files: map[string]*File{}, fixers: map[string]edit.Fixer{}}
}

// fixer returns the fixer of a file as it is by now, or nil.
func (w *workspace) fixer(name string) edit.Fixer {
	if name == "" || !w.analysis.Covers(name) {
		return nil
	}
	file, known := w.files[name]
	var err error
	if !known {
		file, err = openFile(w.project, name)
		w.files[name] = file
	}
	if file != nil && w.fixers[name] == nil {
		var fixer edit.Fixer
		if fixer, err = parse(w.project.Tree.Language(name), edit.Source{Path: name, Text: file.fixed}, w.around); err == nil {
			w.fixers[name] = fixer
		} else if !known {
			w.files[name] = nil
		}
	}
	if err != nil {
		w.notices = append(w.notices, fmt.Sprintf("cannot fix %s: %v", w.project.Display(name), err))
	}
	return w.fixers[name]
}

func parse(language ir.Language, source edit.Source, sources *edit.Project) (edit.Fixer, error) {
	switch language {
	case ir.Go:
		return gofix.New(source, sources, goVersion(source.Path, sources))
	case ir.Python:
		return treefix.NewPython(source, sources)
	case ir.JavaScript:
		return treefix.NewJavaScript(source, sources)
	}
	return shellfix.New(source, sources)
}

// goVersion returns the version of Go that a file's module asks for, or "".
func goVersion(name string, sources ir.Sources) string {
	for name != "." {
		name = path.Dir(name)
		if text, err := sources.Read(path.Join(name, "go.mod")); err == nil {
			if module, err := modfile.ParseLax("go.mod", text, nil); err == nil && module.Go != nil {
				return "go" + module.Go.Version
			}
			break
		}
	}
	return ""
}

// overlay returns the files that differ from the disk's after one more patch, as project.CheckOptions wants them.
func (w *workspace) overlay(patch edit.Patch) map[string][]byte {
	contents := map[string][]byte{}
	for name, file := range w.files {
		if file == nil {
			continue
		}
		if text := patch.Apply(name, file.fixed); text != file.original {
			contents[name] = []byte(text)
		}
	}
	return contents
}

func (w *workspace) apply(patch edit.Patch) {
	for name, text := range w.overlay(patch) {
		if file := w.files[name]; file.fixed != string(text) {
			file.fixed = string(text)
			delete(w.fixers, name)
		}
	}
}

// finish formats a fixed file, parses it once more and encodes it.
func (w *workspace) finish(file *File) (err error) {
	language := w.project.Tree.Language(file.path)
	if language == ir.Go {
		file.fixed = gofix.Tidy(file.original, file.fixed)
	}
	if _, err = parse(language, edit.Source{Path: file.path, Text: file.fixed}, w.around); err == nil {
		file.after, err = file.encoding.NewEncoder().Bytes([]byte(file.fixed))
	}
	return err
}
