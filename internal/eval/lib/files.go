package lib

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
)

var fileType = ir.Type{Name: "file"}

// openFile returns a handle whose writes are noted.
func (m *Model) openFile(name value.Value) *value.Record {
	file := m.NewRecord()
	file.Type = fileType
	m.Put(file, m.NewText("name"), cond.True, name)
	return file
}

func writeFile(m *Model, c call) value.Value {
	if value.Holds[*value.Record](c.arg(0)) {
		return m.write(c.arg(0), c.arg(1))
	}
	m.WriteFile(c.arg(0), c.arg(1), false)
	return &value.Unknown{}
}

// noteHandedScript takes an outside function that is given a script's text, after a path, for one that writes it there.
func noteHandedScript(m *Model, given []value.Value) {
	for i, v := range given {
		if text, ok := v.(*value.Text); ok && i > 0 && strings.HasPrefix(text.String, "#!/") {
			m.WriteFile(given[i-1], text, false)
		}
	}
}

func copyFile(m *Model, c call) value.Value {
	m.CopyFile(c.arg(0), c.arg(1))
	return &value.Unknown{}
}

// embeddedText stands for the text of a file. For a shell script that is a line which runs it, so that its findings stay in it.
func (m *Model) embeddedText(file string) value.Value {
	if m.Ask.Language(file) != ir.Shell {
		return &value.Unknown{}
	}
	return m.NewText("'" + index.Root + "/" + file + `' "$@"` + "\n")
}

func isBuilder(r *value.Record) bool {
	return r.Type.Name == "strings.Builder" || r.Type.Name == "bytes.Buffer" || r.Type.Name == "io.StringIO"
}

// write adds text to a builder or a file.
func (m *Model) write(target, s value.Value) value.Value {
	m.ForEach(m.Deref(target), func(option value.Value) {
		if pty, ok := option.(*value.Unknown); ok {
			typing := m.CallWith(s)
			typing.Name = "Write"
			m.callHandle(pty, typing)
		}
		r, ok := option.(*value.Record)
		switch {
		case !ok:
		case r.Type == fileType:
			m.WriteFile(m.Field(r, "name"), s, true)
		case isBuilder(r):
			before := m.contents(r)
			m.Put(r, m.NewText("#text"), cond.True, m.Choose(m.Since(r.Made), m.Concat(before, s), before))
		}
	})
	return &value.Unknown{}
}

// writeLine writes values as Python's print and Go's Fprintln do.
func (m *Model) writeLine(target value.Value, words *value.List) value.Value {
	return m.write(target, m.Concat(m.JoinItems(words, m.NewText(" ")), m.NewText("\n")))
}

func (m *Model) contents(builder *value.Record) value.Value {
	if e := builder.Find("#text"); e != nil {
		return e.Value
	}
	return m.NewText("")
}

func (m *Model) callWriter(r *value.Record, c *interp.Call) value.Value {
	switch c.Name {
	case "write", "writeFile", "end", "Write", "WriteString", "WriteByte", "WriteRune":
		return m.write(r, value.OrNull(m.Arg(c, 0)))
	case "writelines":
		return m.write(r, m.JoinItems(value.OrNull(m.Arg(c, 0)), m.NewText("")))
	case "Name":
		return m.Field(r, "name")
	case "String", "Bytes", "getvalue":
		if r.Find("#text") != nil {
			return m.contents(r)
		}
		// A buffer that nothing here wrote to may have been filled by someone else.
		return m.Choose(m.Maybe(), m.NewText(""), &value.Unknown{})
	}
	return &value.Unknown{}
}
