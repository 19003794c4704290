package catalog

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

// Pack is what envlint knows of one agent CLI.
type Pack struct {
	// Programs are the CLI's names. The first is the usual one.
	Programs []string
	// Hint is the word that gives the CLI away in a variable's name.
	Hint string
	// Session keys must be decided, and the first is the main one. Lesser ones matter only to the pedantic.
	Session, Lesser, Keep []PackKey
	// Quiet lists first arguments with which the CLI starts no session.
	Quiet []string
	// Commands lists the subcommands with which it starts one. A CLI may have none.
	Commands []string
	// Flags are those that no other program has.
	Flags []string
	SDK   []EntryPoint
}

// PackKey is a key, and why the pack lists it.
type PackKey struct {
	Name, Evidence string
}

// EntryPoint is a call of an SDK that starts the CLI.
type EntryPoint struct {
	Call string
	// Env is the dotted path to the environment among the call's arguments.
	Env string
	// Merges means that Env is laid over the process's environment, from which the SDK leaves out Removes.
	Merges  bool
	Removes []string
}

// Name returns the CLI's usual name.
func (p *Pack) Name() string { return p.Programs[0] }

// StartsSession reports whether the CLI starts a session when it is given these arguments.
func (p *Pack) StartsSession(args []string) bool {
	if len(args) > 0 && slices.Contains(p.Quiet, args[0]) {
		return false
	}
	return !slices.Contains(args, "--help") && !slices.Contains(args, "--version")
}

var subcommand = regexp.MustCompile(`^[a-z][a-z-]+$`)

// Lacks reports whether the arguments start with a subcommand of some other program.
func (p *Pack) Lacks(args []string) bool {
	return len(args) > 0 && subcommand.MatchString(args[0]) && !slices.Contains(p.Commands, args[0])
}

func (p *Pack) hasFlag(arg string) bool {
	flag, _, _ := strings.Cut(arg, "=")
	return slices.Contains(p.Flags, flag)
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
