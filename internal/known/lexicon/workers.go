package lexicon

import (
	"regexp"
	"slices"
	"strings"
)

// SuggestsWorker reports whether a program's name suggests that it is a worker, or starts one.
func SuggestsWorker(program string) bool {
	return Any(program, "worker", "agent", "subagent", "daemon", "runner", "launch", "launcher", "spawn", "bot")
}

// StartsService reports whether a subcommand is one with which a program stays running, for others or as a worker.
func StartsService(subcommand string) bool {
	return SuggestsWorker(subcommand) || Last(subcommand, "serve", "server", "service", "supervisor", "broker", "run", "start", "work", "monitor", "watch", "listen")
}

// Restarts reports whether a function, an option or a subcommand is named for starting a worker again.
func Restarts(name string) bool {
	return Any(name, "restart", "resume", "respawn", "relaunch", "revive", "restore", "recover", "continue", "wake")
}

// Spawns reports whether a function is named for setting something going, and not for the answer that it gets.
func Spawns(function string) bool { return Any(function, "spawn", "launch", "dispatch") }

// SpawnsWorker reports whether that is a worker.
func SpawnsWorker(function string) bool {
	return Spawns(function) && (NamesWorker(function) || Any(function, "subagent", "teammate"))
}

// ManagesWorkers reports whether a subcommand looks at workers, talks to them or ends them, and so is none itself.
func ManagesWorkers(subcommand string) bool {
	return Last(subcommand, "status", "list", "ls", "ps", "show", "view", "inspect", "info", "log", "logs", "tail", "attach", "detach", "sessions", "dashboard", "ui", "tui",
		"top", "doctor", "models", "whoami", "send", "notify", "stop", "kill")
}

// ChecksProgram reports whether a function runs a program to log in, or to ask it about itself.
func ChecksProgram(function string) bool {
	return Any(function, "login", "auth", "authenticate", "onboard", "onboarding", "usage", "quota", "probe")
}

// TakesSettings reports whether an option's value configures a program, and so may hold variables for it.
func TakesSettings(option string) bool {
	return strings.HasPrefix(option, "--") && Last(option, "settings", "config")
}

// IsOptionFor reports whether an option is spelled as the end of a variable's name, as --agent-id is for HIVE_AGENT_ID.
func IsOptionFor(option, variable string) bool {
	name, isLong := strings.CutPrefix(option, "--")
	name, _, _ = strings.Cut(name, "=")
	return isLong && strings.HasSuffix(variable, "_"+strings.ToUpper(strings.ReplaceAll(name, "-", "_")))
}

// NamesDaemon reports whether a module is named as a process that serves others.
func NamesDaemon(module string) bool { return Any(module, "daemon", "server", "supervisor", "broker") }

// IsNamedFor reports whether a variable has a program's name in its own.
func IsNamedFor(variable, program string) bool { return Any(variable, program) }

// Letters returns the words of some names, run together.
func Letters(names []string) string { return strings.Join(Split(strings.Join(names, " ")), "") }

// CutProgram returns such letters without a CLI's, which may be spelled as in ClaudeCode or gemini_cli.
func CutProgram(letters, program string) (rest string, found bool) {
	rest = letters
	for _, ending := range []string{"code", "cli", ""} {
		rest = strings.ReplaceAll(rest, program+ending, "")
	}
	return rest, rest != letters
}

// NamesWorker reports whether a program or a variable is called a worker or an agent outright.
func NamesWorker(name string) bool { return Any(name, "worker", "agent") }

// SaysWorker reports whether a name has the word worker itself.
func SaysWorker(name string) bool { return Any(name, "worker") }

// LabelsWorker reports whether a variable's name is that of a worker's id, name or role.
func LabelsWorker(variable string) bool {
	return Any(variable, "worker", "agent", "role", "task", "session") && Any(variable, "id", "name", "role")
}

var commandWord = regexp.MustCompile(`^(.+/|[a-z])[a-z][\w.-]+$`)

