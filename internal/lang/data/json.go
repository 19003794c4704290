package data

import (
	"bytes"
	"text/scanner"

	"github.com/tailscale/hujson"

	"github.com/envlint/envlint/internal/ir"
)

// json also takes comments and trailing commas, as many programs do in their settings.
func (l *lowerer) json() (ir.Expr, error) {
	if err := measureJSON(l.text); err != nil {
		return nil, err
	}
	value, err := hujson.Parse(l.text)
	if err != nil {
		return nil, err
	}
	return l.jsonValue(value), nil
}

// measureJSON holds a text against the limits, since the parser has none.
func measureJSON(text []byte) error {
	var tokens scanner.Scanner
	tokens.Init(bytes.NewReader(text))
	tokens.Mode = scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	// The parser will name what is wrong.
	tokens.Error = func(*scanner.Scanner, string) {}
	for depth, values := 0, 0; ; {
		switch tokens.Scan() {
		case scanner.EOF:
			return nil
		case '[', '{':
			if depth++; depth > maxDepth {
				return errTooDeep
			}
		case ']', '}':
			depth--
		case ',':
			if values++; values > maxValues {
				return errTooMany
			}
		}
	}
}

func (l *lowerer) jsonValue(value hujson.Value) ir.Expr {
	at := l.span(value.StartOffset, value.EndOffset)
	switch value := value.Value.(type) {
	case *hujson.Object:
		record := &ir.Record{Span: at}
		for _, member := range value.Members {
			record.Fields = append(record.Fields, ir.Field{Key: l.jsonValue(member.Name), Value: l.jsonValue(member.Value)})
		}
		return record
	case *hujson.Array:
		list := &ir.List{Span: at}
		for _, element := range value.Elements {
			list.Items = append(list.Items, ir.Arg{Value: l.jsonValue(element)})
		}
		return list
	case hujson.Literal:
		if value.Kind() == '"' {
			return &ir.Str{Span: at, Value: value.String()}
		}
	}
	return &ir.Unknown{Span: at}
}
