package lib

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/table"
)

// The methods of built-in values. Python's and JavaScript's names seldom clash, so each type has one model for both.

var mutators = table.ByName(map[string]bool{
	"append push unshift extend insert update pop setdefault delete set add remove discard clear splice": true,
})

// ChangesReceiver reports whether a method's receiver must be worked out before it is called.
func (m *Model) ChangesReceiver(method string) bool { return mutators[method] }

// Property returns x.name for a built-in value.
func (m *Model) Property(x value.Value, name string) value.Value {
	_, isText := x.(*value.Text)
	switch {
	case name == "length" || name == "size":
		return m.Length(x)
	case isText && name == "parent":
		return m.FolderOf(x)
	case isText && name == "parents":
		parents := m.NewList()
		for range limit.Position {
			x = m.FolderOf(x)
			parents.Add(cond.True, x)
		}
		return parents
	case isText && name == "name":
		return m.BaseOf(x)
	case isText && (name == "pathname" || name == "href" || name == "value"):
		return x
	}
	return &interp.Builtin{Run: func(c *interp.Call) value.Value {
		method := *c
		method.Name = name
		return m.CallMethod(x, ir.Type{}, &method)
	}}
}

// CallBuiltinMethod returns nil for a method that is not modelled.
func (m *Model) CallBuiltinMethod(receiver value.Value, c *interp.Call) value.Value {
	switch v := receiver.(type) {
	case *value.Text:
		return m.callTextMethod(v, c)
	case *value.List:
		return m.callListMethod(v, c)
	case *value.Record:
		return m.callRecordMethod(v, c)
	case *value.Pattern:
		return m.callPattern(v, c.Name, c)
	case *interp.Function, *interp.Builtin:
		return m.callFunctionMethod(v, c)
	}
	return nil
}

func (m *Model) callFunctionMethod(f value.Value, c *interp.Call) value.Value {
	switch c.Name {
	case "bind":
		return m.bound(f, m.forward(c))
	case "call":
		return m.Apply(f, m.forward(c))
	case "apply":
		return m.Apply(f, &interp.Call{At: c.At, Args: m.ListOf(m.Items(m.Arg(c, 1), value.Cached)), Used: c.Used})
	}
	return nil
}

// CallMethodOnAny calls a method on an unknown whose type the method's name gives away. It returns nil for others.
func (m *Model) CallMethodOnAny(u *value.Unknown, c *interp.Call) value.Value {
	if result := m.callHandle(u, c); result != nil {
		return result
	}
	if slices.Contains([]string{"wait", "communicate", "Wait"}, c.Name) {
		m.waitFor(u.Launches, c)
	}
	if c.Name == "unref" {
		for _, launch := range u.Launches {
			launch.Background = true
		}
	}
	if u.Type.File != "" || m.Language() == ir.Go {
		return nil
	}
	switch c.Name {
	case "items", "keys", "values", "entries":
		return m.View(u, c.Name)
	case "copy":
		return m.CopyOf(u)
	case "includes", "has":
		return m.Contains(u, value.OrNull(m.Arg(c, 0)))
	case "get":
		if key := m.Arg(c, 0); key != nil && !value.Holds[*interp.Function](m.Arg(c, 1)) {
			return m.WithDefault(m.ItemOf(u, key), m.Arg(c, 1))
		}
	case "join":
		if m.Language() == ir.JavaScript {
			return m.callListMethod(m.ListOf(m.Items(u, value.Deep)), c)
		}
	case "map", "filter", "flatMap", "forEach", "some", "every", "concat", "reduce", "find", "findIndex", "sort":
		if m.Language() == ir.JavaScript {
			return m.callListMethod(m.ListOf(m.Items(u, m.EffortFor(u))), c)
		}
	case "slice":
		return m.Slice(u, m.Arg(c, 0), m.Arg(c, 1))
	case "format":
		return nil
	}
	return m.callTextMethod(u, c)
}
