package propose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
)

var (
	capitals = regexp.MustCompile(`^[A-Z][A-Z0-9_]+[A-Z0-9]$`)

	// foreign are the first words of names that the system, a toolchain or a service gives their meaning.
	foreign = strings.Fields(`anthropic aws azure bash bun cargo cgo ci colorterm columns dbus display docker dyld editor gh git github gitlab
		goarch goflags goos gopath ifs java lang lc ld lines logname no node npm oldpwd openai otel pager pip pwd pytest pythonpath shell ssh
		term tmpdir tmux tz user username userprofile uv virtual wsl xdg zdotdir`)

	// settings are the last words of names that say where, how much or whether, and not who.
	settings = strings.Fields(`addr address args attempts backend base bin binary branch budget cache cli cmd color command config count cwd database db debug
		depth dir directory dirs disabled effort email enabled endpoint env exe fd file flags folder format home host interval json lang language level limit list log max min mode model
		ms names options opts output path paths platform port prefix prompt provider region repo retries root runtime script sec seconds secs shell size sock socket spec theme threshold time
		timeout tokens ttl uri url verbose version workdir workspace worktree`)

	// switches are words that make a name a setting wherever they stand.
	switches = strings.Fields(`allow auto debug default disable dry enable force is max min no skip use`)

	credentials = strings.Fields(`token secret password credentials`)

	// shared are things that all workers have in common, even where they have an id.
	shared = strings.Fields(`account app board client org organization profile project team template tenant tier`)

	// identities are words for who someone is, or for what they hold.
	identities = strings.Fields(`actor agent author bot caller claim identity instance job lease member node nonce owner peer
		role seat sender session slot task who worker`)

	// tags say only that something is being named.
	tags = strings.Fields(`id uuid name key label`)
)

// subject returns the word that an identifier is about, and whether a tag follows it: "workerID" gives worker.
func subject(identifier string) (word string, tagged bool) {
	for _, part := range slices.Backward(lexicon.Split(identifier)) {
		if !slices.Contains(tags, part) {
			return part, tagged
		}
		tagged = true
	}
	return "", tagged
}

// isSetting reports whether a name rules out an identity.
func isSetting(name string) bool {
	word, _ := subject(name)
	return slices.Contains(settings, word) || slices.Contains(shared, word) || lexicon.Any(name, switches...)
}

func isForeign(name string) bool { return slices.Contains(foreign, lexicon.Split(name)[0]) }

func isCredential(name string) bool {
	return lexicon.Any(name, credentials...) || strings.HasSuffix(name, "API_KEY")
}

// identityHint is 2 for an identifier that says who someone is, 1 for the name or id of something else, and 0 otherwise.
func identityHint(identifier string) int {
	switch word, tagged := subject(identifier); {
	case slices.Contains(identities, word):
		return 2
	case tagged && !isSetting(identifier):
		return 1
	}
	return 0
}

// guessRole goes by the words after the project's prefix, which says nothing about one key.
func guessRole(name string) keys.Role {
	if guess, ok := keys.GuessRole(name); ok && guess.Role != keys.Own {
		return guess.Role
	}
	switch rest := withoutPrefix(name); {
	case lexicon.Any(rest, "lease", "nonce"):
		return keys.Lease
	case isCredential(name):
		return keys.Keep
	case lexicon.Any(rest, "parent", "leader", "lead", "coordinator", "supervisor", "orchestrator", "master", "manager"):
		return keys.Parent
	case lexicon.Any(rest, "task", "claim", "job", "ticket", "issue"):
		return keys.Claim
	}
	return keys.Own
}

// withoutPrefix drops the first word of a name that has at least three.
func withoutPrefix(name string) string {
	if parts := strings.Split(name, "_"); len(parts) > 2 {
		return strings.Join(parts[1:], "_")
	}
	return name
}
