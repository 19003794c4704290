package value

import (
	"slices"
	"strings"
)

// Variable is an environment variable as the outermost process inherits it, or as the tmux server has it.
type Variable struct {
	Name   string
	Server bool
}

// CutAssignment splits NAME=value.
func CutAssignment(s string) (name, rest string, found bool) { return strings.Cut(s, "=") }

// Inherited returns the one unknown for a variable's inherited value, or the tmux server's.
func (d *Domain) Inherited(name string, server bool) *Unknown {
	u := d.variables[Variable{name, server}]
	if u == nil {
		u = &Unknown{Variable: &Variable{name, server}, Names: []string{name}}
		if d.Host.Identifies(name) {
			u.Taint = TaintKey
		}
		d.variables[*u.Variable] = u
	}
	return u
}

// OwnArguments returns the one unknown for the arguments that the running program was given.
func (d *Domain) OwnArguments() *Unknown { return d.Inherited("#arguments", false) }

// IsInherited reports whether v may be the inherited value of a variable.
func IsInherited(v Value) bool {
	return slices.ContainsFunc(OptionsOf(v), func(o Option) bool {
		u, ok := o.Value.(*Unknown)
		return ok && u.Variable != nil
	})
}

// These stand for the operating system's name. Platform is any but Windows, as in the choice of Go files.
const (
	Platform    = "#platform"
	AnyPlatform = "#any platform"
)

// Inherits reports whether a record has what a process inherited, beyond the tracked keys.
func (d *Domain) Inherits(r *Record) bool {
	return d.OtherName.Hole != "" && r.Find(d.OtherName.Hole) != nil
}
