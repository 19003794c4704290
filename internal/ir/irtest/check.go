package irtest

import (
	"fmt"
	"testing"

	"github.com/envlint/envlint/internal/ir"
)

// Lower lowers a file, and fails the test unless the result passes Check.
func Lower(t *testing.T, frontEnd ir.FrontEnd, path string) *ir.File {
	t.Helper()
	file, err := frontEnd.Lower(path)
	if err == nil {
		err = Check(file)
	}
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return file
}

// CheckEndings adds files to a project, lowers them in parallel with one front end, and checks each one's last statement.
func CheckEndings[F ir.FrontEnd](t *testing.T, newFrontEnd func(ir.Sources) F, project Sources, endings []struct{ Path, Source, Want string }) {
	for _, e := range endings {
		project[e.Path] = e.Source
	}
	frontEnd := newFrontEnd(project)
	for _, e := range endings {
		t.Run(e.Path, func(t *testing.T) {
			t.Parallel()
			body := Lower(t, frontEnd, e.Path).Main.Body
			if got := Node(body[len(body)-1]); got != e.Want {
				t.Errorf("got %s, want %s", got, e.Want)
			}
		})
	}
}

// Check reports the first node that stands outside its file, occurs twice, or is assigned to without being a target.
func Check(file *ir.File) (err error) {
	seen := map[ir.Node]bool{}
	ir.Inspect(&ir.FuncLit{Func: file.Main}, func(node ir.Node) bool {
		fault := ""
		if at := node.At(); !file.Main.Contains(at) || at.Start > at.End {
			fault = "stands outside the file"
		} else if seen[node] {
			fault = "occurs twice"
		} else if assign, ok := node.(*ir.Assign); ok && (!isTarget(assign.Target) || assign.Value == nil) {
			fault = "lacks a target or a value"
		}
		if seen[node] = true; fault != "" && err == nil {
			err = fmt.Errorf("%.200s at %v %s", Node(node), node.At(), fault)
		}
		return err == nil
	})
	return err
}

func isTarget(node ir.Node) bool {
	switch node.(type) {
	case *ir.Var, *ir.Import, *ir.Member, *ir.Index, *ir.Deref, *ir.List:
		return true
	}
	return false
}
