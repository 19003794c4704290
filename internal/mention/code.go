package mention

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// visitCode looks at a node of Go, Python or JavaScript.
func (f *finder) visitCode(node ir.Node) bool {
	if f.done[node] {
		return true
	}
	switch n := node.(type) {
	case *ir.Assign:
		f.stored[n.Value] = identifier(n.Target)
		if name, _ := f.entry(n.Target); name != "" {
			f.done[n.Target] = true
			f.set(name, n.Value, n.Target.At())
		}
	case *ir.Delete:
		name, _ := f.entry(n.Target)
		f.done[n.Target] = true
		f.add(Mention{Name: name, Kind: Drop, At: n.Span})
	case *ir.Record:
		for _, field := range n.Fields {
			if field.Key != nil && n.Type.Name == "" {
				f.set(f.text(field.Key), field.Value, field.Key.At())
			}
		}
	case *ir.List:
		for _, item := range n.Items {
			if name := f.text(item.Value); name != "" {
				f.add(Mention{Name: name, Kind: Listed, At: item.Value.At()})
			}
		}
	case *ir.Call:
		f.call(n)
	case *ir.Binary:
		f.binary(n)
	case *ir.Concat:
		for i, part := range n.Parts {
			f.assignments(part, n.Parts[i+1:min(i+2, len(n.Parts))]...)
		}
	case *ir.Str:
		f.assignments(n)
	case *ir.Index, *ir.Member, *ir.Lib:
		if name, ofEnvironment := f.entry(n); ofEnvironment {
			f.read(name, n)
		}
	}
	return true
}

var environmentWords = []string{"env", "environ", "environment"}

// namesEnvironment is true of childEnv and envVars, and not of envKeys.
func namesEnvironment(name string) bool {
	parts := slices.DeleteFunc(lexicon.Split(name), func(word string) bool { return word == "vars" || word == "map" })
	return len(parts) > 0 && slices.Contains(environmentWords, parts[len(parts)-1])
}

// entry returns the key of x[key] or x.key, and whether x is named as an environment.
func (f *finder) entry(expr ir.Expr) (key string, ofEnvironment bool) {
	switch n := expr.(type) {
	case *ir.Index:
		return f.text(n.Key), namesEnvironment(identifier(n.X))
	case *ir.Member, *ir.Lib:
		// Only JavaScript has variables as fields. A field that holds the name of a variable is not that variable.
		if f.language == ir.JavaScript && f.text(n) == "" {
			return identifier(n), namesEnvironment(owner(n))
		}
	}
	return "", false
}

// owner returns the identifier before the last dot.
func owner(expr ir.Expr) string {
	switch n := expr.(type) {
	case *ir.Member:
		return identifier(n.X)
	case *ir.Lib:
		if parts := strings.Split(n.Name, "."); len(parts) > 1 {
			return parts[len(parts)-2]
		}
	}
	return ""
}

func (f *finder) set(name string, value ir.Expr, at ir.Span) {
	if !IsName(name) || !f.wanted(name) {
		return
	}
	switch constant := f.resolve(value, 0).(type) {
	case *ir.Str:
		if constant.Value == name {
			f.add(Mention{Name: name, Kind: Listed, At: at})
		} else {
			f.setConstant(name, constant.Value, at)
		}
	case *ir.Int:
		f.setConstant(name, strconv.Itoa(constant.Value), at)
	case *ir.Bool:
		// A map to true is a set of names.
		f.add(Mention{Name: name, Kind: Listed, At: at})
	case *ir.Nil:
		f.setConstant(name, "", at)
	default:
		f.setFrom(name, at, value)
	}
}

func (f *finder) binary(n *ir.Binary) {
	switch n.Op {
	case ir.Add, ir.Modulo:
		last := n.X
		if sum, ok := last.(*ir.Binary); ok && sum.Op == ir.Add {
			last = sum.Y
		}
		f.assignments(last, n.Y)
		if sum, ok := n.X.(*ir.Binary); ok && f.text(sum.Y) == "=" {
			f.set(f.text(sum.X), n.Y, n.Span)
		}
	case ir.In:
		if namesEnvironment(identifier(n.Y)) {
			f.read(f.text(n.X), n)
		}
	case ir.Or, ir.Coalesce:
		f.stored[n.X], f.stored[n.Y] = f.stored[n], f.stored[n]
	}
}

func (f *finder) call(n *ir.Call) {
	var args []ir.Node
	for _, arg := range n.Args {
		if arg.Name != "" {
			f.set(arg.Name, arg.Value, arg.Value.At())
		} else {
			args = append(args, arg.Value)
		}
	}
	f.done[n.Fun] = true
	callee := identifier(n.Fun)
	switch {
	case len(args) == 0:
	case lexicon.Any(callee, "print", "printf", "println", "errorf", "error", "log", "warn", "warning", "info", "debug"):
		f.skipTexts(args)
	case lexicon.Any(callee, "sprintf"):
		f.assignments(args[0], args[1:]...)
	case lexicon.Any(callee, environmentWords...) || namesEnvironment(owner(n.Fun)) || strings.HasSuffix(strings.ToLower(callee), "env"):
		f.environmentCall(n, callee, args)
	}
}

// skipTexts keeps a message that shows NAME=value from counting as an assignment.
func (f *finder) skipTexts(args []ir.Node) {
	for _, arg := range args {
		ir.Inspect(arg, func(node ir.Node) bool {
			if is[*ir.Str](node) {
				f.done[node] = true
			}
			return true
		})
	}
}

// environmentCall goes by the verb in the name of a function that has to do with an environment.
func (f *finder) environmentCall(n *ir.Call, callee string, args []ir.Node) {
	for i, arg := range args {
		name := f.text(arg)
		switch {
		case lexicon.Any(callee, "unset", "unsetenv", "pop", "delete", "remove", "strip", "scrub", "drop", "without", "filter", "clear"):
			f.add(Mention{Name: name, Kind: Drop, At: arg.At()})
		case lexicon.Any(callee, "set", "setenv", "putenv", "setdefault", "with", "add", "append", "upsert"):
			if i == len(args)-2 {
				f.set(name, args[i+1], arg.At())
			}
		case IsName(name):
			f.read(name, n)
			return
		}
	}
}

var (
	assignment = regexp.MustCompile(`(?:^|[\s;])([A-Za-z_]\w*)=["']?([^\s"';]*)`)
	// commandLine tells a command, or an entry of an environment, from prose.
	commandLine = regexp.MustCompile(`^\s*\w+=|\b(export|env) |(^| )-e `)
)

// assignments finds NAME=value in a string. What the string leaves open comes from the expressions that follow it.
func (f *finder) assignments(node ir.Node, following ...ir.Node) {
	text, ok := node.(*ir.Str)
	if !ok || f.done[node] {
		return
	}
	f.done[node] = true
	if !strings.Contains(text.Value, "=") || !commandLine.MatchString(text.Value) {
		return
	}
	for _, match := range assignment.FindAllStringSubmatch(text.Value, -1) {
		name, value := match[1], match[2]
		open := len(following) > 0 && strings.HasSuffix(text.Value, match[0])
		switch {
		case slices.Contains([]string{"$" + name, "${" + name + "}"}, value):
			f.add(Mention{Name: name, Kind: Forward, At: text.Span})
		case open || strings.ContainsAny(value, "%${"):
			f.setFrom(name, text.Span, following...)
		default:
			f.setConstant(name, value, text.Span)
		}
	}
}
