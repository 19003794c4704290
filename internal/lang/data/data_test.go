package data

import (
	"fmt"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/ir"
)

// show writes a value out, each string with the line that it stands on.
func show(value ir.Expr, text string) string {
	var parts []string
	switch value := value.(type) {
	case *ir.Str:
		return fmt.Sprintf("%s@%d", value.Value, 1+strings.Count(text[:value.Start], "\n"))
	case *ir.List:
		for _, item := range value.Items {
			parts = append(parts, show(item.Value, text))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case *ir.Record:
		for _, field := range value.Fields {
			name := "..."
			if key, ok := field.Key.(*ir.Str); ok {
				name = key.Value + ":"
			}
			parts = append(parts, name+show(field.Value, text))
		}
		return "{" + strings.Join(parts, " ") + "}"
	}
	return "?"
}

var samples = []struct{ name, text, want string }{
	{"a.json", "{\n// note\n\"run\": [\"a\\u0062\", 1,],\n\"in\": {\"x\": null}}", "{run:[ab@3 ?] in:{x:?}}"},
	{"a.YML", "base: &b\n  run: a\né: {<<: *b, n: 1, s: \"1\"}\n", "{base:{run:a@2} é:{...{run:a@2} n:? s:1@3}}"},
	{"a.yaml", "a\n---\n- b\n", "[a@1 [b@3]]"},
	{"a.yaml", "# nothing\n", "[]"},
	{"a.yaml", "{{", "?"},
	{
		"a.toml", "top = 'a'\n[x.y]\nrun.as = [\"b\", {c = 'd'}]\n[[p]]\nn = 1\n[[p]]\n[p.q]\nr = 's'\n[x.z]\n",
		"{top:a@1 x:{y:{run:{as:[b@3 {c:d@3}]}} z:{}} p:[{n:?} {q:{r:s@8}}]}",
	},
	{".env.local", "# A=b\nexport RUN=\"a -p\"\r\n[part]\nfree text\nB = c#d # note\n", "{RUN:a -p@2 B:c#d@5}"},
}

func TestLower(t *testing.T) {
	for _, c := range samples {
		if value, err := Lower(c.name, []byte(c.text)); err != nil || show(value, c.text) != c.want {
			t.Errorf("%q: got %s, %v", c.text, show(value, c.text), err)
		}
	}
}

func TestATemplateIsNoDataAndNoError(t *testing.T) {
	value, err := Lower("a.yaml", []byte("{{- if .Values.enabled }}\ncommand: claude\n{{- end }}\n"))
	if _, isUnknown := value.(*ir.Unknown); !isUnknown || err != nil {
		t.Errorf("got %T, %v", value, err)
	}
}

func TestRefusals(t *testing.T) {
	doubling := "a0: &a0 [x, x]\n"
	for i := range 40 {
		doubling += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, c := range []struct{ name, text, want string }{
		{"a.json", "{\n\"a\": }", "line 2"}, {"a.yml", "a: 1\nb: [\n", "line 2"}, {"a.toml", "a = 1\nb = \n", "line 2"},
		{"a.toml", "a = [", "line 1"},
		{"a.json", strings.Repeat(`["]",`, 1_000_000), "nested more than"},
		{"a.json", "[" + strings.Repeat("1,", maxValues+1) + "]", "more than 1000000 values"},
		{"a.yml", strings.Repeat("[", 300) + strings.Repeat("]", 300), "nested more than"},
		{"a.yml", "a: &a [*a]\n", "nested more than"},
		{"a.yml", doubling, "more than 1000000 values"},
		{"a.toml", strings.Repeat("a.", 100_000) + "a = 1", "nested more than"},
		{"package-lock.json", "{}", "no data file"},
	} {
		if _, err := Lower(c.name, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func FuzzLower(f *testing.F) {
	for _, c := range samples {
		f.Add(c.name, c.text)
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		value, _ := Lower(name, []byte(text))
		ir.Inspect(value, func(node ir.Node) bool {
			if at := node.At(); at.File != name || at.Start < 0 || at.Start > at.End || int(at.End) > len(text) {
				t.Errorf("a node stands at %v", at)
			}
			return true
		})
	})
}
