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

// epochAt returns the epoch in which a module's top level came to an offset.
func (mod *module) epochAt(offset int32) (epoch *Epoch) {
	for _, at := range slices.Backward(mod.moments) {
		if epoch = at.epoch; at.from <= offset {
			break
		}
	}
	return epoch
}

// epochOfImport returns the epoch in which the running code's file loads another: at its top level, or else only now.
func epochOfImport(m *Machine, path string) *Epoch {
	if m.Frame != nil {
		if home := m.Frame.Scope.home(); home != nil {
			if offset, ok := m.layoutOf(home.file).imports[path]; ok {
				return home.epochAt(offset)
			}
		}
	}
	return m.Process.Epoch
}

// runTopLevel runs the statements of the current frame's module, and notes where they change the environment.
func runTopLevel(m *Machine, body []ir.Stmt, epoch *Epoch) {
	loading := m.Frame.Scope.module
	loading.moments = []moment{{epoch: epoch}}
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
	p, then := m.Process, home.epochAt(expr.At().Start)
	if then.Env == nil {
		return m.eval(expr)
	}
	env, contents, epoch := p.Env, *p.Env, p.Epoch
	defer func() { *env, p.Epoch = contents, epoch }()
	p.restore(m.Domain, then)
	p.Epoch = &Epoch{Env: then.Env}
	return m.eval(expr)
}

// evalDefault evaluates the default of a parameter of the running function.
func evalDefault(m *Machine, p ir.Param) value.Value {
	if home := m.Frame.Scope.parent; p.Default != nil && m.Semantics().DefaultsAtDefinition && home != nil && home.module != nil {
		return evalAsLoaded(m, home.module, p.Default)
	}
	return m.eval(p.Default)
}
