package golangci

import (
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"
)

func TestOptions(t *testing.T) {
	for _, test := range []struct {
		settings any
		want     string
		tests    bool
	}{
		{nil, "", false},
		{map[string]any{"tests": true}, "", true},
		{map[string]any{"tests": false, "workers": []any{"worker"}}, `{"workers":["worker"]}`, false},
	} {
		got, err := readOptions(test.settings)
		if err != nil || string(got.Settings) != test.want || (got.Settings == nil) != (test.want == "") || got.Tests != test.tests {
			t.Errorf("%v: got %+v, %v", test.settings, got, err)
		}
	}
}

func TestRegisteredPluginNamesBadSettings(t *testing.T) {
	create, err := register.GetPlugin("envlint")
	if err != nil {
		t.Fatal(err)
	}
	for want, settings := range map[string]any{
		"workers":       map[string]any{"wokers": []any{"worker"}},
		"true or false": map[string]any{"tests": "yes"},
		"decoding":      "text",
	} {
		if _, err := create(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", settings, err, want)
		}
	}
}
