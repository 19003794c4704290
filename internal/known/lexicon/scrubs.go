package lexicon

import (
	"slices"
	"strings"
)

// This file guesses what code does to an environment, where only its shape is looked at.

// IsEnvironment reports whether a variable holds an environment or a function gives one. It is true of childEnv and
// envForChild, and not of envFile, getEnvVar or Getenv.
func IsEnvironment(name string) bool {
	words := Split(name)
	return MentionsEnvironment(name) && !slices.Equal(words, []string{"lookup", "env"}) &&
		!Last(name, "key", "keys", "name", "names", "var", "variable", "value", "val", "file", "path", "dir", "id", "bool", "int", "or")
}

// RemovesEntry reports whether a function takes the entries that its arguments name out of a collection.
func RemovesEntry(function string) bool {
	return Any(function, "pop", "del", "delete", "remove", "omit", "without", "unset", "unsetenv", "strip", "scrub", "drop")
}

// SetsEntry reports whether a function gives the entry that one argument names the value of the next.
func SetsEntry(function string) bool { return Any(function, "set", "setenv", "putenv", "upsert") }

// ChangesOwnEnvironment reports whether a library function changes the environment of the running process.
func ChangesOwnEnvironment(function string) bool {
	return slices.Contains([]string{"setenv", "putenv", "unsetenv"}, strings.ToLower(function))
}

// Appends reports whether a function adds its arguments to a collection.
func Appends(function string) bool {
	return slices.Contains([]string{"append", "push", "unshift", "extend", "add", "set", "update", "assign"}, function)
}

// TestsPrefix reports whether a function tests how a string starts.
func TestsPrefix(function string) bool { return Any(function, "prefix", "starts", "startswith") }

// ShowsText reports whether a function or command only shows its arguments to people.
func ShowsText(function string) bool {
	return IsLogCall(function) || Any(function, "echo", "warning", "fprintf", "fprintln", "fatal", "fatalf", "die", "usage")
}

// IsShellSetting reports whether a variable steers the shell itself, rather than the programs that it starts.
func IsShellSetting(variable string) bool {
	return slices.Contains([]string{"IFS", "CDPATH", "OPTIND", "OPTARG", "REPLY", "HISTFILE", "GLOBIGNORE", "PROMPT_COMMAND"}, variable)
}

// ReadsEntry reports whether a function looks up the entry that its first argument names.
func ReadsEntry(function string) bool { return Any(function, "get", "getenv", "lookup") }

// MayBuildLaunch reports whether a function may put together an environment or a command line, or scrub one.
func MayBuildLaunch(function string) bool {
	return ConcernsEnvironment(function) || MayScrub(function) || Last(function, "command", "cmd", "args", "prefix", "exports")
}
