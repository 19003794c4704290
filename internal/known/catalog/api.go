package catalog

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/table"
)

// EnvRules says how a launch API treats the environment that it is given.
type EnvRules struct {
	// NilIsEmpty means that no environment gives the child none, rather than this process's.
	NilIsEmpty bool
	// FirstWins means that duplicates are passed on, and the child reads the first.
	FirstWins bool
	// UndefinedIsText means that an undefined value arrives as a string, not as no entry.
	UndefinedIsText bool
	// NilIsInitial means that no environment gives the child the one that this process started with.
	NilIsInitial bool
}

// Shape says how a launch API is told what to run.
type Shape uint8

// The shapes.
const (
	// ListOrString is an argument list, or a string that the shell option makes shell text.
	ListOrString Shape = iota
	// ListOrShell is an argument list or shell text.
	ListOrShell
	ShellString
	// SpreadArgs is the program and its arguments, one by one.
	SpreadArgs
	// ProgramAndArgs is the program, and then perhaps a list of its arguments.
	ProgramAndArgs
	// ProgramAndArgv is the program, and then a list that starts with its name again. ProgramAndEach is that list spread.
	ProgramAndArgv
	ProgramAndEach
	// NodeModule is a script for node, and then perhaps its arguments.
	NodeModule
	// OwnProgram is the running program, and takes nothing but an environment.
	OwnProgram
	// EditorTerminal opens a terminal in an editor, into which commands are typed.
	EditorTerminal
	// GoCommand makes an exec.Cmd, and StartsCommand starts one.
	GoCommand
	StartsCommand
)

// Output says where a child's standard output goes.
type Output uint8

// The outputs.
const (
	// Inherited is the launcher's own.
	Inherited Output = iota
	// Piped is read by the launcher.
	Piped
	// Terminal is a pseudo-terminal.
	Terminal
)

// LaunchAPI describes a library function that starts a process.
type LaunchAPI struct {
	Shape Shape
	// From is the position of the command. Env is that of the environment if above 0, and with LastEnv it comes last.
	From, Env int
	LastEnv   bool
	// Attributes means that the argument at Env is a struct with the field Env.
	Attributes bool
	Rules      EnvRules
	// Merges lays the environment over the process's, unless the option MergeOption is false.
	Merges      bool
	MergeOption string
	// Options is the field of the options that holds Node's own, if they are nested.
	Options string
	// Tag means that it also serves as a template's tag, and that with options alone it returns a function which has them.
	Tag bool
	// Output is where the child's output goes unless the options say otherwise.
	Output Output
	// Replaces means that the call does not return, and Detaches that the process runs on unless it is waited for.
	Replaces, Detaches bool
	// NoEnv means that it takes no environment, and Async that it returns while the child runs.
	NoEnv, Async bool
}

