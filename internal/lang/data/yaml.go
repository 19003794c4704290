package data

import (
	"bytes"
	"errors"
	"io"

	"go.yaml.in/yaml/v3"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/position"
)

// yaml gives a List for a file with no document, or with several.
func (l *lowerer) yaml() (ir.Expr, error) {
	documents, lines := &ir.List{Span: l.whole()}, position.NewIndex(l.text)
	for decoder := yaml.NewDecoder(bytes.NewReader(l.text)); l.excess == nil; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		documents.Items = append(documents.Items, ir.Arg{Value: l.yamlValue(document.Content[0], lines)})
	}
	if len(documents.Items) == 1 {
		return documents.Items[0].Value, nil
	}
	return documents, nil
}

func (l *lowerer) yamlValue(node *yaml.Node, lines *position.Index) ir.Expr {
	defer l.leave()
	// The parser gives only where a node starts, with a column that counts characters.
	start, end := lines.Bounds(min(node.Line, lines.Lines()))
	at := l.span(min(start+node.Column-1, end), end)
	switch {
	case !l.enter():
	case node.Kind == yaml.AliasNode:
		return l.yamlValue(node.Alias, lines)
	case node.Kind == yaml.MappingNode:
		record := &ir.Record{Span: at}
		for i := 0; i+1 < len(node.Content); i += 2 {
			field := ir.Field{Value: l.yamlValue(node.Content[i+1], lines)}
			if key := node.Content[i]; key.Tag != "!!merge" {
				field.Key = l.yamlValue(key, lines)
			}
			record.Fields = append(record.Fields, field)
		}
		return record
	case node.Kind == yaml.SequenceNode:
		list := &ir.List{Span: at}
		for _, item := range node.Content {
			list.Items = append(list.Items, ir.Arg{Value: l.yamlValue(item, lines)})
		}
		return list
	case node.Tag == "!!str":
		return &ir.Str{Span: at, Value: node.Value}
	}
	return &ir.Unknown{Span: at}
}
