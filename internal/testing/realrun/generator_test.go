package realrun

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
)

var (
	count = flag.Int("launchers", 60, "how many launchers each property test generates")
	seed  = flag.Uint64("seed", 1, "the seed that the launchers are generated from")
	shown = flag.Int("shown", 8, "how many misjudged launchers each test prints, the shortest first")
)

// generator makes the random choices for one launcher.
type generator struct {
	*rand.Rand
	name, worker string
	// assignable lists the keys that may be given a value.
	assignable []string
	serial     int
}

// generate writes the test's launchers. Each has its own stream, so a longer run begins with a shorter one's.
func (b *bench) generate(extension string, source func(*generator) string) {
	for i := range *count {
		g := &generator{Rand: rand.New(rand.NewPCG(*seed, uint64(i))), name: fmt.Sprint("launch", i), worker: b.worker, assignable: keys}
		b.launchers = append(b.launchers, g.name+extension)
		b.write(map[string]string{g.name + extension: source(g)})
	}
}

func (g *generator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

// pick chooses a template and fills in its placeholders:
//
//	@K, @J    two different keys
//	@V        a value for @K, or the empty string
//	@O        the own key
//	@N        a number for names that must not repeat
//	@WORKER   the worker's path
//	@NAME     the launcher's name
func (g *generator) pick(templates ...string) string {
	order := g.Perm(len(keys))
	key, value := keys[order[0]], ""
	for _, assignable := range g.assignable {
		if key == assignable && !g.oneIn(3) {
			value = fresh
		}
	}
	g.serial++
	return strings.NewReplacer(
		"@WORKER", g.worker, "@NAME", g.name, "@K", key, "@J", keys[order[1]], "@V", value, "@O", ownKey, "@N", fmt.Sprint(g.serial),
	).Replace(g.oneOf(templates...))
}

// upTo picks at most n times, and ends each result with the suffix.
func (g *generator) upTo(n int, suffix string, templates ...string) string {
	var text strings.Builder
	for range g.IntN(n + 1) {
		text.WriteString(g.pick(templates...) + suffix)
	}
	return text.String()
}
