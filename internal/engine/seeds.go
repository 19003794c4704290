package engine

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// seeds returns the functions of these files where evaluation starts: every script, and elsewhere whatever
// launches, names a key, or calls something that the configuration names.
func (c *climber) seeds(table *keys.Table, paths []string) []*ir.Func {
	x := c.Index
	names := c.keyNames(table)
	wanted, launchWords := map[ir.Language][]string{}, map[ir.Language][]string{}
	for _, path := range paths {
		if language := x.Language(path); language != ir.Shell && launchWords[language] == nil {
			launchWords[language] = c.LaunchWords(language)
			wanted[language] = c.wantedNames(language, names)
		}
	}
	return slices.Concat(parallel.Map(paths, func(path string) []*ir.Func {
		language := x.Language(path)
		if language == ir.Shell {
			tops := x.Tops(path)
			return tops[:min(1, len(tops))]
		}
		mentions := func(word string) bool { return x.Mentions(path, word) }
		present := slices.DeleteFunc(slices.Clone(wanted[language]), func(word string) bool { return !mentions(word) })
		if len(present) == 0 && !slices.ContainsFunc(launchWords[language], mentions) {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(x.Tops(path)), func(fn *ir.Func) bool { return !c.isSeed(fn, names, present) })
	})...)
}

func (c *climber) keyNames(table *keys.Table) []string {
	return slices.DeleteFunc(slices.Clone(c.Tracked()), func(name string) bool { return table.Lookup(name).Role == keys.Keep })
}

func (c *climber) wantedNames(language ir.Language, keyNames []string) []string {
	return slices.Concat(keyNames, aliases(c.Index, language, keyNames), c.configuredNames())
}

func (c *climber) isSeed(fn *ir.Func, keyNames, wanted []string) bool {
	summary := c.Index.Summary(fn)
	return c.MayLaunch(fn) || slices.Contains(wanted, fn.Name) || slices.ContainsFunc(wanted, summary.Names) || slices.ContainsFunc(keyNames, summary.Holds)
}

// bears reports whether a top function, which may be of another version of its file, has or would have a part in the run.
func (c *climber) bears(fn *ir.Func, table *keys.Table) bool {
	language, names := c.Index.Language(fn.File), c.keyNames(table)
	return language == ir.Shell || c.reached[index.TargetOf(fn)] || c.Index.Sought(fn) || c.Flow.RestsOn(fn) || c.isSeed(fn, names, c.wantedNames(language, names))
}

func (c *climber) configuredNames() (names []string) {
	for _, pool := range c.Settings.Pools {
		names = append(names, pool.Call)
	}
	for _, record := range c.Settings.Records {
		names = append(names, record.Name)
	}
	for _, spawner := range c.Settings.Spawners {
		names = append(names, spawner.Call)
	}
	for i, name := range names {
		names[i] = name[strings.LastIndexByte(name, '.')+1:]
	}
	return names
}

// constantName matches the start of a line that gives a name to the string which follows, with or without a type.
var constantName = regexp.MustCompile(`(\w+)(?:\s*:\s*[\w.\[\]]+|\s+[\w.]+)??\s*[=:]\s*["'` + "`" + `]$`)

// aliases returns the names of the constants and top-level collections that hold a key's name.
func aliases(x *index.Index, language ir.Language, keyNames []string) []string {
	var files []string
	for _, name := range keyNames {
		files = append(files, x.Mentioning(language, name)...)
	}
	slices.Sort(files)
	found := slices.Concat(parallel.Map(slices.Compact(files), func(path string) (names []string) {
		for _, key := range keyNames {
			if x.Mentions(path, key) {
				names = append(names, constantsFor(string(x.Text(path)), key)...)
			}
		}
		x.Definitions(path, func(name string, value ir.Expr) {
			if holdsKey(value, keyNames) {
				names = append(names, name)
			}
		})
		return names
	})...)
	slices.Sort(found)
	return slices.Compact(found)
}

