package judge

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/parallel"
)

// Every variable that is followed makes each environment longer, so the candidates of each sort are bounded.
// The most mentioned are kept.
const maxCandidates = 40

// Inference gives roles to a project's variables, by their names and by what the project does with them.
type Inference struct {
	table   *keys.Table
	program ir.Program
	// named are the variables with a telling name, used those that are used as identities, and relatives those that
	// a reader may fall back to.
	named, used, relatives []*mention.Variable
	// declared are the configuration's keys, which leave nothing to infer.
	declared []*mention.Variable
	// unconfirmed holds those of used that count only if a launch is seen to give them a value.
	unconfirmed map[string]bool
	// Weaker are the variables that are given a value of each worker's own and read back, with nothing to show that they say who.
	Weaker []*mention.Variable
}

// NewInference surveys a program for the variables that may be keys.
func NewInference(program ir.Program, table *keys.Table) *Inference {
	in := &Inference{table: table, program: program, unconfirmed: map[string]bool{}}
	if table.Declares() {
		in.declared = mention.Survey(program, in.interest)
		return in
	}
	var others []*mention.Variable
	for _, v := range mention.Survey(program, in.interest) {
		guess, isNamed := keys.GuessRole(v.Name)
		switch {
		case isNamed && !guess.OnMention && isConstant(v) && len(strings.Split(guess.Family, "_")) > 2:
			// The words before a telling ending may make it anything.
		case isNamed:
			in.named = append(in.named, v)
		case !handedOn(v):
			others = append(others, v)
			if supposed := v.IfPairsAreSet(); handedOn(supposed) && roleByUse(supposed) != "" {
				in.used, in.unconfirmed[v.Name] = append(in.used, supposed), true
			}
		case roleByUse(v) != "":
			in.used = append(in.used, v)
		default:
			in.Weaker = append(in.Weaker, v)
		}
	}
	in.named, in.used = mostMentioned(in.named), mostMentioned(in.used)
	in.relatives = mostMentioned(parallel.Filter(others, in.readBesideOwnKey))
	return in
}

// MayBeKey reports whether what a project does with a name can give it a role.
func (in *Inference) MayBeKey(name string) bool {
	return name == strings.ToUpper(name) && in.interest(name) != mention.Never
}

func (in *Inference) interest(name string) mention.Interest {
	switch _, isNamed := keys.GuessRole(name); {
	case in.table.Declares() && in.table.Lookup(name).Origin == keys.Declared:
		return mention.Always
	case !in.table.Free(name), in.isAgentsOwn(name):
		return mention.Never
	case isNamed:
		return mention.Always
	case lexicon.IsSetting(name), lexicon.IsForeignVariable(name), lexicon.IsLineage(name), lexicon.NamesSeveral(name):
		return mention.Never
	case keys.Family(name) == "" && !lexicon.NamesActor(name), lexicon.NamesOnlyWorkplace(name):
		// One word in capitals is likelier a script's own variable, or the key of some table.
		return mention.Never
	}
	return mention.IfRead
}

// isAgentsOwn reports whether a variable holds the id of an agent CLI's conversation, as CODEX_SESSION_ID does.
func (in *Inference) isAgentsOwn(name string) bool {
	program, found := strings.CutSuffix(name, "_SESSION_ID")
	return found && in.table.Catalog.Agent(strings.ToLower(program)) != nil
}

func mostMentioned(variables []*mention.Variable) []*mention.Variable {
	weight := func(v *mention.Variable) int {
		if guess, _ := keys.GuessRole(v.Name); guess.OnMention {
			return math.MaxInt
		}
		return len(v.Mentions)
	}
	slices.SortStableFunc(variables, func(a, b *mention.Variable) int { return cmp.Compare(weight(b), weight(a)) })
	return variables[:min(len(variables), maxCandidates)]
}

// readBesideOwnKey reports whether a reader may fall back to a variable from what may be an own key of its family.
// One function reads both or, since each may have an accessor, one file does and calls the variable somebody's name.
func (in *Inference) readBesideOwnKey(v *mention.Variable) bool {
	if isConstant(v) {
		return false
	}
	namesSomebody := func(name string) bool { return lexicon.SaysWho(name) || lexicon.MeansCoordinator(name) }
	return slices.ContainsFunc(slices.Concat(in.named, in.used), func(own *mention.Variable) bool {
		family := keys.Family(own.Name)
		return family != "" && strings.HasPrefix(v.Name, family) && slices.ContainsFunc(v.Of(mention.Read), func(read mention.Mention) bool {
			isName := namesSomebody(v.Name) || firstLabel(read, namesSomebody) != ""
			return slices.ContainsFunc(own.Mentions, func(m mention.Mention) bool {
				return m.Kind == mention.Read && (m.In == read.In || isName && m.At.File == read.At.File)
			})
		})
	})
}

// Candidates returns the names that the evaluator must follow.
func (in *Inference) Candidates() (names []string) {
	for _, v := range slices.Concat(in.named, in.used, in.relatives) {
		names = append(names, v.Name)
	}
	return names
}

// followed returns the declared keys and the candidates.
func (in *Inference) followed() []*mention.Variable {
	return slices.Concat(in.declared, in.named, in.used, in.relatives)
}

// LibraryReads returns the reads of keys and candidates that libraries make for the project.
func (in *Inference) LibraryReads() (reads []*seen.Read) {
	for _, v := range in.followed() {
		for _, m := range v.Of(mention.Read) {
			if m.ByLibrary {
				frame := seen.Frame{At: m.At, Func: m.In, Language: in.program.File(m.At.File).Language}
				reads = append(reads, &seen.Read{Key: v.Name, Stack: seen.Stack{frame}, ByLibrary: true, Labels: m.Labels})
			}
		}
	}
	return reads
}

// HiddenUses returns the places that read, set or drop a key or a candidate in a function which does not spell its name.
func (in *Inference) HiddenUses() (places []ir.Span) {
	for _, v := range in.followed() {
		for _, use := range v.Mentions {
			text, err := in.program.Read(use.At.File)
			if use.In != nil && int(use.In.End) <= len(text) {
				text = text[use.In.Start:use.In.End]
			}
			if err == nil && !bytes.Contains(text, []byte(v.Name)) {
				places = append(places, use.At)
			}
		}
	}
	return places
}
