package cli_test

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/envlint/envlint/internal/cli"
	"github.com/envlint/envlint/internal/testing/testtool"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"envlint": func() { os.Exit(cli.Main()) }})
}

func TestScripts(t *testing.T) {
	testtool.Need(t, "git")
	testscript.Run(t, testscript.Params{
		Dir:  "../../testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "resave": resave},
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=a", "GIT_AUTHOR_EMAIL=a@example.com",
				"GIT_COMMITTER_NAME=a", "GIT_COMMITTER_EMAIL=a@example.com")
			return nil
		},
	})
}

// exits is the command "exits STATUS PROGRAM [ARG ...]", which tells one failing status from another.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("got %s, want %s", got, args[0])
	}
}

// resave is the command "resave FORM FROM TO", which copies a file as another editor would save it.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	text, err := ts.ReadFile(args[1]), error(nil)
	switch args[0] {
	case "crlf":
		text = strings.ReplaceAll(text, "\n", "\r\n")
	case "bom":
		text = "\ufeff" + text
	case "unterminated":
		text = strings.TrimSuffix(text, "\n")
	case "utf16":
		text, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	case "latin1":
		text, err = charmap.ISO8859_1.NewEncoder().String(text)
	default:
		ts.Fatalf("unknown form %s", args[0])
	}
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[2]), []byte(text), 0o644))
}
