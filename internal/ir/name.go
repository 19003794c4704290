package ir

import "strings"

// PlainName strips the suffix that a front end adds to a variable that shadows another.
func PlainName(name string) string {
	if i := strings.IndexByte(name, '#'); i > 0 {
		return name[:i]
	}
	return name
}

// LastName returns what follows the last dot.
func LastName(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

// NameOf returns the bare name by which an expression refers to something, or "".
func NameOf(expr Expr) string {
	switch n := expr.(type) {
	case *Var:
		return PlainName(n.Name)
	case *Import:
		return n.Name
	case *Member:
		return n.Name
	case *Lib:
		return LastName(n.Name)
	}
	return ""
}
