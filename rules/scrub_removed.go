package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// ScrubRemoved is the name of a rule.
const ScrubRemoved = "scrub-removed"

// The gate finds what it reports, since that takes two versions of a project.
var scrubRemoved = &definition{
	Rule: Rule{ScrubRemoved, finding.Error, "A change undoes a decision about a variable."},
}

// Outcome is what becomes of a variable once the decision about it is undone.
type Outcome uint8

// The outcomes. NowUndecided is for code from which no launch can be followed.
const (
	NowInherited Outcome = iota + 1
	NowLacking
	NowUnknown
	NowUndecided
)

// Undone is a decision about a variable that a change undoes.
type Undone struct {
	Key      string
	Identity bool
	Was      seen.State
	Now      Outcome
	// Code is the line that made the decision, and At its place in today's file, if that is still there.
	// Kept means that the line itself is.
	Code string
	At   ir.Span
	Kept bool
}

func (u Undone) gave() bool { return u.Was.Has(seen.Set | seen.Forwarded) }

// UndoneAtLaunch returns the finding for a launch whose decisions a change undoes.
func UndoneAtLaunch(l *seen.Launch, undone []Undone) finding.Finding {
	program, source := ProgramName(l), ""
	if l.Pane != nil {
		source = " from the tmux server"
	}
	return undoneFinding(l.Frame().At, l.Frame().Func.Name, undone, func(like Undone, names []string) string {
		earlier := agree(names, "which was ", "which were ") + pastDecision(like) + " before this change"
		switch like.Now {
		case NowLacking:
			return fmt.Sprintf("%s no longer gets %s", program, list(names))
		case NowUnknown:
			return fmt.Sprintf("it can no longer be told whether %s inherits %s, %s", program, list(names), earlier)
		}
		return fmt.Sprintf("%s now inherits %s%s, %s", program, list(names), source, earlier)
	})
}

// UndoneInFunction returns the finding for a function, or with no name a top level, that no longer makes some decisions.
func UndoneInFunction(at ir.Span, function string, undone []Undone) finding.Finding {
	code := cmp.Or(function, "this code")
	return undoneFinding(at, function, undone, func(like Undone, names []string) string {
		if like.gave() {
			return fmt.Sprintf("%s no longer sets %s, so what is started with its environment inherits or lacks %s", code, list(names), agree(names, "it", "them"))
		}
		return fmt.Sprintf("%s no longer removes %s, so what is started with its environment inherits %s", code, list(names), agree(names, "it", "them"))
	})
}

func pastDecision(u Undone) string {
	switch {
	case u.Was.Has(seen.Set):
		return "set"
	case u.Was.Has(seen.Forwarded):
		return "forwarded"
	case u.Was.Has(seen.Removed):
		return "removed"
	}
	return "emptied"
}

// undoneFinding has describe say one clause for each group of variables that fare alike.
func undoneFinding(at ir.Span, function string, undone []Undone, describe func(like Undone, names []string) string) finding.Finding {
	f := finding.Finding{Rule: ScrubRemoved, Severity: finding.Warning, At: at, Function: function, Remedy: undone[0].At}
	var clauses []string
	for _, u := range undone {
		var names []string
		for _, other := range undone {
			if other.Now == u.Now && pastDecision(other) == pastDecision(u) {
				names = append(names, other.Key)
			}
		}
		clauses, f.Keys = lists.Union(clauses, describe(u, names)), append(f.Keys, u.Key)
		if u.Code != "" {
			f.Trace = lists.Union(f.Trace, finding.Step{At: cmp.Or(u.At, at), Note: oldDecision(u)})
		}
	}
	if slices.ContainsFunc(undone, func(u Undone) bool { return u.Identity }) {
		f.Severity = finding.Error
	}
	f.Message = strings.Join(clauses, "; ")
	f.Help = fmt.Sprintf("put the decision back; to drop it on purpose, list %s under keys.ignore or add the comment %s %s REASON",
		agree(f.Keys, f.Keys[0], "the variables"), ir.IgnoreMarker, ScrubRemoved)
	return f
}

func oldDecision(u Undone) string {
	const longest = 120
	if code := []rune(u.Code); len(code) > longest {
		u.Code = string(code[:longest]) + "…"
	}
	if u.Kept {
		return "no longer has that effect: " + u.Code
	}
	return "before the change: " + u.Code
}
