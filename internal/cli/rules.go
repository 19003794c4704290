package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/rules"
)

func ruleNames() []string {
	var names []string
	for _, rule := range rules.All() {
		names = append(names, rule.Name)
	}
	return names
}

func (a *app) rulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "rules",
		Short:             "List the rules with their default levels",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			widest := 0
			for _, name := range ruleNames() {
				widest = max(widest, len(name))
			}
			var table strings.Builder
			for _, rule := range rules.All() {
				fmt.Fprintf(&table, "%-*s  %-7s  %s\n", widest, rule.Name, rule.Severity, rule.Summary)
			}
			_, err := io.WriteString(a.Out, table.String())
			return err
		},
	}
}

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "explain RULE",
		Short:     "Print a rule's page: what it reports, why, and how to mend it",
		ValidArgs: ruleNames(),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("explain takes one rule; `envlint rules` lists them")
			}
			rule, ok := rules.Lookup(args[0])
			if !ok {
				return config.CheckRule(args[0])
			}
			page, err := rule.Page()
			if err == nil {
				_, err = io.WriteString(a.Out, page)
			}
			return err
		},
	}
}
