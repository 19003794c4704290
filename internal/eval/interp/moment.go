package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
)

// A file's variables are worked out when they are first needed, but the program did that when it loaded the file.
// A copy of the environment among them has what a later scrub takes out.

// moment is the epoch in which a file's top level runs, from some offset on.
type moment struct {
	from  int32
	epoch *Epoch
}

// runTopLevel runs the statements of the current frame's module, and notes where they change the environment.
func runTopLevel(m *Machine, body []ir.Stmt) {
	loading := m.Frame.Scope.module
	loading.moments = []moment{{epoch: m.Process.Epoch}}
	if m.Semantics().UnorderedDeclarations {
		loading.moments[0].epoch = m.Process.firstEpoch
	}
	for i, stmt := range body {
		before := m.Process.Epoch
		if m.RunAll(body[i : i+1]); m.Process.Epoch != before {
			loading.moments = append(loading.moments, moment{stmt.At().End, m.Process.Epoch})
		}
	}
}

// evalAsLoaded evaluates an expression of a module's top level with the environment that it had there.
func evalAsLoaded(m *Machine, home *module, expr ir.Expr) value.Value {
	p, then := m.Process, m.Process.Epoch
	for _, at := range slices.Backward(home.moments) {
		if then = at.epoch; at.from <= expr.At().Start {
			break
		}
	}
	if then.Env == nil {
		return m.eval(expr)
	}
	// The object stays the same one, since the expression may keep it rather than copy it.
	env, contents, epoch := p.Env, *p.Env, p.Epoch
	defer func() { *env, p.Epoch = contents, epoch }()
	*env, p.Epoch = *m.CloneRecord(then.Env), &Epoch{Env: then.Env}
	env.Made = contents.Made
	return m.eval(expr)
}

// evalDefault evaluates the default of a parameter of the running function.
func evalDefault(m *Machine, p ir.Param) value.Value {
	if home := m.Frame.Scope.parent; p.Default != nil && m.Semantics().DefaultsAtDefinition && home != nil && home.module != nil {
		return evalAsLoaded(m, home.module, p.Default)
	}
	return m.eval(p.Default)
}
