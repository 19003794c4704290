// Package live judges running processes: which of them are workers, where their keys came from, and what is wrong.
package live

import (
	"cmp"
	"fmt"

	"github.com/envlint/envlint/internal/live/process"
	"github.com/envlint/envlint/internal/live/tmux"
)

// Snapshot is what ps or probe saw.
type Snapshot struct {
	// Sightings has one entry for each program that a process was seen to run, a process's earlier ones first.
	Sightings []Sighting
	Servers   []tmux.Server
	// Named are the processes that the user asked for, which may not be skipped.
	Named []int
	// Skipped lists what was looked for and not seen.
	Skipped []Skip
	// Probed means that probe started the processes, and Canaries holds the values that it gave out.
	Probed   bool
	Canaries map[string]Canary
}

// Sighting is a process while it ran one program. Only probe knows more than the Process.
type Sighting struct {
	process.Process
	// Stub means that probe's stub ran in the program's place.
	Stub bool
	// SharesOutput means that it writes where the probed command does.
	SharesOutput bool
	// OpensPane means that it is a tmux client that starts something on the server.
	OpensPane bool
	// Client holds the values that were given to the tmux clients that made its pane or typed into it.
	Client map[string]string
	// Brief means that the process was gone within a moment, and Outlived that it was still there at the end.
	Brief, Outlived bool
}

// Canary is a value that no worker should have.
type Canary struct {
	Key string
	// From is FromCaller or FromServer.
	From Origin
}

// Skip is a process whose keys are not known.
type Skip struct {
	PID     int    `json:"pid"`
	Program string `json:"program"`
	Reason  string `json:"reason"`
}

// Label names the process for people.
func (s Skip) Label() string { return label(s.Program, s.PID) }

func label(program string, pid int) string {
	return fmt.Sprintf("%s (pid %d)", cmp.Or(program, "a process"), pid)
}
