// Package golangci registers envlint as a golangci-lint module plugin.
//
// Its settings are those of .envlint.yml, and `tests: true` to check _test.go files too. Without any of the former,
// it looks for that file.
package golangci

import (
	"encoding/json"
	"fmt"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/envlint/envlint/analyzers"
)

func init() { register.Plugin("envlint", New) }

// New returns the plugin for the given settings, as golangci-lint has read them.
func New(settings any) (register.LinterPlugin, error) {
	options, err := readOptions(settings)
	if err != nil {
		return nil, fmt.Errorf("envlint settings: %w", err)
	}
	all, err := analyzers.New(options)
	return plugin(all), err
}

func readOptions(settings any) (options analyzers.Options, err error) {
	values, err := register.DecodeSettings[map[string]any](settings)
	if err != nil {
		return options, err
	}
	if value, set := values["tests"]; set {
		var ok bool
		if options.Tests, ok = value.(bool); !ok {
			return options, fmt.Errorf("tests must be true or false, not %v", value)
		}
		delete(values, "tests")
	}
	if len(values) > 0 {
		options.Settings, err = json.Marshal(values)
	}
	return options, err
}

type plugin []*analysis.Analyzer

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) { return p, nil }

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
