package edit

import (
	"regexp"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
)

// Request is what to change for one finding.
type Request struct {
	finding.Fix
	Launch ir.Span
	// Indirect means that Launch is a call of one of the project's own functions, on the way to the launch.
	Indirect bool
}

// Fixer proposes patches for one parsed file. It returns none for code whose shape it does not know.
type Fixer interface {
	// Extend adds the keys to the scrub list at the request's Beside.
	Extend(Request) Patch
	// AtLaunch returns the ways to decide the keys at the launch, the best first.
	AtLaunch(Request) []Patch
}

// Fixers returns the fixer of a file, or nil for one that may not be changed.
type Fixers func(path string) Fixer

// InList returns the way, if there is one, to mend a fixable finding in the scrub list that its launch has.
func InList(f finding.Finding, fixers Fixers) []Patch {
	list := fixers(f.Fix.Beside.File)
	if list == nil || f.Fix.Launcher != "" {
		return nil
	}
	return nonEmpty(list.Extend(Request{Fix: *f.Fix, Launch: f.Remedy}))
}

// AtLaunch returns the ways to mend a fixable finding at its launch, the best first. Others are the findings that are
// mended along with it.
func AtLaunch(f finding.Finding, others []finding.Finding, fixers Fixers) []Patch {
	var patches []Patch
	request := Request{Fix: *f.Fix, Launch: f.Remedy}
	if launch := fixers(f.Remedy.File); launch != nil && request.join(others) {
		patches = launch.AtLaunch(request)
	}
	// The launch may be in a helper that passes on what its caller gives it.
	if caller := fixers(f.At.File); caller != nil && f.At != f.Remedy {
		patches = append(patches, caller.AtLaunch(Request{*f.Fix, f.At, true})...)
	}
	return nonEmpty(patches...)
}

func nonEmpty(patches ...Patch) []Patch {
	return slices.DeleteFunc(patches, func(p Patch) bool { return len(p) == 0 })
}

// plainKey matches the names that need no quoting in any language.
var plainKey = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// Fixable reports whether a finding says how to mend it.
func Fixable(f finding.Finding) bool {
	keys := Keys(f)
	return len(keys) > 0 && !slices.ContainsFunc(keys, func(key string) bool { return !plainKey.MatchString(key) })
}

// Keys returns the keys that a finding's fix decides.
func Keys(f finding.Finding) []string {
	if f.Fix == nil {
		return nil
	}
	return slices.Concat(f.Fix.Remove, f.Fix.Forward)
}

// join takes in the keys of the launch's other findings, so that all propose the same scrub. The options of tmux merge
// by themselves, but it is false if one finding wants a key forwarded that another wants emptied.
func (r *Request) join(others []finding.Finding) bool {
	var remove, forward []string
	for _, other := range others {
		if other.Remedy == r.Launch && Fixable(other) && other.Fix.Tmux == r.Tmux && other.Fix.Launcher == r.Launcher {
			remove, forward = lists.Union(remove, other.Fix.Remove...), lists.Union(forward, other.Fix.Forward...)
		}
	}
	if !r.Tmux {
		r.Remove = lists.Union(remove, r.Remove...)
	}
	return len(lists.Union(remove, forward...)) == len(remove)+len(forward)
}
