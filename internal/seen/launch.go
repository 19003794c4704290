// Package seen holds what the evaluator saw: launches, reads and writes, in terms that no longer depend on a language.
package seen

import (
	"cmp"
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/catalog"
)

// Log is what the evaluation of one starting point, or of a whole project, saw.
type Log struct {
	Launches []*Launch
	Reads    []*Read
	Writes   []*Write
	Scenes   []*Scene
	Records  []*Record
	Reuses   []*Reuse
	// Settings are the set-environment commands that give a tmux server or session a key, or take one away.
	Settings []*Write
}

// Add appends another log.
func (l *Log) Add(other *Log) {
	l.Launches = append(l.Launches, other.Launches...)
	l.Reads = append(l.Reads, other.Reads...)
	l.Writes = append(l.Writes, other.Writes...)
	l.Scenes = append(l.Scenes, other.Scenes...)
	l.Records = append(l.Records, other.Records...)
	l.Reuses = append(l.Reuses, other.Reuses...)
	l.Settings = append(l.Settings, other.Settings...)
}

// Frame is a place in a running function.
type Frame struct {
	At       ir.Span
	Func     *ir.Func
	Language ir.Language
	// Touched holds the keys that this run of the function, or in shell the whole script, reads or sets.
	Touched map[string]bool
}

// Stack is a chain of calls, outermost first. It runs on through the scripts that are launched.
type Stack []Frame

// Last returns the innermost frame.
func (s Stack) Last() Frame { return s[len(s)-1] }

// FuncName returns the name of the innermost function. A callback with none goes by the function that it is written in.
func (s Stack) FuncName() string {
	for _, frame := range slices.Backward(s) {
		if frame.Func.Name != "" && frame.Func.Contains(s.Last().Func.Span) {
			return frame.Func.Name
		}
	}
	return ""
}

// StartsWith reports whether a stack's outermost calls are these.
func (s Stack) StartsWith(calls Stack) bool {
	return len(calls) <= len(s) && slices.EqualFunc(s[:len(calls)], calls, func(a, b Frame) bool { return a.At == b.At })
}

// Kind says what a launch starts.
type Kind uint8

// The kinds of launch.
const (
	// Program is any program that is none of the below. Its name may be unknown.
	Program Kind = iota
	// Tool is a plain tool, or an agent CLI asked for something that starts no session.
	Tool
	// Agent is an agent CLI with a pack.
	Agent
	// Worker matches the workers setting.
	Worker
	// Self is the running program, started again.
	Self
	// Open is a shell that runs a command string from outside.
	Open
	// Pool is a call that the pools setting names.
	Pool
	// Server is tmux start-server, or a global set-environment.
	Server
	// Shell is a tmux pane that only opens a shell.
	Shell
)

// IsKnownWorker reports whether a pack or the workers setting says that the program is a worker.
func (k Kind) IsKnownWorker() bool { return k == Agent || k == Worker }

// Input is a part of a launch that can come from a function's parameters.
type Input uint8

// The inputs.
const (
	InputProgram Input = 1 << iota
	InputArguments
	InputKeys
	// InputReceiver is the object of a method, whose fields hold other programs or keys in other objects.
	InputReceiver
)

// Launch is one way in which one call starts a process. A call whose program has alternatives gives several.
type Launch struct {
	Stack Stack
	// Place is the index in Stack of the call that names the program and chooses the keys.
	Place int
	// Around is the code that this call stands in. It is not noted for a plain tool.
	Around Surroundings
	// Site is the index of the call that spells the command line out. Past it are only wrappers that pass it on.
	Site int
	// Handed, if above 0, is the index of the outermost call whose function is handed one of the launch's keys.
	Handed int
	// Needs tells what came from the parameters of the function where evaluation started.
	Needs Input
	// Pending means that it is a command which was handed on unstarted, so that a caller may still change it.
	Pending bool
	// Computed means that an unknown program is the result of some call, rather than a parameter or a field as it is.
	Computed bool
	// AsksCallers means that the callers of that function may know more, even if they do not move the Place.
	AsksCallers bool

	// Call is the qualified name of the library function that starts the process, if any.
	Call string
	Kind Kind
	// Name is the program as far as it is known, with holes, and Args its arguments.
	Name string
	Args []string
	// NamedAt is where the name is written, and Variable the variable that holds an unknown one.
	NamedAt  ir.Span
	Variable string
	// Source is the first variable or field that was seen to hold an unknown program.
	Source string
	Pack   *catalog.Pack
	// Origin is where an unknown program comes from, and Stop says that for people.
	Origin Origin
	Stop   Stop
	// Guessed means that Pack or Kind comes from a variable's name or a flag.
	Guessed    bool
	Background bool
	// Replaces means that the launching process becomes the program.
	Replaces bool
	// Async means that the call returns while the process runs, whether or not the code waits for it later.
	Async bool
	// Captured means that the output goes to a pipe, a file or a buffer, rather than to the launcher's own, a pty or a pane.
	Captured bool
	// NoOutput means that a Go command is not seen to be given any. Unless other code does that, its output is discarded.
	NoOutput bool
	// OwnTerminal means that a wrapper, such as script, gives the process a terminal.
	OwnTerminal bool
	// RelaysArguments means that the program gets its launcher's own arguments and no others.
	RelaysArguments bool
	// NamesShell means that the shell of a pane is given as its command.
	NamesShell bool
	// ThroughSDK means that an agent's SDK starts the program.
	ThroughSDK bool
	// Abandoned means that the command line was too much work to follow.
	Abandoned bool
	// Costly means that it took so much work that a caller, which has its own to do, would see less of it.
	Costly bool

	Env Env
	// Pane is set where the process runs in a tmux pane. Env then starts from the server's.
	Pane *Pane
	// Terminal is where an editor's terminal is opened, if the process runs in one. Env then starts from the editor's.
	Terminal ir.Span
	// Boundary is the last one on the way to the process, tmux or another.
	Boundary *Boundary
	// Script is set where the program is a script of the project.
	Script *Script
	// Parent is the launch of the script that this launch stands in.
	Parent *Launch
	// Unused lists the environments that variables hold while the launch is passed none.
	Unused []Unused
}

