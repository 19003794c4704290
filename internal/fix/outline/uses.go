package outline

import (
	"regexp"
	"slices"
	"strings"
)

// A scrub list may be extended only if nothing else is made of it. The check has shown that a key in it reaches the
// scrub, so it is enough that the way there never forks: each variable, parameter and function on it has one use.

// maxHops bounds that way.
const maxHops = 8

// isEnvironment matches the code that shows a value to have become an environment.
var isEnvironment = regexp.MustCompile(`\.Environ\(\)|\bos\.environ\b|\bprocess\.env\b|\.Env\b|^\W*env\b`)

// onlyScrubs reports whether nothing but the scrub depends on a value: a key, a list that holds it, or a test for it.
func (f *File) onlyScrubs(n *Node, hops int) bool {
	for ; n.Parent != nil && hops < maxHops; n = n.Parent {
		parent := n.Parent
		if parameters := f.parametersFor(n); len(parameters) > 0 {
			return !slices.ContainsFunc(parameters, func(parameter *Node) bool { return !f.nameOnlyScrubs(parameter, true, hops) })
		}
		switch {
		case parent.Kind == Control, parent.Kind == Function && parent.Parent.Kind == Arguments:
			return f.controlOnlyScrubs(parent, hops)
		case parent.Type == "if_clause", isBesideEnvironment(n) && !isTest(parent):
			return onlyRemoves(parent.statement())
		case parent.Kind == Assignment && n == parent.Last() && !parent.statement().Parent.Is(Control):
			return f.nameOnlyScrubs(parent.variable(), parent.Up(Function) != nil && parent.Children[0].Kind == Name, hops)
		case parent.Type == ReturnStatement:
			return f.resultOnlyScrubs(parent.Scope(), hops)
		case parent.Kind == Statement && !parent.Parent.Is(Control):
			return onlyRemoves(parent)
		case parent.Kind == Block, parent.Kind == Function && n != parent.Last():
			return false
		}
	}
	return false
}

func isBesideEnvironment(n *Node) bool {
	return slices.ContainsFunc(n.Parent.Children, func(other *Node) bool { return other != n && isEnvironment.MatchString(other.Text) })
}

func isTest(n *Node) bool {
	return n.Kind == And || n.Kind == Or || n.Kind == Equal || n.Kind == Unequal
}

var returnsVerdict = regexp.MustCompile(`(?i)^return (true|false)\b`)

// controlOnlyScrubs judges the loop, branch or callback that a value steers.
func (f *File) controlOnlyScrubs(control *Node, hops int) bool {
	for control.Type == Clause || control.Type == "elif_clause" {
		control = control.Parent.Up(Control)
	}
	if control.Kind == Function {
		return onlyRemoves(control)
	}
	verdicts := control.Where(func(n *Node) bool { return n.Kind == Statement && returnsVerdict.MatchString(n.Text) })
	return onlyRemoves(control) && (len(verdicts) == 0 || f.resultOnlyScrubs(control.Scope(), hops))
}

func (f *File) resultOnlyScrubs(function *Node, hops int) bool {
	if name := function.Field("name"); name != nil {
		return f.nameOnlyScrubs(name, false, hops)
	}
	return function.Parent.Is(Arguments) || f.onlyScrubs(function, hops+1)
}

// nameOnlyScrubs follows a name from where it is declared to its one use.
func (f *File) nameOnlyScrubs(declared *Node, local bool, hops int) bool {
	roots := []*Node{declared.Scope()}
	if !local {
		var known bool
		if roots, known = f.roots(declared.Text); !known {
			return false
		}
	}
	var uses []*Node
	for _, root := range roots {
		uses = append(uses, root.Where(func(n *Node) bool {
			return (n.Kind == Name || n.Kind == Property) && n.Text == declared.Text && n != declared && !isPassedOn(n)
		})...)
	}
	return len(uses) == 1 && f.onlyScrubs(uses[0], hops+1)
}

// isPassedOn reports whether a name is only imported or exported, as it is.
func isPassedOn(name *Node) bool {
	switch parent := name.Parent; parent.Type {
	case "import_specifier", "export_specifier":
		return len(parent.Children) == 1
	case "dotted_name":
		return parent.Parent.Type == "import_from_statement"
	case "object":
		return strings.HasPrefix(parent.Parent.Text, "module.exports")
	}
	return false
}

