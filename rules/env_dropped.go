package rules

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// EnvDropped is the name of a rule.
const EnvDropped = "env-dropped"

var envDropped = &definition{
	Rule:      Rule{EnvDropped, finding.Error, "An environment is built for a worker, and one way of starting it is passed none."},
	replaces:  []string{EnvLeak, EnvCopy},
	leaks:     true,
	checkSite: checkEnvDropped,
}

func checkEnvDropped(p *pass, s *judge.Site) {
	for _, l := range s.Launches {
		if l.Env.Passed {
			return
		}
	}
	for _, l := range s.Launches {
		if !p.Duty(l).Worker && l.Kind != seen.Pool {
			continue
		}
		for _, unused := range l.Unused {
			lost := lists.Filter(p.Chosen(unused.Env, seen.Set|seen.Emptied|seen.Removed), func(name string) bool {
				key := p.Table.Lookup(name)
				// A list of allowed names drops every key, and says nothing of one that is only inferred.
				fate := unused.Env.Keys[name]
				if key.Weak() && fate.At.File == "" && !fate.State.Has(seen.Set|seen.Emptied) {
					return false
				}
				// The variable may reach the child through the process's own environment.
				if fate.State.Has(seen.Set) && l.Env.Keys[name].At == fate.At {
					return false
				}
				return l.Env.Keys[name].State.Has(seen.Inherited) && (key.Role.Identifies() || key.Role == keys.Session && key.Pack == l.Pack && !key.Lesser)
			})
			if len(lost) > 0 && unused.Depth >= l.Place && isEnvironment(unused, lost) {
				p.report(p.droppedFinding(s, l, unused, lost))
				return
			}
		}
	}
}

// isEnvironment reports whether a variable is meant as a child's environment, rather than a few entries picked from one.
func isEnvironment(unused seen.Unused, lost []string) bool {
	return lexicon.MentionsEnvironment(unused.Variable) || slices.ContainsFunc(lost, func(name string) bool {
		fate := unused.Env.Keys[name]
		return fate.State.Has(seen.Set|seen.Emptied) || fate.At.File != ""
	})
}

func (p *pass) droppedFinding(s *judge.Site, l *seen.Launch, unused seen.Unused, lost []string) finding.Finding {
	f := p.newFinding(s.Frame, lost...)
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
