package engine

import (
	"cmp"
	"context"
	"path"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// A hook checks a few scripts of a large project. Their findings depend on the files that run or source them, on the
// scripts that they run, and on what the project does with the keys that they touch. The rest is not evaluated.

// climbFor evaluates enough of the project for the findings of the files in focus. With no focus, that is all of it.
func (c *climber) climbFor(ctx context.Context, table *keys.Table, options Options) error {
	paths := c.runners(options.Focus)
	if paths == nil {
		return c.climb(ctx, c.due(append(c.seeds(table, c.Index.Paths()), c.functionsAt(options.Uses)...)))
	}
	done := map[string]bool{}
	evaluate := func(paths []string) (grew bool, err error) {
		paths = slices.DeleteFunc(paths, func(path string) bool {
			again := done[path]
			done[path] = true
			return again
		})
		return len(paths) > 0, c.climb(ctx, c.seeds(table, paths))
	}
	var launched []string
	for grew := true; grew; paths = slices.Clone(launched) {
		var err error
		if grew, err = evaluate(paths); err != nil {
			return err
		}
		launched = c.launchedScripts(launched)
	}
	if _, err := evaluate(c.siblings(table)); err != nil {
		return err
	}
	if _, err := evaluate(c.witnesses(table)); err != nil {
		return err
	}
	return c.climb(ctx, c.due(c.functionsAt(options.Uses)))
}

// runners returns some scripts and all that may run or source them, or nil unless those are only scripts too.
func (c *climber) runners(scripts []string) []string {
	const few = 64
	if len(scripts) == 0 || len(scripts) > few {
		return nil
	}
	found := slices.Clone(scripts)
	for i := 0; i < len(found); i++ {
		if c.Index.Language(found[i]) != ir.Shell {
			return nil
		}
		for _, language := range ir.Languages {
			for _, runner := range c.Index.Mentioning(language, path.Base(found[i])) {
				if !slices.Contains(found, runner) && c.Index.MayRun(runner, found[i]) {
					found = append(found, runner)
				}
			}
		}
	}
	slices.Sort(found)
	return found
}

func (c *climber) eachOutcome(visit func(log *seen.Log)) {
	for _, root := range c.roots {
		if outcome := c.runs[root].outcome; outcome != nil {
			visit(&outcome.Log)
		}
	}
}

// launchedScripts returns the scripts that a launch is judged by, as they run alone, and those that these run.
func (c *climber) launchedScripts(earlier []string) (scripts []string) {
	c.eachOutcome(func(log *seen.Log) {
		for _, l := range log.Launches {
			isOnTheWay := l.Parent != nil || slices.Contains(earlier, l.Stack[0].At.File)
			if l.Script != nil && l.Script.Pristine && (isOnTheWay || l.Kind == seen.Worker || l.Pane != nil || l.Env.Whole || len(c.Settings.Launchers) > 0) {
				scripts = append(scripts, l.Script.File)
			}
		}
	})
	return scripts
}

// siblings returns the files that may start the same programs, if the project may have keys for them to decide.
func (c *climber) siblings(table *keys.Table) (files []string) {
	if !slices.ContainsFunc(c.Tracked(), func(name string) bool { return table.Free(name) || table.Lookup(name).Role.Identifies() }) {
		return nil
	}
	c.eachOutcome(func(log *seen.Log) {
		for _, l := range log.Launches {
			name, languages := cmp.Or(catalog.BaseName(l.Name), l.Source), []ir.Language{ir.Shell}
			switch isLeftRunning := l.Background || l.Boundary != nil; {
			case l.Script != nil:
				name, languages = path.Base(l.Script.File), ir.Languages
			case l.Kind == seen.Tool, name == "":
				languages = nil
			case l.Kind == seen.Program && isLeftRunning && catalog.BaseName(l.Name) != "", l.Kind == seen.Agent && mayRestart(l):
				languages = ir.Languages
			}
			for _, language := range languages {
				files = append(files, c.Index.Mentioning(language, name)...)
			}
			if l.Kind == seen.Agent {
				files = append(files, c.standIns(l)...)
			}
		}
	})
	slices.Sort(files)
	return files
}

func mayRestart(l *seen.Launch) bool {
	return slices.ContainsFunc(l.Args, lexicon.Restarts) || slices.ContainsFunc(l.Stack, func(f seen.Frame) bool { return lexicon.Restarts(f.Func.Name) })
}

// standIns returns the scripts that may start an agent CLI through a wrapper, or another CLI from the same folder.
func (c *climber) standIns(agent *seen.Launch) (scripts []string) {
	for _, pack := range c.Catalog.Packs {
		for _, program := range pack.Programs {
			for _, script := range c.Index.Mentioning(ir.Shell, program) {
				if pack == agent.Pack {
					scripts = append(append(scripts, script), c.Index.Mentioning(ir.Shell, path.Base(script))...)
				} else if path.Dir(script) == path.Dir(agent.Frame().At.File) {
					scripts = append(scripts, script)
				}
			}
		}
	}
	return scripts
}

// witnesses returns the files that may give a role to, read or empty a key that matters to what has been evaluated.
func (c *climber) witnesses(table *keys.Table) (files []string) {
	families, everything := map[string]bool{}, false
	c.eachOutcome(func(log *seen.Log) {
		for _, l := range log.Launches {
			if l.Kind == seen.Tool {
				continue
			}
			everything = everything || l.Env.Whole || l.Kind == seen.Self && l.Background || l.Pane.Restarts()
			for name, key := range l.Env.Keys {
				if table.Lookup(name).Role.Identifies() || table.Free(name) && (key.Chosen || (l.Pane != nil || l.Kind == seen.Open) && l.Stack[0].Touched[name]) {
					families[keys.Family(name)] = true
				}
			}
		}
		for _, scene := range log.Scenes {
			for name := range scene.Atoms {
				families[keys.Family(name)] = true
			}
		}
	})
	if everything {
		return c.Index.Paths()
	}
	for _, name := range c.Tracked() {
		if families[keys.Family(name)] && table.Lookup(name).Role != keys.Keep {
			for _, language := range ir.Languages {
				files = append(files, c.Index.Mentioning(language, name)...)
			}
		}
	}
	slices.Sort(files)
	return files
}
