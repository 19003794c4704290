package irtest

import (
	"testing"

	"github.com/envlint/envlint/internal/ir"
)

func TestPrint(t *testing.T) {
	file := &ir.File{Main: &ir.Func{Body: []ir.Stmt{
		&ir.Assign{Target: &ir.Var{Name: "x"}, Define: true, Value: &ir.Call{
			Fun:  &ir.Lib{Name: "os.getenv"},
			Args: []ir.Arg{{Value: &ir.Str{Value: "K"}}, {Name: "default", Value: &ir.Nil{}}},
		}},
		&ir.Command{Words: []ir.Word{{Parts: []ir.WordPart{{Text: "a"}, {Param: &ir.Expansion{Name: "B"}, Quoted: true}}}}},
	}}}
	want := `(Assign x (Call @os.getenv ["K" (Arg "default" nil)]) define)
(Command [(Word [(WordPart "a") (WordPart param:(Expansion "B") quoted)])])`
	if got := Print(file); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
