// Package analyzers offers envlint's rules as go/analysis passes.
//
// A pass sees one package and what that imports from the same project. It stays quiet where the answer depends on
// an importer or on a file in another language; the envlint command sees those too.
package analyzers

import (
	"fmt"
	"reflect"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/rules"
)

// Options adjusts the passes. The zero Options suits most projects.
type Options struct {
	// Settings is the text of a .envlint.yml, in YAML or JSON. If it is nil, that file is looked for from each
	// package's directory upward.
	Settings []byte
	// Tests makes the passes check _test.go files too.
	Tests bool
}

// New returns one analyzer for each rule, named like the rule without its hyphens. A diagnostic's Category is the
// rule's name. The analyzers share their work, so a driver must take all that it runs from one call.
func New(options Options) ([]*analysis.Analyzer, error) {
	c := &checker{tests: options.Tests}
	if options.Settings != nil {
		var err error
		if c.settings, err = config.Parse("envlint settings", options.Settings); err != nil {
			return nil, err
		}
	}
	shared := &analysis.Analyzer{
		Name:       "envlint",
		Doc:        "lower and evaluate a package for envlint's rules",
		Run:        c.run,
		FactTypes:  []analysis.Fact{new(lowered)},
		ResultType: reflect.TypeFor[[]analysis.Diagnostic](),
	}
	var all []*analysis.Analyzer
	for _, rule := range rules.All() {
		all = append(all, &analysis.Analyzer{
			Name:     strings.ReplaceAll(rule.Name, "-", ""),
			Doc:      fmt.Sprintf("%s\n\n`envlint explain %s` tells more.", rule.Summary, rule.Name),
			Requires: []*analysis.Analyzer{shared},
			Run: func(pass *analysis.Pass) (any, error) {
				for _, diagnostic := range pass.ResultOf[shared].([]analysis.Diagnostic) {
					if diagnostic.Category == rule.Name {
						pass.Report(diagnostic)
					}
				}
				return nil, nil
			},
		})
	}
	return all, nil
}
