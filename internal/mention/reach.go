package mention

import (
	"path"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
)

// Reach returns a source file with all the project's files that it may import or source.
func Reach(program ir.Program, entry string) map[string]bool {
	files := map[string]bool{}
	for next := []string{entry}; len(next) > 0; next = next[1:] {
		if file := program.File(next[0]); file != nil && !files[file.Path] {
			files[file.Path] = true
			next = append(next, neighbours(program, file)...)
		}
	}
	return files
}

func neighbours(program ir.Program, file *ir.File) []string {
	switch file.Language {
	case ir.Go:
		inPackage := func(other string) bool { return path.Dir(other) == path.Dir(file.Path) }
		return append(lists.Filter(program.Paths(ir.Go), inPackage), file.Imports...)
	case ir.Shell:
		return sourcedBy(program, file)
	}
	return slices.Concat(file.Imports, file.Reexports)
}

// sourcedBy goes by the base name of what is sourced, since its folder is mostly worked out at run time.
func sourcedBy(program ir.Program, script *ir.File) (found []string) {
	ir.Inspect(&ir.FuncLit{Func: script.Main}, func(node ir.Node) bool {
		command, ok := node.(*ir.Command)
		if !ok || len(command.Words) < 2 || !slices.Contains([]string{"source", "."}, literal(command.Words[0].Parts)) {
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

// Command returns the main.go of the project's Go command with this name, or "".
func Command(program ir.Program, name string) string {
	for _, file := range program.Paths(ir.Go) {
		if name != "" && path.Base(file) == "main.go" && path.Base(path.Dir(file)) == name {
			return file
		}
	}
	return ""
}
