package engine

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/parallel"
)

// The evaluator may find no path to a call that does run, such as one behind a flag that a callback or a trap sets.
// To leave it out would pass for safety.

// unreached returns an unknown launch for each call that spells an agent CLI out, and that none of the launches makes.
func (c *climber) unreached(launches []*seen.Launch) (found []*seen.Launch) {
	made := map[string][]ir.Span{}
	for _, l := range launches {
		for _, frame := range l.Stack {
			made[frame.At.File] = append(made[frame.At.File], frame.At)
		}
	}
	for _, fn := range parallel.Filter(c.covered(), c.namesAgent) {
		language, isMain := c.Index.Language(fn.File), c.Index.IsMain(fn)
		ir.Inspect(&ir.Do{Body: fn.Body}, func(node ir.Node) bool {
			if argv := c.spelledOut(node, language); c.startsSession(argv) && !slices.ContainsFunc(made[fn.File], node.At().Contains) {
				stack := seen.Stack{{At: node.At(), Func: fn, Language: language}}
				found = append(found, &seen.Launch{Stack: stack, Name: argv[0], Abandoned: true, Stop: seen.Stop{Why: "lies in code to which no path was found"}})
			}
			return !isMain || ir.FuncOf(node) == nil
		})
	}
	return found
}

// covered returns the starting points, and the functions of the scripts among them.
func (c *climber) covered() (functions []*ir.Func) {
	for _, root := range c.roots {
		if c.Index.Language(root.File) != ir.Shell {
			functions = append(functions, root)
		} else if c.Index.IsMain(root) {
			functions = append(functions, c.Index.Tops(root.File)...)
		}
	}
	return functions
}

// namesAgent reports whether a function spells out the program of an agent CLI.
func (c *climber) namesAgent(fn *ir.Func) bool {
	return slices.ContainsFunc(c.Catalog.Packs, func(pack *catalog.Pack) bool {
		return slices.ContainsFunc(pack.Programs, func(program string) bool {
			_, mentions := slices.BinarySearch(c.Index.Mentioning(c.Index.Language(fn.File), program), fn.File)
			return mentions
		})
	}) && c.Notable(fn)
}

func (c *climber) startsSession(argv []string) bool {
	return len(argv) > 0 && c.Catalog.Agent(argv[0]) != nil && c.Catalog.Agent(argv[0]).StartsSession(argv[1:])
}

// spelledOut returns the constant words with which a command, or a call of a launch API, begins.
func (c *climber) spelledOut(node ir.Node, language ir.Language) (words []string) {
	switch n := node.(type) {
	case *ir.Command:
		for _, word := range n.Words {
			if word.Literal() == "" {
				break
			}
			words = append(words, word.Literal())
		}
		if len(words) > 0 && len(c.Index.ShellFunctions(words[0])) > 0 {
			return nil
		}
	case *ir.Call:
		if api, ok := n.Fun.(*ir.Lib); ok && c.Catalog.IsLaunchCall(language, api.Name) {
			if strings.HasSuffix(api.Name, "Context") && len(n.Args) > 0 {
				return leadingStrings(n.Args[1:])
			}
			return leadingStrings(n.Args)
		}
	}
	return words
}

func leadingStrings(args []ir.Arg) (words []string) {
	for _, arg := range args {
		switch value := arg.Value.(type) {
		case *ir.Str:
			words = append(words, value.Value)
		case *ir.List:
			return append(words, leadingStrings(value.Items)...)
		default:
			return words
		}
	}
	return words
}
