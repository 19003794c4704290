package lexicon

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// platforms are the first words of names that test runners, terminals, schedulers and clouds give out.
	platforms = strings.Fields(`airflow alacritty aws az azure buildkite celery cf ci circle cirrus cloud cpu cucumber dbus dmlc ec ecs gae
		github gitlab gnome gunicorn iterm jest kitty konsole mocha neuron node playwright pm pytest ray render sge shell slurm starship term
		test tinypool tpu uwsgi vitest vscode warp wdio website wt xdg`)

	// tools are the first words of names that the system, a toolchain or a service gives their meaning.
	tools = strings.Fields(`android anthropic apple bash bun bw cargo cgo cmake compose conda cuda database datadog db dd debian discord display
		django docker dyld electron gcp gh git go google gpg heroku hf http https java jira k kube kubernetes lang langchain langsmith lc ld
		mlflow mysql netlify next no npm openai otel pg pip postgres python redis rust sentry slack smtp ssh ssl stripe sudo systemd telegram tf
		tls tmux twilio uv vercel virtual vite wandb wezterm wsl zellij`)

	// settings are the words for where, how much, how or whether.
	settings = strings.Fields(`addr address age api arn at arch args argv attempts backend base bin binary body budget bytes cache cert cfg cli cmd code color cols
		command conf config content context count cwd data date days debug delay depth description dir directory dirs disabled domain duration effort email enabled
		encoding endpoint engine env environment every exe fd file filter flag fingerprint flags folder format from generation gid guidance hash header headers home host hostname hours interval ids inbox instructions ip iter iteration json kind kwargs labels lang language level
		limit lines list locale log map max message method min minutes mode model ms names number options opts out output override path paths pattern payload percent phase platform policy port prefix
		preset priority prompt protocol provider proxy query reason region result retries root rows runtime sandbox scheme scope script sec seconds secs sha shell sig signature size sock socket source
		slug spec spool stack stage state status storage store strategy style suffix temp text theme threshold time timeout timestamp timezone title tmp tokens transport ttl tz uid uri url value variant vars verbose version width workdir zone`)

	// switches are words that make a name a setting wherever they stand.
	switches = strings.Fields(`allow allowed auto confirm debug default disable dry enable expected force has is last max min no primary skip strict use`)

	secrets = strings.Fields(`token secret password passphrase pass credential credentials apikey authkey`)

	// things are what workers work on, or have in common, even where each has an id.
	things = strings.Fields(`account album algorithm app application archive article artifact asset backup batch benchmark board book boot box branch bucket build bundle
		calendar call camera campaign card cart causation change channel chart chat checkpoint class client cluster collection commit company component container
		correlation course customer cycle dashboard database dataset db deploy deployment device disk distro doc document entity epic event experiment
		feature font form frame function game gpu group hook image index install installation interface invoice layer layout library license logger
		machine migration milestone module namespace network order org organization outcome package page payment photo pipeline plan playlist plugin pr printer product profile project queue
		recipe ref registry release remote repo report repository request resource revision scenario schema server service sheet shot site skill
		snapshot span sprint stream subnet subscription suite table tag target team template tenant test tier tool topic trace transaction turn
		upload user vault video voice volume webhook workflow workspace`)

	// actors are words for who someone is.
	actors = strings.Fields(`actor agent alias author bot caller callsign identity instance member nickname owner pane peer persona role seat sender session slot
		speaker teammate who whoami worker`)

	// hosted are the things whose owner or author is an account on a code host, or in a database.
	hosted = strings.Fields(`commit database db pr repo repository schema table`)

	// terms are the pairs of words that end in one for who, and mean a setting.
	terms = []string{"user agent", "iam role", "db role", "database role", "signing identity", "codesign identity", "time slot", "auth session", "instance type"}

	// tags say only that something is being named.
	tags = strings.Fields(`id uuid name key label type`)

	// qualifiers say only how a value was arrived at.
	qualifiers = strings.Fields(`computed detected effective raw resolved`)

	// ordinals are ids after a worker or a worker's task, and settings after anything else.
	ordinals = strings.Fields(`number num index idx`)
)

// IsPlatformVariable reports whether a test runner, terminal, scheduler or cloud gives out a variable.
func IsPlatformVariable(name string) bool { return startsWith(name, platforms) }

// IsForeignVariable reports whether something other than the project gives a variable its meaning.
func IsForeignVariable(name string) bool {
	return IsPlatformVariable(name) || startsWith(name, tools) || strings.HasPrefix(name, "CLAUDE_CODE_")
}

func startsWith(name string, firstWords []string) bool {
	words := Split(name)
	return len(words) > 1 && slices.Contains(firstWords, words[0])
}

// subject returns the word that an identifier is about, and the tag that follows it, if any: workerID gives worker and id.
func subject(identifier string) (word, tag string) {
	parts := Split(identifier)
	for i, part := range slices.Backward(parts) {
		if i > 0 && slices.Contains(ordinals, part) && (slices.Contains(actors, parts[i-1]) || NamesTask(parts[i-1]) && Any(identifier, actors...)) {
			part = "id"
		}
		if i > 0 && ((part == "owner" || part == "author") && slices.Contains(hosted, parts[i-1]) || slices.Contains(qualifiers, part)) {
			continue
		}
		if !slices.Contains(tags, part) {
			return part, tag
		}
		tag = part
	}
	return "", tag
}

