package analyzers

import (
	"encoding/binary"
	"reflect"
	"slices"

	"github.com/envlint/envlint/internal/ir"
)

// Facts must have the same bytes in every process, and encoding/gob numbers types in the order that it meets them.
// So the IR is written as varints: fields in order, a node after its place in nodeTypes, and each string only once.

// nodeTypes lists the nodes that Go is lowered to, after nil.
var nodeTypes = typesOf(
	nil, &ir.Str{}, &ir.Int{}, &ir.Bool{}, &ir.Nil{}, &ir.Unknown{}, &ir.Var{}, &ir.Import{}, &ir.Lib{}, &ir.Member{},
	&ir.Index{}, &ir.Slice{}, &ir.Call{}, &ir.Binary{}, &ir.Not{}, &ir.List{}, &ir.Record{}, &ir.FuncLit{}, &ir.Do{},
	&ir.AddressOf{}, &ir.Deref{}, &ir.Class{}, &ir.Assign{}, &ir.Delete{}, &ir.If{}, &ir.Range{}, &ir.While{},
	&ir.Block{}, &ir.Break{}, &ir.Return{}, &ir.Throw{}, &ir.Defer{},
)

func typesOf(nodes ...ir.Node) (types []reflect.Type) {
	for _, node := range nodes {
		types = append(types, reflect.TypeOf(node))
	}
	return types
}

func encode(file *ir.File) []byte {
	e := encoder{strings: map[string]int{}}
	e.value(reflect.ValueOf(file).Elem())
	return e.data
}

// decode undoes encode. Drivers key their caches on the binary, so the data is always of this version.
func decode(data []byte) *ir.File {
	file, d := &ir.File{}, decoder{data: data}
	d.value(reflect.ValueOf(file).Elem())
	return file
}

type encoder struct {
	data    []byte
	strings map[string]int
}

func (e *encoder) number(n int) { e.data = binary.AppendVarint(e.data, int64(n)) }

func (e *encoder) flag(set bool) {
	if set {
		e.number(1)
	} else {
		e.number(0)
	}
}

func (e *encoder) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Bool:
		e.flag(v.Bool())
	case reflect.Uint8:
		e.number(int(v.Uint()))
	case reflect.String:
		e.text(v.String())
	case reflect.Slice:
		e.number(v.Len())
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			e.value(v.Field(i))
		}
	case reflect.Pointer:
		if e.flag(!v.IsNil()); !v.IsNil() {
			e.value(v.Elem())
		}
	case reflect.Interface:
		kind := slices.Index(nodeTypes, reflect.TypeOf(v.Interface()))
		if kind < 0 {
			panic("nodeTypes lacks " + v.Elem().Type().String())
		}
		if e.number(kind); !v.IsNil() {
			e.value(v.Elem().Elem())
		}
	default:
		e.number(int(v.Int()))
	}
}

// text writes a new string as its length and bytes, and a known one as a negative number.
func (e *encoder) text(s string) {
	if known, ok := e.strings[s]; ok {
		e.number(^known)
		return
	}
	e.strings[s] = len(e.strings)
	e.number(len(s))
	e.data = append(e.data, s...)
}

type decoder struct {
	data    []byte
	strings []string
}

func (d *decoder) number() int {
	n, size := binary.Varint(d.data)
	d.data = d.data[size:]
	return int(n)
}

func (d *decoder) value(v reflect.Value) {
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			d.value(v.Field(i))
		}
		return
	}
	switch n := d.number(); {
	case v.Kind() == reflect.String:
		v.SetString(d.text(n))
	case n == 0:
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.Uint8:
		v.SetUint(uint64(n))
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			d.value(v.Index(i))
		}
	case v.Kind() == reflect.Pointer:
		d.pointer(v, v.Type())
	case v.Kind() == reflect.Interface:
		d.pointer(v, nodeTypes[n])
	default:
		v.SetInt(int64(n))
	}
}

func (d *decoder) pointer(into reflect.Value, typ reflect.Type) {
	pointer := reflect.New(typ.Elem())
	d.value(pointer.Elem())
	into.Set(pointer)
}

func (d *decoder) text(n int) string {
	if n < 0 {
		return d.strings[^n]
	}
	s := string(d.data[:n])
	d.data, d.strings = d.data[n:], append(d.strings, s)
	return s
}
