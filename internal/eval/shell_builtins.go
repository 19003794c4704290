package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/seen"
)

// flags splits the leading options off a builtin's arguments.
func (m *machine) flags(argv *list) (flags string, operands *list) {
	items := m.drop(m.items(argv, 0), 1)
	for len(items) > 0 {
		t, ok := items[0].v.(*text)
		if !ok || len(t.s) < 2 || t.s[0] != '-' || strings.Contains(t.s, " ") {
			break
		}
		if items = items[1:]; t.s == "--" {
			break
		}
		flags += t.s[1:]
	}
	return flags, m.listOf(items)
}

// runBuiltin runs a builtin, or a tool whose output is easily known. It reports whether the name is one.
func (m *machine) runBuiltin(name string, argv *list, n *ir.Command) (cond.Cond, bool) {
	switch name {
	case ":", "true", "trap", "wait", "disown", "shopt", "umask", "ulimit", "alias", "unalias", "popd", "complete", "setopt", "emulate", "autoload":
		return cond.True, true
	case "false":
		return cond.False, true
	case "[", "test":
		return m.runTestCommand(argv), true
	case "source", ".":
		return m.source(argv), true
	case "eval":
		m.evalText(m.joinItems(m.listOf(m.drop(argv.items, 1)), m.newText(" ")))
		return m.maybe(), true
	case "exit", "return", "break", "continue":
		m.runJump(name, m.nth(argv, 1))
		return cond.True, true
	case "exec", "command", "builtin", "type", "which", "hash":
		return m.runIndirect(name, argv, n), true
	case "unset", "set", "shift", "read", "mapfile", "readarray", "getopts", "let", "cd", "pushd":
		return m.runStateBuiltin(name, argv), true
	case "echo", "printf", "cat", "pwd", "dirname", "basename", "realpath", "readlink", "printenv", "compgen", "tee":
		m.noteCommand(name)
		return m.runOutputBuiltin(name, argv), true
	}
	return cond.False, false
}

func (m *machine) runJump(name string, operand value) {
	code, err := strconv.Atoi(m.stringOf(operand))
	switch name {
	case "exit":
		if operand == nil || err == nil && code == 0 {
			m.exit(nil)
		} else {
			m.exit(operand)
		}
	case "return":
		success := m.status()
		if err == nil {
			success = cond.Of(code == 0)
		} else if operand != nil {
			success = m.maybe()
		}
		m.noteShellReturn(success, operand != nil)
		m.frame.result = m.choose(m.since(m.frame.entry), success, m.frame.result)
		m.finish()
	default:
		m.leave("", name == "continue", max(1, code))
	}
}

// noteShellReturn tells an error, which comes with a message, from a predicate's answer.
func (m *machine) noteShellReturn(success cond.Cond, explicit bool) {
	s := m.frame.scene
	if s == nil {
		return
	}
	explained := len(s.Acts) > 0 && s.Acts[len(s.Acts)-1].When == m.here()
	switch {
	case success == cond.False && explained:
		m.noteAct(seen.Fail, "", cond.True)
	case explicit && !explained && success == cond.False:
		m.noteAct(seen.Answer, "", cond.True)
	default:
		m.noteAct(seen.Return, "", cond.True)
	}
}

// runIndirect runs the builtins that find or run another command.
func (m *machine) runIndirect(name string, argv *list, n *ir.Command) cond.Cond {
	flags, operands := m.flags(argv)
	if len(operands.items) == 0 {
		return cond.True
	}
	program := orNull(m.nth(operands, 0))
	switch {
	case name == "exec":
		if strings.Contains(flags, "a") {
			operands = m.listOf(m.drop(operands.items, 1))
		}
		if strings.Contains(flags, "c") {
			operands.items = slices.Concat(m.newList(m.newText("env"), m.newText("-i")).items, operands.items)
		}
		m.runExternal(operands, n)
		m.end()
		return cond.False
	case name == "builtin" || name == "command" && !strings.ContainsAny(flags, "vV"):
		if success, ok := m.runBuiltin(m.stringOf(program), operands, n); ok {
			return success
		}
		return m.runExternal(operands, n)
	case m.process.shell.functions[m.stringOf(program)] != nil:
		m.print(&unknown{})
		return cond.True
	}
	installed := m.relate("installed", program, nil)
	m.under(installed, func() { m.print(m.concat(program, m.newText("\n"))) })
	return installed
}

