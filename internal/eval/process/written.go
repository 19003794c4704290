package process

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/known/catalog"
)

// writtenFile is a file that the evaluated code writes.
type writtenFile struct {
	path, content value.Value
}

// WriteFile notes a write, in case the file is run later.
func (m *Model) WriteFile(name, content value.Value, appends bool) {
	if appends {
		if i := m.writtenIndex(m.StringOf(name)); i >= 0 {
			earlier := m.written[i].content
			m.written[i].content = m.Choose(m.Path, m.Concat(earlier, content), earlier)
			return
		}
	}
	m.written = append(m.written, writtenFile{name, content})
}

func (m *Model) writtenIndex(name string) int {
	for i, file := range slices.Backward(m.written) {
		for _, o := range value.OptionsOf(file.path) {
			written := m.StringOf(o.Value)
			base := catalog.BaseName(name)
			sameBase := base != "" && catalog.BaseName(written) == base && strings.Contains(name, "/")
			if written == name || m.StringOf(file.path) == name || sameBase {
				return i
			}
		}
	}
	return -1
}

// ReadWritten returns what the evaluated code wrote to a file, or nil.
func (m *Model) ReadWritten(name string) value.Value {
	if i := m.writtenIndex(name); i >= 0 {
		return m.written[i].content
	}
	// The name may have been worked out since the file was written.
	for _, file := range slices.Backward(m.written) {
		if slices.ContainsFunc(value.OptionsOf(m.Expand(file.path, value.Cached)), func(o value.Option) bool { return m.StringOf(o.Value) == name }) {
			return file.content
		}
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
