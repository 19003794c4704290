package gofix

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/outline"
	"github.com/envlint/envlint/internal/ir"
)

// setup is the code between making a command and starting it.
type setup struct {
	statements []*outline.Node
	// envs are the assignments to its Env.
	envs []*outline.Node
	// lastSetting is the last statement that sets its Env, or its Dir and so PWD. lastCall may also just call something.
	lastSetting, lastCall *outline.Node
	// prompt means that it is started in sight, before anything more can change the environment.
	prompt bool
	// tangled means that the statement which starts it also sets Env or Dir.
	tangled bool
}

var (
	starters = []string{"Run", "Start", "Output", "CombinedOutput"}
	// starterName matches the functions that are taken to start a command that they are given.
	starterName = regexp.MustCompile(`(?i)run|start|exec|spawn|launch|output`)
)

// readSetup reads on from the statement that stores a command in cmd, to the one that starts it or stores another.
func readSetup(cmd string, made *outline.Node) setup {
	s := setup{lastSetting: made, lastCall: made}
	for _, statement := range following(made) {
		if len(statement.Where(assigns(cmd))) > 0 {
			break
		}
		envs := statement.Where(assigns(cmd + ".Env"))
		s.statements, s.envs = append(s.statements, statement), append(s.envs, envs...)
		sets := len(envs)+len(statement.Where(assigns(cmd+".Dir"))) > 0
		if found := statement.Where(func(n *outline.Node) bool { return mayStart(n, cmd) }); len(found) > 0 {
			s.tangled, s.prompt = sets, startsPromptly(found[len(found)-1], cmd, statement)
			break
		}
		if sets {
			s.lastSetting = statement
		}
		if sets || len(statement.Where(isCall)) > 0 {
			s.lastCall = statement
		}
	}
	return s
}

func isCall(n *outline.Node) bool { return n.Kind == outline.Call }

func isGiven(call *outline.Node, cmd string) bool {
	return slices.ContainsFunc(call.Last().Children, func(argument *outline.Node) bool { return argument.Text == cmd })
}

func mayStart(n *outline.Node, cmd string) bool {
	return starts(n, cmd) || isCall(n) && isGiven(n, cmd) && starterName.MatchString(n.Callee())
}

// starts reports whether a node is a library's call that starts the command which some text stands for.
func starts(n *outline.Node, cmd string) bool {
	if !isCall(n) {
		return false
	}
	callee := n.Children[0].Text
	return callee == cmd+"."+n.Callee() && slices.Contains(starters, n.Callee()) || strings.HasPrefix(callee, "pty.Start") && isGiven(n, cmd)
}

// startsPromptly reports whether a call starts a command as soon as its statement runs, with no other call before it.
func startsPromptly(start *outline.Node, cmd string, statement *outline.Node) bool {
	runsEarlier := func(n *outline.Node) bool {
		return isCall(n) && n.End < start.End && !starts(n, cmd) && !strings.Contains(cmd, n.Text)
	}
	holder := start.Up(outline.Statement)
	putOff := start.Scope() != statement.Scope() || holder != nil && holder.Type == postponed && holder.Scope() == start.Scope()
	return starts(start, cmd) && !putOff && len(statement.Where(runsEarlier)) == 0
}

// mayCopyEarly reports whether a command may be given its environment long before it is started: no code changes the
// process's environment, nor the Dir or Env of a command that it did not make.
func (f *Fixer) mayCopyEarly() bool {
	if f.Project.MayChangeEnvironment(ir.Go) {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(f.Project.Containing(ir.Go, ".Env"), f.Project.Containing(ir.Go, ".Dir")), func(source edit.Source) bool {
		root := f.Parse(source)
		return root == nil || len(root.Where(touchesForeignCommand)) > 0
	})
}

// touchesForeignCommand matches x.Env and x.Dir = …, unless the function has just made x.
func touchesForeignCommand(n *outline.Node) bool {
	if n.Type != selector {
		return false
	}
	field, isTarget := n.Last().Text, n.Parent.Kind == outline.Assignment && n != n.Parent.Last()
	if field != "Env" && (field != "Dir" || !isTarget) {
		return false
	}
	return !slices.ContainsFunc(n.Scope().Where(assigns(n.Children[0].Text)), func(made *outline.Node) bool {
		return strings.HasPrefix(made.Last().Text, "exec.Command")
	})
}

// following returns the statements that come after one, as far as a variable that it assigns may be in scope.
func following(statement *outline.Node) []*outline.Node {
	var after []*outline.Node
	name := statement.Where(func(n *outline.Node) bool { return n.Kind == outline.Assignment })[0].Children[0].Text
	for n := statement; n.Kind != outline.Function; n = n.Parent {
		siblings := n.Parent.Children
		// The children of a switch's block are its cases.
		if n.Parent.Kind != outline.Block || n.Type == outline.Clause {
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
