package process

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/known/catalog"
)

// Files holds what the evaluated code writes.
type Files struct {
	machine *interp.Machine
	written []writtenFile
}

// writtenFile is a file that the evaluated code writes.
type writtenFile struct {
	path, content value.Value
}

// WriteFile notes a write, in case the file is run later.
func (f *Files) WriteFile(name, content value.Value, appends bool) {
	if appends {
		if i := f.writtenIndex(f.machine.StringOf(name)); i >= 0 {
			earlier := f.written[i].content
			f.written[i].content = f.machine.Choose(f.machine.Path, f.machine.Concat(earlier, content), earlier)
			return
		}
	}
	f.written = append(f.written, writtenFile{name, content})
}

// CopyFile notes that a file is copied or moved, as a draft is into its place.
func (f *Files) CopyFile(from, to value.Value) {
	if content := f.ReadWritten(f.machine.StringOf(from)); content != nil {
		f.WriteFile(to, content, false)
	}
}

func (f *Files) writtenIndex(name string) int {
	for i, file := range slices.Backward(f.written) {
		for _, o := range value.OptionsOf(file.path) {
			written := f.machine.StringOf(o.Value)
			base := catalog.BaseName(name)
			sameBase := base != "" && catalog.BaseName(written) == base && strings.Contains(name, "/")
			if written == name || f.machine.StringOf(file.path) == name || sameBase {
				return i
			}
		}
	}
	return -1
}

// ReadWritten returns what the evaluated code wrote to a file, or nil.
func (f *Files) ReadWritten(name string) value.Value {
	if i := f.writtenIndex(name); i >= 0 {
		return f.written[i].content
	}
	// The name may have been worked out since the file was written.
	for _, file := range slices.Backward(f.written) {
		if slices.ContainsFunc(value.OptionsOf(f.machine.Expand(file.path, value.Cached)), func(o value.Option) bool { return f.machine.StringOf(o.Value) == name }) {
			return file.content
		}
	}
	if interp.RunWriters(f.machine, name) {
		return f.ReadWritten(name)
	}
	return nil
}

// runWritten runs a script that the launching code wrote, and reports whether the program is one.
func (m *Model) runWritten(l Launching, argv []string) bool {
	content := m.ReadWritten(argv[0])
	if content == nil {
		return false
	}
	if first, _, _ := strings.Cut(m.StringOf(content), "\n"); strings.HasPrefix(first, "#!") && !strings.Contains(first, "sh") {
		return false
	}
	l.Open = false
	m.RunText(l, content, m.wordList(&l, argv))
	return true
}
