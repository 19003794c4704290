package propose

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/seen"
)

// maxWeaker is how many candidates a reader is asked to review, besides the inferred keys.
const maxWeaker = 8

// keys proposes the inferred keys, since declaring one switches inference off, and offers the weaker candidates.
func (d drafter) keys() map[keys.Role][]entry {
	proposed := map[keys.Role][]entry{}
	for _, key := range d.Result.Keys.All() {
		if key.Origin == keys.Inferred {
			proposed[key.Role] = append(proposed[key.Role], entry{name: key.Name, evidence: d.places([]ir.Span{key.At}) + ": " + key.Why})
		}
	}
	weaker := slices.DeleteFunc(slices.Clone(d.Result.Weaker), func(v *mention.Variable) bool { return d.Result.Keys.Lookup(v.Name).Role != "" })
	slices.SortStableFunc(weaker, func(a, b *mention.Variable) int { return len(b.Mentions) - len(a.Mentions) })
	for _, v := range weaker[:min(len(weaker), maxWeaker)] {
		role := likelyRole(v.Name)
		proposed[role] = append(proposed[role], entry{name: v.Name, evidence: d.uses(v), doubtful: true})
	}
	return proposed
}

func likelyRole(name string) keys.Role {
	switch {
	case lexicon.NamesLease(name):
		return keys.Lease
	case lexicon.NamesLeader(name):
		return keys.Parent
	case lexicon.NamesTask(name):
		return keys.Claim
	}
	return keys.Own
}

// uses says where a variable is set and read.
func (d drafter) uses(v *mention.Variable) string {
	var parts []string
	for _, kind := range []struct {
		mention.Kind
		verb string
	}{{mention.Set, "set"}, {mention.Read, "read"}} {
		var spans []ir.Span
		for _, m := range v.Of(kind.Kind) {
			spans = append(spans, m.At)
		}
		parts = append(parts, kind.verb+" at "+d.places(spans))
	}
	return strings.Join(parts, ", ")
}

// givenNames returns the variables that a launch gives a value.
func givenNames(l *seen.Launch) (names []string) {
	for _, env := range l.Envs() {
		names = append(names, env.Added...)
	}
	return names
}
