package gofix

import (
	"regexp"
	"slices"

	"github.com/envlint/envlint/internal/fix/outline"
)

// setup is the code between making a command and starting it.
type setup struct {
	statements []*outline.Node
	// envs are the assignments to its Env.
	envs []*outline.Node
	// last is the last statement that bears on its environment. Dir does, through PWD.
	last *outline.Node
	// tangled means that the statement which starts it also sets Env.
	tangled bool
}

var (
	starters = []string{"Run", "Start", "Output", "CombinedOutput"}
	setters  = []string{"os.Setenv", "os.Unsetenv", "os.Clearenv"}
	// starterName matches the functions that are taken to start a command that they are given.
	starterName = regexp.MustCompile(`(?i)run|start|exec|spawn|launch|output`)
)

// readSetup reads on from the statement that stores a command in cmd, to the one that starts it or stores another.
func readSetup(cmd string, made *outline.Node) setup {
	s := setup{last: made}
	for _, statement := range following(made) {
		if len(statement.Where(assigns(cmd))) > 0 {
			break
		}
		envs := statement.Where(assigns(cmd + ".Env"))
		s.statements, s.envs = append(s.statements, statement), append(s.envs, envs...)
		calls := statement.Where(func(n *outline.Node) bool { return n.Kind == outline.Call })
		if slices.ContainsFunc(calls, func(call *outline.Node) bool { return starts(call, cmd) }) {
			s.tangled = len(envs) > 0
			break
		}
		if len(envs)+len(statement.Where(assigns(cmd+".Dir"))) > 0 ||
			slices.ContainsFunc(calls, func(call *outline.Node) bool { return slices.Contains(setters, call.Children[0].Text) }) {
			s.last = statement
		}
	}
	return s
}

func starts(call *outline.Node, cmd string) bool {
	if call.Children[0].Text == cmd+"."+call.Callee() {
		return slices.Contains(starters, call.Callee())
	}
	return slices.ContainsFunc(call.Last().Children, func(argument *outline.Node) bool { return argument.Text == cmd }) &&
		starterName.MatchString(call.Callee())
}

// following returns the statements that come after one, as far as a variable that it assigns may be in scope.
func following(statement *outline.Node) []*outline.Node {
	var after []*outline.Node
	name := statement.Where(func(n *outline.Node) bool { return n.Kind == outline.Assignment })[0].Children[0].Text
	for n := statement; n.Kind != outline.Function; n = n.Parent {
		siblings := n.Parent.Children
		// The children of a switch's block are its cases.
		if n.Parent.Kind != outline.Block || n.Type == clause {
			continue
		}
		at := slices.Index(siblings, n)
		after = append(after, siblings[at+1:]...)
		if slices.ContainsFunc(siblings[:at+1], func(earlier *outline.Node) bool { return earlier.Type == declaration && earlier.Mentions(name) }) {
			break
		}
	}
	return after
}

func assigns(target string) func(*outline.Node) bool {
	return func(n *outline.Node) bool { return n.Kind == outline.Assignment && n.Children[0].Text == target }
}

// holding returns the statement of the setup that n stands in.
func (s setup) holding(n *outline.Node) *outline.Node {
	return s.statements[slices.IndexFunc(s.statements, func(statement *outline.Node) bool { return statement.Covers(n.Start, n.End) })]
}