// holdsKey reports whether a list, or a table such as an enum, has a key's name among its values.
func holdsKey(collection ir.Expr, keyNames []string) bool {
	isKey := func(value ir.Expr) bool {
		text, ok := value.(*ir.Str)
		return ok && slices.Contains(keyNames, text.Value)
	}
	switch n := collection.(type) {
	case *ir.List:
		return slices.ContainsFunc(n.Items, func(item ir.Arg) bool { return isKey(item.Value) })
	case *ir.Record:
		return slices.ContainsFunc(n.Fields, func(field ir.Field) bool { return isKey(field.Value) })
	}
	return false
}

// functionsAt returns the top functions that hold some places, outside shell scripts.
func (c *climber) functionsAt(places []ir.Span) (found []*ir.Func) {
	for _, at := range places {
		if c.Index.Language(at.File) == ir.Shell {
			continue
		}
		for _, fn := range slices.Backward(c.Index.Tops(at.File)) {
			if fn.Contains(at) {
				found = append(found, fn)
				break
			}
		}
	}
	return found
}

func constantsFor(text, key string) (names []string) {
	for line := range strings.Lines(text) {
		before, after, found := strings.Cut(line, key)
		if !found || strings.IndexAny(after, "\"'`") != 0 {
			continue
		}
		before = strings.TrimSpace(before)
		for _, keyword := range []string{"export ", "const ", "var ", "let ", "static ", "readonly "} {
			before = strings.TrimPrefix(before, keyword)
		}
		// A field called name or key is used all over a project for other things.
		if match := constantName.FindStringSubmatch(before); match != nil && match[0] == before && !lexicon.IsGenericName(match[1]) {
			names = append(names, match[1])
		}
	}
	return names
}

// idleShellFunctions returns the functions that no script was seen to call, and that may matter.
func (c *climber) idleShellFunctions() (idle []*ir.Func) {
	entered := map[*ir.Func]bool{}
	for _, root := range c.roots {
		if outcome := c.runs[root].outcome; outcome != nil {
			for fn, ran := range outcome.Entered {
				entered[fn] = entered[fn] || ran
			}
		}
	}
	workers := c.programsGivenKeys()
	mayBeSibling := func(fn *ir.Func) bool {
		return len(workers) > 0 && c.Index.Summary(fn).Any(func(word string) bool { return workers[path.Base(word)] })
	}
	for _, root := range c.roots {
		if c.Index.Language(root.File) != ir.Shell || !c.Index.IsMain(root) {
			continue
		}
		for _, fn := range c.Index.Tops(root.File)[1:] {
			if !entered[fn] && c.runs[fn] == nil && (c.Notable(fn) || mayBeSibling(fn)) {
				idle = append(idle, fn)
			}
		}
	}
	return idle
}

// programsGivenKeys returns the names of the programs, or of the variables that hold them, for which a launch changes a key.
func (c *climber) programsGivenKeys() map[string]bool {
	programs := map[string]bool{}
	c.eachOutcome(func(log *seen.Log) {
		for _, l := range log.Launches {
			for name, key := range l.Env.Keys {
				if key.Chosen && l.Kind != seen.Tool && c.keys.Lookup(name).Pack == nil && l.Stack.Last().Func.Contains(key.At) {
					programs[cmp.Or(catalog.BaseName(l.Name), l.Variable)] = true
				}
			}
		}
	})
	delete(programs, "")
	return programs
}

// outermost returns those of some shell functions that none of the others calls, or all if they call each other.
func (c *climber) outermost(functions []*ir.Func) []*ir.Func {
	called := map[string]bool{}
	for _, fn := range functions {
		for _, name := range c.Index.Summary(fn).Commands {
			called[name] = called[name] || name != fn.Name
		}
	}
	if found := lists.Filter(functions, func(fn *ir.Func) bool { return !called[fn.Name] }); len(found) > 0 {
		return found
	}
	return functions
}
