//go:build unix && cgo

package robust

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// Fuzzing bytes seldom gets past the parsers. These programs are valid, and compute a launch's arguments and
// environment with extreme constants, indices and lengths.

var (
	programs    = flag.Int("programs", 150, "how many programs of each language TestExtremes generates")
	programSeed = flag.Uint64("seed", 1, "the seed that they are generated from")
)

// grammar lists the ways to write each kind of code. In a rule, <kind> stands for more code.
// Past maxNesting only the rules with no such place are used.
type grammar map[string][]string

const maxNesting = 5

var (
	place    = regexp.MustCompile(`<[a-z]+>`)
	extremes = strings.Fields(`0 1 2 -1 -2 255 256 65536 1114112 2147483647 -2147483648 4294967296 9007199254740993
		4611686018427387904 9223372036854775806 9223372036854775807 -9223372036854775807 -9223372036854775808`)
)

func (g grammar) write(random *rand.Rand, kind string, nesting int) string {
	rules := g[kind]
	if kind == "extreme" {
		rules = extremes
	}
	rule := rules[random.IntN(len(rules))]
	for tries := 0; nesting > maxNesting && place.MatchString(rule) && tries < len(rules)*8; tries++ {
		rule = rules[random.IntN(len(rules))]
	}
	return place.ReplaceAllStringFunc(rule, func(inner string) string { return g.write(random, inner[1:len(inner)-1], nesting+1) })
}

func rules(text string) []string { return strings.Split(text, " ¦ ") }

