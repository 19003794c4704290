package judge

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/seen"
)

// This file makes keys of the candidates, by what the evaluator saw of them.

// Conclude adds the keys to the table, once the candidates have been followed.
func (in *Inference) Conclude(log *seen.Log) {
	given, mentioned := sightings(log)
	for _, v := range in.named {
		guess, _ := keys.GuessRole(v.Name)
		key := keys.Key{Name: v.Name, Role: guess.Role, Basis: keys.ByCommonName, Optional: optionalSets(v), Setters: setters(v), Why: "its name, and the project sets it for a child"}
		if guess.OnMention {
			key.Basis = keys.ByName
		}
		at, isGiven := given[v.Name]
		sets := ownValues(v)
		switch {
		case isGiven && !in.isCopiedAt(at, v.Name, given):
			key.At = at
		// A name with no prefix is often a script's own variable.
		case len(sets) > 0 && (guess.Family != "" || guess.OnMention && len(v.Of(mention.Read)) > 0):
			key.At = sets[0].At
		case guess.OnMention && mentioned[v.Name].File != "":
			key.At, key.Why = mentioned[v.Name], "its name"
		default:
			continue
		}
		in.table.Infer(key)
	}
	for _, v := range in.used {
		if in.unconfirmed[v.Name] && !isSeenSet(v, log) {
			continue
		}
		role, why := roleByUse(v), "the project gives it a value of each worker's own and reads it back, and "+saysWho(v)
		if role == keys.Parent {
			why = "it is named for the coordinator, and the project sets it, reads it back and removes it elsewhere"
		}
		in.table.Infer(keys.Key{Name: v.Name, Role: role, Basis: keys.ByUse, At: clearestSet(v, given[v.Name]), Optional: optionalSets(v), Setters: setters(v), Why: why})
	}
	for _, scene := range log.Scenes {
		for _, use := range scene.Uses {
			in.inferFallbacks(scene, use)
		}
	}
}

// clearestSet returns where a variable gets a value of a worker's own: if possible, in the function that gives it to a launch.
func clearestSet(v *mention.Variable, given ir.Span) ir.Span {
	sets := ownValues(v)
	return sets[max(0, slices.IndexFunc(sets, func(set mention.Mention) bool { return set.In != nil && set.In.Contains(given) }))].At
}

// isSeenSet reports whether some launch gets a variable from a function that seems to give it a value.
func isSeenSet(v *mention.Variable, log *seen.Log) bool {
	sets := ownValues(v)
	return slices.ContainsFunc(log.Launches, func(l *seen.Launch) bool {
		return slices.ContainsFunc(l.Envs(), func(env seen.Env) bool {
			fate := env.Keys[v.Name]
			return fate.State.Has(seen.Set) && slices.ContainsFunc(sets, func(set mention.Mention) bool {
				// The launching function may leave the assignment to a helper.
				return set.In.Contains(fate.At) || set.In == l.Frame().Func && !hole.Known(fate.Value)
			})
		})
	})
}

// isCopiedAt reports whether the place that gives a variable a value passes on whatever there is: it gives others too,
// and does not spell this one.
func (in *Inference) isCopiedAt(at ir.Span, name string, given map[string]ir.Span) bool {
	for other, place := range given {
		if place == at && other != name {
			text, _ := in.program.Read(at.File)
			return int(at.End) <= len(text) && !bytes.Contains(text[at.Start:at.End], []byte(name))
		}
	}
	return false
}

// inferFallbacks takes for the coordinator's a variable that a reader falls back to after an own key of its family.
func (in *Inference) inferFallbacks(scene *seen.Scene, use seen.Use) {
	for _, first := range use.Sources {
		own := in.table.Lookup(first.Read.Key)
		family := keys.Family(own.Name)
		if own.Role != keys.Own || family == "" {
			continue
		}
		for _, later := range use.Sources {
			name := later.Read.Key
			if strings.HasPrefix(name, family) && scene.FallsBack(later, own.Name) && in.mayBeCoordinators(name) && (!own.Weak() || !lexicon.NamesRole(name)) {
				why := "a reader falls back to it after " + own.Name
				key := keys.Key{Name: name, Role: keys.Parent, Basis: own.Basis, At: later.Read.Frame().At, Why: why}
				if guess, _ := keys.GuessRole(name); guess.Role == keys.Own || own.Weak() && strings.HasPrefix(own.Name, name+"_") {
					// It may as well be another name for the worker.
					key.Basis = keys.ByUse
				}
				in.table.Infer(key)
			}
		}
	}
}

// mayBeCoordinators reports whether a variable was followed, and no worker is given, or seems to be given, a value of its own for it.
func (in *Inference) mayBeCoordinators(name string) bool {
	return slices.ContainsFunc(slices.Concat(in.named, in.relatives), func(v *mention.Variable) bool {
		return v.Name == name && len(ownValues(v)) == 0 && (!in.unconfirmed[name] || !lexicon.SaysWho(name))
	})
}

// sightings returns where each variable is first given a value for a child, and where it is first used at all.
func sightings(log *seen.Log) (given, mentioned map[string]ir.Span) {
	given, mentioned = map[string]ir.Span{}, map[string]ir.Span{}
	note := func(in map[string]ir.Span, name string, at ir.Span) {
		if _, known := in[name]; !known {
			in[name] = at
		}
	}
	for _, launch := range log.Launches {
		for _, env := range launch.Envs() {
			for name, key := range env.Keys {
				if key.Chosen {
					note(mentioned, name, launch.Frame().At)
				}
				if key.Chosen && key.State.Has(seen.Set) && slices.Contains(env.Added, name) {
					note(given, name, cmp.Or(key.At, launch.Frame().At))
				}
			}
		}
	}
	for _, setting := range log.Settings {
		// A session's environment also serves as a store that no process inherits from.
		if !setting.Removes && slices.ContainsFunc(log.Reads, func(read *seen.Read) bool { return read.Key == setting.Key }) {
			note(given, setting.Key, setting.Frame().At)
		}
	}
	for _, write := range slices.Concat(log.Writes, log.Settings) {
		note(mentioned, write.Key, write.Frame().At)
	}
	for _, read := range log.Reads {
		note(mentioned, read.Key, read.Frame().At)
	}
	return given, mentioned
}
