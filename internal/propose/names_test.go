package propose

import (
	"testing"

	"github.com/envlint/envlint/internal/known/keys"
)

func TestWhatANameSuggests(t *testing.T) {
	for _, test := range []struct {
		name    string
		role    keys.Role
		hint    int
		setting bool
	}{
		{"HIVE_WORKER_NAME", keys.Own, 2, false},
		{"HIVE_BEE_ID", keys.Own, 1, false},
		{"HIVE_CORE_ID", keys.Parent, 1, false},
		{"HIVE_PARENT_SESSION_ID", keys.Parent, 2, false},
		{"HIVE_JOB", keys.Claim, 2, false},
		{"HIVE_API_KEY", keys.Keep, 1, false},
		{"HIVE_LEASE_TOKEN", keys.Lease, 0, false},
		// The project's prefix says nothing about one key.
		{"TASK_RUNNER_SEAT", keys.Own, 2, false},
		{"HIVE_WORKER_DIR", keys.Own, 0, true},
		{"HIVE_TEAM_ID", keys.Own, 0, true},
		{"HIVE_SKIP_BEE", keys.Own, 0, true},
	} {
		role, hint, setting := guessRole(test.name), identityHint(test.name), isSetting(test.name)
		if role != test.role || hint != test.hint || setting != test.setting {
			t.Errorf("%s: role %s, hint %d, setting %t", test.name, role, hint, setting)
		}
	}
}
