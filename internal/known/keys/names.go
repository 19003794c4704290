package keys

import (
	"strings"

	"github.com/envlint/envlint/internal/known/lexicon"
)

// Guess is the role that a name suggests.
type Guess struct {
	Role Role
	// Family is the prefix before the ending, such as "POOL_". It may be empty.
	Family string
	// OnMention means that any read or write makes it a key; otherwise the project must set it for a child.
	OnMention bool
}

var endings = []struct {
	text      string
	role      Role
	onMention bool
}{
	{"WORKER_ID", Own, true},
	{"CORE_ID", Parent, true},
	{"INSTANCE_ID", Own, false},
	{"AGENT_ID", Own, false},
	{"AGENT_NAME", Own, false},
	{"WORKER_NAME", Own, false},
	{"SESSION_ID", Own, false},
	{"LEADER_ID", Parent, false},
	{"COORDINATOR_ID", Parent, false},
	{"SUPERVISOR_ID", Parent, false},
	{"TASK_ID", Claim, false},
	{"TASK", Claim, false},
	{"CLAIM", Claim, false},
}

// GuessRole returns what a variable's name suggests.
func GuessRole(name string) (Guess, bool) {
	for _, ending := range endings {
		family, ok := strings.CutSuffix(name, ending.text)
		if !ok || family != "" && !strings.HasSuffix(family, "_") {
			continue
		}
		isLookAlike := lexicon.IsPlatformVariable(name) || !ending.onMention && (lexicon.IsSwitch(name) || lexicon.IsForeignVariable(name))
		if isLookAlike || ending.role != Parent && lexicon.IsLineage(name) {
			break
		}
		return Guess{ending.role, family, ending.onMention}, true
	}
	return Guess{}, false
}

// Family returns the prefix that a key shares with its relatives: the part before a known ending, or its first word.
func Family(name string) string {
	if guess, ok := GuessRole(name); ok {
		return guess.Family
	}
	return name[:strings.IndexByte(name, '_')+1]
}
