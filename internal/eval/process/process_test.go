package process_test

import (
	"slices"
	"testing"

	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/testing/evaltest"
)

func TestWhatBecomesOfAKey(t *testing.T) {
	for script, want := range map[string]seen.State{
		`a`:                                    seen.Inherited,
		`KEY= a`:                               seen.Emptied,
		`env -u KEY sh -c a`:                   seen.Removed,
		`env -i a`:                             seen.Absent,
		`[ -f x ] && unset KEY; a`:             seen.Inherited | seen.Removed,
		`unset $names; a`:                      seen.Unknown,
		`KEY=v tmux new a`:                     seen.Inherited,
		`tmux new -e "KEY=$KEY" a`:             seen.Forwarded,
		`tmux setenv -gr KEY; tmux new a`:      seen.Removed,
		`tmux -L x setenv -gr KEY; tmux new a`: seen.Inherited,
		`KEY=$1 tmux -L "x$$" new a`:           seen.Set,
		`for k; do KEY=$k tmux -L "x$$" new a; done`:           seen.Inherited,
		`KEY=v ssh host a`:                                     seen.Absent,
		`KEY=v ssh -o 'SendEnv=K*' host a`:                     seen.Set,
		`docker run -e KEY image a`:                            seen.Forwarded,
		`echo KEY=v >f; docker run --env-file f image a`:       seen.Set,
		`zellij run -- a`:                                      seen.Unknown,
		`zellij run -- env -u KEY a`:                           seen.Removed | seen.Absent,
		`KEY=v screen -dmS s; screen -S s -X screen a`:         seen.Set,
		`screen -S s -X unsetenv KEY; screen -S s -X screen a`: seen.Removed | seen.Absent,
	} {
		if got := evaltest.Last(t, "a.sh", script+"\n").Env.Keys[evaltest.Key].State; got != want {
			t.Errorf("%s: got the states %b, want %b", script, got, want)
		}
	}
}

func TestBoundariesAreLoggedFromTheInside(t *testing.T) {
	var names []string
	for b := evaltest.Last(t, "a.sh", "ssh host tmux new docker run image sudo a\n").Boundary; b != nil; b = b.Outer {
		names = append(names, b.Launcher.Name)
	}
	if !slices.Equal(names, []string{"sudo", "docker", "tmux", "ssh"}) {
		t.Errorf("got %v", names)
	}
}

func TestTypedTextGoesToTheProgramThatRuns(t *testing.T) {
	script := "tmux new -ds s\ntmux send -t s claude Enter\ntmux send -t s 'codex is a word here' Enter\n"
	if got := evaltest.Commands(t, "a.sh", script); got != "claude | tmux" {
		t.Errorf("got %q", got)
	}
}
