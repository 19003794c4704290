package judge

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/mention"
	"github.com/envlint/envlint/internal/util/lists"
)

// This file tells from its mentions whether a variable is used as an identity, whatever its name.

// ownValues returns the places that give a variable a value which differs from one worker to the next.
func ownValues(v *mention.Variable) []mention.Mention {
	sets := v.Of(mention.Set)
	switches := lists.Filter(sets, func(m mention.Mention) bool { return lexicon.IsSwitchValue(m.Constant) })
	varying := lists.Filter(sets, func(m mention.Mention) bool { return m.Varies && !lexicon.NamesSavedValue(m.Operand) })
	if len(varying) > len(switches) {
		return varying
	}
	if len(switches) > 0 {
		return nil
	}
	// A role is a constant at each launch, and another one at the next.
	constants := lists.Filter(sets, func(m mention.Mention) bool { return m.Constant != "" })
	if lexicon.NamesActor(v.Name) && slices.ContainsFunc(constants, func(m mention.Mention) bool { return m.Constant != constants[0].Constant }) {
		return constants
	}
	return nil
}

// handedOn reports whether the project gives a variable a value of each worker's own, and reads it back.
func handedOn(v *mention.Variable) bool {
	return len(ownValues(v)) > 0 && len(v.Of(mention.Read)) > 0 && !isLocalState(v)
}

// isLocalState reports whether one function alone sets, reads and removes a variable, as a script's loop does with its notes.
func isLocalState(v *mention.Variable) bool {
	return len(v.Of(mention.Drop)) > 0 && !lexicon.SaysWho(v.Name) && !slices.ContainsFunc(v.Mentions, func(m mention.Mention) bool { return m.In != v.Mentions[0].In })
}

// roleByUse returns the role of a variable that is handed on, or "". Workers are often told who leads them, so the
// coordinator's name is a key only where the project keeps it from some process.
func roleByUse(v *mention.Variable) keys.Role {
	switch {
	case saysWho(v) == "":
		return ""
	case !lexicon.NamesLeader(v.Name):
		return keys.Own
	case len(v.Of(mention.Drop)) > 0:
		return keys.Parent
	}
	return ""
}

// saysWho returns the evidence that a variable names a worker, or "".
func saysWho(v *mention.Variable) string {
	if lexicon.SaysWho(v.Name) {
		return "it is named as an identity"
	}
	if slices.ContainsFunc(ownValues(v), isLocation) {
		return ""
	}
	for _, set := range ownValues(v) {
		// Any program may name its log after its pid.
		if set.NamesWorkplace && !lexicon.IsOwnProcessID(set.Operand) {
			return "that value also names the worker's session, pane, log or worktree"
		}
		if lexicon.NamesProcessID(v.Name) && firstLabel(set, lexicon.IsOwnProcessID) != "" {
			return "that value is the launcher's own process id"
		}
		if label := firstLabel(set, lexicon.SaysWho); label != "" {
			return "that value is called " + label
		}
	}
	for _, m := range v.Mentions {
		if label := cmp.Or(firstLabel(m, lexicon.SaysWho), firstLabel(m, lexicon.NamesSigner)); m.Kind == mention.Read && label != "" {
			return "a reader calls it " + label
		}
		if m.Kind == mention.Drop && !isReplaced(v, m) || m.Kind == mention.Listed && firstLabel(m, lexicon.NamesScrub) != "" {
			return "it removes it elsewhere"
		}
	}
	return ""
}

// isReplaced reports whether a removal only makes room for the value that its function sets afterwards.
func isReplaced(v *mention.Variable, drop mention.Mention) bool {
	return slices.ContainsFunc(v.Of(mention.Set), func(set mention.Mention) bool {
		return set.In == drop.In && set.In.Name != "" && set.At.Start > drop.At.End
	})
}

func isLocation(set mention.Mention) bool {
	return lexicon.NamesLocation(set.Operand) || slices.ContainsFunc(set.Labels, func(label string) bool {
		return lexicon.MakesUnique(label) && lexicon.NamesLocation(label)
	})
}

// isConstant reports whether the project only ever gives a variable one number or switch, as it does an exit status.
func isConstant(v *mention.Variable) bool {
	sets := v.Of(mention.Set)
	if len(sets) == 0 || slices.ContainsFunc(sets, func(m mention.Mention) bool { return m.Constant != sets[0].Constant }) {
		return false
	}
	_, err := strconv.Atoi(sets[0].Constant)
	return err == nil || lexicon.IsSwitchValue(sets[0].Constant)
}

func firstLabel(m mention.Mention, telling func(string) bool) string {
	if i := slices.IndexFunc(m.Labels, telling); i >= 0 {
		return m.Labels[i]
	}
	return ""
}

func optionalSets(v *mention.Variable) (choices []ir.Span) {
	for _, set := range v.Of(mention.Set) {
		if set.Optional.File != "" {
			choices = append(choices, set.Optional)
		}
	}
	return choices
}

func setters(v *mention.Variable) (files []string) {
	for _, m := range v.Mentions {
		// A name in a list may be one that a loop sets.
		if m.Kind != mention.Read && m.Kind != mention.Drop {
			files = lists.Union(files, m.At.File)
		}
	}
	return files
}
