package data

import (
	"errors"
	"fmt"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/envlint/envlint/internal/ir"
)

// tomlTables puts a document's tables together. The library's decoder would do that, but it keeps no positions.
type tomlTables struct {
	*lowerer
	// members holds the tables, and the arrays of tables, that a later line may add to.
	members map[tomlMember]ir.Expr
}

type tomlMember struct {
	table *ir.Record
	name  string
}

func (l *lowerer) toml() (ir.Expr, error) {
	tables, root := tomlTables{l, map[tomlMember]ir.Expr{}}, &ir.Record{Span: l.whole()}
	var parser unstable.Parser
	parser.Reset(l.text)
	for current := root; l.excess == nil && parser.NextExpression(); {
		switch line := parser.Expression(); line.Kind {
		case unstable.KeyValue:
			tables.assign(current, line)
		case unstable.Table, unstable.ArrayTable:
			parent, key := tables.descend(root, line)
			current = tables.table(parent, key, line.Kind == unstable.ArrayTable)
		}
	}
	if bad, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		return nil, fmt.Errorf("line %d: %w", parser.Shape(parser.Range(bad.Highlight)).Start.Line, bad)
	}
	return root, parser.Error()
}

func (t tomlTables) text(node *unstable.Node) *ir.Str {
	return &ir.Str{Span: t.span(int(node.Raw.Offset), int(node.Raw.Offset+node.Raw.Length)), Value: string(node.Data)}
}

// descend follows a dotted key, and returns its last part with the table that holds it.
func (t tomlTables) descend(table *ir.Record, line *unstable.Node) (parent *ir.Record, last *ir.Str) {
	depth := t.depth
	for parts := line.Key(); parts.Next() && t.enter(); {
		if last = t.text(parts.Node()); !parts.IsLast() {
			table = t.table(table, last, false)
		}
	}
	t.depth = depth
	if last == nil {
		last = &ir.Str{}
	}
	return table, last
}

// table returns the table that a key names: in an array of tables the last one, or with another a new one.
func (t tomlTables) table(parent *ir.Record, key *ir.Str, another bool) *ir.Record {
	member := tomlMember{parent, key.Value}
	if t.members[member] == nil {
		if t.members[member] = (&ir.Record{Span: key.Span}); another {
			t.members[member] = &ir.List{Span: key.Span}
		}
		parent.Fields = append(parent.Fields, ir.Field{Key: key, Value: t.members[member]})
	}
	list, isArray := t.members[member].(*ir.List)
	if !isArray {
		return t.members[member].(*ir.Record)
	}
	if another {
		list.Items = append(list.Items, ir.Arg{Value: &ir.Record{Span: key.Span}})
	}
	return list.Items[len(list.Items)-1].Value.(*ir.Record)
}

func (t tomlTables) assign(table *ir.Record, line *unstable.Node) {
	parent, key := t.descend(table, line)
	parent.Fields = append(parent.Fields, ir.Field{Key: key, Value: t.value(line.Value(), key.Span)})
}

// value takes the span of its key for an array or a table, which have none of their own.
func (t tomlTables) value(node *unstable.Node, at ir.Span) ir.Expr {
	defer t.leave()
	switch children := node.Children(); {
	case !t.enter():
	case node.Kind == unstable.String:
		return t.text(node)
	case node.Kind == unstable.Array:
		list := &ir.List{Span: at}
		for children.Next() {
			list.Items = append(list.Items, ir.Arg{Value: t.value(children.Node(), at)})
		}
		return list
	case node.Kind == unstable.InlineTable:
		record := &ir.Record{Span: at}
		for children.Next() {
			t.assign(record, children.Node())
		}
		return record
	}
	return &ir.Unknown{Span: at}
}