// Surroundings is the code around a call.
type Surroundings struct {
	// Func is the innermost function that has a name, if any.
	Func *ir.Func
	// Labels say what the call is for. They name its file, functions and types, and the cases, routes, events and commands that it serves.
	Labels []string
	// Letters are the labels run together.
	Letters string
}

// Frame returns the call on which findings about the launch stand.
func (l *Launch) Frame() Frame { return l.Stack[l.Place] }

// Function returns the function in which the launch stands. A callback with no name is part of the function around it.
func (l *Launch) Function() *ir.Func {
	return cmp.Or(l.Around.Func, l.Frame().Func)
}

// IsLabelled reports whether one of the names of the code around the launch passes a test.
func (l *Launch) IsLabelled(test func(label string) bool) bool {
	return slices.ContainsFunc(l.Around.Labels, test)
}

// InEditor reports whether the process runs in an editor's terminal.
func (l *Launch) InEditor() bool { return l.Terminal.File != "" }

// PoolFlag returns the flag with which an agent CLI hands its session to a daemon that sessions share, or "".
func (l *Launch) PoolFlag() string {
	if l.Kind != Agent {
		return ""
	}
	return l.Pack.PoolFlag(l.Args)
}

// Own returns the part of the stack that lies in the launching process.
func (l *Launch) Own() Stack {
	if l.Parent == nil {
		return l.Stack
	}
	return l.Stack[min(len(l.Parent.Stack), len(l.Stack)-1):]
}

// Script is what a launched script did.
type Script struct {
	File string
	// Followed is false where the script was not run again for this launch; Pristine then means that it gets what it
	// would if it were run alone.
	Followed, Pristine bool
	Launches           []*Launch
	// Reads lists the reads that got a value which the script's launch left to inheritance.
	Reads []*Read
	// Decided holds the keys that the script had changed by the first such read, or else by its end.
	Decided   map[string]bool
	InModules ModuleReads
}

// ModuleReads has the keys that a program reads as its modules load, and in the functions that its first file leads to.
type ModuleReads struct{ OnLoad, OnCall []string }

// Unused is an environment held in a variable of the function at Stack[Depth].
type Unused struct {
	Variable string
	Depth    int
	At       ir.Span
	Env      Env
}

// Read is a read of an environment variable by its name.
type Read struct {
	Key   string
	Stack Stack
	// Named is the index in Stack of the function that supplied the name.
	Named int
	// InField means that another function made the read, and kept the result in a field.
	InField bool
	// MayBeOwn means that the process gives the variable a value, on paths that cannot be told from this one.
	MayBeOwn bool
	// ByLibrary means that the code only names the variable to a library for flags or settings.
	ByLibrary bool
	// Labels are then the names of the option or the field that it stands in for.
	Labels []string
}

// Frame returns the read, or the call of the accessor that was given the name.
func (r *Read) Frame() Frame { return r.Stack[r.Named] }

// Write is a change to a key in the environment of the running process.
type Write struct {
	Key     string
	Stack   Stack
	Named   int
	Removes bool
	// Always means that it happens on every path from where evaluation started.
	Always     bool
	Concurrent bool
}

// Frame returns the change, or the call of the function that was given the name.
func (w *Write) Frame() Frame { return w.Stack[w.Named] }

// Record is a task record, of a kind that the records setting names, that lacks required fields.
type Record struct {
	Frame      Frame
	Name, When string
	Missing    []string
}

// Reuse is a pool's return of a process that it already had, chosen without regard to the environment.
type Reuse struct {
	Frame Frame
	Env   string
}
