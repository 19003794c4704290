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
	for _, l := range s.Launches {
		switch {
		case l.Kind == seen.Pool:
			p.reportLeases(s, l)
		case l.PoolFlag() != "":
			p.reportKeptByDaemon(s, l)
		}
	}
}

func (p *pass) reportLeases(s *judge.Site, l *seen.Launch) {
	f := p.givenToPool(s, l, func(role keys.Role) bool { return role == keys.Lease })
	if len(f.Keys) == 0 {
		return
	}
	f.Message = fmt.Sprintf("%s %s for one task, but the process from %s outlives it", list(f.Keys), agree(f.Keys, "lasts", "last"), l.Name)
	f.Help = fmt.Sprintf("take %s out of %s, and send %s with each task", list(f.Keys), l.Variable, agree(f.Keys, "it", "them"))
	p.report(f)
}

func (p *pass) reportKeptByDaemon(s *judge.Site, l *seen.Launch) {
	f := p.givenToPool(s, l, func(role keys.Role) bool { return role.Identifies() && role != keys.Parent })
	if len(f.Keys) == 0 {
		return
	}
	them := agree(f.Keys, "it", "them")
	f.Message = fmt.Sprintf("%s %s runs in a daemon that keeps its first caller's %s, so later sessions get %s too", ProgramName(l), l.PoolFlag(), list(f.Keys), them)
	f.Help = fmt.Sprintf("remove %s for this call, and hand %s to the session in its prompt or its settings", list(f.Keys), them)
	p.report(f)
}

// givenToPool returns a finding about the keys of some roles that a launch gives a value. It may have none.
func (p *pass) givenToPool(s *judge.Site, l *seen.Launch, isShortLived func(keys.Role) bool) finding.Finding {
	f := p.newFinding(s.Frame, lists.Filter(p.Chosen(l.Env, seen.Set|seen.Forwarded), func(name string) bool { return isShortLived(p.Role(name)) })...)
	t := &tracer{at: s.At}
	for _, name := range f.Keys {
		t.add(l.Env.Keys[name].At, "sets "+name)
	}
	f.Trace = t.steps
	return f
}
