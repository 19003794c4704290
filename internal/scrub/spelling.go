package scrub

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// spelling is the names of variables that an expression may stand for, or hold.
type spelling struct {
	names []spelled
	// fromCaller means that a parameter supplies more.
	fromCaller bool
}

type spelled struct {
	Mention
	// entry means that it is written with its equals sign.
	entry bool
}

func (sp *spelling) add(other *spelling) {
	for _, name := range other.names {
		if !slices.Contains(sp.names, name) {
			sp.names = append(sp.names, name)
		}
	}
	sp.fromCaller = sp.fromCaller || other.fromCaller
}

// addText adds a name that is written as NAME, NAME=, PREFIX_ or PREFIX*.
func (sp *spelling) addText(text string, at ir.Span) {
	name, isEntry := strings.CutSuffix(strings.TrimSuffix(text, "*"), "=")
	if !variableName.MatchString(name) {
		return
	}
	if !isEntry && (strings.HasSuffix(text, "*") || strings.HasSuffix(name, "_")) {
		name += "*"
	}
	sp.names = append(sp.names, spelled{Mention{Name(name), at}, isEntry})
}

func (s *scope) spell(node ir.Node) *spelling {
	if s.spellings[node] == nil {
		// A variable that is made from itself finds this empty one.
		s.spellings[node] = &spelling{}
		found := &spelling{}
		ir.Inspect(node, func(part ir.Node) bool { return s.spellPart(part, found) })
		s.spellings[node] = found
	}
	return s.spellings[node]
}

// spellPart adds what one node spells, and reports whether its parts may spell more.
func (s *scope) spellPart(node ir.Node, found *spelling) bool {
	switch n := node.(type) {
	case *ir.Str:
		if strings.HasPrefix(n.Value, "^") {
			found.addPattern(n.Value, n.Span)
		}
		found.addText(n.Value, n.Span)
	case *ir.Regexp:
		found.addPattern(n.Pattern, n.Span)
	case *ir.Binary, *ir.Concat:
		if text, isConstant := s.constantText(node, maxDepth); isConstant {
			found.addText(text, node.At())
			return false
		}
	case *ir.Word:
		return spellWord(n, found)
	case *ir.Record:
		for _, field := range n.Fields {
			if field.Key != nil && marksMember(field.Value) {
				found.add(s.spell(field.Key))
			}
		}
		return false
	case *ir.Index:
		return !s.isEnvironment(n.X)
	case *ir.Call:
		return s.spellCall(n, found)
	case *ir.Var, *ir.Import, *ir.Member, *ir.Expansion:
		s.spellReference(node, found)
		return false
	}
	return true
}

func (s *scope) spellReference(node ir.Node, found *spelling) {
	expansion, inShell := node.(*ir.Expansion)
	if inShell && expansion.Op == "prefix" {
		found.addText(expansion.Name+"*", expansion.Span)
		return
	}
	if s.isEnvironment(node) {
		return
	}
	if slices.Contains(s.params, variable(node)) || inShell && strings.Trim(expansion.Name, "@*123456789") == "" {
		found.fromCaller = true
	}
	for _, v := range s.resolve(node) {
		if ir.FuncOf(v.value) == nil && !ir.Is[*ir.Class](v.value) && !v.in.isEnvironment(v.value) {
			found.add(v.in.spell(v.value))
		}
	}
}

// spellCall sees through conversions such as new Set(…), and through a function that returns a list.
func (s *scope) spellCall(call *ir.Call, found *spelling) bool {
	if strings.Contains(strings.ToLower(ir.NameOf(call.Fun)), "env") && len(call.Args) > 0 || s.isEnvironment(receiver(call)) {
		// It reads a variable, or converts an environment.
		return false
	}
	if fn := s.callee(call.Fun); fn != nil && len(call.Args) == 0 {
		in := s.scopeOf(fn)
		eachReturn(fn, func(result ir.Node, _ []guard) { found.add(&spelling{names: in.spell(result).names}) })
		return false
	}
	for _, operand := range operands(call) {
		found.add(s.spell(operand))
	}
	if ir.NameOf(call.Fun) == "split" || ir.NameOf(call.Fun) == "Fields" {
		for _, operand := range operands(call) {
			found.addList(operand)
		}
	}
	return false
}

// addList adds the names in a string that holds several.
func (sp *spelling) addList(node ir.Node) {
	for _, word := range strings.FieldsFunc(textOf(node), func(r rune) bool { return strings.ContainsRune(" ,\t\n", r) }) {
		sp.addText(word, node.At())
	}
}

// listedPrefix finds the prefix in commands such as `compgen -v PREFIX_` and `env | grep ^PREFIX_`.
var listedPrefix = regexp.MustCompile(`(?:^|[\^(|])([A-Z][A-Z0-9_]*_)(?:$|[^A-Z0-9])`)

func spellWord(word *ir.Word, found *spelling) bool {
	if word.IsFixed() {
		found.addList(word)
	}
	for _, part := range word.Parts {
		guarded(part.Output, nil, func(node ir.Node, _ []guard) bool {
			for _, match := range listedPrefix.FindAllStringSubmatch(textOf(node), -1) {
				found.addText(match[1], node.At())
			}
			return true
		})
	}
	return !slices.ContainsFunc(word.Parts, func(part ir.WordPart) bool { return part.Output != nil })
}

// addPattern adds the names and prefixes that a regular expression spells out.
func (sp *spelling) addPattern(pattern string, at ir.Span) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return
	}
	for _, start := range starts(parsed) {
		name, _, _ := strings.Cut(start, open)
		sp.addText(name, at)
	}
}

// open ends the part of a match that a regular expression spells out.
const open = "\x00"

func starts(re *syntax.Regexp) (texts []string) {
	const most = 64
	switch re.Op {
	case syntax.OpLiteral:
		return []string{string(re.Rune)}
	case syntax.OpBeginText, syntax.OpBeginLine, syntax.OpEmptyMatch:
		return []string{""}
	case syntax.OpCapture, syntax.OpAlternate:
		for _, sub := range re.Sub {
			texts = append(texts, starts(sub)...)
		}
		return texts
	case syntax.OpConcat:
		texts = []string{""}
		for _, sub := range re.Sub {
			var longer []string
			for _, tail := range starts(sub) {
				for _, head := range texts {
					longer = append(longer, head+tail)
				}
			}
			texts = longer[:min(len(longer), most)]
		}
		return texts
	}
	return []string{open}
}