// ReadsAsCommand reports whether the first word typed into a pane is likelier a program than an answer or a message to one.
func ReadsAsCommand(word string) bool {
	folder, _, _ := strings.Cut(strings.TrimPrefix(word, "/"), "/")
	isSlashCommand := strings.HasPrefix(word, "/") && !slices.Contains([]string{"bin", "usr", "opt", "home", "Users", "tmp", "var", "nix", "srv"}, folder)
	return commandWord.MatchString(word) && !isSlashCommand && !slices.Contains(spokenWords, strings.TrimRight(word, "0123456789.,"))
}

// spokenWords begin an answer or a request to an agent.
var spokenWords = strings.Fields(`add approve begin check commit continue create done explain finish fix implement inbox look next now okay please proceed
	quit read report retry review run status stop summarize the try update use what work write yes you your`)

// sentenceStart matches what no command begins with: a capitalised word, a label with a colon, a tag in brackets, or an emoji.
var sentenceStart = regexp.MustCompile(`^\s*(?:(?:[A-Z][a-z]+,?|[^\s=;&|]+:) |\[[^\s\[][^\]]*\]|\p{So})`)

// ReadsAsSentence reports whether a typed line is prose for an agent, whatever commands it quotes.
func ReadsAsSentence(line string) bool { return sentenceStart.MatchString(line) }

// NamesMessage reports whether a variable holds words for an agent to read, or whatever a person has typed.
func NamesMessage(identifier string) bool {
	return Last(identifier, "prompt", "message", "msg", "text", "input")
}

// OnlyAsks reports whether an option makes a program print something about itself, and end.
func OnlyAsks(option string) bool {
	isTrial := slices.Contains([]string{"-h", "--check", "--dry-run", "--self-test", "--selftest"}, option)
	return isTrial || strings.HasPrefix(option, "--list") || strings.HasPrefix(option, "--") && Any(option, "version", "help", "info")
}

// ServesSubcommand reports whether a function is named as the one that runs a subcommand, as runDaemon is.
func ServesSubcommand(function, subcommand string) bool {
	return Any(function, subcommand) && !Any(function, "start", "spawn", "launch", "ensure", "restart")
}

// HoldsSubcommand reports whether a field or a method is the one by which a library for command lines gets a subcommand's code.
func HoldsSubcommand(name string) bool {
	return slices.Contains([]string{"action", "command", "Action", "Run", "RunE"}, name)
}

// IsSubcommand reports whether a function is named for a subcommand and nothing else, as cmd_start_all is for start-all.
func IsSubcommand(function, subcommand string) bool {
	wanted := Split(subcommand)
	words := slices.DeleteFunc(Split(function), func(word string) bool {
		return !slices.Contains(wanted, word) && isAmong(word, []string{"cmd", "command", "handle", "handler", "do", "run", "cli"})
	})
	return slices.Equal(words, wanted)
}

var commandWords = []string{"cmd", "command"}

// SaysCommand reports whether a function's name has a word that may mark it as a subcommand's handler.
func SaysCommand(function string) bool { return Any(function, commandWords...) }

// AreFellowCommands reports whether two functions are named alike as subcommands, as cmd_link and cmd_resume are.
func AreFellowCommands(one, other string) bool {
	a, b := Split(one), Split(other)
	if len(a) < 2 || len(b) < 2 {
		return false
	}
	return a[0] == b[0] && isAmong(a[0], commandWords) || a[len(a)-1] == b[len(b)-1] && isAmong(a[len(a)-1], commandWords)
}

// NamesHook reports whether a variable or a function is named for code that runs on another's behalf.
func NamesHook(identifier string) bool {
	return Any(identifier, "hook", "hooks", "callback") || Last(identifier, "fn", "func")
}

// NamesAdapter reports whether a type is named for a program, whose name is given in lower-case letters only.
func NamesAdapter(typeName, program string) bool {
	return strings.HasPrefix(strings.Join(Split(typeName), ""), program)
}

