//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/testing/cases"
)

const growth = 10

// dialect has the pieces of a generated program, in which @ stands for a number. Each launch leaks.
type dialect struct {
	language       ir.Language
	file, preamble string
	// A function is its head, its launches and its tail.
	head, launch, tail string
}

var dialects = []dialect{
	{
		ir.Go, "part@/part.go", "package part\n\nimport (\n\t\"os\"\n\t\"os/exec\"\n)\n",
		"func Start@(task string) {\n\tvar cmd *exec.Cmd\n",
		"\tcmd = exec.Command(\"claude\", \"-p\", task, \"@\")\n\tcmd.Env = append(os.Environ(), \"STEP=@\")\n\tcmd.Run()\n", "}\n",
	},
	{ir.Shell, "part@.sh", "#!/bin/bash\n", "start_@() {\n", "\tSTEP=@ claude \"$1\" @\n", "}\nstart_@ \"$1\"\n"},
	{
		ir.Python, "part@.py", "import os\nimport subprocess\n", "def start_@(task):\n",
		"    subprocess.run([\"claude\", \"-p\", task, \"@\"], env={**os.environ, \"STEP\": \"@\"})\n", "\n",
	},
	{
		ir.JavaScript, "part@.js", "import { spawn } from \"node:child_process\";\n", "export function start@(task) {\n",
		"  spawn(\"claude\", [\"-p\", task, \"@\"], { env: { ...process.env, STEP: \"@\" } });\n", "}\n",
	},
}

// shape counts a project's files, the functions of each file, and the launches of each function.
type shape struct{ files, functions, launches int }

var dimensions = []struct {
	name  string
	shape func(n int) shape
}{
	{"files", func(n int) shape { return shape{n, 1, 1} }},
	{"functions in one file", func(n int) shape { return shape{1, n, 1} }},
	{"launches in one function", func(n int) shape { return shape{1, 1, n} }},
}

func (b *bench) scale(_ context.Context, argument string) (planned []comparison, err error) {
	n, err := strconv.Atoi(argument)
	if err != nil || n < 1 {
		return nil, errors.New("the size must be a number above 0")
	}
	for _, d := range dialects {
		for _, dimension := range dimensions {
			small, smallErr := b.generate(d, dimension.shape(n))
			large, largeErr := b.generate(d, dimension.shape(growth*n))
			if err := errors.Join(smallErr, largeErr); err != nil {
				return nil, err
			}
			planned = append(planned, comparison{
				work: fmt.Sprintf("generated %v: %d %s", d.language, growth*n, dimension.name), against: fmt.Sprintf("%d of them", n),
				own: large, peer: small, target: target{time: 12, memory: 12},
			})
		}
	}
	return planned, nil
}

// generate writes a project and returns its check, which fails if envlint saves time by skipping a file.
func (b *bench) generate(d dialect, s shape) (command, error) {
	numbered := func(piece string, n int) string { return strings.ReplaceAll(piece, "@", strconv.Itoa(n)) }
	generated := cases.Case{Files: map[string]string{"go.mod": "module example.com/generated\n"}}
	for file := range s.files {
		var text strings.Builder
		text.WriteString(d.preamble)
		for function := range s.functions {
			text.WriteString(numbered(d.head, file+function))
			for launch := range s.launches {
				text.WriteString(numbered(d.launch, launch))
			}
			text.WriteString(numbered(d.tail, file+function))
		}
		generated.Files[numbered(d.file, file)] = text.String()
	}
	root, err := os.MkdirTemp(b.scratch, "project")
	if err != nil {
		return command{}, err
	}
	return command{root, []string{b.envlint, "--strict"}}, generated.Unpack(root)
}
