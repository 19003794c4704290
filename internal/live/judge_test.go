package live_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/live"
	"github.com/envlint/envlint/internal/live/process"
)

// snapshot reads one process a line, as "PID PARENT [KEY=VALUE ...] [+fork|+tty|+brief|+opens ...] PROGRAM [ARG ...]".
// A process has its parent's values too, and a line with an earlier line's PID is an exec. In an argument, ~ is a space.
func snapshot(t *testing.T, text string) *live.Snapshot {
	s := &live.Snapshot{}
	envs := map[int][]string{}
	for line := range strings.Lines(strings.TrimSpace(text)) {
		var seen live.Sighting
		if _, err := fmt.Sscan(line, &seen.PID, &seen.Parent); err != nil {
			t.Fatal(line, err)
		}
		words, env := strings.Fields(line)[2:], slices.Clone(envs[seen.Parent])
		for ; strings.Contains(words[0], "=") && !strings.Contains(words[0], "~"); words = words[1:] {
			env = slices.Insert(env, 0, words[0])
		}
		flags := map[string]*bool{"+fork": &seen.Forked, "+tty": &seen.Terminal, "+brief": &seen.Brief, "+opens": &seen.OpensPane}
		for ; flags[words[0]] != nil; words = words[1:] {
			*flags[words[0]] = true
		}
		for _, word := range words {
			seen.Argv = append(seen.Argv, strings.ReplaceAll(word, "~", " "))
		}
		envs[seen.PID], seen.Name = env, path.Base(seen.Argv[0])
		seen.Env = process.Pick(env, []string{"ID", "CORE", "TASK", "TMUX", "CLAUDECODE", "CLAUDE_CODE_CHILD_SESSION"})
		s.Sightings = append(s.Sightings, seen)
	}
	return s
}

// verdict lists the workers as PROGRAM:PID, each with its findings as [RULE KEY ...].
func verdict(s *live.Snapshot) string {
	settings := &config.Config{
		Keys:    config.Keys{Own: []string{"ID"}, Parent: []string{"CORE"}, Claim: []string{"TASK"}},
		Workers: []string{"hand"}, Tools: []string{"hand mail"},
	}
	policy := judge.Policy{Table: keys.NewTable(settings.Keys, catalog.New(settings)), Config: settings}
	report := live.Judge(s, live.Options{Policy: policy})
	var workers []string
	for _, w := range report.Workers {
		text := fmt.Sprintf("%s:%d", w.Program, w.PID)
		for _, f := range report.Findings {
			if f.PID == w.PID {
				text += fmt.Sprint(append([]string{f.Rule}, f.Keys...))
			}
		}
		workers = append(workers, text)
	}
	return strings.Join(workers, " ")
}

