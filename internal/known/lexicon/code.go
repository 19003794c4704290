package lexicon

import (
	"slices"
	"strings"
)

// This file guesses what code does, or what a variable holds, where the evaluator cannot see it.

// EndsInEnvironment reports whether a variable holds an environment or a part of one, as childEnv and extraVars do.
func EndsInEnvironment(name string) bool {
	return Last(name, "env", "envs", "environ", "environment", "vars")
}

// MentionsEnvironment reports whether a variable may hold an environment, as envForChild may.
func MentionsEnvironment(name string) bool { return Any(name, "env", "environ", "environment") }

// ConcernsEnvironment reports whether a variable may hold an environment, or names to take out of one.
func ConcernsEnvironment(name string) bool {
	return MentionsEnvironment(name) || Any(name, "envs", "vars", "unset", "scrub", "strip", "blocked", "drop")
}

// IsCompound reports whether a name has several words, which unrelated methods seldom share.
func IsCompound(name string) bool { return len(Split(name)) > 1 }

// IsPTY reports whether a variable holds a pseudo-terminal library.
func IsPTY(variable string) bool { return Last(variable, "pty") }

// IsProgramField reports whether a field holds the program that its object is named after, as in claude.path.
func IsProgramField(field string) bool {
	return slices.Contains([]string{"path", "Path", "command", "Command", "bin", "binary", "Binary"}, field)
}

// SpeaksOfProgram reports whether a variable's name would tell a person which program it holds, as first and x would not.
func SpeaksOfProgram(variable string) bool {
	return variable == strings.ToUpper(variable) && len(variable) > 2 ||
		Any(variable, "bin", "binary", "cmd", "command", "argv", "script", "exe", "executable", "program", "shell", "cli", "path", "entry", "entrypoint", "python")
}

// IsTmuxProgram reports whether a variable holds tmux itself, rather than a command for it.
func IsTmuxProgram(variable string) bool {
	return Any(variable, "tmux") && !Any(variable, "args", "cmd", "command", "argv")
}

// IsShellProgram reports whether a variable holds a shell.
func IsShellProgram(variable string) bool { return Any(variable, "shell", "bash", "sh") }

// HoldsShell reports whether a variable holds a shell and nothing more, as shellPath does and shellCommand does not.
func HoldsShell(variable string) bool {
	return IsShellProgram(ProgramIn(variable)) && !Last(variable, "cmd", "command")
}

// IsLogCall reports whether a function only shows its arguments to people.
func IsLogCall(function string) bool {
	return Any(function, "log", "logger", "print", "printf", "println", "debug", "info", "warn", "error", "errorf", "dumps", "stringify", "assert", "expect")
}

// TakesLock reports whether a function takes a file lock, and fails with an error if it cannot.
func TakesLock(function string) bool { return Any(function, "flock", "lockf") }

// TestsLock reports whether a function's result tells if a lock is held.
func TestsLock(function string) bool {
	return TakesLock(function) || function == "TryLock" || Any(function, "trylock", "locked", "held")
}

// MayScrub reports whether a function may take keys out of the environment that it is given.
func MayScrub(function string) bool {
	return Any(function, "scrub", "strip", "clean", "sanitize", "remove", "filter", "drop", "unset", "clear", "prepare", "apply", "emit")
}

// Decodes reports whether a function fills in the object that it is given.
func Decodes(function string) bool {
	return Any(function, "unmarshal", "decode", "scan", "parse", "load", "bind", "read")
}

// IsOptions reports whether a variable holds a call's options, rather than a program's arguments.
func IsOptions(variable string) bool { return Any(variable, "options", "opts", "opt", "config") }

// IsCallback reports whether a variable holds a function to call when the work is done.
func IsCallback(variable string) bool {
	return Any(variable, "callback", "cb", "done", "resolve", "handler")
}

// IsSourceGuard reports whether a shell variable keeps a library from being sourced twice.
func IsSourceGuard(variable string) bool { return Any(variable, "loaded", "sourced", "included") }

// IsContext reports whether a variable holds Go's context, which is no part of a command line.
func IsContext(variable string) bool { return variable == "ctx" || variable == "context" }

// IsShellFunction reports whether a command is spelled as functions are and programs seldom are.
func IsShellFunction(command string) bool {
	joined := strings.Contains(command, "_") || strings.Contains(command, "::")
	return joined && !strings.ContainsAny(command, "/.")
}

// LooksUp reports whether a function finds something stored under its arguments, as getTitle and task_field do.
func LooksUp(function string) bool {
	return len(Split(function)) > 1 && Any(function, "get", "load", "fetch", "find", "lookup", "query", "select", "read", "field")
}

// GetsSetting reports whether a function may return a value of a configuration file.
func GetsSetting(function string) bool {
	return LooksUp(function) || Any(function, "config", "conf", "cfg", "setting")
}

// LoadsModule reports whether a function is named as one that imports a module, as import_module and dynamicImport are.
func LoadsModule(function string) bool { return Any(function, "import", "require") }

// PicksOne reports whether a function returns one of its arguments, as cmp.Or and firstNonEmpty do.
func PicksOne(function string) bool { return Any(function, "or", "first", "coalesce") }

// QueriesData reports whether a program picks fields out of JSON, YAML or TOML.
func QueriesData(program string) bool {
	return slices.Contains([]string{"jq", "yq", "tomlq", "dasel"}, program)
}

// ParsesArguments reports whether a library's function returns what the command line says.
func ParsesArguments(function string) bool {
	return slices.Contains([]string{"parse_args", "parse_known_args", "parseArgs", "opts"}, function)
}

// MakesUnique reports whether a function or command gives another result in each run.
func MakesUnique(function string) bool {
	temporary := slices.Contains([]string{"mktemp", "mkdtemp", "mkdtempSync", "mkstemp", "MkdirTemp", "TemporaryDirectory"}, function)
	clock := slices.Contains([]string{"now", "Now", "time", "time_ns", "date"}, function)
	return temporary || clock || function == "token_hex" || Any(function, "uuid", "uuidgen", "ulid", "nanoid", "random", "urandom", "randint")
}

// NamesCommandPrefix reports whether a variable or function gives what stands before the program in a command line.
func NamesCommandPrefix(name string) bool {
	return Any(name, "prefix", "env", "export", "exports", "wrapper", "unset", "assignments") && !Last(name, "cmd", "command")
}

// HandlesText reports whether a function shows, keeps or examines a string, rather than runs it.
func HandlesText(function string) bool {
	shows := Any(function, "echo", "secho", "warning", "exception", "fatal", "fail", "panic", "message", "notify", "hint", "help", "text", "render", "show", "status",
		"trace", "success", "say", "note", "dim", "gray", "cyan", "green", "yellow", "blue", "red", "bold", "style", "json", "clipboard", "copy", "t")
	keeps := Any(function, "append", "push", "add", "set", "write", "insert", "extend", "format", "quote", "escape", "join", "replace", "match", "test", "equal", "contains")
	return IsLogCall(function) || shows || keeps
}

// FillsTemplate reports whether a method writes a template out, as those of Go's text/template do.
func FillsTemplate(method string) bool { return method == "Execute" || method == "ExecuteTemplate" }

// RunsOnce reports whether a call is that of Go's sync.Once, which has run its function by the time that it returns.
func RunsOnce(receiver, method string) bool { return method == "Do" && Any(receiver, "once") }
