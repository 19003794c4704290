package ir

import "reflect"

// Same reports whether two pieces of IR are the same, wherever they stand. Functions for which shallow holds are
// compared without their bodies.
func Same(a, b any, shallow func(*Func) bool) bool {
	return equal(reflect.ValueOf(a), reflect.ValueOf(b), shallow)
}

func equal(a, b reflect.Value, shallow func(*Func) bool) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return a.IsValid() == b.IsValid() && !a.IsValid()
	}
	if x, ok := reflect.TypeAssert[*Func](a); ok && x != nil && !b.IsNil() && shallow(x) {
		left, right := *x, *b.Interface().(*Func)
		left.Body, right.Body = nil, nil
		return Same(left, right, shallow)
	}
	var part func(reflect.Value, int) reflect.Value
	var parts int
	switch a.Kind() {
	case reflect.Pointer, reflect.Interface:
		return equal(a.Elem(), b.Elem(), shallow)
	case reflect.Slice:
		if part, parts = reflect.Value.Index, a.Len(); parts != b.Len() {
			return false
		}
	case reflect.Struct:
		if a.Type() != reflect.TypeFor[Span]() {
			part, parts = reflect.Value.Field, a.NumField()
		}
	default:
		return a.Equal(b)
	}
	for i := range parts {
		if !equal(part(a, i), part(b, i), shallow) {
			return false
		}
	}
	return true
}
