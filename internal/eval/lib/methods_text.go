package lib

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

func (m *Model) callTextMethod(s value.Value, c *interp.Call) value.Value {
	arg := func(position int) value.Value { return value.OrNull(m.Arg(c, position)) }
	switch c.Name {
	case "startswith", "startsWith":
		return m.MatchText(value.Prefix, s, arg(0))
	case "endswith", "endsWith":
		return m.MatchText(value.Suffix, s, arg(0))
	case "includes":
		return m.MatchText(value.Substring, s, arg(0))
	case "indexOf":
		return m.indexOf(s, arg(0))
	case "strip", "trim", "rstrip", "lstrip", "trimEnd", "trimStart":
		if m.Arg(c, 0) != nil {
			return s
		}
		return m.MapText(s, strings.TrimSpace)
	case "upper", "toUpperCase", "toLocaleUpperCase":
		return m.MapText(s, strings.ToUpper)
	case "lower", "casefold", "toLowerCase", "toLocaleLowerCase":
		return m.MapText(s, strings.ToLower)
	case "removeprefix":
		return m.trimAffix(s, arg(0), strings.TrimPrefix)
	case "removesuffix":
		return m.trimAffix(s, arg(0), strings.TrimSuffix)
	case "replace", "replaceAll", "rename":
		if len(c.Args.Items) == 1 && m.Language() == ir.Python {
			// Only a path's method takes one argument.
			m.CopyFile(s, arg(0))
			return arg(0)
		}
		if c.Name == "rename" {
			return nil
		}
		return m.replace(s, arg(0), arg(1))
	case "split":
		return m.splitAt(s, m.Arg(c, 0), m.mostPieces(c))
	case "isalnum", "isalpha", "isdigit", "isidentifier", "isupper":
		return m.hasOnly(s, characterClasses[c.Name])
	case "splitlines":
		return m.Split(s, func(s string) []string { return strings.Split(strings.TrimSuffix(s, "\n"), "\n") })
	case "partition":
		return m.cut(s, arg(0), func(before, after value.Value, _ bool) value.Value { return m.NewList(before, arg(0), after) })
	case "slice", "substring":
		return m.Slice(s, m.Arg(c, 0), m.Arg(c, 1))
	case "encode", "decode", "toString", "absolute", "expanduser", "as_posix":
		return s
	case "joinpath":
		return m.JoinPath(append([]value.Value{s}, value.ValuesOf(c.Args.Items)...)...)
	case "with_name":
		return m.JoinPath(m.FolderOf(s), arg(0))
	case "write_text", "write_bytes":
		m.WriteFile(s, arg(0), false)
		return &value.Unknown{}
	}
	return m.callKnownTextMethod(s, c)
}

// callKnownTextMethod has the methods whose names other types use too.
func (m *Model) callKnownTextMethod(s value.Value, c *interp.Call) value.Value {
	t, ok := s.(*value.Text)
	if u, vague := s.(*value.Unknown); vague && c.Name == "resolve" && len(c.Args.Items) == 0 {
		return u
	}
	switch {
	case !ok:
	case c.Name == "resolve":
		return t
	case c.Name == "open":
		return m.openFile(t)
	case c.Name == "join":
		return m.JoinItems(value.OrNull(m.Arg(c, 0)), t)
	case c.Name == "format":
		return m.formatBraces(t, c)
	case c.Name == "format_map":
		return m.formatBraces(t, &interp.Call{Args: m.NewList(), Named: m.Merged(m.Arg(c, 0))})
	case c.Name == "concat":
		return m.Concat(append([]value.Value{t}, value.ValuesOf(c.Args.Items)...)...)
	case c.Name == "find" || c.Name == "index":
		return m.indexOf(t, value.OrNull(m.Arg(c, 0)))
	case c.Name == "match":
		return m.MatchPattern(value.OrNull(m.Arg(c, 0)), t, "", "")
	case (c.Name == "exists" || c.Name == "is_file") && m.ProjectPath(t):
		return cond.True
	}
	return nil
}

// patternOf returns a string as a regular expression, with a flag that the language gives beside it.
func (m *Model) patternOf(source value.Value, ignoresCase bool) value.Value {
	return m.Lift(m.PatternOf(source), func(known value.Value) value.Value {
		if p, ok := known.(*value.Pattern); ok && ignoresCase {
			return &value.Pattern{Source: "(?i)" + p.Source}
		}
		return known
	})
}

func (m *Model) callPattern(p value.Value, method string, c *interp.Call) value.Value {
	before, after := "", ""
	switch method {
	case "MatchString", "Match", "test", "search", "exec":
	case "fullmatch":
		before, after = "^", "$"
	case "match":
		before = "^"
	case "sub":
		return m.substitute(p, value.OrNull(m.Arg(c, 0)), value.OrNull(m.Arg(c, 1)), fromPythonTemplate)
	case "split", "Split":
		return m.splitAt(value.OrNull(m.Arg(c, 0)), m.PatternOf(p), m.mostPieces(c))
	case "ReplaceAllString":
		return m.substitute(p, value.OrNull(m.Arg(c, 1)), value.OrNull(m.Arg(c, 0)), strings.Clone)
	default:
		return nil
	}
	matched := m.MatchPattern(p, value.OrNull(m.Arg(c, 0)), before, after)
	if m.Language() == ir.Python || method == "exec" {
		return m.Choose(matched, &value.Unknown{Facts: &value.Facts{Exists: cond.True, Filled: cond.True}}, value.Null{})
	}
	return matched
}
