package value

import (
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/ir"
)

// Value is a *text, number, cond.Cond (a boolean), null, *list, *record, *function, *class, *module, lib, *builtin,
// *pattern, *pointer, *unknown or *choice. A Go nil stands for no value at all, such as a missing argument.
type Value any

// Text is a string. Its holes stand for unknowns and choices.
type Text struct {
	String string
	At     ir.Span
	// inset is another part that bears on a launch, as a command does that a helper puts in a line for tmux.
	inset *Text
	// unescaped is the string from which this one was made by escaping it for a shell's quotes, if it was.
	unescaped *Text
	// Born is the clock when it was made, or 0 for a constant of a module.
	Born int32
	// Listed marks a name that came from going through an environment, rather than from the code.
	Listed bool
	// Surveyed marks a string that some code stores in a field, though perhaps not in this object's.
	Surveyed bool
}

// Number is an integer.
type Number struct {
	Int int
	// Of is set where n is a position among all the items of a list, present on this path or not.
	Of *List
}

// Null is nil, None, undefined and, in Go, any zero value.
type Null struct {
	// Explicit marks a null where the language also has undefined.
	Explicit bool
}

// callable is a function of the project, which the interpreter defines.
type callable interface{ Func() *ir.Func }

// Lib is the qualified name of something outside the project.
type Lib string

// Pointer is Go's pointer to a variable or field.
type Pointer struct {
	Get func() Value
	Set func(Value)
}

// Same reports whether two values are interchangeable.
func Same(a, b Value) bool {
	if x, ok := a.(*Text); ok {
		y, ok := b.(*Text)
		return ok && x.String == y.String && x.Listed == y.Listed
	}
	return a == b
}

// IsNull reports whether v is null.
func IsNull(v Value) bool {
	_, ok := v.(Null)
	return ok
}

// OrNull turns a missing value into null.
func OrNull(v Value) Value {
	if v == nil {
		return Null{}
	}
	return v
}

// IsBlank reports whether a value is only a placeholder for what is filled in elsewhere.
func (d *Domain) IsBlank(v Value) bool {
	switch v := v.(type) {
	case *Text:
		return v.String == ""
	case *List:
		return len(v.Items) == 0
	case *Record:
		return len(v.Entries) == 0 && (v.Type.Name == "" || v.Type == MapType)
	}
	return IsNull(v)
}

// IsContainer reports whether v is a list or a record.
func IsContainer(v Value) bool {
	switch v.(type) {
	case *List, *Record:
		return true
	}
	return false
}

// NumberOf returns an integer, or an unknown for one so large that arithmetic on positions could overflow.
func NumberOf(n int) Value {
	if n > limit.Number || n < -limit.Number {
		return &Unknown{}
	}
	return Number{Int: n}
}
