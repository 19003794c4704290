package judge

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// A function that holds an agentName, and starts an agent CLI without the project's AGENT_NAME key, knows who the worker
// is and does not tell it. The workers that are told are its siblings, whichever CLI they run.

// toldWorkers returns such a worker for each key that the code around a launch holds a value for.
func (j *Judge) toldWorkers(l *seen.Launch) map[string]*seen.Launch {
	if l.Kind != seen.Agent || l.Guessed || l.Frame().Language == ir.Shell {
		return nil
	}
	// Of several keys with one ending, the one that is read most is the project's main name for it.
	byEnding := map[string]keys.Key{}
	for _, key := range j.identities {
		ending := strings.TrimPrefix(key.Name, key.Family)
		if key.Role != keys.Parent && lexicon.NamesOneWorker(ending) && len(j.Readers(key.Name)) > len(j.Readers(byEnding[ending].Name)) {
			byEnding[ending] = key
		}
	}
	told := map[string]*seen.Launch{}
	for ending, key := range byEnding {
		givers := j.givers[key.Name]
		i := slices.IndexFunc(givers, func(d *decider) bool { return looksLikeWorker(d.Launch) && d.Frame().At != l.Frame().At })
		// A question for the workers' own CLI may be about a worker, as a summary of its task is.
		isQuestion := isOneOff(l) && !lexicon.Spawns(l.Function().Name) &&
			slices.ContainsFunc(givers, func(d *decider) bool { return d.Pack == l.Pack })
		if i >= 0 && !isQuestion && holdsValueFor(l, ending) {
			told[key.Name] = givers[i].Launch
		}
	}
	return told
}

// holdsValueFor reports whether the named function in which a launch stands uses a value by some name: agentName or agent.name for AGENT_NAME.
func holdsValueFor(l *seen.Launch, name string) (holds bool) {
	if l.Function().Name == "" {
		return false
	}
	spells := lexicon.Spelling(name)
	ir.Inspect(&ir.FuncLit{Func: l.Function()}, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.Var:
			holds = holds || spells(n.Name)
		case *ir.Member:
			holds = holds || spells(n.Name) || spells(ir.NameOf(n.X)+" "+n.Name)
		}
		return !holds
	})
	return holds
}
