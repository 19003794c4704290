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
		"NamesOwnership":     {NamesOwnership, "isOwner lock_holder canRelease is_own_task", "release own isReady"},
		"NamesOwnersAct":     {NamesOwnersAct, "releaseTask send_heartbeat", "released start"},
		"NamesStoredOwner":   {NamesStoredOwner, "lockedBy assignee row.Owner", "title"},
		"OnlyReports":        {OnlyReports, "journal.Log console.error Printf", "login catalog"},
		"LogsAndGoesOn":      {LogsAndGoesOn, "log.Printf logger.Warn", "log.Fatalf logger.Panic os.Exit"},
		"HoldsSubcommand":    {HoldsSubcommand, "action RunE", "on PreRunE"},
		"OnlyLabels":         {OnlyLabels, "strings.TrimSpace tags.push slog.With", "setOwner finish"},
		"MeansCoordinator":   {MeansCoordinator, "coreID parent_session", "score sender"},
		"MeansSelf":          {MeansSelf, "writer_id senderName whoami workerID", "targetAgent poolSize id"},
		"SuggestsWorker":     {SuggestsWorker, "pool-worker launch.sh syncDaemon", "ffmpeg robot"},
		"IsOwnersSubcommand": {IsOwnersSubcommand, "done finish release", "status list"},
		"FindsProgram":       {FindsProgram, "which findExecutable resolve_cli_binary getToolPathAsync findOnPath", "getConfigPath getBinDir getBinaryVersion runBinary"},
		"NamesDaemon":        {NamesDaemon, "server poolDaemon", "notify start"},
		"NamesWorker":        {NamesWorker, "agentBin run-worker", "daemon"},
		"SaysWorker":         {SaysWorker, "POOL_WORKER_ID", "POOL_AGENT_ID"},
		"LabelsWorker":       {LabelsWorker, "AGENT_NAME APP_ROLE TASK_ID", "AGENT_DIR BUILD_ID"},
		"SpawnsWorker":       {SpawnsWorker, "spawnAgent launch_worker dispatchSubagent", "spawnClaude agentName launch"},
		"ReadsAsCommand":     {ReadsAsCommand, "python3 ./run.sh /usr/bin/bee", "y yes proceed inbox3 Hello /clear /hive/compact"},
		"EndsWork":           {EndsWork, "mark_done closeTicket release", "load render"},
		"IsForeignVariable":  {IsForeignVariable, "GIT_AUTHOR_NAME JEST_WORKER_ID CLAUDE_CODE_TEAM", "HIVE_SEAT GIT"},
		"IsSetting":          {IsSetting, "HIVE_DATA_DIR HIVE_CONF HIVE_TIMEZONE HIVE_TASK_TITLE HIVE_AGENT_HOME_RESOLVED HIVE_TRACE_ID HIVE_ITER HIVE_ITERATION HIVE_ITERATIONS TLS_KEY HIVE_SKIP_CLAIM HIVE_CLOSE_CONFIRM HIVE_STRICT_AGENT_NAME HIVE_MODEL_BUILDER", "HIVE_SEAT HIVE_SESSION_KEY HIVE_MODEL_WORKER_ID"},
		"NamesOneWorker":     {NamesOneWorker, "agentName TASK_ID", "agent SESSION_ID BUILD_ID"},
		"ReadsAsVariable":    {ReadsAsVariable, "HIVE_SEAT HIVE_ HIVE_SEAT= _HIVE_SEAT", "PATH hive_seat --seat"},
		"Restarts":           {Restarts, "restartWorker --resume revive_seat restoreAll", "start store resumed"},
		"ManagesWorkers":     {ManagesWorkers, "status logs force-stop", "run wake stopwatch"},
		"ChecksProgram":      {ChecksProgram, "login fetchUsage run_onboarding", "logWorker start"},
		"TakesSettings":      {TakesSettings, "--settings --mcp-config", "config --config-dir"},
		"StartsCoordinator":  {StartsCoordinator, "startLeader spawn_coordinator", "supervisor leaderStartsWorker"},
		"NamesSeveral":       {NamesSeveral, "HIVE_FINDINGS HIVE_PEERS", "HIVE_ALIAS HIVE_BOSS HIVE_CALLSIGN HIVE_NEXUS"},
		"IsLineage":          {IsLineage, "HIVE_ROOT_WORKER_ID HIVE_SPAWNED_BY HIVE_ADMIN_AGENT_ID", "HIVE_WORKER_ID"},
		"NamesActor":         {NamesActor, "role agentName HIVE_SESSION_ID", "berth_id AGENT_DIR"},
		"NamesRole":          {NamesRole, "HIVE_ROLE HIVE_AGENT_TYPE", "HIVE_SEAT"},
		"SaysWho":            {SaysWho, "berth_id name HIVE_SEAT", "berth project_id"},
		"NamesSigner":        {NamesSigner, "me createdBy From who_am_i", "sortBy copyFrom theme"},
		"AddsRoute":          {AddsRoute, "post add_get add_url_rule", "listen"},
		"NamesWorkplace":     {NamesWorkplace, "session_name logFile worktreePath", "session_count"},
		"NamesScrub":         {NamesScrub, "DROP_KEYS identityVars", "FORWARDED"},
		"NamesSavedValue":    {NamesSavedValue, "old_seat prevRole", "seat folder"},
		"NamesLease":         {NamesLease, "JOB_NONCE HIVE_TASK_LEASE", "RELEASE_NAME"},
		"NamesTask":          {NamesTask, "HIVE_JOB ticket", "TASK_RUNNER_SEAT"},
		"NamesLeader":        {NamesLeader, "HIVE_LEADER", "MANAGER_APP_SEAT"},
		"NamesLocation":      {NamesLocation, "stateDir socket_path", "dirty"},
		"HoldsVariableName":  {HoldsVariableName, "envSeat seatVar", "env key seat"},
		"IsPersonsTool":      {IsPersonsTool, "editor pager", "runner"},
		"IsEverydayWord":     {IsEverydayWord, "file host", "git"},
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

func TestIsSubcommand(t *testing.T) {
	for function, want := range map[string]bool{"run_all": true, "cmd_run_all": true, "handleRunAll": true, "run": false, "run_all_checks": false} {
		if IsSubcommand(function, "run-all") != want {
			t.Errorf("IsSubcommand(%q) = %t", function, !want)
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
