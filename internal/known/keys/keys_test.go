package keys

import (
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/known/catalog"
)

func TestTable(t *testing.T) {
	for _, test := range []struct {
		about    string
		declared config.Keys
		name     string
		role     Role
		origin   Origin
	}{
		{"a free name is inferred", config.Keys{}, "X", Lease, Inferred},
		{"a built-in key stays", config.Keys{}, "CLAUDECODE", Session, BuiltIn},
		{"so does a kept one", config.Keys{}, "CODEX_HOME", Keep, BuiltIn},
		{"a declaration overrides it", config.Keys{Keep: []string{"CLAUDECODE"}}, "CLAUDECODE", Keep, Declared},
		{"ignore removes it", config.Keys{Ignore: []string{"CLAUDECODE"}}, "CLAUDECODE", "", ""},
		{"an identity key ends inference", config.Keys{Claim: []string{"Y"}}, "X", "", ""},
		{"a kept key does not", config.Keys{Keep: []string{"Y"}}, "X", Lease, Inferred},
	} {
		table := NewTable(test.declared, catalog.New(&config.Config{}))
		table.Infer(Key{Name: test.name, Role: Lease})
		table.Infer(Key{Name: test.name, Role: Own})
		if got := table.Lookup(test.name); got.Role != test.role || got.Origin != test.origin {
			t.Errorf("%s: got role %q, origin %q", test.about, got.Role, got.Origin)
		}
		if !slices.IsSortedFunc(table.All(), func(a, b Key) int { return strings.Compare(a.Name, b.Name) }) {
			t.Errorf("%s: the keys are not sorted", test.about)
		}
	}
}

func TestNames(t *testing.T) {
	for _, test := range []struct {
		name   string
		role   Role
		family string
	}{
		{"WORKER_ID", Own, ""},
		{"MY_POOL_WORKER_ID", Own, "MY_POOL_"},
		{"POOL_CORE_ID", Parent, "POOL_"},
		{"POOL_TASK", Claim, "POOL_"},
		{"MY_POOL_SCORE_ID", "", "MY_"},
		{"JEST_WORKER_ID", "", "JEST_"},
		{"JESTER_WORKER_ID", Own, "JESTER_"},
		{"POOL_ROOT_WORKER_ID", "", "POOL_"},
		{"HOME", "", ""},
	} {
		guess, ok := GuessRole(test.name)
		if family := Family(test.name); guess.Role != test.role || ok != (test.role != "") || family != test.family {
			t.Errorf("%s: role %q, %t, family %q", test.name, guess.Role, ok, family)
		}
	}
}
