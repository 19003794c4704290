//go:build cgo

package treesitter

import (
	"strings"
	"testing"
)

func indented(levels int) string {
	var text strings.Builder
	for i := range levels {
		text.WriteString(strings.Repeat(" ", i) + "if x:\n")
	}
	return text.String() + strings.Repeat(" ", levels) + "pass\n"
}

func TestRefusals(t *testing.T) {
	const million = 1_000_000
	for _, c := range []struct {
		grammar      Grammar
		source, want string
	}{
		{Python, "x = 1\ndef f(:\n", `line 2: syntax error: missing ")"`},
		{Python, "x = 1\n\ny = (1,\n", `line 3: syntax error at "y = (1,"`},
		{JavaScript, "f();\nfunction ( {", `line 2: syntax error at "function ( {"`},
		{TypeScript, "const x = ;", `line 1: syntax error at "= ;"`},
		{TypeScript, "interface A {\n a: 1;", "syntax error"},
		{TSX, "<a>{</a>", "line 1: syntax error"},
		{Python, indented(2000), "line 301: more than 300 levels of indentation"},
		{Python, strings.ReplaceAll(indented(2000), "\n", "\r"), "more than 300 levels of indentation"},
		{Python, strings.Repeat("[", million), "brackets are nested more than 5000 levels deep"},
		{Python, "a" + strings.Repeat(" or a", million), "operators are chained"},
		{JavaScript, "a" + strings.Repeat("\n+ a", million), "operators are chained"},
		{JavaScript, "f" + strings.Repeat("()", million), "operators are chained"},
		{JavaScript, "a" + strings.Repeat("+a", MaxDepth+1), "nested or chained more than 5000 levels deep"},
		{TypeScript, strings.Repeat("a<", million), "operators are chained"},
		{JavaScript, strings.Repeat("new ", million), "operators are chained"},
		{Python, strings.Repeat("name = other\n", million/2), "too large: the syntax tree takes more than the limit of 128 MB"},
		{Python, strings.Repeat("1def :if ;=+;.,+a+;)\n", 50_000), "too complex"},
		{JavaScript, strings.Repeat("#) @ ]\n", 50_000), "syntax errors here or above"},
		{Python, "x\n" + strings.Repeat("# {"+strings.Repeat("-", 70)+"},\n", 3000) + "y\n", "too complex"},
	} {
		if _, err := Parse(c.grammar, "a", []byte(c.source)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.source, err, c.want)
		}
	}
}

func TestValidCodeParses(t *testing.T) {
	for grammar, sources := range map[Grammar][]string{
		Python: {
			"", indented(MaxIndents - 1), "a = 1\rb = 2\r", "lazy import os", "class A[T: int = int]: pass",
			"x\n" + strings.Repeat("# a line of commented-out code\n", 20_000) + "y\n",
			"type A[*Ts = *tuple[int], U: B[']'] = int] = int", "if a:\n    lazy import b", `f"{title:=^40}"`,
			"def f():\n    return (a and # it's\nb)",
			strings.Repeat("f('((')\n", hopelessBrackets),
		},
		JavaScript: {
			"await using x = f();", "for (using x of y) {}", `export {a} from "a" with {type: "json"};`,
			`import defer * as a from "a";`, "x = `a\x00b`", `x = "` + strings.Repeat("a+/", hopelessChain) + `"`,
		},
		TypeScript: {
			`export type * from "a";`, "interface A<in out T> {}", "class A { static accessor y = 2 }",
			"abstract class A { abstract override z: 1 }", "let y: [symbol: string]", "let abstract = 1; abstract.x;",
			`let x: import("a").B<c>[] = import("b").then(f);`, "x as P<typeof a!.b>[0];", "await sql<{a: 1}[]>`x`;",
			"if (a) abstract++; abstract && abstract[0]; satisfies++; class A { accessor = 1; static declare b }",
			"interface A {\n  a: string // }\n  in: 1\n  <T>(x: T): void\n}", "x = {} as {\n  a: B\n  <T>(): void\n}",
			"String.raw`C:\\users\\xy`", "export * from 'a' with {\n  type: 'json'\n};", "using a: B = c;",
		},
		TSX: {"<a>Tips & Tricks && more</a>", `<p>Q&A &nbsp; it's <a href="?a=1&b=2">R&D</a> &1;</p>`},
	} {
		for _, source := range sources {
			if _, err := Parse(grammar, "a", []byte(source)); err != nil {
				t.Errorf("%.40q: %v", source, err)
			}
		}
	}
}