var launchAPIs = map[ir.Language]map[string]LaunchAPI{
	ir.Go: table.ByName(map[string]LaunchAPI{
		"os/exec.Command golang.org/x/sys/execabs.Command":               {Shape: GoCommand},
		"os/exec.CommandContext golang.org/x/sys/execabs.CommandContext": {Shape: GoCommand, From: 1},
		"os/exec.Cmd": {Shape: GoCommand},
		"syscall.Exec golang.org/x/sys/unix.Exec": {Shape: ProgramAndArgv, Env: 2, Rules: EnvRules{NilIsEmpty: true, FirstWins: true}},
		"syscall.ForkExec syscall.StartProcess":   {Shape: ProgramAndArgv, Env: 2, Attributes: true, Detaches: true, Rules: EnvRules{NilIsEmpty: true, FirstWins: true}},
		"os.StartProcess":                         {Shape: ProgramAndArgv, Env: 2, Attributes: true, Detaches: true, Rules: EnvRules{FirstWins: true}},
		"github.com/creack/pty.Start github.com/creack/pty.StartWithSize github.com/creack/pty.StartWithAttrs " +
			"github.com/creack/pty/v2.Start github.com/creack/pty/v2.StartWithSize": {Shape: StartsCommand, Output: Terminal},
	}),
	ir.Python: table.ByName(map[string]LaunchAPI{
		"subprocess.run subprocess.call subprocess.check_call":  {Shape: ListOrString},
		"subprocess.check_output":                               {Shape: ListOrString, Output: Piped},
		"subprocess.Popen psutil.Popen gevent.subprocess.Popen": {Shape: ListOrString, Detaches: true},
		"os.system": {Shape: ShellString, NoEnv: true},
		"asyncio.create_subprocess_shell asyncio.subprocess.create_subprocess_shell": {Shape: ShellString, Async: true},
		"subprocess.getoutput subprocess.getstatusoutput os.popen":                   {Shape: ShellString, Output: Piped, NoEnv: true},
		"pexpect.run": {Shape: ShellString, Output: Terminal},
		"asyncio.create_subprocess_exec asyncio.subprocess.create_subprocess_exec": {Shape: SpreadArgs, Async: true},
		"anyio.open_process anyio.run_process":                                     {Shape: ListOrShell, Output: Piped},
		"trio.run_process trio.lowlevel.open_process":                              {Shape: ListOrShell},
		"pty.spawn": {Shape: ListOrShell, Output: Terminal, NoEnv: true},
		"ptyprocess.PtyProcess.spawn ptyprocess.PtyProcessUnicode.spawn": {Shape: ListOrShell, Output: Terminal, Async: true},
		"pexpect.spawn pexpect.spawnu":                                   {Shape: ProgramAndArgs, Output: Terminal, Async: true},
		"pexpect.popen_spawn.PopenSpawn":                                 {Shape: ProgramAndArgs, Output: Piped, Async: true},
		"os.execv os.execvp":                                             {Shape: ProgramAndArgv, Replaces: true, NoEnv: true},
		"os.execve os.execvpe":                                           {Shape: ProgramAndArgv, Env: 2, Replaces: true},
		"os.execl os.execlp":                                             {Shape: ProgramAndEach, Replaces: true, NoEnv: true},
		"os.execle os.execlpe":                                           {Shape: ProgramAndEach, LastEnv: true, Replaces: true},
		"os.spawnv os.spawnvp":                                           {Shape: ProgramAndArgv, From: 1, NoEnv: true},
		"os.spawnve os.spawnvpe":                                         {Shape: ProgramAndArgv, From: 1, Env: 3},
		"os.spawnl os.spawnlp":                                           {Shape: ProgramAndEach, From: 1, NoEnv: true},
		"os.spawnle os.spawnlpe":                                         {Shape: ProgramAndEach, From: 1, LastEnv: true},
		"os.posix_spawn os.posix_spawnp":                                 {Shape: ProgramAndArgv, Env: 2, Detaches: true},
	}),
	ir.JavaScript: table.ByName(map[string]LaunchAPI{
		"child_process.spawn cross-spawn cross-spawn.spawn":                                          {Shape: ProgramAndArgs, Output: Piped, Async: true},
		"child_process.spawnSync child_process.execFile child_process.execFileSync cross-spawn.sync": {Shape: ProgramAndArgs, Output: Piped},
		"child_process.exec child_process.execSync shelljs.exec":                                     {Shape: ShellString, Output: Piped},
		"child_process.fork electron.utilityProcess.fork":                                            {Shape: NodeModule, Async: true},
		"cluster.fork": {Shape: OwnProgram, Merges: true, Detaches: true},
		"Bun.$ bun.$":  {Shape: ShellString, Output: Piped, Tag: true, NoEnv: true},
		"zx.$":         {Shape: ShellString, Output: Piped, Tag: true},
		"execa execa.execa execa.execaSync execa.sync": {Shape: ProgramAndArgs, Output: Piped, Tag: true, Merges: true, MergeOption: "extendEnv"},
		"execa.execaCommand execa.execaCommandSync execa.command execa.commandSync execa.$ execa.$.sync": {
			Shape: ShellString, Output: Piped, Tag: true, Merges: true, MergeOption: "extendEnv",
		},
		"execa.execaNode execa.node": {Shape: NodeModule, Output: Piped, Merges: true, MergeOption: "extendEnv"},
		"nano-spawn":                 {Shape: ProgramAndArgs, Output: Piped, Merges: true},
		"tinyexec.x tinyexec.exec":   {Shape: ProgramAndArgs, Output: Piped, Merges: true, Options: "nodeOptions"},
		"node-pty.spawn @lydell/node-pty.spawn @homebridge/node-pty-prebuilt-multiarch.spawn bun-pty.spawn": {
			Shape: ProgramAndArgs, Output: Terminal, Async: true, Rules: EnvRules{UndefinedIsText: true},
		},
		"vscode.window.createTerminal": {Shape: EditorTerminal, Async: true},
		"Bun.spawn bun.spawn":          {Shape: ListOrString, Output: Piped, Async: true, Rules: EnvRules{NilIsInitial: true}},
		"Bun.spawnSync bun.spawnSync":  {Shape: ListOrString, Output: Piped, Rules: EnvRules{NilIsInitial: true}},
	}),
}

