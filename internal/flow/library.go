package flow

import (
	"regexp"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// passing says what a library's function or method makes its result from.
type passing uint8

const (
	// fromFirst is the receiver of a method, or the first argument of a function.
	fromFirst passing = iota + 1
	fromLast
	fromAll
	// joined is its operands end to end, and extended a list followed by further items.
	joined
	extended
	// fromEntry is what the receiver has under the first argument, or else the second.
	fromEntry
	fromItem
	// fromKeys is a list of a collection's keys, fromValues one of its values, and fromPairs one of both.
	fromKeys
	fromValues
	fromPairs
	// fromCallback is a list of what the first argument returns.
	fromCallback
	formatted
)

// The calls go by their bare names: the languages' names seldom clash, and a wrong guess only loses a value.
var (
	functions = passingByName(map[passing]string{
		fromFirst: "which LookPath sync quote Quote split Split SplitN Fields TrimSpace ToLower Clone DeleteFunc Abs EvalSymlinks Clean " +
			"str String list tuple sorted Sorted Collect set frozenset Set Map deepcopy copy freeze from promisify partial OnceValue " +
			"expanduser abspath realpath realpathSync fspath iter reversed structuredClone fromEntries parseCommandString wraps",
		fromLast:   "cast getenv Path",
		fromAll:    "Or assign dict replace ChainMap",
		joined:     "Concat chain",
		extended:   "append",
		fromEntry:  "getattr",
		fromItem:   "next choice",
		fromKeys:   "keys Keys",
		fromValues: "values Values",
		fromPairs:  "entries enumerate",
		formatted:  "Sprintf",
	})
	methods = passingByName(map[passing]string{
		fromFirst:    "strip trim lower toLowerCase split copy filter reduce bind toString String replace replaceAll expanduser resolve",
		joined:       "concat",
		fromEntry:    "get pop setdefault",
		fromItem:     "find shift at",
		fromKeys:     "keys",
		fromValues:   "values",
		fromPairs:    "items entries",
		fromCallback: "map",
		formatted:    "format",
	})
)

func passingByName(groups map[passing]string) map[string]passing {
	table := map[string]passing{}
	for kind, names := range groups {
		for name := range strings.FieldsSeq(names) {
			table[name] = kind
		}
	}
	return table
}

// readLibraryCall follows a value through a call of a library, and reports whether that is all there is to the call.
func (s *search) readLibraryCall(n node, call *ir.Call) bool {
	name, operands := ir.NameOf(call.Fun), call.Args
	switch fun := call.Fun.(type) {
	case *ir.Lib:
		return s.readSpecialCall(n, fun.Name, call) || s.readPassing(n, functions[name], operands)
	case *ir.Member:
		if name == "join" {
			s.readJoin(n, fun.X, operands)
			return true
		}
		if fun.Type.File != "" || methods[name] == 0 {
			return false
		}
		s.readPassing(n, methods[name], append([]ir.Arg{{Value: fun.X}}, operands...))
		// A class of the project may have a method of that name too.
		return s.calls == nil || !s.isInstance(n.to(fun.X))
	}
	return false
}

// isInstance reports whether a value may be an object of one of the project's classes.
func (s *search) isInstance(n node) (found bool) {
	inner := &search{Graph: s.Graph, shallow: true, made: func(n node) {
		record, ok := n.expr.(*ir.Record)
		found = found || ok && record.Type.File != ""
	}}
	inner.run(node{expr: n.expr, in: n.in})
	return found
}

func (s *search) readSpecialCall(n node, name string, call *ir.Call) bool {
	switch name {
	case "strings.Join", "shlex.join":
		return s.readPassing(n, fromFirst, call.Args)
	case "path/filepath.Join", "path.Join", "os.path.join", "path.join", "path.resolve":
		return s.readPassing(n, fromLast, call.Args)
	case "super":
		if owner := s.classOf(n.in.outermost.fn.Owner); owner != nil && len(s.lineage(owner)) > 1 {
			step, rest := n.path.next()
			return s.readDeclared(n.at(rest), s.lineage(owner)[1], step)
		}
	case "os.Environ", "os.environ.copy", "os.environ.items":
		s.made(n.to(call.Fun))
		s.open = true
		return true
	}
	return false
}

// readJoin reads the items of a list that is joined into a string, whichever way the language spells that.
func (s *search) readJoin(n node, receiver ir.Expr, args []ir.Arg) {
	if n.in.language() == ir.Python && len(args) > 0 {
		receiver = args[0].Value
	}
	s.push(n.to(receiver))
}

func (s *search) readPassing(n node, kind passing, operands []ir.Arg) bool {
	if kind == 0 || len(operands) == 0 {
		return kind != 0
	}
	first := operands[0].Value
	step, rest := n.path.next()
	switch kind {
	case fromFirst:
		s.push(n.to(first))
	case fromLast:
		s.push(n.to(operands[len(operands)-1].Value))
		s.open = true
	case fromAll:
		s.push(n.to(recordOf(n.expr.At(), operands)))
	case joined:
		s.readJoined(n, valuesOf(operands))
	case extended:
		s.readJoined(n, []ir.Expr{first, &ir.List{Span: n.expr.At(), Items: operands[1:]}})
	case fromEntry:
		s.readEntry(n, valuesOf(operands))
	case fromItem:
		s.push(n.to(first).at(n.path.after(anyItem)))
	case fromKeys:
		if s.open = true; s.withKeys {
			s.push(n.to(first))
		}
	case fromValues:
		s.push(n.to(first).at(rest.after(anyItem)))
	case fromPairs:
		if position, value := rest.next(); isField(step) && position == itemAt(1) {
			s.push(n.to(first).at(value.after(step)))
		} else if step == everything || position == "" || position == itemAt(1) {
			s.push(n.to(first).at(value.after(anyItem)))
		} else {
			s.open = true
		}
	case fromCallback:
		if len(operands) > 1 {
			s.push(n.to(&ir.Call{Span: n.expr.At(), Fun: operands[1].Value}).at(rest))
		}
	case formatted:
		s.format(n, first, operands[1:])
	}
	return true
}

func (s *search) readEntry(n node, operands []ir.Expr) {
	if len(operands) < 2 {
		s.push(n.to(operands[0]).at(n.path.after(anyItem)))
		return
	}
	s.push(n.to(operands[0]).at(n.path.after(n.stepOf(operands[1]))))
	for _, fallback := range operands[2:] {
		s.push(n.to(fallback))
	}
}

// recordOf returns the value that has all the operands' entries, and each keyword as one.
func recordOf(at ir.Span, operands []ir.Arg) *ir.Record {
	record := &ir.Record{Span: at}
	for _, operand := range operands {
		field := ir.Field{Value: operand.Value}
		if operand.Name != "" {
			field.Key = &ir.Str{Span: at, Value: operand.Name}
		}
		record.Fields = append(record.Fields, field)
	}
	return record
}

func valuesOf(args []ir.Arg) []ir.Expr {
	values := make([]ir.Expr, len(args))
	for i, arg := range args {
		values[i] = arg.Value
	}
	return values
}

var placeholder = regexp.MustCompile(`%[-+# \d.]*[a-zA-Z]|\{[^{}]*\}`)

// format reads a format that is filled in with arguments, in their order.
func (s *search) format(n node, format ir.Expr, args []ir.Arg) {
	text, ok := format.(*ir.Str)
	if !ok {
		s.push(n.to(format))
		return
	}
	var parts []ir.Expr
	for i, piece := range placeholder.Split(text.Value, len(args)+1) {
		if i > 0 {
			parts = append(parts, args[i-1].Value)
		}
		parts = append(parts, &ir.Str{Span: text.Span, Value: piece})
	}
	s.compose(n, parts)
}
