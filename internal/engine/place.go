package engine

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// place works out which call the findings about a launch stand on.
func (c *climber) place(l *seen.Launch, tails []*tail) {
	if l.Stack.Last().Language != ir.Shell {
		l.Place = innermostChoice(l, tails)
	}
	for l.Place < len(l.Stack)-1 && (c.isNamedByLibrary(l) || c.isScriptItself(l)) && !chosenByCallers(l, l.Place+1) {
		l.Place++
	}
	// A callback that is written in a call is no helper of that call, nor of those who only lead there.
	for call := l.Place; call < len(l.Stack)-1; call++ {
		isWrittenThere := func(frame seen.Frame) bool { return l.Stack[call].At.Contains(frame.Func.Span) }
		if callback := call + 1 + slices.IndexFunc(l.Stack[call+1:], isWrittenThere); callback > call && (call == l.Place || isWrittenWithin(l, callback)) {
			l.Place, call = callback, callback-1
		}
	}
	l.Site = max(l.Site, l.Place)
}

// isWrittenWithin reports whether a call, or one further in, names a launch's program, and its callers choose no key.
func isWrittenWithin(l *seen.Launch, call int) bool {
	names := func(frame seen.Frame) bool { return frame.Func.Contains(l.NamedAt) }
	isNamedThere := l.Kind == seen.Self || l.NamedAt != l.Stack.Last().At && slices.ContainsFunc(l.Stack[call:], names)
	return isNamedThere && !chosenByCallers(l, call)
}

// isNamedByLibrary reports whether a script calls a function of its own, whose program is a constant of a sourced file,
// and does not hand it that constant.
func (c *climber) isNamedByLibrary(l *seen.Launch) bool {
	caller, callee := l.Frame(), l.Stack[l.Place+1]
	if caller.Language != ir.Shell || caller.At.File != callee.At.File || l.NamedAt.File == "" || l.NamedAt.File == caller.At.File {
		return false
	}
	constant := c.shellVariableSetAt(l.NamedAt)
	reads := func(frame seen.Frame) bool { return c.Index.Summary(frame.Func).Names(constant) }
	return !reads(caller) || slices.ContainsFunc(l.Stack[l.Place+1:], reads)
}

// shellVariableSetAt returns the variable in whose assignment some text stands, or "".
func (c *climber) shellVariableSetAt(at ir.Span) (name string) {
	for _, top := range c.Index.Tops(at.File) {
		ir.Inspect(&ir.FuncLit{Func: top}, func(node ir.Node) bool {
			var assigns []ir.ShellAssign
			switch n := node.(type) {
			case *ir.Command:
				assigns = n.Assigns
			case *ir.Declare:
				assigns = n.Args
			}
			if i := slices.IndexFunc(assigns, func(a ir.ShellAssign) bool { return a.Contains(at) }); i >= 0 {
				name = assigns[i].Name
			}
			return node.At().Contains(at)
		})
	}
	return name
}

// isScriptItself reports whether a script calls a function that starts the script again, whatever it is handed.
func (c *climber) isScriptItself(l *seen.Launch) bool {
	callee := l.Stack[l.Place+1]
	return l.Kind == seen.Self && callee.Language == ir.Shell && !slices.ContainsFunc([]string{"@", "*", "1"}, c.Index.Summary(callee.Func).Names)
}

// innermostChoice returns the index of the innermost call whose function chooses the program and the keys itself.
func innermostChoice(l *seen.Launch, tails []*tail) int {
	at := len(tails) - 1
	for i := at; i > len(l.Stack)-len(l.Own()); i-- {
		t := tails[i]
		givenKeys := t.keysVary && t.needs&^l.Needs&seen.InputKeys != 0 || t.objectsVary
		if givenKeys && choosesMore(l, t.alone) || t.objectsVary {
			l.Handed = i
		}
		switch alone := len(t.alone) > 0; {
		case onlyEnters(l, i):
			at = i - 1
		case alone && !givenKeys && !givenProgram(l, l.Stack[i].Func, t) && !givenObject(l, i, t):
			return at
		case alone || l.Place < i || at == i && i < len(tails)-1 && passesAllOn(l.Stack[i].Func):
			at = i - 1
		}
	}
	return at
}

