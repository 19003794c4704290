package mention

import (
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// Programs knows a project's own commands, and which files each consists of. It is not safe for concurrent use.
type Programs struct {
	program ir.Program
	// entries has the first file of each command, by its name.
	entries func() map[string]string
	files   map[string]map[string]bool
}

// NewPrograms returns the programs of a project. It reads nothing until it is asked.
func NewPrograms(program ir.Program) *Programs {
	return &Programs{program, sync.OnceValue(func() map[string]string { return commands(program) }), map[string]map[string]bool{}}
}

// Named returns the first file of the command with this name, or "".
func (p *Programs) Named(command string) string { return p.entries()[command] }

// Installs reports whether the project has a command of this name, whether or not its first file is known.
func (p *Programs) Installs(command string) bool {
	_, found := p.entries()[command]
	return found
}

// Containing returns the first files of the commands in a file's language that it is part of.
func (p *Programs) Containing(file string) []string {
	return lists.Filter(slices.Sorted(maps.Values(p.entries())), func(entry string) bool {
		return (path.Ext(entry) == ".go") == (path.Ext(file) == ".go") && p.Reach(entry)[file]
	})
}

// Importing returns the first file of a Go command that a file is part of, or "".
func (p *Programs) Importing(file string) string {
	if entries := p.Containing(file); len(entries) > 0 {
		return entries[0]
	}
	return ""
}

// Together reports whether two modules may run in one process: they lie side by side, one imports the other, or a command imports both.
func (p *Programs) Together(a, b string) bool {
	if path.Dir(a) == path.Dir(b) {
		return true
	}
	entries := append([]string{a, b}, slices.Sorted(maps.Values(p.entries()))...)
	return slices.ContainsFunc(entries, func(entry string) bool { return p.Reach(entry)[a] && p.Reach(entry)[b] })
}

// Reach returns a source file with all the project's files that it may import or source, or nil for "".
func (p *Programs) Reach(entry string) map[string]bool {
	switch {
	case entry == "" || p.files[entry] != nil:
	case path.Ext(entry) == ".go":
		p.files[entry] = p.linked(path.Dir(entry))
	default:
		p.files[entry] = p.imported(entry, true)
	}
	return p.files[entry]
}

func (p *Programs) linked(dir string) map[string]bool {
	folders, files := map[string]bool{dir: true}, map[string]bool{}
	if linker, ok := p.program.(ir.Linker); ok {
		folders = linker.Linked(dir)
	}
	for _, file := range p.program.Paths(ir.Go) {
		if folders[path.Dir(file)] {
			files[file] = true
		}
	}
	return files
}

// Loaded returns a module with the files whose top level may run with it. Reach also has those that only its types
// lead to, since a program may load them under a name that is worked out.
func (p *Programs) Loaded(entry string) map[string]bool { return p.imported(entry, false) }

func (p *Programs) imported(entry string, forTypes bool) map[string]bool {
	files := map[string]bool{}
	for next := []string{entry}; len(next) > 0; {
		level := parallel.Map(slices.DeleteFunc(next, func(name string) bool { return files[name] }), p.program.File)
		next = nil
		for _, file := range level {
			if file == nil || files[file.Path] {
				continue
			}
			if files[file.Path] = true; file.Language == ir.Shell {
				next = append(next, sourcedBy(p.program, file)...)
			} else {
				counts := func(other string) bool { return forTypes || !slices.Contains(file.Erased, other) }
				next = append(next, lists.Filter(slices.Concat(file.Imports, file.Reexports), counts)...)
			}
		}
	}
	return files
}

// sourcedBy goes by the base name of what is sourced, since its folder is mostly worked out at run time.
func sourcedBy(program ir.Program, script *ir.File) (found []string) {
	ir.Inspect(&ir.FuncLit{Func: script.Main}, func(node ir.Node) bool {
		command, ok := node.(*ir.Command)
		if !ok || len(command.Words) < 2 || !slices.Contains([]string{"source", "."}, command.Words[0].Literal()) {
			return true
		}
		if parts := command.Words[1].Parts; len(parts) > 0 {
			name := path.Base(parts[len(parts)-1].Text)
			found = append(found, lists.Filter(program.Paths(ir.Shell), func(other string) bool { return path.Base(other) == name })...)
		}
		return true
	})
	return found
}
