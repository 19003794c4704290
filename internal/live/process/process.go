// Package process reads running processes, and does what else differs between operating systems for ps and probe.
package process

import (
	"bytes"
	"errors"
	"slices"
	"strings"
)

// ErrGone is the error for a process that does not exist, or no longer runs.
var ErrGone = errors.New("no such process")

// Status is what can be known of a process without looking into its memory.
type Status struct {
	PID, Parent int
	// Name is the kernel's short name for it.
	Name string
	// Started orders processes by age, and tells apart two that had the same PID.
	Started uint64
	// Forked means that it is a copy of its parent, and has not started a program of its own.
	Forked bool
	// Busy means that it is not waiting for anything.
	Busy bool
}

// Process is a process as its current program was started.
type Process struct {
	Status
	Argv []string
	// Env holds only the variables that were asked for.
	Env map[string]string
	// Terminal means that its output is a terminal.
	Terminal bool
	// Unread says why Env is not known.
	Unread string
}

const (
	denied      = "no permission to read its environment"
	overwritten = "it has overwritten its environment"
)

// Pick returns the named variables of an environment. Of two entries for a name the first counts, as it does for getenv.
func Pick(entries, names []string) map[string]string {
	env := map[string]string{}
	for _, entry := range slices.Backward(entries) {
		if name, value, ok := strings.Cut(entry, "="); ok && slices.Contains(names, name) {
			env[name] = value
		}
	}
	return env
}

// takeEnvironment fills in Env from the block of memory that the process was started with.
// A program that sets its title writes over that block, which leaves pieces that are no assignments.
func (p *Process) takeEnvironment(block []byte, names []string) {
	entries := split(block)
	if len(entries) > 0 && isDebris(entries[0]) {
		p.Unread = overwritten
		return
	}
	p.Env = Pick(entries, names)
}

func isDebris(entry string) bool { return !strings.Contains(entry, "=") }

// split returns the strings of a block in which each ends with a zero byte.
func split(block []byte) []string {
	if len(block) == 0 {
		return nil
	}
	return strings.Split(string(bytes.TrimSuffix(block, []byte{0})), "\x00")
}

// Descendants returns the given processes and all below them, each once and after its parent unless it was given.
func Descendants(roots ...int) []int {
	children := childLister()
	var found []int
	known := map[int]bool{}
	add := func(pids []int) {
		for _, pid := range pids {
			if !known[pid] {
				known[pid], found = true, append(found, pid)
			}
		}
	}
	add(roots)
	for i := 0; i < len(found); i++ {
		add(children(found[i]))
	}
	return found
}
