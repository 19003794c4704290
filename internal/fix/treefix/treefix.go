// Package treefix proposes fixes in Python, JavaScript and TypeScript.
package treefix

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/outline"
	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// kinds gives the outline's kind for the nodes and the operators of both grammars.
var kinds = func() map[string]outline.Kind {
	table := map[string]outline.Kind{}
	for kind, types := range map[outline.Kind]string{
		outline.String:     "string template_string",
		outline.Name:       "identifier shorthand_property_identifier",
		outline.Property:   "property_identifier",
		outline.List:       "list tuple set dictionary array object",
		outline.Arguments:  "argument_list arguments",
		outline.Call:       "call call_expression",
		outline.Pair:       "pair keyword_argument",
		outline.Spread:     "list_splat dictionary_splat spread_element",
		outline.Equal:      "== ===",
		outline.Unequal:    "!= !==",
		outline.Not:        "not !",
		outline.And:        "and &&",
		outline.Or:         "or ||",
		outline.Statement:  "expression_statement return_statement delete_statement lexical_declaration variable_declaration",
		outline.Assignment: "assignment augmented_assignment assignment_expression variable_declarator",
		outline.Block:      "block module program statement_block",
		outline.Control:    "if_statement elif_clause for_statement for_in_statement while_statement switch_statement",
		outline.Function:   "function_definition lambda function_declaration function_expression arrow_function method_definition generator_function_declaration",
	} {
		for name := range ts.Set(types) {
			table[name] = kind
		}
	}
	return table
}()

var operations = ts.Set("binary_expression boolean_operator comparison_operator not_operator unary_expression")

func convert(syntax ts.Node, text string) *outline.Node {
	span := syntax.Span()
	n := &outline.Node{
		Kind: kinds[syntax.Kind()], Type: syntax.Kind(), Role: syntax.Role(),
		Start: int(span.Start), End: int(span.End), Text: text[span.Start:span.End],
	}
	for child := range syntax.Tokens() {
		switch {
		case !child.Named() && operations[n.Type] && child.Kind() != "comment":
			n.Kind = kinds[child.Kind()]
		case child.Named() && (n.Kind != outline.String || child.Kind() == "interpolation" || child.Kind() == "template_substitution"):
			n.Add(convert(child, text))
		}
	}
	if n.Type == "keyword_argument" {
		n.Children[0].Kind = outline.Property
	}
	if n.Kind == outline.Function {
		n.Parameters = parameters(n)
	}
	return n
}

func parameters(function *outline.Node) (names []*outline.Node) {
	if only := function.Field("parameter"); only != nil {
		return []*outline.Node{only}
	}
	if list := function.Field("parameters"); list != nil {
		for _, parameter := range list.Children {
			found := parameter.Where(func(n *outline.Node) bool { return n.Kind == outline.Name })
			if len(found) > 0 && found[0].Text != "self" && found[0].Text != "cls" {
				names = append(names, found[0])
			}
		}
	}
	return names
}

// newFile parses a file of a language.
func newFile(source edit.Source, project *edit.Project, language ir.Language, parse func(path string, text []byte) (*ts.Tree, error)) (*outline.File, error) {
	tree, err := parse(source.Path, []byte(source.Text))
	if err != nil {
		return nil, err
	}
	file := &outline.File{Source: source, Root: convert(tree.Root(), source.Text), Language: language, Project: project}
	file.Parse = func(source edit.Source) *outline.Node {
		if other, err := newFile(source, project, language, parse); err == nil {
			return other.Root
		}
		return nil
	}
	return file, nil
}

// named returns the pair of a list or a call that has some name, or the variable that is short for one.
func named(list *outline.Node, name string) *outline.Node {
	if list == nil {
		return nil
	}
	for _, child := range list.Children {
		if child.Type == "shorthand_property_identifier" && child.Text == name ||
			child.Kind == outline.Pair && (child.Children[0].Text == name || child.Children[0].Value() == name) {
			return child
		}
	}
	return nil
}

func isSpread(n *outline.Node) bool { return n.Kind == outline.Spread }

// definition returns the assignment that gives a variable its value, if there is just one on the way to its use.
func definition(use *outline.Node) *outline.Node {
	if !use.Is(outline.Name) {
		return nil
	}
	var only *outline.Node
	for _, builder := range outline.Builders(use) {
		if builder.Kind == outline.Assignment && builder.Type != "augmented_assignment" {
			if only != nil {
				return nil
			}
			only = builder
		}
	}
	if only == nil || !only.Up(outline.Block).Covers(use.Start, use.End) || only.Last().Mentions(use.Text) {
		return nil
	}
	return only
}

// origin returns the value that a variable was defined as, or else n itself.
func origin(n *outline.Node) *outline.Node {
	if assignment := definition(n); assignment != nil {
		return assignment.Last()
	}
	return n
}

func isVariable(n *outline.Node) bool {
	return n.Kind == outline.Name || n.Type == "member_expression" || n.Type == "attribute"
}

// nothing matches what shows that a function can return no environment, so that the child inherits.
var nothing = regexp.MustCompile(`(?m)\breturn( .*\b(None|undefined|null))?;?\s*$|-> .*(Optional|None)|\): .*\| (undefined|null)`)

// alwaysGives reports whether a value is sure to be an environment: a literal, or the result of a function that shows
// no sign of returning nothing.
func alwaysGives(value *outline.Node, file *outline.File) bool {
	if isRest(value) {
		return true
	}
	value = origin(value)
	for value.Type == "await" || value.Type == "await_expression" || value.Type == "as_expression" {
		value = value.Children[0]
	}
	if value.Kind != outline.Call {
		return value.Kind == outline.List || value.Type == "dictionary_comprehension"
	}
	name := value.Callee()
	header := regexp.MustCompile(`(?m)^([ \t]*)(?:(?:export|async|def|function|const|private|static) )*` + regexp.QuoteMeta(name) + `(?: = (?:async )?)?\(`)
	for _, source := range file.Project.Containing(file.Language, name) {
		text := []byte(source.Text)
		for _, match := range header.FindAllSubmatchIndex(text, -1) {
			if nothing.Match(indented(text[match[0]:], match[3]-match[2])) {
				return false
			}
		}
	}
	return true
}

// isRest reports whether a variable is a constant that holds the rest of an object, as in const { K, ...env } = process.env.
func isRest(use *outline.Node) bool {
	return len(use.Scope().Where(func(n *outline.Node) bool {
		declaration := n.Up(outline.Statement)
		return n.Type == "rest_pattern" && n.Text == "..."+use.Text && declaration != nil &&
			strings.HasPrefix(declaration.Text, "const {") && declaration.Parent.Covers(use.Start, use.End)
	})) > 0
}

// indented returns the first line of a text, and those after it that are indented further or close its brackets.
func indented(text []byte, indent int) []byte {
	end := 0
	for line := range bytes.Lines(text) {
		code := bytes.TrimLeft(line, " \t\r\n")
		if end > 0 && len(code) > 0 && code[0] != ')' && len(line)-len(code) <= indent {
			break
		}
		end += len(line)
	}
	return text[:end]
}