// choosesMore reports whether a launch gives or denies a key that none of some other views of it does.
func choosesMore(l *seen.Launch, views []*seen.Launch) bool {
	for name, key := range l.Env.Keys {
		if key.Chosen && !slices.ContainsFunc(views, func(other *seen.Launch) bool { return other.Env.Keys[name].Chosen }) {
			return true
		}
	}
	return false
}

// onlyEnters reports whether a function on the way to a launch presses Enter after text that it did not type.
func onlyEnters(l *seen.Launch, call int) bool {
	return l.Pane != nil && l.Pane.Typed != nil && !l.Pane.Typed.StartsWith(l.Stack[:call])
}

// givenObject reports whether a method has its program from an object that its caller has just made for it.
func givenObject(l *seen.Launch, call int, t *tail) bool {
	caller := l.Stack[call-1].Func
	return t.needs&seen.InputReceiver != 0 && caller.Name != "" && caller.Contains(l.NamedAt)
}

// passesAllOn reports whether a function takes any arguments, as one that wraps others does.
func passesAllOn(fn *ir.Func) bool { return len(fn.Params) > 0 && fn.Params[0].Rest }

// givenProgram reports whether a function on the way to a launch has its program from its caller.
func givenProgram(l *seen.Launch, fn *ir.Func, t *tail) bool {
	const command = seen.InputProgram | seen.InputArguments
	switch {
	case t.needs&command == 0:
		return false
	case t.needs&seen.InputArguments != 0:
		return true
	case catalog.BaseName(l.Name) == "" && !l.Guessed:
		// One unknown in place of another names nothing, unless the function only passes it on.
		return !slices.ContainsFunc(t.alone, func(own *seen.Launch) bool {
			isProgram := own.Kind != seen.Tool && own.Kind != seen.Shell && own.Kind != seen.Server
			return isProgram && (own.Needs&command == 0 || own.Computed)
		})
	case l.Kind == seen.Agent && !l.Guessed:
		named := fn.Contains(l.NamedAt) && l.NamedAt != l.Stack.Last().At
		return !named && !slices.ContainsFunc(t.alone, func(own *seen.Launch) bool { return own.Pack == l.Pack })
	}
	return true
}

// gather moves a launch in to a helper's call on which other views of it stand, unless its own callers write the program
// or a key. One fault in a launcher is then one finding, however many ways lead there.
func gather(launches []*seen.Launch, tails map[*seen.Launch][]*tail) {
	standing := map[*tail][]*seen.Launch{}
	for _, l := range launches {
		if t := tails[l][l.Place]; l.Kind != seen.Tool {
			standing[t] = append(standing[t], l)
		}
	}
	for _, l := range launches {
		for i := len(l.Stack) - 1; i > l.Place && l.Stack[l.Place].Language != ir.Shell && l.Kind != seen.Tool; i-- {
			if slices.ContainsFunc(standing[tails[l][i]], func(other *seen.Launch) bool { return !l.Guessed || other.Pack == l.Pack }) && !chosenByCallers(l, i) {
				l.Place, l.Site = i, max(l.Site, i)
			}
		}
	}
}

// gatherForms moves the forms of a script's command whose program is not spelled out, such as the user's choice in
// "${AGENT:-claude}", to where a form stands that has its name. They are one fault, with one remedy.
func gatherForms(launches []*seen.Launch, tails map[*seen.Launch][]*tail) {
	isSpelled := func(l *seen.Launch) bool { return !l.Guessed && (catalog.BaseName(l.Name) != "" || l.Script != nil) }
	spelled := map[*tail]*seen.Launch{}
	for _, l := range launches {
		matters := l.Kind.IsKnownWorker() || l.Script != nil || l.Kind == seen.Program && len(chosenKeys(l)) > 0
		if way := tails[l][0]; matters && isSpelled(l) && spelled[way] == nil {
			spelled[way] = l
		}
	}
	for _, l := range launches {
		if other := spelled[tails[l][0]]; other != nil && other.Place < l.Place && !isSpelled(l) && l.Frame().Language == ir.Shell {
			l.Place = other.Place
		}
	}
}

// maxCallers is the most callers that each get a finding for passing on a program that one other place names.
const maxCallers = 2

