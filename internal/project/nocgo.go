//go:build !cgo

package project

import "math"

// eagerBytes has no limit without cgo: the front ends then refuse each file at once, and each must be listed.
const eagerBytes = math.MaxInt
