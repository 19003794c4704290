// Package evaltest evaluates one small file, for the tests of the evaluator's parts.
package evaltest

import (
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/project/projecttest"
	"github.com/envlint/envlint/internal/seen"
)

// Key is a declared key, and so is followed through environments.
const Key = "KEY"

// Launches returns all that a file starts, plain tools aside.
func Launches(t *testing.T, name, source string) []*seen.Launch {
	t.Helper()
	_, analysis := projecttest.Check(t, map[string]string{name: source, ".envlint.yml": "keys: {parent: [" + Key + "]}"})
	if len(analysis.Skipped) > 0 {
		t.Fatalf("%v\n%s", analysis.Skipped, source)
	}
	return slices.DeleteFunc(analysis.Result.Log.Launches, func(l *seen.Launch) bool { return l.Kind == seen.Tool })
}

// Commands returns the command lines that a file may start, sorted and apart by " | ". Unknown pieces are ellipses.
func Commands(t *testing.T, name, source string) string {
	t.Helper()
	var lines []string
	for _, l := range Launches(t, name, source) {
		lines = append(lines, hole.Show(strings.Join(append([]string{l.Name}, l.Args...), " ")))
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), " | ")
}

// Last returns the last launch of a file.
func Last(t *testing.T, name, source string) *seen.Launch {
	t.Helper()
	launches := Launches(t, name, source)
	if len(launches) == 0 {
		t.Fatalf("nothing is started by\n%s", source)
	}
	return launches[len(launches)-1]
}