func TestRunningProcesses(t *testing.T) {
	for name, test := range map[string]struct{ processes, want string }{
		"helpers inherit an id": {`
			2 1 ID=a hand
			3 2 git status
			4 2 indexer
			5 2 +fork hand
			6 2 hand mail
			7 2 claude --version`, "hand:2"},
		"a nested agent has its parent's id and claim": {`
			2 1 ID=a TASK=7 hand
			3 2 sh -c claude
			4 3 claude -p`, "hand:2 claude:4[env-leak ID TASK]"},
		"a nested agent has an id of its own": {`
			2 1 ID=a TASK=7 hand
			3 2 ID=b TASK= claude -p`, "hand:2 claude:3"},
		"a packaged CLI starts its own binary": {`
			2 1 ID=a node /usr/bin/codex exec
			3 2 /usr/lib/codex/codex exec`, "codex:2"},
		"wrappers and scripts only lead to the worker": {`
			2 1 ID=a CORE=c timeout 9 bash launch.sh
			3 2 bash launch.sh
			4 3 CORE= claude -p`, "claude:4"},
		"a script with another id than its child is a worker too": {`
			2 1 ID=a CORE=c bash lead.sh
			3 2 ID=b CORE= hand`, "lead.sh:2[env-leak CORE] hand:3"},
		"any program with a new id is a worker": {`
			2 1 CORE=c coordinator
			3 2 ID=a sleep 9
			4 2 ID=b CORE= ruby bin/job.rb
			5 2 indexer`, "sleep:3[env-leak CORE] job.rb:4"},
		"what is started beside a worker is its helper": {`
			2 1 bash launch.sh
			3 2 ID=a tail -f log
			4 2 ID=a hand
			5 2 ID=a stamper`, "hand:4"},
		"one id is given out twice": {`
			2 1 bash launch.sh
			3 2 ID=a python3 -u job.py
			4 2 ID=a python3 -u job.py`, "job.py:3 job.py:4[env-leak ID]"},
		"a pane's command is a worker, unless it is a plain tool or tmux's own": {`
			2 1 CORE=c +fork tmux
			3 2 -bash
			4 3 vim
			5 2 sh -c job|stamper
			6 5 ID=a job
			7 5 ID=a stamper
			8 6 indexer
			9 2 /usr/lib/utempter/utempter del`, "job:6[tmux-clear CORE]"},
		"a pane's script is a worker until it starts one": {`
			2 1 CORE=c +fork tmux
			3 2 bash loop.sh
			4 3 indexer
			5 2 bash launch.sh
			6 5 CORE= job`, "loop.sh:3[tmux-clear CORE] job:6"},
		"a pane is known without its server": {`
			3 2 TMUX=/a,b/socket,2,0 job
			4 1 TMUX=/a,b/socket,2,0 indexer`, "job:3"},
		"the coordinator is given the parent key": {`
			2 1 +fork tmux
			3 2 CORE=c claude -p
			4 2 CORE=c claude -p
			5 2 CORE=d ID=a claude -p
			6 2 CORE=e hand`, "claude:3 claude:4[env-leak CORE] claude:5[env-leak CORE] hand:6[env-leak CORE]"},
		"marks matter where they do harm": {`
			2 1 CLAUDE_CODE_CHILD_SESSION=1 bash
			3 2 +tty claude
			4 2 claude
			5 2 +tty hand`, "claude:3[env-leak CLAUDE_CODE_CHILD_SESSION] claude:4 hand:5"},
		"no argument becomes a name": {`
			2 1 ID=a node --new-option secret job.js
			3 1 ID=b job~--key=secret
			4 1 ID=c python3 -c secret
			5 1 ID=d /My~Tools/job secret`, "node:2 job:3 python3:4 job:5"},
	} {
		if got := verdict(snapshot(t, test.processes)); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}

func TestProbedProcesses(t *testing.T) {
	for name, test := range map[string]struct{ processes, want string }{
		"a launcher and its chores are no workers": {`
			2 1 ID=a CORE=callers-core python3 launch.py
			3 2 +brief mkdir logs
			4 2 CORE= hand
			5 1 ID=b CORE=callers-core +brief mkdir logs`, "hand:4"},
		"nor is a script that goes on to tmux": {`
			2 1 ID=a CORE=callers-core bash launch.sh
			3 2 +opens tmux
			3 2 tmux -S socket`, ""},
		"a shim gives way to the program": {`
			2 1 ID=a bash /shims/python3 job.py
			2 1 ID=a /usr/bin/python3 job.py
			2 1 ID=a renamed`, "job.py:2"},
		"a worker stays one when it becomes a tool": {`
			2 1 CORE=callers-core sh bin/hand
			2 1 sleep 9`, "hand:2[env-leak CORE]"},
		"the caller's id may become the parent key, but not the other way round": {`
			2 1 ID=a CORE=callers-id hand
			3 1 ID=callers-core hand`, "hand:2 hand:3[env-leak ID]"},
		"an id may be used again, but not by a worker's own child": {`
			2 1 ID=a hand
			3 1 ID=a hand
			4 3 claude -p`, "hand:2 hand:3 claude:4[env-leak ID]"},
	} {
		s := snapshot(t, test.processes)
		s.Probed, s.Canaries = true, map[string]live.Canary{
			"callers-id": {Key: "ID", From: live.FromCaller}, "callers-core": {Key: "CORE", From: live.FromCaller},
		}
		if got := verdict(s); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
	}
}
