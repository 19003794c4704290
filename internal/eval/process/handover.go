package process

import (
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// Code may name a key to something that is not modelled: a library that is handed an environment, or sed, whose output is
// then run. That may decide the key, so it is in doubt for the later launches of the process.

// handover is a key that was named so, with the place.
type handover struct {
	key string
	at  ir.Span
}

// HandOver notes that the running code names some keys so.
func HandOver(m *Model, keys []string) {
	for _, key := range keys {
		m.handedOver[m.Process] = lists.Union(m.handedOver[m.Process], handover{key, m.SourceSpan()})
	}
}

// doubtHandedOver makes the fate of those keys unknown, where nothing else decides them.
func doubtHandedOver(m *Model, env *seen.Env) {
	for _, h := range m.handedOver[m.Process] {
		if env.Keys[h.key].State.Has(seen.Inherited | seen.InheritedIfLacking | seen.Absent) {
			env.Doubt(h.key, seen.Stop{At: h.at, Why: "may be changed by code that could not be followed"})
		}
	}
}
