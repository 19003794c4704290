package rules

import (
	"fmt"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

func (c *checker) envDropped(s *site) bool {
	for _, l := range s.launches {
		if l.Env.Passed {
			return false
		}
	}
	for _, l := range s.launches {
		if !c.duty(l).worker && l.Kind != seen.Pool {
			continue
		}
		for _, unused := range l.Unused {
			lost := only(c.chosen(unused.Env, seen.Set|seen.Emptied|seen.Removed), func(name string) bool {
				key := c.table.Lookup(name)
				return l.Env.Keys[name].State.Has(seen.Inherited) && (key.Role.Identifies() || key.Role == keys.Session && key.Pack == l.Pack && !key.Lesser)
			})
			if len(lost) > 0 && unused.Depth >= l.Place {
				c.report(droppedFinding(s, l, unused, lost))
				return true
			}
		}
	}
	return false
}

func droppedFinding(s *site, l *seen.Launch, unused seen.Unused, lost []string) finding.Finding {
	f := newFinding(EnvDropped, s.Frame, lost...)
	f.Message = fmt.Sprintf("%s is not passed %s, which decides %s", ProgramName(l), unused.Variable, list(lost))
	t := &tracer{at: s.At}
	t.add(unused.At, "builds "+unused.Variable)
	traceHelpers(t, l)
	f.Trace = t.steps
	if l.Kind == seen.Pool {
		f.Help = fmt.Sprintf("pass %s as %s, without the values that last for one task only", unused.Variable, l.Variable)
	} else {
		f.Help = "pass it: " + map[ir.Language]string{ir.Go: "cmd.Env = ", ir.Python: "env=", ir.JavaScript: "env: "}[s.Language] + unused.Variable
	}
	return f
}
