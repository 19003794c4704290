package judge

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/seen"
)

// Infer gives roles to the candidates that the project was seen to use as keys.
func Infer(table *keys.Table, candidates []string, log *seen.Log) {
	given, mentioned := sightings(log)
	for _, name := range candidates {
		guess, ok := keys.GuessRole(name)
		if at, set := given[name]; ok && set {
			table.Infer(name, guess.Role, at, "its name, and the project sets it for a child")
		} else if at, used := mentioned[name]; ok && used && guess.OnMention {
			table.Infer(name, guess.Role, at, "its name")
		}
	}
	for _, scene := range log.Scenes {
		for _, use := range scene.Uses {
			inferFallbacks(table, scene, use)
		}
	}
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
				if key.Chosen && key.State.Has(seen.Set) {
					note(given, name, launch.Frame().At)
				}
			}
		}
	}
	for _, setting := range log.Settings {
		if !setting.Removes {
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

func inferFallbacks(table *keys.Table, scene *seen.Scene, use seen.Use) {
	for _, first := range use.Sources {
		own, family := first.Read.Key, keys.Family(first.Read.Key)
		if table.Lookup(own).Role != keys.Own || family == "" {
			continue
		}
		for _, later := range use.Sources {
			if name := later.Read.Key; strings.HasPrefix(name, family) && scene.FallsBack(later, own) {
				table.Infer(name, keys.Parent, later.Read.Frame().At, "a reader falls back to it after "+own)
			}
		}
	}
}
