package rules

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// TmuxServer is the name of a rule.
const TmuxServer = "tmux-server"

var tmuxServer = &definition{
	Rule:      Rule{TmuxServer, finding.Warning, "An identity key is made part of the tmux server's environment."},
	leaks:     true,
	checkSite: checkTmuxServer,
}

func checkTmuxServer(p *pass, s *judge.Site) {
	for _, l := range lists.Filter(s.Launches, func(l *seen.Launch) bool { return l.Kind == seen.Server }) {
		starts := l.Pane.Command == "start-server"
		f := p.newFinding(s.Frame)
		for _, key := range p.Keys {
			state := l.Env.Keys[key.Name].State
			inUse := state.Has(seen.Set) || state.Has(seen.Inherited|seen.Forwarded|seen.Assigned) && judge.Touches(l, key.Name)
			if starts && inUse && slices.Contains([]keys.Role{keys.Own, keys.Claim}, key.Role) || !starts && key.Role.Identifies() && state.Has(seen.Set|seen.Forwarded) {
				f.Keys = append(f.Keys, key.Name)
			}
		}
		if len(f.Keys) == 0 {
			continue
		}
		if starts {
			f.Message = fmt.Sprintf("the tmux server starts with %s, and gives %s to every later pane", list(f.Keys), agree(f.Keys, "it", "them"))
			f.Help = fmt.Sprintf("start it under env %s, and the first new-session too, since an empty server exits at once", spell("-u %s", " ", f.Keys))
		} else {
			f.Message = fmt.Sprintf("set-environment -g gives %s to every later pane of every session", list(f.Keys))
			f.Help = fmt.Sprintf("pass %s to the one pane that needs it", spell("-e %s=VALUE", " ", f.Keys))
		}
		t := &tracer{at: s.At}
		p.traceCallers(t, l)
		f.Trace = t.steps
		p.report(f)
	}
}
