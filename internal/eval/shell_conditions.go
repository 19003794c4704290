package eval

import (
	"slices"
	"strconv"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
)

func (m *machine) runTest(n *ir.Test) cond.Cond {
	x := m.joined(n.X)
	if n.Op == "==" {
		return m.matchGlob(x, m.glob(n.Y))
	}
	if len(n.Y.Parts) == 0 && len(n.Op) == len("-n") && n.Op[0] == '-' {
		return m.unaryTest(n.Op, x)
	}
	return m.binaryTest(n.Op, x, m.joined(n.Y))
}

func (m *machine) runTestCommand(argv *list) cond.Cond {
	items := m.drop(argv.items, 1)
	if len(items) > 0 && m.stringOf(items[len(items)-1].v) == "]" {
		items = items[:len(items)-1]
	}
	if !certain(items) {
		return m.maybe()
	}
	return m.testWords(valuesOf(items))
}

func (m *machine) testWords(words []value) cond.Cond {
	is := func(wanted string) func(value) bool {
		return func(v value) bool { return same(v, &text{s: wanted}) }
	}
	if i := slices.IndexFunc(words, is("-o")); i > 0 {
		return m.Or(m.testWords(words[:i]), m.testWords(words[i+1:]))
	}
	if i := slices.IndexFunc(words, is("-a")); i > 0 {
		return m.And(m.testWords(words[:i]), m.testWords(words[i+1:]))
	}
	switch {
	case len(words) > 1 && is("!")(words[0]):
		return m.testWords(words[1:]).Not()
	case len(words) == 1:
		return m.nonEmpty(words[0])
	case len(words) == 2:
		return m.unaryTest(m.stringOf(words[0]), words[1])
	case len(words) == 3:
		return m.binaryTest(m.stringOf(words[1]), words[0], words[2])
	}
	return m.maybe()
}

func (m *machine) unaryTest(op string, x value) cond.Cond {
	switch op {
	case "-n":
		return m.nonEmpty(x)
	case "-z":
		return m.nonEmpty(x).Not()
	case "-v":
		if name, ok := x.(*text); ok && isIdentifier(name.s) {
			return m.exists(m.readShellVariable(name))
		}
	case "-f", "-e", "-r", "-x", "-s":
		return m.where(m.expand(x, 0), func(name value) cond.Cond { return m.Or(cond.Of(m.projectPath(name)), m.maybe()) })
	}
	return m.maybe()
}

func (m *machine) binaryTest(op string, x, y value) cond.Cond {
	switch op {
	case "=", "==":
		return m.equal(m.digits(x), m.digits(y))
	case "!=":
		return m.equal(m.digits(x), m.digits(y)).Not()
	case "=~":
		return m.matchPattern(y, x, "", "")
	}
	x, y = m.numeric(x), m.numeric(y)
	switch op {
	case "-eq":
		return m.equal(x, y)
	case "-ne":
		return m.equal(x, y).Not()
	case "-lt":
		return m.less(x, y)
	case "-gt":
		return m.less(y, x)
	case "-le":
		return m.less(y, x).Not()
	case "-ge":
		return m.less(x, y).Not()
	}
	return m.maybe()
}

func (m *machine) digits(v value) value {
	if _, ok := v.(number); ok {
		return m.concat(v)
	}
	return v
}

func (m *machine) numeric(v value) value {
	return m.each(v, func(option value) value {
		if t, ok := option.(*text); ok {
			if n, err := strconv.Atoi(t.s); err == nil {
				return number{n: n}
			}
		}
		return option
	})
}
