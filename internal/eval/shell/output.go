package shell

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir/hole"
)

var escapes = strings.NewReplacer(`\0`, nul, `\n`, "\n", `\t`, "\t", `\\`, `\`, `\"`, `"`)

func (m *Model) runOutputBuiltin(name string, argv *value.List) cond.Cond {
	s := m.shell()
	if s.output == nil && name != "printf" && name != "printenv" && name != "tee" {
		if name == "echo" && m.Watching() && m.Frame.Func.Name != "" {
			m.NoteResult(value.OrNull(m.Nth(argv, 1)))
		}
		return cond.True
	}
	flags, operands := m.flags(argv)
	first := value.OrNull(m.Nth(operands, 0))
	var line value.Value = &value.Unknown{}
	switch name {
	case "printf":
		m.runPrintf(flags, operands)
		return cond.True
	case "cat", "tee":
		m.runCat(name, flags, operands)
		return m.Maybe()
	case "echo":
		if line = m.scalar(operands); strings.Contains(flags, "e") {
			line = m.MapText(line, escapes.Replace)
		}
		if strings.Contains(flags, "n") {
			m.print(line)
			return cond.True
		}
	case "pwd":
		line = s.folder
	case "dirname":
		line = m.FolderOf(first)
	case "basename":
		if len(operands.Items) == 1 && value.Holds[*value.Text](first) {
			line = m.BaseOf(first)
		}
	case "realpath", "readlink":
		line = m.MapText(first, value.CleanPath)
	case "printenv":
		if key, ok := first.(*value.Text); ok && isIdentifier(key.String) {
			v := m.readShellVariable(key)
			m.print(m.Concat(v, m.NewText("\n")))
			return m.Truth(m.OnDemand(func() value.Value { return m.Exists(v) }))
		}
	case "compgen":
		if start := m.StringOf(first); (flags == "e" || flags == "v") && hole.Known(start) {
			return m.printListing(m.variableNames(start))
		}
	}
	m.print(m.Concat(line, m.NewText("\n")))
	return cond.True
}

func (m *Model) runCat(name, flags string, operands *value.List) {
	content := m.shell().input
	if name == "cat" && len(operands.Items) > 0 {
		content = m.ReadWritten(m.StringOf(operands.Items[0].Value))
	}
	if content == nil {
		content = m.Concat(&value.Unknown{}, m.NewText("\n"))
	}
	if name == "tee" && len(operands.Items) > 0 {
		m.WriteFile(operands.Items[0].Value, content, strings.Contains(flags, "a"))
	}
	m.print(content)
}

func (m *Model) runPrintf(flags string, operands *value.List) {
	items := operands.Items
	variable := ""
	if strings.Contains(flags, "v") && len(items) > 0 {
		variable, items = m.StringOf(items[0].Value), items[1:]
	}
	if len(items) == 0 || variable == "" && m.shell().output == nil {
		if len(items) == 2 && m.Watching() && m.Frame.Func.Name != "" {
			m.NoteResult(items[1].Value)
		}
		return
	}
	result := m.OnText(m.MapText(items[0].Value, escapes.Replace), func(format *value.Text) value.Value {
		args := items[1:]
		var rounds []value.Value
		for {
			printed, used := m.Format(format, value.ValuesOf(args))
			if used == 1 && len(args) > 0 {
				printed = m.Choose(args[0].When, printed, m.NewText(""))
			}
			if rounds = append(rounds, printed); used == 0 || used >= len(args) {
				return m.Concat(rounds...)
			}
			args = args[used:]
		}
	})
	if isIdentifier(variable) {
		m.setShellVariable(variable, result)
	} else if variable == "" {
		m.print(result)
	}
}
