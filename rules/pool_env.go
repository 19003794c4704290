package rules

import (
	"fmt"

	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

func (c *checker) poolEnv(s *site) {
	for _, l := range only(s.launches, func(l *seen.Launch) bool { return l.Kind == seen.Pool }) {
		leases := only(c.chosen(l.Env, seen.Set|seen.Forwarded), func(name string) bool { return c.role(name) == keys.Lease })
		if len(leases) == 0 {
			continue
		}
		f := newFinding(PoolEnv, s.Frame, leases...)
		f.Message = fmt.Sprintf("%s %s for one task, but the process from %s outlives it", list(leases), agree(leases, "lasts", "last"), l.Name)
		f.Help = fmt.Sprintf("take %s out of %s, and send %s with each task", list(leases), l.Variable, agree(leases, "it", "them"))
		t := &tracer{at: s.At}
		for _, name := range leases {
			t.add(l.Env.Keys[name].At, "sets "+name)
		}
		f.Trace = t.steps
		c.report(f)
	}
}
