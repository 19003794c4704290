package rules

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

func (c *checker) tmuxServer(s *site) {
	for _, l := range only(s.launches, func(l *seen.Launch) bool { return l.Kind == seen.Server }) {
		starts := l.Pane.Command == "start-server"
		f := newFinding(TmuxServer, s.Frame)
		for _, key := range c.keys {
			state := l.Env.Keys[key.Name].State
			inUse := state.Has(seen.Set) || state.Has(seen.Inherited|seen.Forwarded|seen.Assigned) && touches(l, key.Name)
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
		c.traceCallers(t, l)
		f.Trace = t.steps
		c.report(f)
	}
}
