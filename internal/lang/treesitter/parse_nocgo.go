//go:build !cgo

package treesitter

import "fmt"

func parse(grammar Grammar, _ []byte) (tree *Tree, faulty bool, err error) {
	return nil, false, fmt.Errorf("this build has no cgo: to check %s, build envlint with a C compiler and CGO_ENABLED=1", grammar)
}