// IsSecret reports whether a variable holds a credential.
func IsSecret(name string) bool {
	word, tag := subject(name)
	return slices.Contains(secrets, word) || tag == "key" && !slices.Contains(actors, word)
}

// IsSetting reports whether a name is that of a setting, or of a thing that is worked on, and so of no identity.
func IsSetting(name string) bool {
	word, tag := subject(name)
	// Each worker has a worktree of its own, so its name or id says who. Without one, the word stands for its path.
	if word == "worktree" && tag == "" {
		return true
	}
	if words := Split(name); len(words) > 1 && slices.Contains(terms, strings.Join(words[len(words)-2:], " ")) {
		return true
	}
	// MODEL_BUILDER is the model for one kind of worker.
	if tag == "" && startsWith(withoutFamily(name), []string{"model", "prompt", "timeout", "effort"}) {
		return true
	}
	isListed := func(singular string) bool {
		return slices.Contains(settings, singular) || slices.Contains(things, singular)
	}
	return isListed(word) || isListed(strings.TrimSuffix(word, "s")) || isListed(strings.TrimSuffix(word, "es")) || IsSecret(name) || IsSwitch(name)
}

var variableName = regexp.MustCompile(`^_*[A-Z][A-Z0-9]*_[A-Z0-9_]*=?$`)

// ReadsAsVariable reports whether a text is spelled as an environment variable's name of several words, or as a prefix of such.
func ReadsAsVariable(text string) bool { return variableName.MatchString(text) }

var plural = regexp.MustCompile(`^[a-z]{3,}[^aiosu]s$`)

// NamesSeveral reports whether a variable is named as a list, and so for no one worker.
func NamesSeveral(name string) bool {
	words := Split(name)
	return len(words) > 1 && plural.MatchString(words[len(words)-1])
}

// IsSwitch reports whether a name has a word that makes it a choice or a bound, as SKIP_CLAIM and MAX_TASK do.
func IsSwitch(name string) bool {
	return Any(withoutFamily(name), switches...) || startsWith(name, []string{"max", "min", "no", "skip"})
}

// withoutFamily drops the first word of a name that has at least three, since a project's prefix says nothing about one variable.
func withoutFamily(name string) string {
	if words := Split(name); len(words) > 2 {
		return strings.Join(words[1:], "_")
	}
	return name
}

// IsLineage reports whether a variable names another worker, such as an ancestor, and is passed down on purpose.
func IsLineage(name string) bool {
	const ancestors = "root parent origin original ancestor top spawner admin target grandparent creator requester upstream initiator"
	return Any(withoutFamily(name), strings.Fields(ancestors)...) || startsWith(name, []string{"root", "parent"}) || Last(name, "by")
}

// NamesActor reports whether an identifier is about who someone is: role, agentName, SESSION_ID.
func NamesActor(identifier string) bool {
	word, _ := subject(identifier)
	return slices.Contains(actors, word)
}

// NamesOneWorker reports whether several words say who or what a worker is, as agentName and TASK_ID do. A session's id
// may as well be that of an agent CLI's conversation.
func NamesOneWorker(identifier string) bool {
	return IsCompound(identifier) && SaysWho(identifier) && !Any(identifier, "session")
}

// AreIDAndName reports whether the first of two identifiers holds an id and the second a name, which is another value.
func AreIDAndName(first, second string) bool {
	return Last(first, "id", "uuid") && Last(second, "name")
}

// NamesRole reports whether a variable holds a kind of worker, which is no stand-in for an id.
func NamesRole(name string) bool { return Last(name, "role", "type", "persona") }

// SaysWho reports whether an identifier is called an id, a name, a role, a seat or an actor, and is no setting.
func SaysWho(identifier string) bool {
	_, tag := subject(identifier)
	return (NamesActor(identifier) || slices.Contains([]string{"id", "uuid", "name"}, tag)) && !IsSetting(identifier)
}

// NamesSigner reports whether an identifier holds whoever speaks or signs: me, createdBy, a message's From.
func NamesSigner(identifier string) bool {
	isAgentOfVerb := IsCompound(identifier) && Last(identifier, "by") && !Any(identifier, "sort", "order", "group")
	return isAgentOfVerb || slices.Contains([]string{"from", "whoami"}, strings.Join(Split(identifier), "")) || Last(identifier, "me", "poster", "signer")
}

// NamesWorkplace reports whether a variable or a parameter holds a worker's session, pane, log or worktree.
func NamesWorkplace(name string) bool {
	words := trimEnd(Split(name), []string{"name", "path", "file", "dir"})
	return len(words) > 0 && slices.Contains([]string{"session", "window", "pane", "log", "logfile", "worktree"}, words[len(words)-1])
}

