package interp

import (
	"go/token"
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
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/parallel"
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
	// OnTheWay holds the functions that are run when a launched program calls them.
	OnTheWay map[*ir.Func]bool
	// Carriers holds the names of the fields and variables that were seen to hold a function that launches.
	Carriers map[string]bool
	// KeyFields holds the fields that are given a key's value.
	KeyFields map[index.Target]Watch
	// Settled holds the calls about whose launches the callers of their function can add nothing.
	Settled map[ir.Span]bool
	// Untouched has every tracked key as inherited. Most launches share it.
	Untouched map[string]seen.Key

	layouts     sync.Map
	notable     parallel.Memo[*ir.Func, bool]
	repetitions parallel.Memo[*ir.Stmt, *repetition]
	agentNames  parallel.Memo[string, bool]
	tracked     []string
	// roles has an entry for each tracked key. That of a candidate for inference is "".
	roles map[string]keys.Role
	// relevant holds the words that bear on a launch.
	relevant map[string]bool
}

// Watch says where the use of a field counts as a read of the key that it keeps.
type Watch uint8

// The places where a field is watched.
const (
	Nowhere Watch = iota
	InMethods
	Anywhere
)

// Identifies reports whether a name is or may be a key that tells who a process is.
func (m *Machine) Identifies(name string) bool { return m.Tracks(name) && m.roles[name] != keys.Keep }

// NewProject returns a project in which these keys and candidates are tracked.
func NewProject(x *index.Index, settings *config.Config, table *keys.Table, candidates []string) *Project {
	e := &Project{
		Index: x, Flow: flow.New(x), Settings: settings, Catalog: table.Catalog,
		Followed: map[*ir.Func]bool{}, FollowedCalls: map[ir.Span]bool{}, Carriers: map[string]bool{},
		OnTheWay: map[*ir.Func]bool{}, KeyFields: map[index.Target]Watch{}, Settled: map[ir.Span]bool{}, roles: map[string]keys.Role{}, relevant: map[string]bool{},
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
	e.Untouched = make(map[string]seen.Key, len(e.tracked))
	for _, name := range e.tracked {
		e.Untouched[name] = seen.Key{State: seen.Inherited}
	}
	relevant := slices.Concat(e.tracked, launcherWords, PaneCommands)
	for _, pack := range e.Catalog.Packs {
		relevant = append(relevant, pack.Programs...)
	}
	for _, word := range relevant {
		e.relevant[word] = true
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
		if e.relevant[word] || e.Catalog.Worker(word) {
			return true
		}
	}
	return false
}

// Notable reports whether a function's text bears on a launch or a key.
func (e *Project) Notable(fn *ir.Func) bool {
	return len(e.Settings.Launchers) > 0 || e.notable.Get(fn, func() bool {
		return e.Index.Summary(fn).Any(func(s string) bool {
			return e.RelevantText(s) || e.namesAgent(s)
		})
	})
}

// namesAgent reports whether a flag or a variable's name gives an agent CLI away.
func (e *Project) namesAgent(s string) bool {
	if strings.HasPrefix(s, "-") {
		return e.Catalog.AgentByFlags([]string{s}) != nil
	}
	return token.IsIdentifier(s) && e.agentNames.Get(s, func() bool { return e.Catalog.AgentByName(s) != nil })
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
