package seen

import (
	"maps"

	"github.com/envlint/envlint/internal/ir"
)

// State is the set of things that can become of a key on the paths to a launch.
type State uint16

// What can become of a key.
const (
	// Inherited is the value that the launching process was given or, in a pane, that the server has.
	Inherited State = 1 << iota
	// InheritedIfLacking is the server's value, on a path where the launching code has none to forward.
	InheritedIfLacking
	// Forwarded is the launching process's own inherited value, passed on by name.
	Forwarded
	Set
	// Assigned is a shell variable's value, which the child gets only if the key was exported before.
	Assigned
	Emptied
	// Removed is taken out of an inherited environment; Absent was never put in a new one, or tested absent.
	Removed
	Absent
	// RemovedByPattern goes with Removed where a prefix or pattern, not the name, took the key.
	RemovedByPattern
	// Unknown means that the key's fate cannot be told.
	Unknown
	// Lost is like Unknown, for a form of the command that was too much work. It casts no doubt on the other forms.
	Lost
)

// AnyInherited is both ways in which a key keeps a value that nobody chose for the child.
const AnyInherited = Inherited | InheritedIfLacking

// Has reports whether s includes any of the given states.
func (s State) Has(states State) bool { return s&states != 0 }

// Key is what becomes of one key.
type Key struct {
	State State
	// Chosen means that the launching code changed the key, rather than whatever started that code.
	Chosen bool
	// ProcessWide means that it did so in its own environment, for all that it starts.
	ProcessWide bool
	// Copied means that a pane is handed the launcher's inherited value, along with all its other variables.
	Copied bool
	// At is where it is set, emptied or matched by a pattern.
	At ir.Span
	// Value is a value that it is set to, with holes.
	Value string
	// Futile is an attempt to decide the key, which explains why it is inherited all the same.
	Futile Attempt
}

// Attempt is something that looks like a scrub, and why it is none.
type Attempt struct {
	At  ir.Span
	Why string
}

// Env is a child's environment.
type Env struct {
	// Keys has an entry for every key that the evaluator tracks. Launches share it, so only Put may change it.
	Keys map[string]Key
	// Passed means that the call is given an environment, on some path at least.
	Passed bool
	// FirstWins means that the child reads the first of two entries with one name.
	FirstWins bool
	// Whole means that it is an explicit copy of all that was inherited, with nothing removed or emptied.
	Whole    bool
	CopiedAt []ir.Span
	// ClearedAt is where a wrapper such as env -i is written, if one made it anew.
	ClearedAt ir.Span
	// Added lists all names that are given a value, tracked or not. Extended means that unknown ones may be too.
	Added    []string
	Extended bool
	// AddedAt has where each of those names is written.
	AddedAt []ir.Span
	// Ambient are those of them that the launching process has itself, from its launcher or from a function off the way.
	Ambient []string
	// Stop is where the analysis lost track, if a key's fate is not known or there are unknown additions.
	Stop Stop
	// Values has the value of each added name, in the environment of a boundary's client.
	Values map[string]Value
}

// Put changes the fate of a key.
func (e *Env) Put(name string, key Key) {
	e.Keys = maps.Clone(e.Keys)
	e.Keys[name] = key
}

// Doubt makes the fate of a key unknown.
func (e *Env) Doubt(name string, why Stop) {
	e.Put(name, Key{State: Unknown})
	e.Whole, e.Stop = false, why
}

// Value is what a variable is given.
type Value struct {
	At ir.Span
	// Text is the value, with holes.
	Text string
	// Varies means that it is made from a parameter, a field or something fresh, such as a process id.
	Varies bool
}

// IsDeniedByName reports whether a key is emptied or removed on some path, and not as one of all that a filter drops.
func (k Key) IsDeniedByName() bool {
	return k.State.Has(Emptied) || k.State.Has(Removed) && k.At.File != ""
}