var grammars = map[string]grammar{
	".go": {
		"program": {`package p

import ("fmt"; "math"; "os"; "os/exec"; "slices"; "strconv"; "strings")

var _, _, _, _, _ = fmt.Sprint, math.Abs, slices.Max[[]int], strconv.Itoa, strings.Cut

// number keeps the compiler from refusing a constant.
func number(n int) int { return n }

func Start(words []string, text string) error {
	n, env := 1, os.Environ()
	<statement>
	<statement>
	<statement>
	cmd := exec.Command("worker", append(<list>, <string>, strconv.Itoa(n))...)
	cmd.Env = env
	return cmd.Run()
}
`},
		"int": rules(`number(<extreme>) ¦ number(<extreme>) ¦ number(math.MaxInt) ¦ number(int(^uint(0)>>1)) ¦ number(math.MinInt) ¦ len(words) ¦ ` +
			`len(<list>) ¦ number(len(<string>)) ¦ (<int> + <int>) ¦ (<int> - <int>) ¦ (<int> * <int>) ¦ (<int> / <int>) ¦ (<int> % <int>) ¦ -(<int>) ¦ ` +
			`strings.Index(<string>, <string>) ¦ min(<int>, <int>) ¦ slices.Index(<list>, <string>)`),
		"string": rules(`"" ¦ text ¦ "a=b c" ¦ (<string> + <string>) ¦ <list>[<int>] ¦ <string>[<int>:] ¦ <string>[<int>:<int>] ¦ ` +
			`string(<string>[<int>]) ¦ string(rune(<int>)) ¦ strings.Repeat(<string>, <int>) ¦ strings.Join(<list>, <string>) ¦ ` +
			`strings.Replace(<string>, <string>, <string>, <int>) ¦ fmt.Sprintf("%*s %[<extreme>]d %<extreme>s", <int>, <string>) ¦ strconv.Itoa(<int>)`),
		"list": rules(`words ¦ env ¦ os.Args ¦ []string{} ¦ []string{"-u", "A"} ¦ make([]string, <int>) ¦ make([]string, <int>, <int>) ¦ ` +
			`append(<list>, <list>...) ¦ append(<list>, <string>) ¦ <list>[<int>:] ¦ <list>[:<int>] ¦ <list>[<int>:<int>:<int>] ¦ ` +
			`strings.SplitN(<string>, <string>, <int>) ¦ slices.Insert(<list>, <int>, <string>) ¦ slices.Delete(<list>, <int>, <int>) ¦ ` +
			`slices.Repeat(<list>, <int>) ¦ slices.Grow(<list>, <int>) ¦ []string{1000000000: "a"}`),
		"test": rules(`n == <int> ¦ len(words) == <extreme> ¦ len(words) > <extreme> ¦ len(env) <= <extreme> ¦ len(text) != <extreme> ¦ ` +
			`len(<list>) == <int> ¦ <int> < <int> ¦ <int> >= len(<list>) ¦ <string> == ""`),
		"statement": rules(`n++ ¦ n = <int> ¦ words = <list> ¦ env = <list> ¦ text = <string> ¦ words[<int>] = <string> ¦ env[<int>] = <string> ¦ ` +
			`copy(<list>, <list>) ¦ if (<test>) { <statement> } else { <statement> } ¦ if (<test>) { panic(n) } ¦ ` +
			`for range (<int>) { <statement> } ¦ for i := (<int>); i < (<int>); i += (<int>) { words = append(words, words[i]); <statement> }`),
	},
	".py": {
		"program": {`import os, subprocess, sys

def start(words, text):
    n, env = 1, dict(os.environ)
    <statement>
    <statement>
    <statement>
    subprocess.run(["worker", *<list>, <string>], env=env)
`},
		"int": rules(`n ¦ (<extreme>) ¦ (<extreme>) ¦ sys.maxsize ¦ 99999999999999999999999 ¦ 0xffffffffffffffff ¦ len(<list>) ¦ len(<string>) ¦ ` +
			`(<int> + <int>) ¦ (<int> - <int>) ¦ (<int> * <int>) ¦ (<int> // <int>) ¦ (<int> % <int>) ¦ (-<int>) ¦ int(<string>) ¦ ` +
			`<string>.find(<string>, <int>) ¦ <list>.index(<string>)`),
		"string": rules(`"" ¦ text ¦ "a=b c" ¦ "<extreme>" ¦ (<string> + <string>) ¦ (<string> * <int>) ¦ <list>[<int>] ¦ <string>[<int>] ¦ ` +
			`<string>[<int>:<int>] ¦ <string>[::<int>] ¦ <string>.join(<list>) ¦ <string>.replace(<string>, <string>, <int>) ¦ chr(<int>) ¦ ` +
			`<string>.zfill(<int>) ¦ "{<extreme>}{:<extreme>}".format(<string>) ¦ ("%<extreme>s" % <string>) ¦ <list>.pop(<int>) ¦ str(<int>)`),
		"list": rules(`words ¦ sys.argv ¦ [] ¦ ["-u", "A"] ¦ list(env) ¦ (<list> + <list>) ¦ (<list> * <int>) ¦ <list>[<int>:] ¦ <list>[<int>:<int>] ¦ ` +
			`<list>[::<int>] ¦ <string>.split(<string>, <int>) ¦ <string>.rsplit(None, <int>) ¦ [str(i) for i in range(<int>, <int>, <int>)] ¦ ` +
			`[w for i, w in enumerate(<list>, <int>) if <test>]`),
		"test": rules(`n == <int> ¦ len(words) == <extreme> ¦ len(words) > <extreme> ¦ len(env) <= <extreme> ¦ <int> < len(<list>) < <int> ¦ not <string>`),
		"simple": rules(`n += 1 ¦ n = <int> ¦ words = <list> ¦ text = <string> ¦ words[<int>] = <string> ¦ words[<int>:<int>] = <list> ¦ del words[<int>] ¦ ` +
			`del words[<int>:<int>] ¦ words.insert(<int>, <string>) ¦ env[<string>] = <string> ¦ env.pop(<string>, None) ¦ text, *words = <list>`),
		"statement": rules(`<simple> ¦ <simple> ¦ if <test>: <simple> ¦ assert <test> ¦ for n in range(<int>): <simple> ¦ while <test>: <simple>`),
	},
	".js": {
		"program": {`const { spawn } = require("child_process");

function start(words, text) {
  let n = 1, env = { ...process.env };
  <statement>
  <statement>
  <statement>
  spawn("worker", [...<list>, <string>], { env });
}
`},
		"int": rules(`n ¦ (<extreme>) ¦ (<extreme>) ¦ Infinity ¦ NaN ¦ 1e300 ¦ Number.MAX_SAFE_INTEGER ¦ 0xffffffffffffffffff ¦ <list>.length ¦ ` +
			`<string>.length ¦ (<int> + <int>) ¦ (<int> - <int>) ¦ (<int> * <int>) ¦ (<int> % <int>) ¦ (-<int>) ¦ <string>.indexOf(<string>, <int>) ¦ ` +
			`Number(<string>)`),
		"string": rules(`"" ¦ text ¦ "a=b c" ¦ "<extreme>" ¦ (<string> + <string>) ¦ <string>.repeat(<int>) ¦ <list>[<int>] ¦ <list>.at(<int>) ¦ ` +
			`<string>[<int>] ¦ <string>.slice(<int>, <int>) ¦ <string>.substring(<int>, <int>) ¦ <string>.substr(<int>, <int>) ¦ ` +
			`<string>.charAt(<int>) ¦ <string>.padEnd(<int>, <string>) ¦ <list>.join(<string>) ¦ String.fromCharCode(<int>) ¦ String(<int>)`),
		"list": rules(`words ¦ process.argv ¦ [] ¦ ["-u", "A"] ¦ Object.keys(env) ¦ <list>.concat(<list>) ¦ <list>.slice(<int>) ¦ ` +
			`<list>.slice(<int>, <int>) ¦ <list>.splice(<int>, <int>, <string>) ¦ <list>.flat(<int>) ¦ new Array(<int>).fill(<string>) ¦ ` +
			`Array.from({ length: <int> }) ¦ <string>.split(<string>, <int>) ¦ <list>.filter((w, i) => i < <int>)`),
		"test": rules(`n === <int> ¦ words.length === <extreme> ¦ words.length > <extreme> ¦ text.length <= <extreme> ¦ <int> >= <list>.length ¦ !<string>`),
		"statement": rules(`n++; ¦ n = <int>; ¦ words = <list>; ¦ text = <string>; ¦ words[<int>] = <string>; ¦ words.length = <int>; ¦ ` +
			`delete words[<int>]; ¦ words.splice(<int>, <int>); ¦ env[<string>] = <string>; ¦ delete env[<string>]; ¦ [text, ...words] = <list>; ¦ ` +
			`if (<test>) { <statement> } else { <statement> } ¦ for (let i = <int>; i < <int>; i += <int>) { words.push(words[i]); <statement> }`),
	},
	".sh": {
		"program": {`#!/bin/bash
start() {
  words=(-u A "$@") text="a=b c" n=1
  <statement>
  <statement>
  <statement>
  worker <list> <string>
}
start one two
`},
		"int": rules(`$n ¦ $# ¦ <extreme> ¦ <extreme> ¦ 99999999999999999999999 ¦ ${#words[@]} ¦ ${#text} ¦ $(( <int> + <int> )) ¦ $(( <int> / <int> ))`),
		"string": rules(`"" ¦ "$text" ¦ "${words[<int>]}" ¦ "${text: <int>}" ¦ "${text: <int>: <int>}" ¦ "${4294967296}" ¦ "${9223372036854775807:-a}" ¦ ` +
			`"$(printf '%<extreme>s%*s' <string> <int> <string>)" ¦ "${text//?/$text}" ¦ "$(echo "$text" | cut -d= -f<extreme>)"`),
		"list": rules(`"$@" ¦ "${words[@]}" ¦ "${!words[@]}" ¦ "${@: <int>}" ¦ "${@: <int>: <int>}" ¦ "${words[@]: <int>: <int>}" ¦ {<extreme>..<extreme>} ¦ ` +
			`{<extreme>..<extreme>..<extreme>} ¦ $(seq <int> <int>) ¦ <list> <string>`),
		"test": rules(`[ $# -eq <int> ] ¦ [[ ${#words[@]} -gt <int> ]] ¦ (( ${#words[@]} == <int> )) ¦ [ <int> -le <int> ] ¦ [ -z <string> ]`),
		"statement": rules(`shift ¦ shift <int> ¦ n=<int> ¦ text=<string> ¦ words=(<list>) ¦ words+=(<list>) ¦ words[<int>]=<string> ¦ ` +
			`words=([<extreme>]=a b) ¦ unset "words[<int>]" ¦ set -- <list> ¦ if <test>; then <statement>; else <statement>; fi ¦ ` +
			`for word in <list>; do <statement>; <test> && break <int>; done ¦ while <test>; do <statement>; continue <int>; done`),
	},
}

func TestExtremes(t *testing.T) {
	t.Parallel()
	for extension, language := range grammars {
		t.Run(extension, func(t *testing.T) {
			t.Parallel()
			project := files{configName: "keys: {parent: [POOL_CORE_ID]}\nworkers: [worker]\n"}
			for i := range *programs {
				project[fmt.Sprintf("p%d/start%s", i, extension)] = language.write(rand.New(rand.NewPCG(*programSeed, uint64(i))), "program", 0)
			}
			status, output, remarks := newFolder(t, project).run("--strict")
			for _, skipped := range regexp.MustCompile(`skipped (\S+): .*`).FindAllStringSubmatch(remarks, 5) {
				t.Errorf("%s\n%s", skipped[0], project[skipped[1]])
			}
			if status != 1 || !strings.Contains(output, "env-leak") {
				t.Errorf("status %d: %.3000s", status, remarks)
			}
		})
	}
}