// roots returns this file, and the others that hold a word.
func (f *File) roots(word string) (roots []*Node, known bool) {
	if f.others == nil {
		f.others = map[string]*Node{f.Path: f.Root}
	}
	roots = []*Node{f.Root}
	for _, source := range f.Project.Containing(f.Language, word) {
		if f.others[source.Path] == nil {
			f.others[source.Path] = f.Parse(source)
		}
		if root := f.others[source.Path]; root == nil {
			return nil, false
		} else if root != f.Root {
			roots = append(roots, root)
		}
	}
	// Where only a Go package is in sight, its importers may use what it exports.
	return roots, f.Project.Whole() || word[:1] == strings.ToLower(word[:1])
}

// parametersFor returns the parameter that an argument fills, in each of the project's functions with the callee's name.
func (f *File) parametersFor(argument *Node) (parameters []*Node) {
	call := argument.Parent.Parent
	if !call.Is(Call) || call.Last() != argument.Parent || call.Callee() == "" {
		return nil
	}
	roots, _ := f.roots(call.Callee())
	for _, root := range roots {
		for _, function := range root.Where(func(n *Node) bool { return len(n.Parameters) > 0 && n.functionName() == call.Callee() }) {
			at := min(argument.index(), len(function.Parameters)-1)
			if argument.Kind == Pair {
				at = max(0, slices.IndexFunc(function.Parameters, func(parameter *Node) bool { return parameter.Text == argument.Children[0].Text }))
			}
			parameters = append(parameters, function.Parameters[at])
		}
	}
	return parameters
}

var (
	setsFlag = regexp.MustCompile(`(?i)^\w+ = (true|false);?$`)
	// failsIfAbsent and guarded are about Python, where removing a key that is not there is an error.
	failsIfAbsent = regexp.MustCompile(`\bdel \w|\.pop\([^,()]*\)`)
	guarded       = regexp.MustCompile(`\bif .* in |\btry:|suppress\(`)
	keepsRemoved  = regexp.MustCompile(`[=:] *[\w.]+\.pop\(`)
)

// onlyRemoves reports whether some code does no more than one thing with a key, and takes an absent one in its stride.
func onlyRemoves(code *Node) bool {
	effects := code.Where(func(n *Node) bool {
		acts := n.Kind == Statement && n.Type != ReturnStatement && !setsFlag.MatchString(n.Text) && len(n.Where(isStatement)) == 1
		return acts && !n.Parent.Is(Control) || n.Type == "raise_statement" || n.Type == "throw_statement"
	})
	// Whatever precedes a continue is done to the keys that are skipped.
	skipsAfterActing := code.Where(func(n *Node) bool { return n.Type == ContinueStatement && n.Parent.Kind == Block && n.index() > 0 })
	fails := failsIfAbsent.MatchString(code.Text) && !guarded.MatchString(code.Text)
	return len(effects) <= 1 && len(skipsAfterActing) == 0 && !fails && !keepsRemoved.MatchString(code.Text)
}

func isStatement(n *Node) bool { return n.Kind == Statement }

var takesAll = regexp.MustCompile(`\.(items|keys|values|copy)$`)

// OnlyFeedsLaunches reports whether the environment in a variable is only built up and given to processes, so that no
// other code misses some keys in it.
func OnlyFeedsLaunches(use *Node, keys []string) bool {
	return len(use.Scope().Where(func(n *Node) bool {
		if n.Kind != Name || n.Text != use.Text || n == use {
			return false
		}
		namesKey := slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(n.statement().Text, key) })
		return namesKey || !buildsOrLaunches(n)
	})) == 0
}

var givenAsEnv = regexp.MustCompile(`^(["']?env["']?\s*[=:]|[\w.]+\.Env =)`)

func buildsOrLaunches(name *Node) bool {
	switch parent, assignment := name.Parent, name.Up(Assignment); {
	case assignment != nil && assignment.Children[0].Text == name.Text, name.Type == "shorthand_property_identifier":
		return true
	case parent.Kind == Pair || parent.Kind == Assignment:
		return givenAsEnv.MatchString(parent.Text)
	default:
		selects := slices.Contains([]string{"attribute", "subscript", "member_expression", "subscript_expression"}, parent.Type)
		return selects && !takesAll.MatchString(parent.Text) || strings.HasSuffix(parent.Text, " in "+name.Text) && parent.Type == "comparison_operator"
	}
}

// IsIndexed reports whether code relies on the positions of the items in a variable.
func IsIndexed(use *Node) bool {
	return regexp.MustCompile(`\b` + regexp.QuoteMeta(use.Text) + `(\[[^\]]*[1-9a-z][^\]]*\]|\.(insert|splice|slice)\()|Insert\(` + regexp.QuoteMeta(use.Text) + `\b`).
		MatchString(use.Scope().Text)
}
