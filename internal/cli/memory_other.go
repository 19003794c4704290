//go:build !linux

package cli

import "math"

func memoryCap() int64 { return math.MaxInt64 }
