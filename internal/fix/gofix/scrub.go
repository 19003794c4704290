package gofix

import (
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/outline"
)

// scrubber removes keys from the environment of one launch.
type scrubber struct {
	*Fixer
	edit.Request
	// filters means that it may use package slices. Otherwise it empties the keys.
	filters bool
}

func (s scrubber) scrub() edit.Patch {
	call := s.At(s.Launch)
	if call.Kind != outline.Call || call.Up(outline.Function) == nil || len(s.Remove) == 0 {
		return nil
	}
	switch library, _, _ := strings.Cut(call.Children[0].Text, "."); s.imported(library) + "." + call.Callee() {
	case "os/exec.Command", "os/exec.CommandContext", "golang.org/x/sys/execabs.Command", "golang.org/x/sys/execabs.CommandContext":
		return s.command(call)
	case "syscall.Exec", "golang.org/x/sys/unix.Exec", "syscall.ForkExec", "syscall.StartProcess", "os.StartProcess":
		return s.replacement(call)
	}
	return nil
}

// without returns an expression for env without the keys, to stand on a line with some indentation.
func (s scrubber) without(env, indent string) string {
	if !s.filters {
		return fmt.Sprintf("append(%s, %s)", env, strings.Join(edit.Each(`"%s="`, s.Remove), ", "))
	}
	tests := strings.Join(edit.Each(`strings.HasPrefix(entry, "%s=")`, s.Remove), " ||\n\t\t")
	return fmt.Sprintf("slices.DeleteFunc(%s, func(entry string) bool {%s})", env, strings.ReplaceAll("\n\treturn "+tests+"\n", "\n", "\n"+indent))
}

// wrap filters a copy of the environment. One that is part of a larger expression moves to a statement above, if it can.
func (s scrubber) wrap(env *outline.Node) edit.Patch {
	statement := s.roomAbove(env)
	if statement == nil || env.Parent.Kind == outline.Assignment || !s.filters {
		return edit.Patch{s.Replace(env.Start, env.End, s.without(env.Text, s.Indent(env.Start)))}
	}
	if made := env.Parent.Parent.Parent; made.Kind == outline.Assignment && len(made.Children) == 2 && made.Parent == statement && isAppendedTo(env) {
		// x = append(env, …) becomes two assignments to x, unless the rest needs the old one.
		if target := made.Children[0]; !strings.Contains(s.Text[env.End:made.End], target.Text) {
			return edit.Patch{
				s.LinesBefore(statement.Start, s.Text[made.Start:made.Last().Start]+s.without(env.Text, "")),
				s.Replace(made.Start, env.End, target.Text+" = append("+target.Text),
			}
		}
	}
	name := freeName("env", env, statement, func(n *outline.Node) bool { return n.Callee() == "Environ" })
	return edit.Patch{s.LinesBefore(statement.Start, name+" := "+s.without(env.Text, "")), s.Replace(env.Start, env.End, name)}
}

func isAppendedTo(n *outline.Node) bool {
	call := n.Parent.Parent
	return call.Kind == outline.Call && call.Children[0].Text == "append" && n.Parent.Children[0] == n
}

// environCopies returns the calls that copy the inherited environment into a value, directly or through local variables
// that have no other use.
func (s scrubber) environCopies(value *outline.Node, depth int) []*outline.Node {
	var found []*outline.Node
	for n := range value.All() {
		switch {
		case n.Kind == outline.Call && n.Callee() == "Environ" && n.Up(outline.Function) == value.Up(outline.Function) && n.Parent.Parent.Children[0].Text != "len":
			found = append(found, n)
		case n.Kind == outline.Name && depth > 0 && outline.OnlyFeedsLaunches(n, s.Remove):
			for _, builder := range outline.Builders(n) {
				found = append(found, s.environCopies(builder.Last(), depth-1)...)
			}
		}
	}
	slices.SortFunc(found, func(a, b *outline.Node) int { return a.Start - b.Start })
	return slices.Compact(found)
}

// replacement mends syscall.Exec and its like, whose third argument holds the environment.
func (s scrubber) replacement(call *outline.Node) edit.Patch {
	arguments := call.Last().Children
	if len(arguments) != 3 || !s.filters {
		return nil
	}
	env := arguments[2]
	if inherited := s.environCopies(env, 2); len(inherited) == 1 {
		return s.wrap(inherited[0])
	}
	if call.Callee() != "Exec" || env.FromCaller() {
		return nil
	}
	return edit.Patch{s.Replace(env.Start, env.End, s.without("slices.Clone("+env.Text+")", s.Indent(env.Start)))}
}

func (s scrubber) command(call *outline.Node) edit.Patch {
	made, statement := call.Parent, call.Up(outline.Statement)
	switch {
	case statement == nil || statement.Scope() != call.Scope():
		return nil
	case made.Kind != outline.Assignment:
		return s.hoist(call)
	case statement.Parent.Kind != outline.Block || made.Children[0].Text == "_" || len(made.Where(callUnder(made))) != 1 || made.Last() != call:
		return nil
	}
	return s.variable(made.Children[0].Text, statement)
}

// callUnder returns a test for the calls that are children of a node.
func callUnder(parent *outline.Node) func(*outline.Node) bool {
	return func(n *outline.Node) bool { return n.Kind == outline.Call && n.Parent == parent }
}

// variable mends a command that a statement stores. Where the inherited environment is copied in sight the keys come out
// of that copy, so that whatever is added to it stays.
func (s scrubber) variable(cmd string, made *outline.Node) edit.Patch {
	setup := readSetup(cmd, made)
	var inherited []*outline.Node
	for _, assignment := range setup.envs {
		inherited = append(inherited, s.environCopies(assignment.Last(), 2)...)
	}
	inherited = slices.Compact(inherited)
	alwaysSet := len(setup.envs) > 0 && slices.Contains(setup.statements, setup.envs[0].Parent)
	if len(inherited) == 1 && alwaysSet {
		return s.wrap(inherited[0])
	}
	// What a caller passes, or a branch adds, may be meant. So only the default changes.
	fromCaller := slices.ContainsFunc(setup.envs, func(assignment *outline.Node) bool { return assignment.Last().FromCaller() })
	patch := s.beforeStart(cmd, setup, alwaysSet, fromCaller || len(inherited) == 1)
	if len(inherited) == 1 && patch != nil {
		return append(s.wrap(inherited[0]), patch...)
	}
	return patch
}

// beforeStart scrubs whatever environment a command has, once nothing else will change that.
func (s scrubber) beforeStart(cmd string, setup setup, alwaysSet, onlyDefault bool) edit.Patch {
	last, env := setup.lastSetting, cmd+".Environ()"
	switch {
	case setup.tangled:
		return nil
	case setup.prompt:
		last = setup.lastCall
	case s.mayCopyEarly():
	case alwaysSet && !onlyDefault && s.filters:
		// This leaves a nil Env nil.
		env = "slices.Clone(" + cmd + ".Env)"
	default:
		return nil
	}
	code := cmd + ".Env = " + s.without(env, "")
	if onlyDefault {
		code = "if " + cmd + ".Env == nil {\n\t" + strings.ReplaceAll(code, "\n", "\n\t") + "\n}"
	}
	return s.LinesAfter(last.Start, last.End, []string{strings.ReplaceAll(code, "\n", "\n"+s.Indent(last.Start))})
}
