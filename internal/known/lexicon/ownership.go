package lexicon

import (
	"regexp"
	"slices"
)

// NamesOwnership reports whether a function or value is named for who owns something: isOwner, holder, canRelease.
func NamesOwnership(name string) bool {
	if Any(name, "owner", "owns", "owned", "ownership", "holder", "holds", "mine", "claimed", "claimant") {
		return true
	}
	asks := Any(name, "may", "can", "should", "is")
	return asks && (NamesOwnersAct(name) || Any(name, "own"))
}

// NamesOwnersAct reports whether a call does what only a task's owner may.
func NamesOwnersAct(name string) bool {
	return Any(name, "release", "finalize", "finalise", "complete", "heartbeat", "unlock")
}

// IsOwnersSubcommand is NamesOwnersAct for a subcommand. As a function's name, done says too little.
func IsOwnersSubcommand(word string) bool { return NamesOwnersAct(word) || Any(word, "done", "finish") }

// EndsWork reports whether a call may end or change a task.
func EndsWork(name string) bool {
	return NamesOwnersAct(name) || Any(name, "done", "finish", "close", "fail", "cancel", "submit", "mark", "ack", "settle")
}

// NamesStoredOwner reports whether a value is named for the recorded owner of something: lockedBy, assignee.
func NamesStoredOwner(name string) bool {
	return Any(name, "lock", "lease", "claim", "assignee", "assigned", "by") || NamesOwnership(name)
}

// ComparesOwner reports whether the names of a function, and of a value that it compares an id with, speak of ownership.
func ComparesOwner(function, value string) bool {
	return NamesOwnership(function) || NamesOwnersAct(function) || NamesStoredOwner(value)
}

// OnlyReports reports whether a call does nothing but log or print.
func OnlyReports(call string) bool {
	return Any(call, "log", "logger", "logging", "slog", "console", "print", "printf", "println", "fprintf", "fprintln", "echo",
		"debug", "info", "warn", "warning", "trace")
}

// LogsAndGoesOn reports whether a call logs, and does not end the program as log.Fatal does.
func LogsAndGoesOn(call string) bool {
	return OnlyReports(call) && !Any(call, "fatal", "fatalf", "fatalln", "panic", "panicf", "panicln", "exit", "exitf", "die", "must")
}

// ReportsFailure reports whether a call makes an error, tells of one, or gives up for one.
func ReportsFailure(call string) bool {
	return Last(call, "error", "err", "exception", "fatal", "fatalf", "die", "bail", "abort", "reject", "usage") || Any(call, "required")
}

// builders are the last words of calls that make a string, a list or a map of their arguments.
var builders = []string{
	"sprintf", "sprint", "errorf", "format", "join", "append", "push", "extend", "update", "set", "add", "setdefault", "get", "getenv",
	"len", "str", "string", "int", "bool", "boolean", "number", "trim", "strip", "lower", "upper", "split", "replace", "quote", "cat",
	"basename", "dirname", "date", "error", "with", "attribute",
}

var makesContext = regexp.MustCompile(`^context\.(Background|TODO|With\w+)$`)

// OnlyLabels reports whether a call logs, or builds a string, a list, a map or a Go context.
func OnlyLabels(call string) bool {
	return OnlyReports(call) || Last(call, builders...) || makesContext.MatchString(call) ||
		Any(call, "label", "labels", "tag", "tags", "title", "metrics", "statsd", "prefix", "strings", "strconv", "filepath", "path", "environ", "errors")
}

// MeansCoordinator reports whether a value is named for the coordinator.
func MeansCoordinator(name string) bool {
	return Any(name, "core", "coordinator", "parent", "leader", "lead", "supervisor", "manager", "master", "orchestrator")
}

// StartsCoordinator reports whether a function is named for the coordinator that it starts, as startLeader is.
func StartsCoordinator(function string) bool {
	return IsCompound(function) && Last(function, "coordinator", "leader", "lead", "supervisor", "orchestrator")
}

// MeansSelf reports whether a name means "who am I": sender, writerID, whoami.
func MeansSelf(name string) bool {
	words := trimEnd(Split(name), []string{"id", "name", "label", "tag", "str", "string"})
	if len(words) == 0 || Any(name, "fallback", "default", "legacy", "target", "to", "other") {
		return false
	}
	return slices.Contains([]string{
		"sender", "writer", "author", "actor", "poster", "speaker", "reporter", "caller", "signer", "from", "by",
		"me", "my", "i", "self", "own", "who", "whoami", "identity", "worker", "agent", "instance",
	}, words[len(words)-1])
}

// trimEnd drops the last words while they are among some, but never the first.
func trimEnd(words, some []string) []string {
	for len(words) > 1 && slices.Contains(some, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return words
}

// HandlesRequests reports whether a function is named as one that is called for each request or message.
func HandlesRequests(function string) bool {
	return Any(function, "handle", "on", "serve") && Any(function, "request", "message", "connection", "client", "event")
}

// RunsAtStartUp reports whether a function has the name of a hook of cobra or of an ASGI server.
func RunsAtStartUp(function string) bool {
	return function == "PersistentPreRun" || function == "PersistentPreRunE" || function == "lifespan"
}

// AddsRoute reports whether a method that is given a path and a function has a web server call the function.
func AddsRoute(method string) bool {
	return Last(method, "get", "post", "put", "patch", "delete", "route", "rule")
}

// EndsCommand reports whether a method of a command line's context stops the program with an error, as click's do.
func EndsCommand(receiver, method string) bool {
	return (receiver == "ctx" || receiver == "context") && (method == "fail" || method == "abort")
}
