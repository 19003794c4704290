package rules

import (
	"fmt"

	"github.com/envlint/envlint/internal/finding"
)

// PoolReuse is the name of a rule.
const PoolReuse = "pool-reuse"

var poolReuse = &definition{
	Rule:     Rule{PoolReuse, finding.Error, "A pool hands out an idle process whatever environment was asked for."},
	checkLog: checkPoolReuse,
}

func checkPoolReuse(p *pass) {
	for _, reuse := range p.Reuses {
		f := p.newFinding(reuse.Frame)
		f.Message = fmt.Sprintf("%s returns a process that it already has, whatever %s asks for", f.Function, reuse.Env)
		f.Help = fmt.Sprintf("keep a digest of %s with each process, and reuse one only where that matches", reuse.Env)
		p.report(f)
	}
}
