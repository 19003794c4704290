package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

func (c *checker) identityFallback() {
	// A function's scene ends before its caller's, so a read is reported where it first goes wrong.
	reported := map[*seen.Read]bool{}
	for _, scene := range c.Scenes {
		for _, use := range scene.Uses {
			for _, source := range use.Sources {
				if c.role(source.Read.Key) == keys.Parent && !reported[source.Read] && !meansCoordinator(use.Name) && !c.ownAhead(scene, source) {
					reported[source.Read] = c.checkFallback(scene, use, source)
				}
			}
		}
	}
}

func (c *checker) ownAhead(scene *seen.Scene, source seen.Source) bool {
	return slices.ContainsFunc(c.keys, func(key keys.Key) bool { return key.Role == keys.Own && scene.FallsBack(source, key.Name) })
}

func (c *checker) checkFallback(scene *seen.Scene, use seen.Use, source seen.Source) bool {
	parent, frame := source.Read.Key, scene.Frame(source.Read)
	f := newFinding(IdentityFallback, frame, parent)
	var own string
	if i := slices.IndexFunc(use.Sources, func(later seen.Source) bool {
		return c.role(later.Read.Key) == keys.Own && scene.FallsBack(later, parent)
	}); i >= 0 {
		own = use.Sources[i].Read.Key
		f.Message = fmt.Sprintf("%s is tried before %s, so a worker that inherits it passes for the coordinator", parent, own)
	} else if meansSelf(use.Name) {
		own = c.ownKeyBeside(parent)
		f.Message = fmt.Sprintf("%s comes from %s, which names the coordinator and not this worker", use.Name, parent)
	} else {
		return false
	}
	f.Help = "try the worker's own key first: " + firstOf(frame.Language, own, getenv(frame.Language, parent))
	f.Trace = readTrace(frame, source.Read)
	c.report(f)
	return true
}

// ownKeyBeside returns the own key that goes best with a parent key, or a name for one.
func (c *checker) ownKeyBeside(parent string) (found string) {
	for _, key := range slices.Backward(c.keys) {
		if key.Role == keys.Own && (found == "" || keys.Family(key.Name) == keys.Family(parent) && !lexicon.Any(found, "worker")) {
			found = key.Name
		}
	}
	return cmp.Or(found, keys.Family(parent)+"WORKER_ID")
}

func meansCoordinator(name string) bool {
	return lexicon.Any(name, "core", "coordinator", "parent", "leader", "lead", "supervisor", "manager", "master", "orchestrator")
}

// meansSelf reports whether a name means "who am I".
func meansSelf(name string) bool {
	parts := lexicon.Split(name)
	for len(parts) > 1 && slices.Contains([]string{"id", "name", "label", "tag", "str", "string"}, parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	return len(parts) > 0 && !lexicon.Any(name, "fallback", "default", "legacy", "target", "to", "other") && slices.Contains([]string{
		"sender", "writer", "author", "actor", "poster", "speaker", "reporter", "caller", "signer", "from", "by",
		"me", "my", "i", "self", "own", "who", "whoami", "identity", "worker", "agent", "instance",
	}, parts[len(parts)-1])
}