// programWords are the words of a variable's name that say that it holds a program.
var programWords = []string{
	"bin", "binary", "path", "cmd", "command", "exe", "exec", "executable", "cli", "program", "code",
	"get", "find", "resolve", "resolved", "detect", "detected", "locate", "real", "default", "to", "full", "argv", "args",
}

// HoldsProgram reports whether a variable is named after a program, whose name is given in lower-case letters only.
// What follows the name decides: claudeBin and openCodePath hold a CLI, and claudeHookScript does not.
func HoldsProgram(variable, program string) bool {
	if !hasLettersOf(variable, program) {
		return false
	}
	words := Split(variable)
	for first := range words {
		for last := first; last < len(words); last++ {
			if strings.Join(words[first:last+1], "") == program {
				return len(trimEnd(words[last:], programWords)) == 1
			}
		}
	}
	return false
}

// hasLettersOf reports whether a name has a lower-case word's letters in order. It spares most names their splitting.
func hasLettersOf(name, word string) bool {
	const lowerCase = 0x20
	for i := 0; i < len(name) && word != ""; i++ {
		if name[i]|lowerCase == word[0] {
			word = word[1:]
		}
	}
	return word == ""
}

// FindsProgram reports whether a function is named as one that says where a program is, as which and findExecutable are.
func FindsProgram(function string) bool {
	isPlace := Any(function, "bin", "binary", "exe", "executable") || Any(function, "path") && Any(function, "tool", "cli", "command", "cmd", "program", "look", "on", "in")
	return Any(function, "which") || isPlace && Any(function, "find", "resolve", "locate", "look", "lookup", "get", "detect", "discover", "search") && !Any(function, "dir", "version")
}

// ProgramBefore returns the word before a last word such as bin or path, as bee in beeBin, or "".
func ProgramBefore(variable string) string {
	if words := Split(variable); len(words) > 1 && slices.Contains(programWords, words[len(words)-1]) {
		return words[len(words)-2]
	}
	return ""
}

// NamesUnpackedAgent reports whether a variable is named for an agent CLI that has no pack. Many copy another's flags.
func NamesUnpackedAgent(variable string) bool {
	return Any(variable, "agy", "antigravity", "auggie", "cline", "codebuddy", "crush", "goose", "grok", "iflow", "kilo", "kimi", "kiro", "qoder")
}

// ProgramIn returns the word by which a variable may name a program, as git in gitExePath, or "".
func ProgramIn(variable string) string {
	if words := trimEnd(Split(variable), programWords); len(words) > 0 {
		return words[len(words)-1]
	}
	return ""
}

// IsPersonsTool reports whether a word stands by convention for a tool of the user's choosing.
func IsPersonsTool(word string) bool {
	return slices.Contains([]string{"editor", "visual", "pager", "browser", "opener", "compiler"}, word)
}

// IsEverydayWord reports whether the name of a plain tool is also a word that variables use for other things.
func IsEverydayWord(word string) bool {
	return slices.Contains([]string{"file", "code", "id", "host", "service", "open", "find", "test", "install", "head", "split", "which", "make", "watch"}, word)
}

// HoldsVersionOption reports whether a variable is named for the option that makes a program print its version or its help.
func HoldsVersionOption(variable string) bool {
	return Any(variable, "version", "help") && Last(variable, "flag", "arg", "args", "option")
}

// HoldsAnyProgram reports whether a variable's name says only that it holds some program, as cmd and binPath do.
func HoldsAnyProgram(variable string) bool {
	return !slices.ContainsFunc(Split(variable), func(word string) bool { return !slices.Contains(programWords, word) && word != "name" })
}

var subcommandWord = regexp.MustCompile(`^_*[a-z][a-z-]+$`)

// ReadsAsSubcommand reports whether an argument is likelier a subcommand than a flag, a path or a prompt.
func ReadsAsSubcommand(word string) bool { return subcommandWord.MatchString(word) }
