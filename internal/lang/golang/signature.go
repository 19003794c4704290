package golang

import (
	"go/types"
	"strings"
)

// signatureOf returns a text that is the same for identical signatures, or "" if a type in one may stand for any other.
// It is coarse, since files are checked apart and their types cannot be compared.
func signatureOf(method types.Type) string {
	signature, ok := method.(*types.Signature)
	if !ok {
		return ""
	}
	var lists []string
	for _, list := range []*types.Tuple{signature.Params(), signature.Results()} {
		var words []string
		for variable := range list.Variables() {
			word, known := outlineOfType(variable.Type())
			if !known {
				return ""
			}
			words = append(words, word)
		}
		lists = append(lists, strings.Join(words, ","))
	}
	if signature.Variadic() {
		lists[0] += "..."
	}
	return strings.Join(lists, ":")
}

func outlineOfType(typ types.Type) (word string, known bool) {
	switch t := types.Unalias(typ).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name(), t.Kind() != types.Invalid
	case *types.Named:
		return t.Obj().Name(), true
	case *types.TypeParam:
		return "", false
	case interface{ Elem() types.Type }:
		word, known = outlineOfType(t.Elem())
		return "[" + word + "]", known
	}
	return "_", true
}
