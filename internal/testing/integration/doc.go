// Package integration tests envlint inside the programs that host it, and as users install it.
//
// It holds only tests. They build envlint several times, and are skipped under -short.
package integration
