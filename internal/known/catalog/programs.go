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
	base := program[strings.LastIndexAny(program, `/\`)+1:]
	if !hole.Known(base) {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(base, ".exe"), ".cmd")
}

// Agent returns the pack of the CLI that a program is, or nil.
func (c *Catalog) Agent(program string) *Pack {
	base := BaseName(program)
	if at := strings.LastIndexByte(base, '@'); at > 0 {
		base = base[:at]
	}
	for _, pack := range c.Packs {
		if slices.Contains(pack.Programs, base) {
			return pack
		}
	}
	return nil
}

// programWords are the words of a variable's name that say that it holds a program.
var programWords = []string{
	"bin", "binary", "path", "cmd", "command", "exe", "exec", "executable", "cli", "program", "code",
	"get", "find", "resolve", "resolved", "detect", "detected", "locate", "real", "default", "to", "full", "argv", "args",
}

// AgentByName returns the pack of the CLI that a variable is named after, as claudePath is, or nil.
func (c *Catalog) AgentByName(variable string) *Pack {
	parts := lexicon.Split(strings.ReplaceAll(strings.ReplaceAll(variable, "OpenCode", "Opencode"), "openCode", "opencode"))
	for _, pack := range c.Packs {
		at := slices.Index(parts, pack.Hint)
		// What follows the CLI's name decides: claudeBin is the CLI, and claudeHookScript is not.
		if at >= 0 && !slices.ContainsFunc(parts[at+1:], func(part string) bool { return !slices.Contains(programWords, part) }) {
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
	parts := lexicon.Split(variable)
	return len(parts) > 1 && slices.Contains(programWords, parts[len(parts)-1]) && slices.Contains(c.workers, parts[len(parts)-2])
}

// toolVariables name plain tools by convention.
var toolVariables = []string{"editor", "visual", "pager", "browser", "opener", "compiler"}

// ToolByName reports whether a variable is named after a plain tool, as EDITOR and gitPath are.
func (c *Catalog) ToolByName(variable string) bool {
	parts := lexicon.Split(variable)
	for len(parts) > 1 && slices.Contains(programWords, parts[len(parts)-1]) {
		parts = parts[:len(parts)-1]
	}
	if len(parts) == 0 {
		return false
	}
	last := parts[len(parts)-1]
	ordinaryWords := []string{"file", "code", "id", "host", "service", "open", "find", "test", "install", "head", "split", "which", "make", "watch"}
	declared := slices.ContainsFunc(c.tools, func(tool []string) bool { return slices.Equal(tool, []string{last}) })
	return declared || slices.Contains(toolVariables, last) || plainTools()[last] && !slices.Contains(ordinaryWords, last)
}

// Plain reports whether a command line runs a plain tool.
func (c *Catalog) Plain(argv []string) bool {
	for _, tool := range c.tools {
		if matches(tool[0], argv[0]) && len(argv) >= len(tool) && slices.Equal(tool[1:], argv[1:len(tool)]) {
			return true
		}
	}
	return plainTools()[BaseName(argv[0])] && !c.Worker(argv[0])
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
