package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/envlint/envlint/internal/util/suggest"
)

// choice is a flag that takes one of a few words. The first is its default.
type choice struct {
	value   string
	allowed []string
}

func newChoice(allowed ...string) *choice { return &choice{allowed[0], allowed} }

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return "choice" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return errors.New("it must be " + c.alternatives())
	}
	c.value = value
	return nil
}

func (c *choice) alternatives() string {
	last := len(c.allowed) - 1
	return strings.Join(c.allowed[:last], ", ") + " or " + c.allowed[last]
}

// word is a flag whose value may not be empty. An unset variable in `--since "$BASE"` must not switch the gate off.
type word string

func (w *word) String() string { return string(*w) }
func (w *word) Type() string   { return "word" }

func (w *word) Set(value string) error {
	if value == "" {
		return errors.New("it must not be empty")
	}
	*w = word(value)
	return nil
}

// list is a flag that may be repeated, and takes words separated by commas or spaces.
type list []string

func (l *list) String() string { return strings.Join(*l, ",") }
func (l *list) Type() string   { return "list" }

func (l *list) Set(value string) error {
	*l = append(*l, strings.Fields(strings.ReplaceAll(value, ",", " "))...)
	return nil
}

// complete offers fixed words for a flag's value in the shell.
func complete(command *cobra.Command, flag string, words []string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

func explainFlagError(command *cobra.Command, err error) error {
	hint := fmt.Sprintf("see `%s --help`", command.CommandPath())
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
		// Go's own tools take -tags, which here reads as a run of one-letter flags.
		typed, _, _ := strings.Cut(unknown.GetSpecifiedShortnames(), "=")
		if typed == "" {
			typed = unknown.GetSpecifiedName()
		}
		if len(typed) > 1 {
			hint = fmt.Sprintf("did you mean --%s?", suggest.Nearest(typed, names))
		}
	}
	return fmt.Errorf("%w; %s", err, hint)
}