// LaunchAPI returns the description of a library function that starts a process.
func (c *Catalog) LaunchAPI(language ir.Language, name string) (LaunchAPI, bool) {
	api, ok := launchAPIs[language][name]
	return api, ok
}

// IsLaunchCall reports whether a library's name is that of a call which starts a process.
func (c *Catalog) IsLaunchCall(language ir.Language, name string) bool {
	_, ok := launchAPIs[language][name]
	pack, _ := c.SDKEntryPoint(name)
	return ok || pack != nil
}

// IsLaunchModule reports whether a name is that of an agent CLI's SDK, or of a JavaScript module with a spawn function.
func (c *Catalog) IsLaunchModule(name string) bool { return c.modules[name] }

func launchModules(packs []*Pack) map[string]bool {
	modules := map[string]bool{}
	for name := range launchAPIs[ir.JavaScript] {
		if module, spawns := strings.CutSuffix(name, ".spawn"); spawns {
			modules[module] = true
		}
	}
	for _, pack := range packs {
		for _, entry := range pack.SDK {
			modules[strings.TrimSuffix(entry.Call, "."+ir.LastName(entry.Call))] = true
		}
	}
	return modules
}

// LaunchWords returns words of which a file that uses a launch API must contain one.
func (c *Catalog) LaunchWords(language ir.Language) []string {
	found := []string{}
	add := func(name string) {
		library, function := name, ""
		if dot := strings.LastIndexByte(name, '.'); dot > strings.LastIndexByte(name, '/') {
			library, function = name[:dot], name[dot+1:]
		}
		switch library {
		case "os", "syscall", "asyncio", "asyncio.subprocess", "vscode.window":
			if library = function; name == "os.system" || name == "os.popen" {
				// These words are all over comments. Imported by name, they come with "from os import".
				library = "." + function
			}
		case "electron.utilityProcess":
			library = "utilityProcess"
		case "Bun", "bun", "cluster":
			library = strings.TrimSuffix(library+"."+function, "$")
		}
		if !slices.Contains(found, library) {
			found = append(found, library)
		}
	}
	for name := range launchAPIs[language] {
		add(name)
	}
	for _, pack := range c.Packs {
		for _, entry := range pack.SDK {
			add(entry.Call)
		}
	}
	return append(found, "libtmux", "pty", "from os import", `from "bun"`, `from 'bun'`)
}

// SDKEntryPoint returns the pack whose SDK has this call, or nil.
func (c *Catalog) SDKEntryPoint(name string) (*Pack, EntryPoint) {
	for _, pack := range c.Packs {
		for _, entry := range pack.SDK {
			if entry.Call == name {
				return pack, entry
			}
		}
	}
	return nil, EntryPoint{}
}
