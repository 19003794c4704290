package fix

import (
	"maps"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/rules"
)

// fault is one key of a finding, in terms that no fix changes.
type fault struct {
	rule, file, function, key string
	pedantic                  bool
}

func faults(f finding.Finding, keys []string) []fault {
	var all []fault
	for _, key := range keys {
		all = append(all, fault{f.Rule, f.At.File, f.Function, key, f.Pedantic})
	}
	return all
}

// effect is what some patches did to a check.
type effect struct {
	// gone tells how many fewer times each fault occurs.
	gone map[fault]int
	// blinded means that a file was skipped or a launch is no longer seen as a worker's, so a finding may be gone for that reason alone.
	blinded bool
	// overreaches means that code other than the workers may no longer get a key.
	overreaches bool
	// alters means that a child's command line is another, or that it lost a variable.
	alters bool
}

func compare(before, after *project.Analysis, pedantic bool) effect {
	e := effect{
		gone: map[fault]int{}, blinded: notUnderstood(after) > notUnderstood(before),
		overreaches: overreaches(before.Result, after.Result), alters: alters(before.Result, after.Result),
	}
	for sign, analysis := range map[int]*project.Analysis{+1: before, -1: after} {
		for _, located := range analysis.Report(pedantic).Findings {
			f := located.Original
			keys := f.Keys
			if len(keys) == 0 {
				keys = []string{""}
			}
			for _, each := range faults(f, keys) {
				e.gone[each] += sign
			}
		}
	}
	return e
}

func notUnderstood(analysis *project.Analysis) int {
	count := len(analysis.Skipped)
	for _, launch := range analysis.Result.Launches {
		if launch.Status == rules.Unknown || launch.Status == rules.NotWorker {
			count++
		}
	}
	return count
}

func (a attempt) faults() []fault { return faults(a.finding.Original, edit.Keys(a.finding.Original)) }

// bearsOut reports whether every attempt took its faults away, and none brought another.
func (e effect) bearsOut(attempts []attempt) bool {
	spare := maps.Clone(e.gone)
	for _, a := range attempts {
		for _, each := range a.faults() {
			if spare[each]--; spare[each] < 0 {
				return false
			}
		}
	}
	for each, count := range spare {
		// A pedantic finding may have been there all along, behind the one that was mended.
		if count < 0 && !each.pedantic {
			return false
		}
	}
	return !e.blinded && !e.overreaches && !e.alters
}

// refutes reports whether an attempt failed, whatever the others did.
func (e effect) refutes(a attempt) bool {
	return slices.ContainsFunc(a.faults(), func(each fault) bool { return e.gone[each] == 0 })
}
