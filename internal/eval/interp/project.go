package interp

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/flow"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
)

// Project holds what all evaluations of a project share.
type Project struct {
	Index    *index.Index
	Settings *config.Config
	Catalog  *catalog.Catalog
	Flow     *flow.Graph
	// Followed holds the functions that are run whenever they are called, and FollowedCalls the calls that may reach them.
	Followed      map[*ir.Func]bool
	FollowedCalls map[ir.Span]bool
	// Carriers holds the names of the fields and variables that were seen to hold a function that launches.
	Carriers map[string]bool
	// Settled holds the calls about whose launches the callers of their function can add nothing.
	Settled map[ir.Span]bool

	layouts sync.Map
	tracked []string
	// roles has an entry for each tracked key. That of a candidate for inference is "".
	roles map[string]keys.Role
}

// Identifies reports whether a name is or may be a key that tells who a process is.
func (m *Machine) Identifies(name string) bool { return m.Tracks(name) && m.roles[name] != keys.Keep }

// NewProject returns a project in which these keys and candidates are tracked.
func NewProject(x *index.Index, settings *config.Config, table *keys.Table, candidates []string) *Project {
	e := &Project{
		Index: x, Flow: flow.New(x), Settings: settings, Catalog: table.Catalog,
		Followed: map[*ir.Func]bool{}, FollowedCalls: map[ir.Span]bool{}, Carriers: map[string]bool{},
		Settled: map[ir.Span]bool{}, roles: map[string]keys.Role{},
	}
	for _, key := range table.All() {
		e.tracked = append(e.tracked, key.Name)
		e.roles[key.Name] = key.Role
	}
	for _, name := range candidates {
		if !e.Tracks(name) {
			e.tracked = append(e.tracked, name)
			e.roles[name] = ""
		}
	}
	return e
}

// Tracked returns the names of the keys that are followed through environments.
func (e *Project) Tracked() []string { return e.tracked }

// Tracks reports whether a variable is followed through environments.
func (e *Project) Tracks(name string) bool {
	_, ok := e.roles[name]
	return ok
}

// launcherWords are the commands that change what a child gets.
var launcherWords = []string{"tmux", "unset", "env"}

// RelevantText reports whether a string names a key, an agent or something else that bears on a launch.
func (e *Project) RelevantText(s string) bool {
	if len(s) < len("env") {
		return false
	}
	for word := range strings.FieldsFuncSeq(strings.TrimPrefix(s, "-e"), separatesNames) {
		isLauncher := slices.Contains(launcherWords, word) || StartsPane(word)
		isWorker := e.Catalog.Agent(word) != nil || e.Catalog.Worker(word)
		if e.Tracks(word) || isLauncher || isWorker {
			return true
		}
	}
	return false
}

func separatesNames(r rune) bool {
	switch r {
	case '-', '.':
		return false
	case '\\', '`':
		return true
	}
	return r > 'z' || r < 'A' && !unicode.IsDigit(r)
}

// PaneCommands are the tmux commands that give tmux away, whatever runs them.
var PaneCommands = []string{"new-session", "new-window", "split-window", "respawn-pane", "respawn-window", "send-keys", "set-environment", "start-server"}

// StartsPane reports whether a word is one of the PaneCommands.
func StartsPane(word string) bool { return slices.Contains(PaneCommands, word) }

var tmuxLine = regexp.MustCompile(`(^\s*|&& |; |\n)tmux (-\S+ (\S+ )?)*(` + strings.Join(PaneCommands, "|") + `) `)

// IsTmuxLine reports whether a string is shell text that gives tmux one of the PaneCommands.
func IsTmuxLine(s string) bool { return strings.Contains(s, "tmux ") && tmuxLine.MatchString(s) }
