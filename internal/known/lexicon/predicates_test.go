package lexicon

import (
	"strings"
	"testing"
)

func TestPredicatesOnNames(t *testing.T) {
	for name, test := range map[string]struct {
		predicate func(string) bool
		yes, no   string
	}{
		"NamesOwnership":   {NamesOwnership, "isOwner lock_holder canRelease is_own_task", "release own isReady"},
		"NamesOwnersAct":   {NamesOwnersAct, "releaseTask send_heartbeat", "released start"},
		"NamesStoredOwner": {NamesStoredOwner, "lockedBy assignee row.Owner", "title"},
		"OnlyReports":      {OnlyReports, "journal.Log console.error Printf", "login catalog"},
		"OnlyLabels":       {OnlyLabels, "strings.TrimSpace tags.push slog.With", "setOwner finish"},
		"MeansCoordinator": {MeansCoordinator, "coreID parent_session", "score sender"},
		"MeansSelf":        {MeansSelf, "writer_id senderName whoami workerID", "targetAgent poolSize id"},
		"SuggestsWorker":   {SuggestsWorker, "pool-worker launch.sh syncDaemon", "ffmpeg robot"},
		"NamesWorker":      {NamesWorker, "agentBin run-worker", "daemon"},
		"SaysWorker":       {SaysWorker, "POOL_WORKER_ID", "POOL_AGENT_ID"},
		"LabelsWorker":     {LabelsWorker, "AGENT_NAME APP_ROLE TASK_ID", "AGENT_DIR BUILD_ID"},
		"ReadsAsCommand":   {ReadsAsCommand, "python3 ./run.sh", "y yes Hello /clear"},
		"IsPersonsTool":    {IsPersonsTool, "editor pager", "runner"},
		"IsEverydayWord":   {IsEverydayWord, "file host", "git"},
	} {
		for want, names := range map[bool]string{true: test.yes, false: test.no} {
			for word := range strings.FieldsSeq(names) {
				if test.predicate(word) != want {
					t.Errorf("%s(%q) = %t", name, word, !want)
				}
			}
		}
	}
}

func TestProgramsInVariables(t *testing.T) {
	for _, test := range []struct {
		variable, before, in string
		holdsBee             bool
	}{
		{"beeBin", "bee", "bee", true},
		{"REAL_BEE_EXE_PATH", "exe", "bee", true},
		{"bee", "", "bee", true},
		{"beeHookScript", "", "script", false},
		{"", "", "", false},
	} {
		before, in, holds := ProgramBefore(test.variable), ProgramIn(test.variable), HoldsProgram(test.variable, "bee")
		if before != test.before || in != test.in || holds != test.holdsBee {
			t.Errorf("%q: ProgramBefore %q, ProgramIn %q, HoldsProgram %t", test.variable, before, in, holds)
		}
	}
}
