// Package process models environments and the processes that get them: launches, wrappers, scripts and tmux. It also
// logs what the code does with the keys that it reads.
package process

import (
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// Model follows environments and launches through one evaluation, and logs them.
type Model struct {
	*interp.Machine
	Watcher
	Files
	Scripts Scripts
	// Touches counts the reads and writes of tracked keys.
	Touches int
	// passedOver counts the forms of command lines that were dropped as impossible, or for others like them.
	passedOver int
	// omitted counts the times that a limit left some forms of a command line out.
	omitted int

	// via has the launch that started each process.
	via      map[*interp.Process]*Launching
	attempts map[string]attempt
	doubted  map[*interp.Process][]doubtedKey
	// patternHit and namedHit say where a key was last matched by a pattern, and by its name.
	patternHit, namedHit map[string]ir.Span
	memberships          map[string][]membership
	// appended holds the unknown collections that were added to an environment.
	appended   []*value.Unknown
	servers    []*tmuxServer
	sessions   []*session
	scripts    map[string]*seen.Script
	plainCalls plainCalls
	// lastFates and lastKeys are the latest environment's keys, in order and by name.
	lastFates []seen.Key
	lastKeys  map[string]seen.Key
	// blurred are the launches on paths whose conditions were too much work to keep exact.
	blurred []*seen.Launch
}

// New attaches a model to a machine, and starts that in a process about whose environment nothing is known.
// Scripts must be set before the machine runs.
func New(machine *interp.Machine) *Model {
	m := &Model{
		Machine: machine, Watcher: newWatcher(machine), Files: Files{machine: machine},
		via: map[*interp.Process]*Launching{}, doubted: map[*interp.Process][]doubtedKey{},
		attempts: map[string]attempt{}, patternHit: map[string]ir.Span{}, namedHit: map[string]ir.Span{},
		memberships: map[string][]membership{}, scripts: map[string]*seen.Script{}, plainCalls: plainCalls{},
	}
	m.Keys, m.Observer = m, m
	m.Process = interp.NewProcess(m.inheritedEnv(false))
	return m
}
