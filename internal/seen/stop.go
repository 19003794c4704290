package seen

import "github.com/envlint/envlint/internal/ir"

// Stop is the place where the analysis lost track of a program or an environment. The zero Stop is none.
type Stop struct {
	At ir.Span
	// Why completes a sentence about the program or the environment, as "comes from json.loads" does.
	Why string
}

// Origin is the expression that first gave an unknown value. The zero Origin is none.
type Origin struct {
	Expr ir.Expr
	Func *ir.Func
	// Fields is set where a shell script may have the value from a data file, and has the names that it asked for.
	Fields []string
}
