package realrun

import (
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/rules"
)

// One parent key's name starts with the other's, so that a scrub by prefix has to be run to be judged.
const (
	ownKey        = "POOL_WORKER_ID"
	parentKey     = "POOL_CORE_ID"
	longParentKey = parentKey + "_FILE"
	bystander     = longParentKey + "_MODE"

	configuration = "keys: {own: [" + ownKey + "], parent: [" + parentKey + ", " + longParentKey + "]}\nworkers: [worker]\nlaunchers: ['**']\n"
)

var (
	keys = []string{ownKey, parentKey, longParentKey}
	// watched adds two variables that are no keys, and that no finding may name: one inherited, and one that launchers set.
	watched = append(slices.Clone(keys), bystander, "POOL_MODE")
)

// A key's value tells where it came from.
const (
	inherited = "inherited" // the environment that the launcher was started with
	stale     = "stale"     // the environment that the tmux server was started with
	fresh     = "fresh"     // the launcher's own code
)

// oracle returns the rule that the contract has report a key, given what the worker really got, or "" for none.
type oracle func(env map[string]string, key string) string

func directFault(env map[string]string, key string) string {
	if env[key] == inherited && slices.Contains(keys, key) {
		return rules.EnvLeak
	}
	return ""
}

// In a pane an inherited value is a forward, since only the launcher's code can have put it there.
func paneFault(env map[string]string, key string) string {
	startsCoordinator := env[parentKey] == fresh || env[longParentKey] == fresh
	switch {
	case key == ownKey && !startsCoordinator && (env[key] == stale || env[key] == ""):
		return rules.TmuxForward
	case env[key] == stale && slices.Contains(keys, key):
		return rules.TmuxClear
	}
	return ""
}

// check holds envlint against the real workers, before and after --fix.
func (b *bench) check() {
	before := b.compare("as written")
	if faults := b.faults(before); faults == 0 || faults == len(b.launchers)*len(keys) {
		b.Error("the launchers are all right or all wrong, so they cannot test both answers")
	}
	if after := b.mend(before, b.compareAgain); b.faults(after) >= b.faults(before) {
		b.Error("--fix mended nothing")
	}
}

func (b *bench) faults(workers environments) (count int) {
	for _, env := range workers {
		for _, key := range keys {
			if b.fault(env, key) != "" {
				count++
			}
		}
	}
	return count
}

// compare runs every launcher and checks that envlint reports each key if and only if the oracle does.
func (b *bench) compare(stage string) environments {
	type subject struct{ file, key string }
	reported, workers := map[subject][]string{}, b.runAll()
	for _, found := range lint(b.T, b.project) {
		// These two are about later launches and about readers, so this worker's environment cannot show them.
		if found.Rule == rules.TmuxServer || found.Rule == rules.EmptyAsSet {
			continue
		}
		for _, key := range found.Keys {
			// This warning rests on another launcher, which the oracle does not see. The worker must lack the key.
			if found.Rule == rules.BoundaryForward && found.Severity == "warning" && workers[found.File][key] == "" {
				continue
			}
			reported[subject{found.File, key}] = append(reported[subject{found.File, key}], found.Rule)
		}
	}

	misjudged := b.complain(func(string) []string { return watched }, func(file, key string) string {
		want, got := b.fault(workers[file], key), strings.Join(reported[subject{file, key}], ", ")
		if got == want {
			return ""
		}
		return fmt.Sprintf("%s, want [%s], got [%s]; the worker had %s", stage, want, got, describe(workers[file], key))
	})
	b.Logf("%s: %d launchers, %d of %d keys at fault, %d launchers misjudged", stage, len(workers), b.faults(workers), len(workers)*len(keys), misjudged)
	return workers
}

// complain fails the test for each launcher that has a problem with one of its names, and returns their number.
func (b *bench) complain(names func(file string) []string, problem func(file, key string) string) int {
	var complaints []string
	for _, file := range b.launchers {
		problems := ""
		for _, key := range names(file) {
			if text := problem(file, key); text != "" {
				problems += key + ": " + text + "\n"
			}
		}
		if problems != "" {
			source := strings.NewReplacer(b.worker, "worker", " -S "+b.socket, "").Replace(b.read(file))
			complaints = append(complaints, file+"\n"+problems+source)
		}
	}
	slices.SortStableFunc(complaints, func(x, y string) int { return len(x) - len(y) })
	for _, complaint := range complaints[:min(len(complaints), max(*shown, 1))] {
		b.Error(complaint)
	}
	return len(complaints)
}

func describe(env map[string]string, key string) string {
	if value, ok := env[key]; ok {
		return fmt.Sprintf("%q", value)
	}
	return "none"
}
