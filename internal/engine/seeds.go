package engine

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/util/parallel"
)

// seeds returns the functions of these files where evaluation starts: every script, and elsewhere whatever
// launches, names a key, or calls something that the configuration names.
func (c *climber) seeds(table *keys.Table, paths []string) []*ir.Func {
	x := c.Index
	names := c.keyNames(table)
	wanted, startingWords := map[ir.Language][]string{}, map[ir.Language][]string{}
	users := map[string][]*ir.Func{}
	for _, path := range paths {
		if language := x.Language(path); language != ir.Shell && startingWords[language] == nil {
			startingWords[language] = c.StartingWords(language)
			spellings := c.spellings(language, names)
			wanted[language] = slices.Concat(spellings, c.configuredNames())
			for _, fn := range slices.Concat(c.usersOfKeptKeys(language, spellings), c.usersOfKeyFields(language, spellings)) {
				users[fn.File] = append(users[fn.File], fn)
			}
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
		if len(present)+len(users[path]) == 0 && !slices.ContainsFunc(startingWords[language], mentions) {
			return nil
		}
		return slices.DeleteFunc(slices.Clone(x.Tops(path)), func(fn *ir.Func) bool {
			return !c.isSeed(fn, names, present) && !slices.Contains(users[path], fn)
		})
	})...)
}

func (c *climber) keyNames(table *keys.Table) []string {
	return slices.DeleteFunc(slices.Clone(c.Tracked()), func(name string) bool { return table.Lookup(name).Role == keys.Keep })
}

// spellings returns the names of some keys, and of the constants that hold them.
func (c *climber) spellings(language ir.Language, keyNames []string) []string {
	return slices.Concat(keyNames, aliases(c.Index, language, keyNames))
}

func (c *climber) isSeed(fn *ir.Func, keyNames, wanted []string) bool {
	summary := c.Index.Summary(fn)
	return c.IsStartingPoint(fn) || slices.Contains(wanted, fn.Name) || slices.ContainsFunc(wanted, summary.Names) || slices.ContainsFunc(keyNames, summary.Holds)
}

// bears reports whether a top function, which may be of another version of its file, has or would have a part in the run.
func (c *climber) bears(fn *ir.Func, table *keys.Table) bool {
	language, names := c.Index.Language(fn.File), c.keyNames(table)
	return language == ir.Shell || c.reached[index.TargetOf(fn)] || c.Index.Sought(fn) || c.Flow.RestsOn(fn) || c.isSeed(fn, names, slices.Concat(c.spellings(language, names), c.configuredNames()))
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
