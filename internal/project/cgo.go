//go:build cgo

package project

// eagerBytes is how much Python and JavaScript is parsed for no other reason than to find the files that do not parse.
const eagerBytes = 1 << 20
