package propose

import (
	"cmp"
	"maps"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/seen"
)

// How many keys a reader is asked to review, besides the inferred ones.
const (
	maxSure     = 8
	maxDoubtful = 8
	maxKept     = 3
)

// The least scores of a key that is proposed, and of one that is offered in a comment.
const (
	sureScore     = 4
	doubtfulScore = 3
)

// variable is what the project does with one name.
type variable struct {
	name   string
	places map[mention.Kind][]ir.Span
	// values are those that it is set to. "" is one worked out at run time.
	values map[string]bool
	// hint is the best identityHint among the identifiers that its value comes from or goes to.
	hint int
	// given means that a launch was seen to give it to something that is no plain tool.
	given bool
}

// usesEnvironment spares the files that cannot name a variable from being parsed.
var usesEnvironment = regexp.MustCompile(`[eE]nv|ENV|export |\$\{?[A-Z]|[A-Z]=`)

func (d drafter) variables() map[string]*variable {
	all := map[string]*variable{}
	for _, m := range mention.Find(d.Program, func(_ string, text []byte) bool { return usesEnvironment.Match(text) }, capitals.MatchString) {
		if all[m.Name] == nil {
			all[m.Name] = &variable{name: m.Name, places: map[mention.Kind][]ir.Span{}, values: map[string]bool{}}
		}
		v := all[m.Name]
		if v.places[m.Kind] = append(v.places[m.Kind], m.At); m.Kind == mention.Set {
			v.values[m.Constant] = true
		}
		for _, label := range m.Labels {
			v.hint = max(v.hint, identityHint(label))
		}
	}
	for _, l := range d.Result.Log.Launches {
		for _, name := range givenNames(l) {
			if all[name] != nil {
				all[name].given = true
			}
		}
	}
	return all
}

// givenNames returns the variables that a launch gives a value.
func givenNames(l *seen.Launch) (names []string) {
	for _, env := range l.Envs() {
		names = append(names, env.Added...)
	}
	return names
}

// passedDown reports whether the project sets a variable, not always to the same value, and reads it back.
func (v *variable) passedDown() bool {
	return (v.values[""] || len(v.values) > 1) && len(v.places[mention.Read]) > 0
}

// isSwitch reports whether a variable is ever set to on or off.
func (v *variable) isSwitch() bool {
	return slices.ContainsFunc([]string{"0", "1", "true", "false", "on", "off"}, func(value string) bool { return v.values[value] })
}

// score weighs the evidence that a variable says who a process is.
func (v *variable) score() int {
	const mostForReaders = 4
	score := identityHint(v.name) + v.hint + min(bits.Len(uint(len(v.places[mention.Read]))), mostForReaders)
	for _, sign := range []struct {
		holds  bool
		weight int
	}{
		{v.given, 2},
		{len(v.places[mention.Set]) > 1, 1},
		// Whoever scrubs a variable has been bitten by it.
		{len(v.places[mention.Drop])+len(v.places[mention.Listed]) > 0, 2},
	} {
		if sign.holds {
			score += sign.weight
		}
	}
	return score
}

func (d drafter) evidence(v *variable) string {
	var parts []string
	for _, kind := range []struct {
		mention.Kind
		verb string
	}{{mention.Set, "set"}, {mention.Read, "read"}, {mention.Drop, "removed"}} {
		if spans := v.places[kind.Kind]; len(spans) > 0 {
			parts = append(parts, kind.verb+" at "+d.places(spans))
		}
	}
	return strings.Join(parts, ", ")
}

func (d drafter) keys() map[keys.Role][]entry {
	proposed := map[keys.Role][]entry{}
	variables := d.variables()
	// Declaring keys switches inference off, so what it found has to be declared too.
	for _, key := range d.Result.Keys.All() {
		if key.Origin != keys.Inferred {
			continue
		}
		evidence := "inferred at " + d.places([]ir.Span{key.At}) + ": " + key.Why
		if v := variables[key.Name]; v != nil && v.passedDown() {
			evidence = d.evidence(v)
		}
		proposed[key.Role] = append(proposed[key.Role], entry{name: key.Name, evidence: evidence})
	}
	candidates := slices.DeleteFunc(slices.Collect(maps.Values(variables)), func(v *variable) bool {
		// One word in capitals is likelier the key of some table.
		bare := !strings.Contains(v.name, "_") && !v.given && identityHint(v.name) == 0
		return bare || !v.passedDown() || v.isSwitch() || d.Result.Keys.Lookup(v.name).Role != "" || isForeign(v.name) || isSetting(v.name)
	})
	slices.SortFunc(candidates, func(a, b *variable) int {
		return cmp.Or(b.score()-a.score(), len(b.places[mention.Read])-len(a.places[mention.Read]), strings.Compare(a.name, b.name))
	})
	var sure, doubtful int
	for _, v := range candidates {
		role, e := guessRole(v.name), entry{name: v.name, evidence: d.evidence(v)}
		switch {
		case role == keys.Keep:
			if !v.given || len(proposed[role]) == maxKept {
				continue
			}
		case v.score() >= sureScore && identityHint(v.name)+v.hint > 0 && sure < maxSure:
			sure++
		case v.score() >= doubtfulScore && doubtful < maxDoubtful:
			doubtful, e.doubtful = doubtful+1, true
		default:
			continue
		}
		proposed[role] = append(proposed[role], e)
	}
	return proposed
}
