// Package irtest prints the IR as compact s-expressions, for the tests of front ends.
package irtest

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// Print returns a file's top-level statements, one a line, without spans.
//
// A constant prints as itself, a Var as its name, a Lib as @name, and an Import or a Type as <file:name>.
// Any other node prints as (Kind fields…) without its zero fields: a flag as its name, an operand (X, Y, Target,
// Value, Fun and the like) bare, and the rest as name:value.
func Print(file *ir.File) string {
	var lines []string
	for _, stmt := range file.Main.Body {
		lines = append(lines, Node(stmt))
	}
	return strings.Join(lines, "\n")
}

// Node prints one node, or any other part of the IR, in the manner of Print.
func Node(node any) string {
	switch n := node.(type) {
	case nil:
		return "_"
	case string:
		return strconv.Quote(n)
	case *ir.Str:
		return strconv.Quote(n.Value)
	case *ir.Int:
		return strconv.Itoa(n.Value)
	case *ir.Bool:
		return strconv.FormatBool(n.Value)
	case *ir.Nil:
		if n.Null {
			return "null"
		}
		return "nil"
	case *ir.Var:
		return n.Name
	case *ir.Lib:
		return "@" + n.Name
	case *ir.Import:
		return "<" + n.File + ":" + n.Name + ">"
	case ir.Type:
		return "<" + n.File + ":" + n.Name + ">"
	case *ir.FuncLit:
		return Node(n.Func)
	case ir.Op:
		return operators[n]
	case ir.Arg:
		if n.Name == "" && !n.Spread && !n.Keywords {
			return Node(n.Value)
		}
	}
	return composite(reflect.ValueOf(node))
}

var operators = map[ir.Op]string{
	ir.Add: "+", ir.Subtract: "-", ir.Divide: "/", ir.Modulo: "%", ir.Union: "|", ir.Intersect: "&", ir.Equal: "==", ir.Less: "<",
	ir.In: "in", ir.And: "&&", ir.Or: "||", ir.Coalesce: "??",
}

// operands are the fields whose meaning is plain from their position.
var operands = map[string]bool{
	"X": true, "Y": true, "Op": true, "Name": true, "Target": true, "Value": true, "Key": true, "Fun": true,
	"Args": true, "Parts": true, "Cond": true, "If": true, "Body": true, "Words": true, "Text": true, "Func": true,
}

func composite(value reflect.Value) string {
	switch value.Kind() {
	case reflect.Pointer:
		if value.IsNil() {
			return "_"
		}
		return composite(value.Elem())
	case reflect.Slice:
		items := make([]string, value.Len())
		for i := range items {
			items[i] = Node(value.Index(i).Interface())
		}
		return "[" + strings.Join(items, " ") + "]"
	case reflect.Struct:
		return structure(value)
	default:
		return fmt.Sprint(value.Interface())
	}
}

func structure(value reflect.Value) string {
	parts := []string{value.Type().Name()}
	for i := range value.NumField() {
		name, field := value.Type().Field(i).Name, value.Field(i)
		switch {
		case name == "Span" || field.IsZero() || field.Kind() == reflect.Slice && field.Len() == 0:
		case field.Kind() == reflect.Bool || name == "Pause":
			parts = append(parts, strings.ToLower(name))
		case operands[name]:
			parts = append(parts, Node(field.Interface()))
		default:
			parts = append(parts, strings.ToLower(name)+":"+Node(field.Interface()))
		}
	}
	return "(" + strings.Join(parts, " ") + ")"
}
