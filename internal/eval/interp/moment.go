package interp

import (
	"slices"

	"github.com/envlint/envlint/internal/eval/limit"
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
	return inEpoch(m, home.epochAt(expr.At().Start), func() value.Value { return m.eval(expr) })
}

// CallCached makes a call whose result may be kept from an earlier one. Whether that came before a change to the
// environment cannot be told, which leaves the changed keys in doubt.
func CallCached(m *Machine, call func() value.Value) value.Value {
	now := call()
	if first := m.Process.firstEpoch; first != m.Process.Epoch && first.Env != nil && isEnvironment(m, now) {
		return m.Choose(m.Marked(value.TaintListed), inEpoch(m, first, call), now)
	}
	return now
}

// cachesEnvironment reports whether a small function may keep a copy of the environment in one of its file's variables.
func cachesEnvironment(m *Machine, f *Function) bool {
	summary := m.Ask.Summary(f.Code)
	copies := func(name string) bool { return m.Library.CopiesEnvironment(&ir.Lib{Name: name}) }
	return summary.Size < limit.Setup && summary.UsesLib(copies) &&
		summary.Any(func(name string) bool { return summary.Reassigns(name) && f.scope.own(name) != nil })
}

func isEnvironment(m *Machine, v value.Value) bool {
	return m.HoldsEnvOrCommand(v, 0) || value.Holds[*value.List](v) && m.TaintOf(v, 2)&value.TaintOther != 0
}

// inEpoch runs code with the environment that the process had at some time.
func inEpoch(m *Machine, then *Epoch, run func() value.Value) value.Value {
	if then.Env == nil {
		return run()
	}
	p := m.Process
	env, contents, epoch := p.Env, *p.Env, p.Epoch
	defer func() { *env, p.Epoch = contents, epoch }()
	p.restore(m.Domain, then)
	p.Epoch = &Epoch{Env: then.Env}
	return run()
}

// evalDefault evaluates the default of a parameter of the running function.
func evalDefault(m *Machine, p ir.Param) value.Value {
	if home := m.Frame.Scope.parent; p.Default != nil && m.Semantics().DefaultsAtDefinition && home != nil && home.module != nil {
		return evalAsLoaded(m, home.module, p.Default)
	}
	return m.eval(p.Default)
}