// NamesSavedValue reports whether a variable holds what another had before, so that it can be put back.
func NamesSavedValue(name string) bool {
	return Any(name, "old", "prev", "previous", "saved", "orig", "original")
}

// NamesScrub reports whether a list is named as one of variables to take out.
func NamesScrub(name string) bool {
	return Any(name, "strip", "stripped", "scrub", "scrubbed", "drop", "dropped", "unset", "remove", "removed", "clear", "deny", "denylist",
		"blocked", "blocklist", "identity")
}

// NamesSharedSettings reports whether an object holds what all workers have in common.
func NamesSharedSettings(name string) bool { return Last(name, "settings", "defaults") }

// IsSwitchValue reports whether a value only turns something on or off.
func IsSwitchValue(value string) bool {
	return slices.Contains([]string{"0", "1", "true", "false", "on", "off", "yes", "no"}, strings.ToLower(value))
}

// NamesLease reports whether a variable is named as valid for one task only.
func NamesLease(name string) bool { return Any(withoutFamily(name), "lease", "nonce") }

// NamesTask reports whether a variable is named for a piece of work that one worker holds.
func NamesTask(name string) bool {
	return Any(withoutFamily(name), "task", "claim", "job", "ticket", "issue")
}

// NamesLeader reports whether a variable is named for the coordinator.
func NamesLeader(name string) bool { return MeansCoordinator(withoutFamily(name)) }

// Verb is what a call does to the variable that it is given by name.
type Verb uint8

// The verbs.
const (
	Gets Verb = iota
	Sets
	Removes
)

// VerbOf goes by the name of a function that has to do with an environment.
func VerbOf(function string) Verb {
	switch {
	case Any(function, "unset", "unsetenv", "pop", "delete", "remove", "strip", "scrub", "drop", "without", "filter", "clear"):
		return Removes
	case Any(function, "set", "setenv", "putenv", "setdefault", "with", "add", "append", "upsert"):
		return Sets
	}
	return Gets
}

// HandlesEnvironment reports whether a function is named for an environment, as getenv and envOr are.
func HandlesEnvironment(function string) bool {
	return MentionsEnvironment(function) || strings.HasSuffix(strings.ToLower(function), "env")
}

// ChangesEnvironment reports whether a library's function, with its package, is named for changing an environment.
func ChangesEnvironment(qualified string) bool {
	name := path.Base(qualified)
	function := name[strings.LastIndexByte(name, '.')+1:]
	return strings.Contains(strings.ToLower(name), "env") && (VerbOf(function) != Gets || Any(function, "modified", "override", "patch", "temporary", "stub", "scrubbed", "without"))
}

// BindsVariables reports whether an option or a call tells a library for flags or settings which variables to read.
func BindsVariables(identifier string) bool {
	spelled := strings.ToLower(strings.ReplaceAll(identifier, "_", ""))
	return slices.Contains([]string{"envvar", "envvars", "bindenv", "mustbindenv"}, spelled)
}

// Formats reports whether a function fills in a format string.
func Formats(function string) bool { return Any(function, "sprintf") }

// IsGenericName reports whether an identifier is used all over a project for any name or value.
func IsGenericName(identifier string) bool {
	return slices.Contains([]string{"k", "name", "key", "value", "env", "envvar", "id", "label", "default"}, strings.ToLower(identifier))
}

// IsStringType reports whether a word is the type of a string constant, in any language.
func IsStringType(word string) bool { return word == "string" || word == "str" || word == "Final" }

// NamesOnlyWorkplace reports whether a name says no more than "the session" or "the pane", as scripts call any of tmux's.
func NamesOnlyWorkplace(name string) bool {
	word, _ := subject(name)
	return (word == "session" || word == "pane") && Split(name)[0] == word
}

// NamesLocation reports whether a value is named as a path or an address, or a function makes one.
func NamesLocation(identifier string) bool {
	return Last(identifier, "mktemp", "mkdtemp", "path", "dir", "directory", "folder", "root", "home", "file", "url", "addr", "address", "port", "host")
}

// HoldsVariableName reports whether a constant is named as the name of an environment variable: envSeat, seatVar, seatKey.
func HoldsVariableName(identifier string) bool {
	return IsCompound(identifier) && (MentionsEnvironment(identifier) || Last(identifier, "var", "variable", "key")) &&
		slices.ContainsFunc(Split(identifier), func(word string) bool { return !slices.Contains([]string{"env", "var", "key", "name"}, word) })
}

// NamesPrefix reports whether a constant is named for what it puts before the names of variables.
func NamesPrefix(identifier string) bool { return Last(identifier, "prefix") }

// NamesProcessID reports whether a variable is named for a worker's process id.
func NamesProcessID(name string) bool { return Last(name, "pid") && Any(name, actors...) }

// IsOwnProcessID reports whether an identifier gives the id of the running process, in any language.
func IsOwnProcessID(identifier string) bool {
	return slices.Contains([]string{"pid", "getpid", "Getpid", "$", "BASHPID"}, identifier)
}

// Fetches reports whether a method of a variable's name returns that variable's value.
func Fetches(method string) bool { return Any(method, "get", "getenv", "value", "lookup", "read") }
