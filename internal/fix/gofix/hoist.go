package gofix

import (
	"fmt"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/outline"
)

// roomAbove returns the statement that holds a call, if the call can move to a new one above with the same effect.
func (f *Fixer) roomAbove(call *outline.Node) *outline.Node {
	statement := call.Up(outline.Statement)
	if statement == nil || statement.Scope() != call.Scope() {
		return nil
	}
	if statement.Parent.Type == ifStatement {
		statement = statement.Parent
	}
	for n := call; n != statement; n = n.Parent {
		if n.Parent.Kind == outline.And || n.Parent.Kind == outline.Or {
			return nil
		}
	}
	runsEarlier := func(n *outline.Node) bool { return n.Kind == outline.Call && n.End <= call.Start }
	// A goto may not jump over a declaration.
	jumps := func(n *outline.Node) bool { return n.Type == jump }
	if statement.Parent.Kind != outline.Block || !f.StartsLine(statement.Start) || len(statement.Where(runsEarlier))+len(call.Scope().Where(jumps)) > 0 {
		return nil
	}
	return statement
}

// hoist gives a variable to a command that is used as soon as it is made, as in exec.Command(…).Output().
func (s scrubber) hoist(call *outline.Node) edit.Patch {
	statement := s.roomAbove(call)
	if statement == nil {
		return nil
	}
	if start := call.Parent.Up(outline.Call); (start == nil || !startsPromptly(start, call.Text, statement)) && !s.mayCopyEarly() {
		return nil
	}
	cmd := freeName("cmd", call, statement, func(n *outline.Node) bool { return strings.HasPrefix(n.Callee(), "Command") })
	// The call's own lines are indented already, and a raw string among them must not change.
	lines := s.LinesBefore(statement.Start, cmd+" := \x00", cmd+".Env = "+s.without(cmd+".Environ()", ""))
	lines.Text = strings.Replace(lines.Text, "\x00", call.Text, 1)
	return edit.Patch{lines, s.Replace(call.Start, call.End, cmd)}
}

// freeName returns a name for a call's value that its function does not use, and that no fix of a call
// like it in the same block will choose.
func freeName(base string, call, statement *outline.Node, alike func(call *outline.Node) bool) string {
	earlier := len(statement.Parent.Where(func(n *outline.Node) bool {
		return n.Kind == outline.Call && alike(n) && n.Parent.Kind != outline.Assignment && n.Start < call.Start && n.Up(outline.Block) == statement.Parent
	}))
	for number := 1; ; number++ {
		name := base
		if number > 1 {
			name = fmt.Sprint(name, number)
		}
		if call.Scope().Mentions(name) {
			continue
		}
		if earlier--; earlier < 0 {
			return name
		}
	}
}
