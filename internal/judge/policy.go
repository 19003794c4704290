package judge

import (
	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// Policy is what a project's keys and settings ask of any process, whether it is read from source or found running.
type Policy struct {
	Table  *keys.Table
	Config *config.Config
}

// Role returns a variable's role, or "".
func (p Policy) Role(name string) keys.Role { return p.Table.Lookup(name).Role }

// Process is a started program, as far as its command line and its surroundings tell.
type Process struct {
	// Kind is Agent, Worker, Tool or Program for a bare command line. Pack is set for an agent CLI.
	Kind seen.Kind
	Pack *catalog.Pack
	Args []string
	// Given names the variables that it is known to have a value for.
	Given []string
	// Captured means that its output goes to a pipe, a file or a buffer, and ThroughSDK that an agent's SDK drives it.
	Captured, ThroughSDK bool
	// MayBeCaptured means that where its output goes is not seen.
	MayBeCaptured bool
	// FromServer means that what it inherits comes from a tmux server's global environment.
	FromServer bool
	// OutsideAgents means that it comes from an editor, which a person starts, or from a container's entry point.
	OutsideAgents bool
}

// Classify says what a command line starts. The line must be free of wrappers such as env.
func (p Policy) Classify(argv []string) Process {
	known := p.Table.Catalog
	process := Process{Pack: known.Agent(argv[0]), Args: argv[1:]}
	switch {
	case process.Pack != nil && process.Pack.StartsSession(process.Args):
		process.Kind = seen.Agent
	case process.Pack != nil, known.Plain(argv):
		process.Kind = seen.Tool
	case known.Worker(argv[0]):
		process.Kind = seen.Worker
	}
	return process
}

func processOf(l *seen.Launch) Process {
	process := Process{Kind: l.Kind, Pack: l.Pack, Args: l.Args, Given: l.Env.Added, Captured: l.Captured, MayBeCaptured: l.NoOutput, ThroughSDK: l.ThroughSDK}
	for ; l != nil; l = l.Parent {
		process.FromServer = process.FromServer || l.Pane != nil
		isEntryPoint := l.Parent == nil && l.Stack[0].Language == ir.Shell && lexicon.NamesEntryPoint(l.Stack[0].At.File)
		process.OutsideAgents = process.OutsideAgents || l.InEditor() || isEntryPoint
	}
	return process
}
