package lexicon

import (
	"strings"
	"testing"
)

func TestGuessesAboutCode(t *testing.T) {
	for _, test := range []struct {
		guess   func(string) bool
		yes, no string
	}{
		{EndsInEnvironment, "childEnv extra_vars", "envFile"},
		{MentionsEnvironment, "envForChild", "envelope"},
		{ConcernsEnvironment, "blockedNames env", "names"},
		{IsCompound, "buildCommand", "run"},
		{IsPTY, "nodePty", "empty ptyName"},
		{SpeaksOfProgram, "cliPath RUNNER resolved_binary", "first x T"},
		{NamesEntryPoint, "entrypoint docker/entrypoint-chat.sh docker-entrypoint.sh", "worker-entrypoint.sh entrypoint/start.sh docker-run.sh"},
		{GetsSetting, "hive_read cfg setting", "cat new_id"},
		{func(first string) bool { return AreIDAndName(first, "AGENT_NAME") }, "agentId", "agentName current"},
		{GivesOwnOutput, "OutOrStdout ErrOrStderr", "stdout StdoutPipe"},
		{NamesUnpackedAgent, "grokBin KIMI_PATH", "claudeBin resolvedPath"},
		{IsProgramField, "Path bin", "dir"},
		{IsTmuxProgram, "tmuxBin TMUX", "tmuxArgs"},
		{IsShellProgram, "userShell sh", "shelf"},
		{HoldsShell, "shell shellPath", "shellCommand agentPath"},
		{NamesMessage, "userPrompt text raw_input", "textEditor command"},
		{func(function string) bool { return ComparesOwner(function, "row.id") }, "isOwner releaseTask", "render"},
		{func(value string) bool { return ComparesOwner("render", value) }, "task.assignee lockedBy", "row.id"},
		{IsShellFunction, "log_info lib::run", "./run_all.sh claude"},
		{IsLogCall, "Printf logWarning", "login"},
		{TakesLock, "Flock", "TryLock"},
		{TestsLock, "TryLock is_held flock", "Lock"},
		{MayScrub, "sanitizeEnv", "launch"},
		{Decodes, "Unmarshal", "Marshal"},
		{IsOptions, "spawnOpts", "args"},
		{IsCallback, "cb onDone", "options"},
		{IsSourceGuard, "LIB_LOADED", "LOAD"},
		{IsContext, "ctx", "text"},
		{MakesUnique, "mktemp randomUUID Now", "TempDir known"},
		{IsTerminal, "slave_fd tty", "logFile"},
		{func(name string) bool { return LauncherIn(name) != "" }, "dockerBin SSH", "sshCommand gitPath"},
	} {
		for _, name := range strings.Fields(test.yes) {
			if !test.guess(name) {
				t.Errorf("%s is refused", name)
			}
		}
		for _, name := range strings.Fields(test.no) {
			if test.guess(name) {
				t.Errorf("%s is accepted beside %s", name, test.yes)
			}
		}
	}
}
