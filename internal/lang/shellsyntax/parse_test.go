package shellsyntax

import (
	"errors"
	"os/exec"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/testing/testtool"
)

func bashAccepts(t *testing.T, script string) bool {
	check := exec.CommandContext(t.Context(), testtool.Need(t, "bash"), "-n")
	check.Stdin = strings.NewReader(script)
	return check.Run() == nil
}

func TestWhatBashAcceptsParsesWithItsOwnOffsets(t *testing.T) {
	for _, line := range []string{
		"declare -A m=([gpt-4.1]=2 [llama3:8b]=0 [.md]=1 [--flag]=1 [a/]=3 [*]=2 [#]=1)",
		"declare -A m=(\n" + strings.Repeat("[a.b]=1\n", 200) + ")",
		`m[a b]=2; m[$a:$b]=1; m["$a":"$b"]=1; echo "${m[gpt-4.1]}" ${m[/usr]:-x}; (( m[a.b]++ )); local m[a.b]=1`,
		"x=$((echo a) | cat)", "((cd /tmp; ls) && echo b)", "x=$((cd /tmp && ls) 2>/dev/null)",
		"echo $(( )) $(( 1.5 * 2 )) $(( $a $op $b ))", "(( $x++ )); (( ${x} += 1 ))",
		`echo ${x~} "${}" ${x:} ${(%):-%x} ${=x} "${{ github.sha }}"`,
		"x=$(cat <<EOF\na\nEOF)", "eval a=(1 2)", "export a-b=1", "let x=1 2>/dev/null", "! ! true", "a[1] b",
		"echo \"call `f(x)` first\"",
		strings.Repeat("# note\n", 20_000),
	} {
		const last = "worker --go"
		script := line + "\n" + last + "\n"
		file, err := Parse(script, syntax.LangBash)
		if err != nil || !bashAccepts(t, script) {
			t.Errorf("%.80q: envlint or bash refuses it: %v", line, err)
			continue
		}
		if stmt := file.Stmts[len(file.Stmts)-1]; script[stmt.Pos().Offset():stmt.End().Offset()] != last {
			t.Errorf("%.80q: the last command stands at %d", line, stmt.Pos().Offset())
		}
	}
}

func TestWhatBashRefusesIsRefused(t *testing.T) {
	for script, want := range map[string]string{
		"m[a.b]=1\nfi\n": "2:1:", "x=$((echo a) | cat\n": "1:", "echo ${a\n": "1:", "if a; then (( $a $b ))\n": "1:", "echo a (b)\n": "1:8:",
	} {
		if _, err := Parse(script, syntax.LangBash); err == nil || !strings.HasPrefix(err.Error(), want) || bashAccepts(t, script) {
			t.Errorf("%q: got %v, want an error at %s", script, err, want)
		}
	}
}

func TestWhatFollowsExitIsNotRead(t *testing.T) {
	file, err := Parse("tail -n +3 \"$0\" | tar x\nexit 0\n)) ' archive\n", syntax.LangBash)
	if err != nil || len(file.Stmts) != 2 {
		t.Errorf("got %v, %v", file, err)
	}
}

func TestCommentsDoNotHideNesting(t *testing.T) {
	script := strings.Repeat("#\n", 20_000) + strings.Repeat("$(", 100_000)
	if _, err := Parse(script, syntax.LangBash); !errors.Is(err, ErrTooDeep) {
		t.Errorf("got %v", err)
	}
}
