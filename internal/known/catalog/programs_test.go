package catalog

import (
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/ir/hole"
)

func nameOf(pack *Pack) string {
	if pack == nil {
		return ""
	}
	return pack.Name()
}

func TestBaseName(t *testing.T) {
	for program, want := range map[string]string{
		"/usr/bin/bee": "bee", `C:\bin\bee.exe`: "bee", "bee" + hole.Any: "", "--bee": "", "import os\nprint(os.name)": "",
	} {
		if got := BaseName(program); got != want {
			t.Errorf("%q: got %q, want %q", hole.Show(program), got, want)
		}
	}
}

func TestAgent(t *testing.T) {
	for program, want := range map[string]string{
		"/usr/bin/claude": "claude", `C:\npm\claude.cmd`: "claude", hole.Any + "/codex.exe": "codex", "@openai/codex@1.2": "codex",
		hole.Any + "claude": "", "claude-monitor": "", "claude/run": "", "": "",
	} {
		if got := nameOf(builtIn.Agent(program)); got != want {
			t.Errorf("%q: got %q, want %q", hole.Show(program), got, want)
		}
	}
}

func TestVariablesNamedAfterPrograms(t *testing.T) {
	programs := New(&config.Config{Workers: []string{"bee"}})
	for variable, want := range map[string]string{
		"claudePath": "claude", "REAL_CODEX_BIN": "codex", "findOpenCodeBinary": "opencode", "claudeHookScript": "",
		"beeBin": "worker", "bee": "", "beeLog": "",
		"EDITOR": "tool", "gitExePath": "tool", "gitHook": "", "filePath": "", "path": "", "": "",
	} {
		got := nameOf(builtIn.AgentByName(variable))
		if programs.WorkerByName(variable) {
			got += "worker"
		}
		if programs.ToolByName(variable) {
			got += "tool"
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", variable, got, want)
		}
	}
}

func TestWorkersAndTools(t *testing.T) {
	programs := New(&config.Config{Workers: []string{"bee-*", "./bin/run", "make", "pool"}, Tools: []string{"pool mail", "broom", " "}})
	for _, test := range []struct {
		command       string
		worker, plain bool
	}{
		{"/opt/bee-1", true, false},
		{"bee-" + hole.Any, false, false},
		{hole.Any + "/bin/run", true, false},
		{"sbin/run", false, false},
		{"/usr/bin/git status", false, true},
		{"make", true, false},
		{"./broom left", false, true},
		{"pool mail send", true, true},
		{"pool work", true, false},
		{"pool", true, false},
	} {
		argv := strings.Fields(test.command)
		if worker, plain := programs.Worker(argv[0]), programs.Plain(argv); worker != test.worker || plain != test.plain {
			t.Errorf("%s: Worker is %t, Plain is %t", hole.Show(test.command), worker, plain)
		}
	}
}

var builtIn = New(&config.Config{})
