package process

import (
	"testing"

	"github.com/envlint/envlint/internal/seen"
)

func TestBlurredFormsThatDisagreeLoseTheKey(t *testing.T) {
	form := func(state seen.State, args ...string) *seen.Launch {
		return &seen.Launch{Name: "worker", Args: args, Env: seen.Env{Keys: map[string]seen.Key{"SEAT": {State: state}}}}
	}
	forms := []*seen.Launch{form(seen.Inherited), form(seen.Set), form(seen.Inherited), form(seen.Inherited, "--resume")}
	for i, launch := range forms {
		doubtBlurred(forms[:i], launch)
	}
	for i, want := range []seen.State{seen.Lost, seen.Set, seen.Lost, seen.Inherited} {
		if got := forms[i].Env.Keys["SEAT"].State; got != want {
			t.Errorf("form %d has the state %b, want %b", i, got, want)
		}
	}
}
