package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// IdentityFallback is the name of a rule.
const IdentityFallback = "identity-fallback"

var identityFallback = &definition{
	Rule:     Rule{IdentityFallback, finding.Error, "An identity is taken from the coordinator's key before the worker's own."},
	checkLog: checkIdentityFallback,
}

func checkIdentityFallback(p *pass) {
	// A function's scene ends before its caller's, so a read is reported where it first goes wrong.
	reported := map[*seen.Read]bool{}
	for _, scene := range p.Scenes {
		for _, use := range scene.Uses {
			for _, source := range use.Sources {
				switch role := p.Role(source.Read.Key); {
				case reported[source.Read]:
				case role == keys.Own:
					reported[source.Read] = p.checkContextOrder(scene, use, source)
				case role == keys.Parent && !p.storesCoordinator(use) && !p.ownAhead(scene, source):
					reported[source.Read] = p.checkFallback(scene, use, source)
				}
			}
		}
	}
	checkIdentityOrder(p)
}

// storesCoordinator reports whether a value is stored as the coordinator's, or in a variable of any role but own.
func (p *pass) storesCoordinator(use seen.Use) bool {
	if role := p.Role(use.Name); role != "" {
		return role != keys.Own
	}
	return lexicon.MeansCoordinator(use.Name)
}

// checkContextOrder reports an own key that is tried before a context variable.
func (p *pass) checkContextOrder(scene *seen.Scene, use seen.Use, source seen.Source) bool {
	own, atoms := source.Read.Key, scene.Atoms[source.Read.Key]
	if use.FromContext == cond.False || scene.Space.Possible(use.FromContext, scene.Space.And(atoms.Exists, atoms.Filled)) {
		return false
	}
	// A process that takes its identity from its command line has one task.
	if use.FromArguments || slices.ContainsFunc(use.ContextNames, func(held string) bool { return lexicon.AreIDAndName(held, own) }) {
		return false
	}
	frame := scene.Frame(source.Read)
	f := p.newFinding(frame, own)
	f.Message = fmt.Sprintf("%s is tried before the context variable, so every task in this process gets the same identity", own)
	f.Help = fmt.Sprintf("try the context variable first, and %s only where it has no value", own)
	f.Trace = readTrace(frame, source.Read)
	p.report(f)
	return true
}

func (p *pass) ownAhead(scene *seen.Scene, source seen.Source) bool {
	return slices.ContainsFunc(p.Keys, func(key keys.Key) bool { return key.Role == keys.Own && scene.FallsBack(source, key.Name) })
}

// joinsOwnKey reports whether a value is always put together from an own key too, as "coordinator/worker" is.
func (p *pass) joinsOwnKey(scene *seen.Scene, use seen.Use, source seen.Source) bool {
	return slices.ContainsFunc(use.Sources, func(other seen.Source) bool {
		return p.Role(other.Read.Key) == keys.Own && scene.Space.Implies(source.When, other.When)
	})
}

func (p *pass) checkFallback(scene *seen.Scene, use seen.Use, source seen.Source) bool {
	parent, frame := source.Read.Key, scene.Frame(source.Read)
	f := p.newFinding(frame, parent)
	var own string
	if i := slices.IndexFunc(use.Sources, func(later seen.Source) bool {
		return p.Role(later.Read.Key) == keys.Own && scene.FallsBack(later, parent)
	}); i >= 0 {
		own = use.Sources[i].Read.Key
		f.Message = fmt.Sprintf("%s is tried before %s, so a worker that inherits it passes for the coordinator", parent, own)
	} else if !source.Read.InField && !p.joinsOwnKey(scene, use, source) && (lexicon.MeansSelf(use.Name) || p.Role(use.Name) == keys.Own) {
		// The object's other fields may hold the worker's own key, in ways that are not followed.
		own = p.ownKeyBeside(parent)
		f.Message = fmt.Sprintf("%s comes from %s, which names the coordinator and not this worker", use.Name, parent)
	} else {
		return false
	}
	f.Help = "try the worker's own key first: " + firstOf(frame.Language, own, getenv(frame.Language, parent))
	if p.Role(use.Name) == keys.Own {
		f.Help = fmt.Sprintf("give %s a value of this worker's own, whatever %s holds", use.Name, parent)
	}
	f.Trace = readTrace(frame, source.Read)
	p.report(f)
	return true
}

// ownKeyBeside returns the own key that goes best with a parent key, or a name for one.
func (p *pass) ownKeyBeside(parent string) (found string) {
	for _, key := range slices.Backward(p.Keys) {
		if key.Role == keys.Own && (found == "" || key.Family == keys.Family(parent) && !lexicon.SaysWorker(found)) {
			found = key.Name
		}
	}
	return cmp.Or(found, keys.Family(parent)+"WORKER_ID")
}
