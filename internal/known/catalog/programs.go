package catalog

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
)

//go:embed tools.txt
var toolList string

var plainTools = sync.OnceValue(func() map[string]bool {
	tools := map[string]bool{}
	for _, name := range strings.Fields(toolList) {
		tools[name] = true
	}
	return tools
})

// BaseName returns a program's name without its folder and Windows ending, or "" if that is not wholly known.
func BaseName(program string) string {
	base := program[max(strings.LastIndexByte(program, '/'), strings.LastIndexByte(program, '\\'))+1:]
	if !hole.Known(base) || base == "$" || strings.TrimSpace(base) == "" || base[0] == '-' || strings.Contains(base, "\n") {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(base, ".exe"), ".cmd")
}

// Agent returns the pack of the CLI that a program is, or nil.
func (c *Catalog) Agent(program string) *Pack {
	if at := strings.LastIndexByte(program, '@'); at > 0 && !strings.ContainsAny(program[at:], `/\`) {
		program = program[:at]
	}
	base := BaseName(program)
	// Node is given the script that a package installs as its command.
	if at := strings.LastIndexByte(program, '@'); at >= 0 && (base == "cli.js" || strings.Contains(program[at:], "/bin/")) {
		if parts := strings.Split(program[at:], "/"); len(parts) > 2 {
			program = parts[0] + "/" + parts[1]
		}
	}
	for _, pack := range c.Packs {
		if slices.Contains(pack.Programs, base) || slices.Contains(pack.Programs, program) {
			return pack
		}
	}
	return nil
}

// AgentByName returns the pack of the CLI that a variable is named after, as claudePath is, or nil.
func (c *Catalog) AgentByName(variable string) *Pack {
	for _, pack := range c.Packs {
		if lexicon.HoldsProgram(variable, pack.Hint) {
			return pack
		}
	}
	return nil
}

// AgentByFlags returns the pack of the CLI that one of the arguments gives away, or nil.
func (c *Catalog) AgentByFlags(args []string) *Pack {
	for _, pack := range c.Packs {
		if slices.ContainsFunc(args, pack.hasFlag) {
			return pack
		}
	}
	return nil
}

// Worker reports whether a program matches the workers setting.
func (c *Catalog) Worker(program string) bool {
	return slices.ContainsFunc(c.workers, func(pattern string) bool { return matches(pattern, program) })
}

// WorkerByName reports whether a variable is named after a program of the workers setting, as workerBin is.
func (c *Catalog) WorkerByName(variable string) bool {
	return slices.Contains(c.workers, lexicon.ProgramBefore(variable))
}

// ToolByName reports whether a variable is named after a plain tool, as EDITOR and gitPath are.
func (c *Catalog) ToolByName(variable string) bool {
	name := lexicon.ProgramIn(variable)
	declared := slices.ContainsFunc(c.tools, func(tool []string) bool { return slices.Equal(tool, []string{name}) })
	return declared || lexicon.IsPersonsTool(name) || plainTools()[name] && !lexicon.IsEverydayWord(name)
}

// Plain reports whether a command line runs a plain tool.
func (c *Catalog) Plain(argv []string) bool {
	return c.DeclaredPlain(argv) || plainTools()[BaseName(argv[0])] && !c.Worker(argv[0])
}

// DeclaredPlain reports whether the tools setting names a command line.
func (c *Catalog) DeclaredPlain(argv []string) bool {
	return slices.ContainsFunc(c.tools, func(tool []string) bool {
		return matches(tool[0], argv[0]) && len(argv) >= len(tool) && slices.Equal(tool[1:], argv[1:len(tool)])
	})
}

// matches reports whether a pattern matches the program's base name or the known end of its path.
func matches(pattern, program string) bool {
	base := BaseName(program)
	if base == "" {
		return false
	}
	if !strings.Contains(pattern, "/") {
		return doublestar.MatchUnvalidated(pattern, base)
	}
	tail := strings.TrimPrefix(path.Clean(hole.Tail(program)), "/")
	return doublestar.MatchUnvalidated("**/"+strings.TrimPrefix(path.Clean(pattern), "/"), tail)
}
