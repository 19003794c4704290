package catalog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/known/lexicon"
)

// Every CLI answers these without starting a session: the flags anywhere, the words as its subcommand.
var (
	questionFlags = []string{"--help", "-h", "--version"}
	questionWords = []string{"help", "version", "-v", "-V"}
)

// StartsSession reports whether the CLI starts a session when it is given these arguments.
func (p *Pack) StartsSession(args []string) bool {
	if hasAnyFlag(args, questionFlags) {
		return false
	}
	command := p.withoutOptions(args)
	for _, quiet := range slices.Concat(p.Quiet, questionWords) {
		if words := strings.Fields(quiet); len(command) >= len(words) && slices.Equal(command[:len(words)], words) {
			return false
		}
	}
	return !p.HasNamesake || !p.Lacks(args)
}

// withoutOptions drops the options that may come before a subcommand. After any other, a word may be that option's value.
func (p *Pack) withoutOptions(args []string) []string {
	for len(args) > 0 {
		name, _, hasValue := strings.Cut(args[0], "=")
		switch takesValue := slices.Contains(p.Options, name); {
		case takesValue && !hasValue:
			args = args[min(2, len(args)):]
		case takesValue, slices.Contains(p.Switches, name):
			args = args[1:]
		default:
			return args
		}
	}
	return nil
}

// Lacks reports whether the arguments start with a subcommand of some other program.
func (p *Pack) Lacks(args []string) bool {
	return len(args) > 0 && lexicon.ReadsAsSubcommand(args[0]) && !slices.Contains(p.Commands, args[0])
}

// IsHeadless reports whether the arguments make the CLI print its answer and exit.
func (p *Pack) IsHeadless(args []string) bool {
	return hasAnyFlag(args, p.Headless)
}

// HasResumeFlag reports whether the arguments have one of the flags under Resumes.
func (p *Pack) HasResumeFlag(args []string) bool {
	return hasAnyFlag(args, p.Resumes)
}

// PoolFlag returns the flag among some arguments that hands the session to the CLI's daemon, or "".
func (p *Pack) PoolFlag(args []string) string {
	flags := flagsIn(args)
	if i := slices.IndexFunc(flags, func(flag string) bool { return slices.Contains(p.Pooled, flag) }); i >= 0 {
		return flags[i]
	}
	return ""
}

func hasAnyFlag(args, wanted []string) bool {
	return slices.ContainsFunc(flagsIn(args), func(flag string) bool { return slices.Contains(wanted, flag) })
}

var shortFlags = regexp.MustCompile(`^-[a-zA-Z]{2,3}$`)

// flagsIn returns the flags before any --, without their values, and with -cp as -c and -p.
func flagsIn(args []string) (flags []string) {
	for _, arg := range args {
		switch name, _, _ := strings.Cut(arg, "="); {
		case arg == "--":
			return flags
		case shortFlags.MatchString(arg):
			for _, letter := range arg[1:] {
				flags = append(flags, "-"+string(letter))
			}
		case strings.HasPrefix(arg, "-"):
			flags = append(flags, name)
		}
	}
	return flags
}

func (p *Pack) hasFlag(arg string) bool {
	flag, _, _ := strings.Cut(arg, "=")
	return slices.Contains(p.Flags, flag)
}
