//go:build unix && cgo

package robust

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

func TestNothingIsExecuted(t *testing.T) {
	f := newFolder(t, files{
		"a.sh":  "x=$(./touch)`./touch`\nsource <(./touch)\neval \"$(./touch)\"\n: $((a[$(./touch)]))\n",
		"b.sh":  launch,
		"a.py":  "import os\nos.system('./touch')\n",
		"a.js":  "require('child_process').execSync('./touch');\n",
		"a.go":  "package a\n\n//go:generate ./touch\n\n// #cgo pkg-config: touch\nimport \"C\"\n",
		"touch": "#!/bin/sh\n: >touched\n",
	})
	for _, step := range []string{"init -q", "add -A", "commit -qm start", "config core.fsmonitor ./touch", "config diff.external ./touch"} {
		f.git(step)
	}
	f = f.with("PKG_CONFIG=" + f.path("touch"))
	f.want("status 1; b.sh:1:1", "--strict")
	f.run("--fix")
	f.want("status 0", "--since=HEAD")
	if _, err := os.Stat(f.path("touched")); err == nil {
		t.Error("the project's program was run")
	}
}

func TestNoSourceIsFollowedOutOfTheProject(t *testing.T) {
	f := newFolder(t, files{"library.sh": "AGENT=claude\n", "project/inside.sh": "AGENT=claude\n"})
	f.must(os.Symlink("../library.sh", f.path("project/link")))
	f.must(os.Symlink("..", f.path("project/up")))
	for sourced, outcome := range map[string]string{
		"./inside.sh": "status 1; a.sh:2:1", "../library.sh": "status 0", f.path("library.sh"): "status 0",
		`"$(dirname "$0")/../library.sh"`: "status 0", "./link": "status 0", "./up/library.sh": "status 0",
	} {
		f.must(os.WriteFile(f.path("project/a.sh"), []byte("source "+sourced+"\n$AGENT\n"), 0o644))
		f.in("project").want(outcome, "a.sh")
	}
}

func TestAClosedPipeEndsTheRunQuietly(t *testing.T) {
	f := newFolder(t, files{"a.sh": launch})
	reader, writer, err := os.Pipe()
	f.must(err)
	f.must(reader.Close())
	var remarks strings.Builder
	command := f.command()
	command.Stdout, command.Stderr = writer, &remarks
	if err := command.Run(); fmt.Sprint(err) != "signal: broken pipe" || remarks.Len() > 0 {
		t.Errorf("got %v and %q", err, &remarks)
	}
	f.must(writer.Close())
}

func TestASignalEndsTheRunQuietly(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		f := newFolder(t, files{"a.sh": launch})
		f.must(syscall.Mkfifo(f.path("diff"), 0o600))
		var output strings.Builder
		command := f.command("--diff=diff")
		command.Stdout, command.Stderr = &output, &output
		f.must(command.Start())
		// This returns once envlint has opened the other end, and so is in the middle of its run.
		diff, err := os.OpenFile(f.path("diff"), os.O_WRONLY, 0)
		f.must(err)
		f.must(command.Process.Signal(signal))
		if err := command.Wait(); fmt.Sprint(err) != "exit status 130" || output.Len() > 0 {
			t.Errorf("%v: got %v and %q", signal, err, &output)
		}
		f.must(diff.Close())
	}
}

func TestOutputIsTheSameOnAnyNumberOfCores(t *testing.T) {
	all := files{}
	for i, c := range loadCases(t) {
		for name, text := range c.Files {
			all[fmt.Sprintf("%d/%s", i, name)] = text
		}
	}
	f := newFolder(t, all)
	status, first, firstRemarks := f.with("GOMAXPROCS=1").run("--pedantic")
	if status != 1 {
		t.Fatalf("status %d: %s", status, firstRemarks)
	}
	for _, cores := range []string{"2", "8"} {
		if _, output, remarks := f.with("GOMAXPROCS=" + cores).run("--pedantic"); output != first || remarks != firstRemarks {
			t.Errorf("on %s cores the output differs:\n%s", cores, udiff.Unified("1", cores, firstRemarks+first, remarks+output))
		}
	}
}
