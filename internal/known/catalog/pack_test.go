package catalog

import (
	"bytes"
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// Packs are read leniently, so a misspelt field would go unnoticed.
func TestPacksHaveOnlyKnownFields(t *testing.T) {
	names, err := fs.Glob(packFiles, "packs/*")
	if err != nil || len(names) == 0 {
		t.Fatal(names, err)
	}
	for _, name := range names {
		data, err := packFiles.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		decoder := yaml.NewDecoder(bytes.NewReader(data))
		decoder.KnownFields(true)
		if err := decoder.Decode(&Pack{}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestPacksAreCompleteAndDoNotClash(t *testing.T) {
	taken := map[string]bool{}
	for _, pack := range builtIn.Packs {
		if builtIn.AgentByName(pack.Hint) != pack {
			t.Errorf("%s lacks a hint of its own", pack.Name())
		}
		for _, key := range slices.Concat(pack.Session, pack.Lesser, pack.Keep) {
			if key.Evidence == "" || taken[key.Name] {
				t.Errorf("%s lacks evidence, or is listed twice", key.Name)
			}
			taken[key.Name] = true
		}
		for _, mark := range pack.Session {
			effect := cmp.Or(mark.Today, mark.Past)
			if slices.Contains([]string{effect.Harm, effect.Versions, effect.Source}, "") {
				t.Errorf("%s lacks its harm, versions or source", mark.Name)
			}
			if levels := []string{"warning", "error"}; !slices.Contains(levels, mark.Level) || mark.Today.Harm != "" && !slices.Contains(levels, mark.Today.Level) {
				t.Errorf("%s lacks a level", mark.Name)
			}
		}
		for _, program := range pack.Programs {
			if builtIn.Agent(program) != pack || plainTools()[program] {
				t.Errorf("%s is not taken for %s alone", program, pack.Name())
			}
		}
		for _, flag := range pack.Flags {
			if builtIn.AgentByFlags([]string{"-p", flag + "=x"}) != pack {
				t.Errorf("%s does not give %s away", flag, pack.Name())
			}
		}
	}
}

func TestArguments(t *testing.T) {
	for _, test := range []struct {
		args          string
		starts, lacks bool
	}{
		{"", true, false},
		{"exec login", true, false},
		{"--model small", true, false},
		{"exec --help", false, false},
		{"-V", false, false},
		{"-c model=small --oss login status", false, false},
		{"--image login", true, false},
		{"app-server generate-ts", false, false},
		{"app-server", true, false},
		{"exec -- --help", true, false},
		{"build", true, true},
	} {
		codex, args := builtIn.Agent("codex"), strings.Fields(test.args)
		if starts, lacks := codex.StartsSession(args), codex.Lacks(args); starts != test.starts || lacks != test.lacks {
			t.Errorf("codex %s: StartsSession is %t, Lacks is %t", test.args, starts, lacks)
		}
	}
}

func TestNamesakes(t *testing.T) {
	for command, want := range map[string]bool{"copilot svc deploy": false, "copilot -p deploy": true, "droid exec tidy": true, "claude hello": true} {
		if argv := strings.Fields(command); builtIn.Agent(argv[0]).StartsSession(argv[1:]) != want {
			t.Errorf("%s: StartsSession is %t", command, !want)
		}
	}
}

func TestHeadless(t *testing.T) {
	for args, want := range map[string]bool{"-p": true, "-cp go": true, "--output-format=json": true, "--resume x": false, "-- -p": false} {
		if builtIn.Agent("claude").IsHeadless(strings.Fields(args)) != want {
			t.Errorf("claude %s: IsHeadless is %t", args, !want)
		}
	}
}
