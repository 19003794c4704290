package rules

import (
	"fmt"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// PoolEnv is the name of a rule.
const PoolEnv = "pool-env"

var poolEnv = &definition{
	Rule:      Rule{PoolEnv, finding.Error, "A task's value is baked into a pooled process that outlives the task."},
	leaks:     true,
	checkSite: checkPoolEnv,
}

func checkPoolEnv(p *pass, s *judge.Site) {
	for _, l := range lists.Filter(s.Launches, func(l *seen.Launch) bool { return l.Kind == seen.Pool }) {
		leases := lists.Filter(p.Chosen(l.Env, seen.Set|seen.Forwarded), func(name string) bool { return p.Role(name) == keys.Lease })
		if len(leases) == 0 {
			continue
		}
		f := p.newFinding(s.Frame, leases...)
		f.Message = fmt.Sprintf("%s %s for one task, but the process from %s outlives it", list(leases), agree(leases, "lasts", "last"), l.Name)
		f.Help = fmt.Sprintf("take %s out of %s, and send %s with each task", list(leases), l.Variable, agree(leases, "it", "them"))
		t := &tracer{at: s.At}
		for _, name := range leases {
			t.add(l.Env.Keys[name].At, "sets "+name)
		}
		f.Trace = t.steps
		p.report(f)
	}
}
