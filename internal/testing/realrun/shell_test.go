package realrun

import (
	"slices"
	"strings"
	"testing"
)

const shebang = "#!/usr/bin/env bash\n"

// posixStatements also run in a pane or under sh -c, where the shell may be dash.
var posixStatements = []string{
	`unset @K`, `unset @K @J`, `unset -v @K`, `unset -f @K`, `(unset @K)`, `{ unset @K; }`,
	`export @K=@V`, `export "@K=@V"`, `@K=@V`, `export @K`, `@K=@V true`,
}

var bashStatements = slices.Concat(posixStatements, []string{
	`export -n @K`, `declare -x @K=@V`, `declare -gx @K=@V`, `set -a`, `set -a; @K=@V; set +a`,
	`unset @K | cat`, `: "$(unset @K)"`, `unset @K & wait`, `(export @K=@V)`, `eval "unset @K"`, `sh -c 'unset @K'`,
	`for name in @K @J; do unset "$name"; done`,
	`names=(@K); names+=(@J); unset "${names[@]}"`,
	`names="@K @J"; unset $names`,
	`unset "${!@K@}"`,
	`name=@K; export "$name=@V"`,
	`if [ -n "${@K+set}" ]; then unset @K; fi`,
	`drop@N() { unset "$@"; }; drop@N @K @J`,
	`put@N() { export "$1=$2"; }; put@N @K "@V"`,
	`scoped@N() { local @K=@V; }; scoped@N`,
	`scoped@N() { declare -x @K=@V; }; scoped@N`,
	`apart@N() ( unset @K ); apart@N`,
})

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// script puts statements before a launch, and perhaps nests it in subshells and functions.
func (g *generator) script(launch string) string {
	for range g.IntN(3) {
		body := g.upTo(1, "\n", bashStatements...) + launch
		locals := g.upTo(1, "\n", `local @K=@V`, `local -x @K=@V`, `local @K`, `local @K; unset @K`)
		launch = strings.Replace(g.pick(
			"(\nBODY\n)", "{\nBODY\n}", "start@N() {\n"+locals+"BODY\n}\nstart@N", "start@N() {\n"+locals+"BODY\n}\n@K=@V start@N",
		), "BODY", body, 1)
	}
	return shebang + g.upTo(3, "\n", bashStatements...) + launch + "\n"
}

// wrapped puts programs that start other programs in front of a command's words.
func (g *generator) wrapped(words string) string {
	for range g.IntN(3) {
		switch g.IntN(6) {
		case 0:
			// In a pane nohup lets go of the terminal, which brings a hangup that timeout would pass on to the worker.
			if wrapper := g.oneOf("nohup ", "nice ", "nice -n 1 ", "timeout 600 "); wrapper != "nohup " || !strings.Contains(words, "timeout ") {
				words = wrapper + words
			}
		case 1:
			words = "sh -c " + quote(g.commandLine(words))
		default:
			words = g.env() + words
		}
	}
	return words
}

func (g *generator) env() string {
	options := g.upTo(2, " ", "-u @K", "-u@K", "--unset=@K", "-u @K,@J")
	if g.oneIn(8) {
		options = `-i ` + options + `PATH=/usr/bin:/bin `
	} else if g.oneIn(6) {
		options += "-- "
	}
	return "env " + options + g.upTo(2, " ", "@K=@V", `"@K=@V"`)
}

func (g *generator) prefixAssignments() string { return g.upTo(1, " ", "@K=@V", `@K="@V"`) }

// commandLine returns a line of POSIX shell that ends in the command.
func (g *generator) commandLine(words string) string {
	return g.upTo(2, "; ", posixStatements...) + g.prefixAssignments() + g.oneOf("", "exec ") + words
}

func (g *generator) workerWords() string {
	return g.wrapped(g.pick("@WORKER @NAME", "@WORKER @NAME", "@WORKER @NAME -e @K=", "@WORKER @NAME -u @K"))
}

func (g *generator) directLauncher() string {
	words, prefix := g.workerWords(), g.prefixAssignments()
	return g.script(g.oneOf(
		prefix+words,
		prefix+g.oneOf("exec ", "exec ", "exec -c ", "command ")+words,
		prefix+words+g.oneOf(" &\nwait", " | cat"),
		"printed=$("+prefix+words+")",
		"argv=("+words+")\n"+prefix+`"${argv[@]}"`,
		`run() { "$@"; }`+"\n"+prefix+"run "+words,
	))
}

func TestShell(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.generate(".sh", (*generator).directLauncher)
	b.check()
}
