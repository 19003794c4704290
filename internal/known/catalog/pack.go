package catalog

import (
	"embed"
	"fmt"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Pack is what envlint knows of one agent CLI.
type Pack struct {
	// Programs are the CLI's names. The first is the usual one.
	Programs []string
	// Hint is the word that gives the CLI away in a variable's name.
	Hint string
	// Session keys must be decided, and the first is the main one. Lesser ones matter only to the pedantic. A CLI may have none.
	Session, Lesser, Keep []PackKey
	// Quiet lists the subcommands, of one or more words, with which the CLI starts no session.
	Quiet []string
	// Commands lists the subcommands with which it starts one. A CLI may have none.
	Commands []string
	// HasNamesake means that another program has its name, so that any other subcommand is that program's.
	HasNamesake bool `yaml:"hasNamesake"`
	// Switches and Options, which take a value, may come before a subcommand.
	Switches, Options []string
	// Headless lists the flags with which its session is not interactive.
	Headless []string
	// Resumes lists the flags with which it goes on with an earlier session, and that are not named for that.
	Resumes []string
	// Pooled lists the flags with which it hands its session to a daemon, which has the environment of the call that started it.
	Pooled []string
	// Flags are those that no other program has.
	Flags []string
	SDK   []EntryPoint
}

// PackKey is a key, and why the pack lists it.
type PackKey struct {
	Name, Evidence string
	// Level is that of a session key where all marks are asked for: warning or error.
	Level string
	// Today is what a session key does to today's CLI, and Past what it did to older ones. Either may be empty.
	Today, Past Effect
}

// Effect is what a mark does to the CLI that inherits it.
type Effect struct {
	// Harm completes "it inherits the key, so …".
	Harm, Level string
	// Interactive means that it harms only an interactive session.
	Interactive bool
	// ExceptFromServer spares a session that gets the mark from a tmux server, and ExceptWith one that is given this variable.
	ExceptFromServer bool   `yaml:"exceptFromServer"`
	ExceptWith       string `yaml:"exceptWith"`
	Versions, Source string
}

// EntryPoint is a call of an SDK that starts the CLI.
type EntryPoint struct {
	Call string
	// Env is the dotted path to the environment among the call's arguments, or empty if it takes none.
	Env string
	// Merges means that Env is laid over the process's environment, from which the SDK leaves out Removes.
	Merges  bool
	Removes []string
	// StartsAt lists the methods that start the CLI, where the call only makes a client.
	StartsAt []string `yaml:"starts-at"`
}

// Name returns the CLI's usual name.
func (p *Pack) Name() string { return p.Programs[0] }

// Mark returns the session key with this name, which must be one of the pack's.
func (p *Pack) Mark(name string) PackKey {
	return p.Session[slices.IndexFunc(p.Session, func(key PackKey) bool { return key.Name == name })]
}

//go:embed packs/*.yml
var packFiles embed.FS

var builtInPacks = sync.OnceValue(func() []*Pack {
	packs, err := readPacks()
	if err != nil {
		panic(err) // The packs are part of the binary, and a test reads them.
	}
	return packs
})

func readPacks() ([]*Pack, error) {
	entries, err := packFiles.ReadDir("packs")
	if err != nil {
		return nil, err
	}
	packs := make([]*Pack, len(entries))
	for i, entry := range entries {
		data, err := packFiles.ReadFile("packs/" + entry.Name())
		if err == nil {
			err = yaml.Unmarshal(data, &packs[i])
		}
		if err != nil {
			return nil, fmt.Errorf("pack %s: %w", entry.Name(), err)
		}
	}
	return packs, nil
}