// gatherCallers moves a launch in to the innermost helper's call that more callers reach with the same program
// and the same keys.
func gatherCallers(launches []*seen.Launch) {
	type passage struct {
		helper, last, namedAt ir.Span
		given                 string
	}
	callers, passages := map[passage][]ir.Span{}, map[*seen.Launch][]passage{}
	for _, l := range launches {
		given := strings.Join(chosenKeys(l), " ")
		for _, call := range helperCalls(l) {
			p := passage{l.Stack[call].At, l.Stack.Last().At, namedAt(l), given}
			callers[p], passages[l] = lists.Union(callers[p], l.Frame().At), append(passages[l], p)
		}
	}
	movedTo, movedWith := map[ir.Span]ir.Span{}, map[ir.Span][]string{}
	for _, l := range launches {
		if i := slices.IndexFunc(passages[l], func(p passage) bool { return len(callers[p]) > maxCallers }); i >= 0 {
			call := helperCalls(l)[i]
			movedTo[l.Frame().At] = l.Stack[call].At
			movedWith[l.Frame().At] = append(movedWith[l.Frame().At], passages[l][i].given)
			l.Place, l.Site = call, max(l.Site, call)
		}
	}
	// Forms whose program is only guessed, or is unknown in a pane, go along, or the one fault would be reported at both ends.
	// An unknown command that goes without the others' keys has a fault of its own.
	goesAlong := func(l *seen.Launch) bool {
		isAlike := l.Pane != nil && isUnnamed(l) && slices.Contains(movedWith[l.Frame().At], strings.Join(chosenKeys(l), " "))
		return (l.Guessed || isAlike) && l.NamedAt.File == ""
	}
	for _, l := range lists.Filter(launches, goesAlong) {
		call := slices.IndexFunc(l.Stack, func(frame seen.Frame) bool { return frame.At == movedTo[l.Frame().At] })
		if call > l.Place && !chosenByCallers(l, call) {
			l.Place, l.Site = call, max(l.Site, call)
		}
	}
}

func chosenKeys(l *seen.Launch) (names []string) {
	for name, key := range l.Env.Keys {
		if key.Chosen {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// namedAt returns where a launch's program is named. For a shell that runs any command, and for a program that starts
// itself, that is the call which starts the process.
func namedAt(l *seen.Launch) ir.Span {
	if l.Kind == seen.Open || l.Kind == seen.Self {
		return l.Stack.Last().At
	}
	return l.NamedAt
}

// helperCalls returns the calls further in on which a named program's launch could as well stand, the innermost first.
func helperCalls(l *seen.Launch) (calls []int) {
	// A pane's keys are decided in its command, which each caller writes, unless a file that none of them is in has it.
	writesCommand := func(call seen.Frame) bool { return call.At.File == namedAt(l).File }
	if l.Kind == seen.Tool || namedAt(l).File == "" || l.Pane != nil && slices.ContainsFunc(l.Stack, writesCommand) || l.Frame().Language == ir.Shell {
		return nil
	}
	for call := lastMendable(l); call > l.Place; call-- {
		if !chosenByCallers(l, call) {
			calls = append(calls, call)
		}
	}
	return calls
}

// lastMendable returns the innermost call at which a launch can be mended. A helper that runs any command cannot add tmux's options.
func lastMendable(l *seen.Launch) int {
	for call, frame := range slices.Backward(l.Stack) {
		if l.Pane != nil && frame.Func.Name != "" && frame.Func.Contains(l.Pane.WrittenAt) {
			return call
		}
	}
	return len(l.Stack) - 1
}

// chosenByCallers reports whether the functions that lead to a call write the program's name, or a key that the launch decides.
func chosenByCallers(l *seen.Launch, call int) bool {
	if onlyEnters(l, call) || l.Handed > 0 && call >= l.Handed {
		return true
	}
	helper := l.Stack[call]
	byCallers := func(at ir.Span) bool {
		return !helper.Func.Contains(at) && slices.ContainsFunc(l.Stack[l.Place:call], func(caller seen.Frame) bool {
			// The helper may be a closure, and the function around it is then no caller.
			return caller.Func.Contains(at) && !caller.Func.Contains(helper.At) || caller.At.File == at.File && helper.At.File != at.File
		})
	}
	for _, key := range l.Env.Keys {
		if key.Chosen && byCallers(key.At) {
			return true
		}
	}
	return byCallers(namedAt(l))
}
