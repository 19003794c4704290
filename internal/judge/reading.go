package judge

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/seen"
)

// This file says whether one of the project's programs reads a key that its launch leaves undecided.

// dependsOn reports whether a launched script reads a key that it inherits.
func (j *Judge) dependsOn(l *seen.Launch, d *Duty, key string) bool {
	if !l.Env.Keys[key].State.Has(seen.AnyInherited) {
		return false
	}
	// A daemon runs all of its code sooner or later.
	isDaemon := d.Grounds.Has(ByDaemon) && (!j.Table.Lookup(key).Weak() || isServiceScript(l))
	return isDaemon && j.isReadBy(l, key) || j.leadsToRead(l, key, j.isMeantFor(l, d, key), map[*seen.Script]bool{})
}

// isMeantFor reports whether the project tries to give a launch a key, or gives it to a sibling.
func (j *Judge) isMeantFor(l *seen.Launch, d *Duty, key string) bool {
	sibling := d.siblings[key]
	isOwed := sibling != nil && gives(sibling, key) && (!isWaitedFor(l) || isRestart(l) || subcommand(l) != "" && hasSameJob(l, sibling))
	return isOwed || j.isForgotten(l, key) || l.Pane != nil && isStranded(l, l.Pane.Boundary, j.Table.Lookup(key))
}

// leadsToRead reports whether a program reads the key that it inherits, itself or through one that it stands for.
// If the key is meant for it, all its code and all its children count.
func (j *Judge) leadsToRead(l *seen.Launch, key string, isMeant bool, visited map[*seen.Script]bool) bool {
	script := l.Script
	if script == nil {
		return (isMeant || subcommand(l) == "") && j.isReadBy(l, key) && !j.hasOtherwise(l, key)
	}
	if visited[script] {
		return false
	}
	visited[script] = true
	// A subcommand runs only some of the functions.
	inModules := slices.Contains(script.InModules.OnLoad, key) || subcommand(l) == "" && slices.Contains(script.InModules.OnCall, key)
	isRead := isMeant && j.isReadBy(l, key) || inModules && !script.Decided[key]
	if isRead && !j.hasOtherwise(l, key) || slices.ContainsFunc(script.Reads, func(read *seen.Read) bool { return read.Key == key }) {
		return true
	}
	return slices.ContainsFunc(script.Launches, func(inner *seen.Launch) bool {
		standsFor := inner.Replaces || inner.Script != nil && isHandedOn(l, inner)
		inherits := inner.Kind != seen.Tool && inner.Boundary == nil && inner.Env.Keys[key].State.Has(seen.AnyInherited)
		return inherits && (isMeant || standsFor) && j.leadsToRead(inner, key, isMeant, visited)
	})
}

// hasOtherwise reports whether a program may have a key's value without inheriting it: it sets the key for itself, or is
// given the option that the key stands in for, or the value as an argument or in a file.
func (j *Judge) hasOtherwise(l *seen.Launch, key string) bool {
	if l.Pane != nil && l.Pane.Client.Values[key].At.File != "" && j.isHandedValue(l, key) {
		return true
	}
	setsIt := func(write *seen.Write) bool {
		// What the launching function sets is for the launch, also where both are one program.
		isLaunchers := slices.ContainsFunc(write.Stack, func(frame seen.Frame) bool { return frame.Func == l.Frame().Func })
		return write.Key == key && write.Stack[0].At.File == j.EntryOf(l) && !isLaunchers
	}
	return slices.ContainsFunc(j.Writes, setsIt) || slices.ContainsFunc(j.Readers(key), func(read *seen.Read) bool {
		return j.Runs(l, read) && slices.ContainsFunc(read.Labels, func(label string) bool { return hasOption(l, label) })
	})
}

func hasOption(l *seen.Launch, name string) bool {
	return slices.ContainsFunc(l.Args, func(arg string) bool { return arg == "--"+name || strings.HasPrefix(arg, "--"+name+"=") })
}