func (m *machine) runStateBuiltin(name string, argv *list) cond.Cond {
	s := m.process.shell
	flags, operands := m.flags(argv)
	switch name {
	case "unset":
		for _, it := range operands.items {
			if strings.Contains(flags, "f") {
				m.noteAttempt(m.stringOf(it.v), "unset -f removes a function, not a variable")
			} else {
				m.under(it.when, func() { m.unset(it.v) })
			}
		}
	case "set":
		m.runSet(argv)
	case "shift":
		count, err := strconv.Atoi(m.stringOf(m.nth(operands, 0)))
		if err != nil {
			count = 1
		}
		shifted := slices.Clone(m.drop(s.args.items, count))
		for i, it := range shifted {
			if it.spread {
				shifted[i].v = m.derive(it.v)
			}
		}
		s.args = m.joinLists(m.since(m.frame.entry), m.listOf(shifted), s.args)
	case "cd", "pushd":
		s.folder = m.choose(m.path, m.mapText(orNull(m.nth(operands, 0)), cleanPath), s.folder)
	default:
		for _, it := range operands.items {
			if variable := m.stringOf(it.v); isIdentifier(variable) {
				m.setShellVariable(variable, m.readValue(name, flags))
			}
		}
		return m.maybe()
	}
	return cond.True
}

func (m *machine) readValue(builtin, flags string) value {
	input := m.process.shell.input
	if builtin == "read" && strings.Contains(flags, "a") && input != nil {
		return m.splitFields(input)
	}
	return &unknown{}
}

func isIdentifier(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return r != '_' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

func (m *machine) runSet(argv *list) {
	s := m.process.shell
	items := m.drop(argv.items, 1)
	for i := 0; i < len(items); i++ {
		word := m.stringOf(items[i].v)
		if word == "--" || !strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "+") {
			if word == "--" {
				i++
			}
			s.args = m.joinLists(m.since(m.frame.entry), m.listOf(items[i:]), s.args)
			return
		}
		exportsAll := strings.Contains(word, "a")
		if strings.HasSuffix(word, "o") && i+1 < len(items) {
			i++
			exportsAll = exportsAll || m.stringOf(items[i].v) == "allexport"
		}
		if exportsAll {
			s.exportsAll = word[0] == '-'
		}
	}
}

var escapes = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\\`, `\`, `\"`, `"`)

func (m *machine) runOutputBuiltin(name string, argv *list) cond.Cond {
	s := m.process.shell
	if s.output == nil && name != "printf" && name != "printenv" && name != "tee" {
		if name == "echo" && m.watching() && m.frame.fn.Name != "" {
			m.noteResult(orNull(m.nth(argv, 1)))
		}
		return cond.True
	}
	flags, operands := m.flags(argv)
	first := orNull(m.nth(operands, 0))
	var line value = &unknown{}
	switch name {
	case "printf":
		m.runPrintf(flags, operands)
		return cond.True
	case "cat", "tee":
		m.runCat(name, flags, operands)
		return m.maybe()
	case "echo":
		if line = m.scalar(operands); strings.Contains(flags, "e") {
			line = m.mapText(line, escapes.Replace)
		}
		if strings.Contains(flags, "n") {
			m.print(line)
			return cond.True
		}
	case "pwd":
		line = s.folder
	case "dirname":
		line = m.folderOf(first)
	case "basename":
		if len(operands.items) == 1 && holds[*text](first) {
			line = m.baseOf(first)
		}
	case "realpath", "readlink":
		line = m.mapText(first, cleanPath)
	case "printenv":
		if key, ok := first.(*text); ok && isIdentifier(key.s) {
			v := m.readShellVariable(key)
			m.print(m.concat(v, m.newText("\n")))
			return m.truth(m.onDemand(func() value { return m.exists(v) }))
		}
	case "compgen":
		if start := m.stringOf(first); (flags == "e" || flags == "v") && hole.Known(start) {
			return m.printNames(start)
		}
	}
	m.print(m.concat(line, m.newText("\n")))
	return cond.True
}

func (m *machine) printNames(start string) cond.Cond {
	names := m.variableNames(start)
	for i := range names.items {
		names.items[i].when = cond.True
	}
	listing := m.joinItems(names, m.newText("\n"))
	m.print(m.concat(listing, m.newText("\n")))
	return cond.True
}

func (m *machine) runCat(name, flags string, operands *list) {
	content := m.process.shell.input
	if name == "cat" && len(operands.items) > 0 {
		content = m.readWritten(m.stringOf(operands.items[0].v))
	}
	if content == nil {
		content = m.concat(&unknown{}, m.newText("\n"))
	}
	if name == "tee" && len(operands.items) > 0 {
		m.writeFile(operands.items[0].v, content, strings.Contains(flags, "a"))
	}
	m.print(content)
}

func (m *machine) runPrintf(flags string, operands *list) {
	items := operands.items
	variable := ""
	if strings.Contains(flags, "v") && len(items) > 0 {
		variable, items = m.stringOf(items[0].v), items[1:]
	}
	if len(items) == 0 || variable == "" && m.process.shell.output == nil {
		if len(items) == 2 && m.watching() && m.frame.fn.Name != "" {
			m.noteResult(items[1].v)
		}
		return
	}
	result := m.onText(m.mapText(items[0].v, escapes.Replace), func(format *text) value {
		args := items[1:]
		var rounds []value
		for {
			printed, used := m.format(format, valuesOf(args))
			if used == 1 && len(args) > 0 {
				printed = m.choose(args[0].when, printed, m.newText(""))
			}
			if rounds = append(rounds, printed); used == 0 || used >= len(args) {
				return m.concat(rounds...)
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
