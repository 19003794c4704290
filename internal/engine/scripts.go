package engine

import (
	"slices"

	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// This file gives launched scripts what was seen of their code in other evaluations.

// linkPristineScripts gives each script that was not run again for its launch what it did when run alone.
func linkPristineScripts(log *seen.Log) {
	launches, reads := map[string][]*seen.Launch{}, map[string][]*seen.Read{}
	for _, l := range log.Launches {
		if file := l.Stack[0].At.File; l.Parent == nil && l.Kind != seen.Tool {
			launches[file] = append(launches[file], l)
		}
	}
	for _, read := range log.Reads {
		file := read.Stack[0].At.File
		reads[file] = append(reads[file], read)
	}
	for _, l := range log.Launches {
		if script := l.Script; script != nil && script.Pristine {
			script.Launches, script.Reads = launches[script.File], reads[script.File]
		}
	}
}

// linkModuleReads gives each launched program the reads of its modules. Following it runs neither their top levels,
// nor the functions that have no bearing on a launch.
func (c *climber) linkModuleReads(log *seen.Log) {
	byFile := map[string]*seen.ModuleReads{}
	for _, l := range log.Launches {
		if l.Script == nil || l.Kind == seen.Tool || c.Index.Language(l.Script.File) == ir.Shell {
			continue
		}
		if byFile[l.Script.File] == nil {
			byFile[l.Script.File] = c.moduleReads(l.Script.File, log.Reads)
		}
		l.Script.InModules = *byFile[l.Script.File]
	}
}

func (c *climber) moduleReads(script string, reads []*seen.Read) *seen.ModuleReads {
	found, files := &seen.ModuleReads{}, c.programs.Loaded(script)
	for _, read := range reads {
		switch from := read.Stack[0].Func; {
		case !files[from.File], slices.Contains(found.OnLoad, read.Key):
		case c.Index.IsMain(from):
			// The script's own top level was followed.
			if read.ByLibrary || from.File != script && !isUnderTest(read.Stack[0]) {
				found.OnLoad = append(found.OnLoad, read.Key)
			}
		case !slices.Contains(found.OnCall, read.Key) && c.isUsedBy(script, files, from):
			found.OnCall = append(found.OnCall, read.Key)
		}
	}
	return found
}

// isUnderTest reports whether a step of a top level stands in a branch, as what runs only in the main module does.
func isUnderTest(step seen.Frame) bool {
	return slices.ContainsFunc(step.Func.Body, func(stmt ir.Stmt) bool {
		branch, ok := stmt.(*ir.If)
		return ok && branch.Contains(step.At) && !branch.Cond.At().Contains(step.At)
	})
}

// isUsedBy reports whether a function stands in a script, or is a few calls through its files from one that does.
func (c *climber) isUsedBy(script string, files map[string]bool, fn *ir.Func) bool {
	level := []*ir.Func{fn}
	for range eval.HandedDepth {
		if slices.ContainsFunc(level, func(user *ir.Func) bool { return user.File == script }) {
			return true
		}
		users, _ := c.usersOf(level)
		level = lists.Filter(users, func(user *ir.Func) bool { return files[user.File] })
	}
	return false
}
