package mention

import (
	"cmp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/util/lists"
)

// origin is what a value is made from.
type origin struct {
	// operands are the variables and fields, and callees the functions.
	operands, callees []string
	// holder is the object of which the first operand is a field.
	holder string
	// forwards means that the variable's own value is among them.
	forwards bool
	// inherits means that another variable of the environment, or a shared setting, is.
	inherits bool
}

// originOf follows the expressions that give a variable its value, through the local variables that they use.
func (f *finder) originOf(name string, sources ...ir.Node) origin {
	s := &originSearch{finder: f, name: name, followed: map[string]bool{}}
	s.follow(sources...)
	return s.origin
}

type originSearch struct {
	*finder
	origin
	name     string
	followed map[string]bool
}

func (s *originSearch) follow(nodes ...ir.Node) {
	for _, node := range nodes {
		ir.Inspect(node, s.visit)
	}
}

func (s *originSearch) visit(node ir.Node) bool {
	if text := s.text(node); text != "" {
		s.forwards = s.forwards || text == s.name
		return false
	}
	if key, ofEnvironment := s.entry(node); ofEnvironment {
		s.forwards, s.inherits = s.forwards || key == s.name, true
		return false
	}
	if query := queryIn(node); query != nil {
		s.addOperand(fieldOf(query), nil)
		return false
	}
	if record, field := s.fieldIn(node); field != "" {
		s.addField(record, field)
		return false
	}
	switch n := node.(type) {
	case *ir.Call:
		s.inherits = s.inherits || s.handlesEnvironment(n)
		s.addCall(identifier(n.Fun), inputsOf(n)...)
		return false
	case *ir.Command:
		if len(n.Words) > 0 {
			s.addCommand(n)
			return false
		}
	case *ir.Word:
		if slices.ContainsFunc(n.Parts, func(part ir.WordPart) bool { return part.Unknown }) {
			// Arithmetic has no name, and varies all the same.
			s.addCall("")
		}
	case *ir.Lib, *ir.Import:
		s.addOperand(identifier(n), nil)
	case *ir.Var:
		s.addOperand(identifier(n), s.locals[n.Name])
	case *ir.Expansion:
		if own := s.assigned[n.Name]; own != nil {
			s.addOperand(n.Name, own)
		} else if s.forwards = s.forwards || n.Name == s.name; n.Name != s.name {
			s.addOperand(n.Name, nil)
		}
	}
	return true
}

func (s *originSearch) addOperand(label string, definition ir.Node) {
	s.operands = lists.Union(s.operands, label)
	if definition != nil && !s.followed[label] {
		s.followed[label] = true
		s.follow(definition)
	}
}

func (s *originSearch) addField(record ir.Expr, field string) {
	if lexicon.NamesSharedSettings(identifier(record)) {
		s.inherits = true
	} else if s.addOperand(field, nil); len(s.operands) == 1 {
		s.holder = identifier(record)
	}
	if ir.Is[*ir.Call](record) {
		s.follow(record)
	}
}

func (s *originSearch) addCall(callee string, inputs ...ir.Node) {
	s.callees = lists.Union(s.callees, callee)
	operands, callees := s.operands, s.callees
	if s.follow(inputs...); lexicon.LooksUp(callee) {
		// What a value is looked up by says nothing about the value.
		s.operands, s.callees = operands, callees
	}
}

// addCommand is addCall for a program, whose subcommands may say that it looks something up.
func (s *originSearch) addCommand(command *ir.Command) {
	// A stand-in takes the place of the program's own name, so that only the words after it count.
	program, called := command.Words[0].Literal(), "program"
	for _, word := range command.Words[1:] {
		if text := word.Text(); !strings.HasPrefix(text, "-") && !strings.Contains(text, " ") {
			called += " " + text
		}
	}
	switch {
	case readsSetting(command):
		s.inherits = true
	case lexicon.LooksUp(called):
		s.addCall(program)
	default:
		s.addCall(program, &ir.Words{Words: command.Words})
	}
}

// fieldIn takes apart record.field, record["field"] and record.get("field"). The field is "" for anything else.
func (f *finder) fieldIn(node ir.Node) (record ir.Expr, field string) {
	switch n := node.(type) {
	case *ir.Member:
		return n.X, n.Name
	case *ir.Index:
		return n.X, f.text(n.Key)
	case *ir.Call:
		if method, ok := n.Fun.(*ir.Member); ok && method.Name == "get" && len(n.Args) > 0 && !f.handlesEnvironment(n) {
			return method.X, f.text(n.Args[0].Value)
		}
	}
	return nil, ""
}

// inputsOf returns a call's arguments or, if it has none, the object of its method.
func inputsOf(call *ir.Call) []ir.Node {
	if method, ok := call.Fun.(*ir.Member); ok && len(call.Args) == 0 {
		return []ir.Node{method.X}
	}
	return valuesOf(call.Args)
}

// setFrom notes that a variable is given a value that is worked out from some expressions.
func (f *finder) setFrom(name string, at ir.Span, sources ...ir.Node) {
	if !f.wants(name) {
		return
	}
	o := f.originOf(name, sources...)
	if o.forwards {
		f.add(Mention{Name: name, Kind: Forward, At: at})
		return
	}
	labels := lists.Filter(slices.Concat(o.operands, o.callees), func(label string) bool { return label != "" && label != name })
	varies := len(o.operands)+len(o.callees) > 0 && !o.inherits
	operand := cmp.Or(append(o.operands, "")...)
	f.add(Mention{Name: name, Kind: Set, At: at, Labels: labels, Varies: varies, Operand: operand, Optional: cmp.Or(f.guardOf(at, operand), f.guardOf(at, o.holder))})
}
