package shell

import (
	"slices"
	"strconv"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// subject tells the word that a running case matches from those of the cases which its arms lead to.
// Only its own arms read it, so unlike a variable it need not remember what it was on other paths.
type subject struct {
	name  string
	depth int
}

func (m *Model) subjectNamed(name string) subject { return subject{name, m.Depth + len(m.evaluating)} }

func (m *Model) runTest(n *ir.Test) cond.Cond {
	x := m.joined(n.X)
	if n.Op == "==" {
		return m.MatchGlob(x, m.glob(n.Y))
	}
	if len(n.Y.Parts) == 0 && len(n.Op) == len("-n") && n.Op[0] == '-' {
		return m.unaryTest(n.Op, x)
	}
	return m.binaryTest(n.Op, x, m.joined(n.Y))
}

func (m *Model) runTestCommand(argv *value.List) cond.Cond {
	items := m.Drop(argv.Items, 1)
	if len(items) > 0 && m.StringOf(items[len(items)-1].Value) == "]" {
		items = items[:len(items)-1]
	}
	if !value.Certain(items) {
		return m.verdictOn(argv)
	}
	return m.testWords(value.ValuesOf(items))
}

func (m *Model) testWords(words []value.Value) cond.Cond {
	is := func(wanted string) func(value.Value) bool {
		return func(v value.Value) bool { return value.Same(v, &value.Text{String: wanted}) }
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
		return m.NonEmpty(words[0])
	case len(words) == 2:
		return m.unaryTest(m.StringOf(words[0]), words[1])
	case len(words) == 3:
		return m.binaryTest(m.StringOf(words[1]), words[0], words[2])
	}
	return m.Maybe()
}

func (m *Model) unaryTest(op string, x value.Value) cond.Cond {
	switch op {
	case "-n":
		return m.NonEmpty(x)
	case "-z":
		return m.NonEmpty(x).Not()
	case "-v":
		if name, ok := x.(*value.Text); ok && isIdentifier(name.String) {
			return m.Exists(m.readShellVariable(name))
		}
	case "-f", "-e", "-r", "-x", "-s":
		return m.Where(m.Expand(x, value.Cached), func(name value.Value) cond.Cond { return m.Or(cond.Of(m.ProjectPath(name)), m.Maybe()) })
	}
	return m.verdictOn(x)
}

func (m *Model) binaryTest(op string, x, y value.Value) cond.Cond {
	switch op {
	case "=", "==":
		return m.Equal(m.digits(x), m.digits(y))
	case "!=":
		return m.Equal(m.digits(x), m.digits(y)).Not()
	case "=~":
		return m.MatchPattern(y, x, "", "")
	}
	x, y = m.numeric(x), m.numeric(y)
	switch op {
	case "-eq":
		return m.Equal(x, y)
	case "-ne":
		return m.Equal(x, y).Not()
	case "-lt":
		return m.Less(x, y)
	case "-gt":
		return m.Less(y, x)
	case "-le":
		return m.Less(y, x).Not()
	case "-ge":
		return m.Less(x, y).Not()
	}
	return m.Maybe()
}

func (m *Model) digits(v value.Value) value.Value {
	if _, ok := v.(value.Number); ok {
		return m.Concat(v)
	}
	return v
}

func (m *Model) numeric(v value.Value) value.Value {
	return m.Each(v, func(option value.Value) value.Value {
		if t, ok := option.(*value.Text); ok {
			if n, err := strconv.Atoi(t.String); err == nil {
				return value.NumberOf(n)
			}
		}
		return option
	})
}
