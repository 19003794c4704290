//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/source"
)

// kinds plan the comparisons that an argument asks for.
var kinds = map[string]func(*bench, context.Context, string) ([]comparison, error){
	"go": (*bench).gosec, "vet": (*bench).vet, "shell": (*bench).shell, "python": (*bench).python,
	"launcher": (*bench).launcher, "gate": (*bench).gate, "scale": (*bench).scale, "copies": (*bench).copies,
	"earlier": func(b *bench, ctx context.Context, folder string) ([]comparison, error) {
		return b.release(ctx, folder, target{speed: 1})
	},
	"faster": func(b *bench, ctx context.Context, folder string) ([]comparison, error) {
		return b.release(ctx, folder, target{speed: 3, megabytes: mostMegabytes})
	},
}

const mostMegabytes = 700

func (b *bench) gosec(ctx context.Context, folder string) ([]comparison, error) {
	return b.module(ctx, folder, comparison{
		repository: filepath.Base(folder), peerWarmsUp: true,
		against: "gosec", peer: command{folder, []string{"gosec", "-quiet", "./..."}}, target: target{speed: 5, megabytes: mostMegabytes},
	})
}

func (b *bench) vet(ctx context.Context, folder string) ([]comparison, error) {
	return b.module(ctx, folder, comparison{
		against: "`go vet`, empty build cache", peer: command{folder, []string{"go", "vet", "./..."}}, cold: true,
		target: target{speed: 10, megabytes: mostMegabytes},
	})
}

func (b *bench) module(ctx context.Context, folder string, c comparison) ([]comparison, error) {
	// Without the dependencies a peer gives up early, with the status that it has for findings. Compiling is not timed.
	needs := "-export"
	if c.cold {
		needs = "-test"
	}
	list := exec.CommandContext(ctx, "go", "list", "-deps", needs, "-f", "{{/* nothing */}}", "./...")
	list.Dir = folder
	if output, err := list.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("go list: %w\n%.500s", err, output)
	}
	p, files, err := sources(ctx, folder, ir.Go)
	if err != nil {
		return nil, err
	}
	c.work, c.own = describe(p, ir.Go.String(), files), command{folder, []string{b.envlint, "./..."}}
	return []comparison{c}, nil
}

func (b *bench) release(ctx context.Context, folder string, goal target) ([]comparison, error) {
	earlier, err := findProgram(b.earlier)
	if err != nil {
		return nil, fmt.Errorf("-earlier: %w", err)
	}
	p, files, err := sources(ctx, folder, ir.Languages...)
	if err != nil {
		return nil, err
	}
	return []comparison{{
		work: describe(p, "source", files), against: "the earlier release", repository: filepath.Base(folder), target: goal,
		own: command{folder, []string{b.envlint}}, peer: command{folder, []string{earlier}},
	}}, nil
}

// copies caps the memory, so that a run which needs more fails.
func (b *bench) copies(ctx context.Context, folder string) ([]comparison, error) {
	p, _, err := locate(ctx, folder)
	if err != nil {
		return nil, err
	}
	root, err := os.MkdirTemp(b.scratch, "copies")
	for i := 0; i < growth && err == nil; i++ {
		into := filepath.Join(root, fmt.Sprint("copy", i))
		err = errors.Join(os.CopyFS(into, os.DirFS(folder)), os.RemoveAll(filepath.Join(into, ".git")))
	}
	capped := []string{"sh", "-c", `ulimit -d 2000000 && exec "$0"`, b.envlint}
	return []comparison{{
		work: fmt.Sprintf("%s: %d copies in one tree, under a 2 GB cap", filepath.Base(p.Dir), growth), against: "one copy",
		own: command{root, capped}, peer: command{filepath.Join(root, "copy0"), capped}, target: target{time: 12},
	}}, err
}

func (b *bench) shell(ctx context.Context, folder string) ([]comparison, error) {
	p, files, err := sources(ctx, folder, ir.Shell)
	if err != nil {
		return nil, err
	}
	return []comparison{b.shellCheck(p, describe(p, ir.Shell.String(), files), files, target{speed: 20})}, nil
}

func (b *bench) launcher(ctx context.Context, file string) ([]comparison, error) {
	p, path, err := locate(ctx, file)
	if err != nil {
		return nil, err
	}
	return []comparison{b.shellCheck(p, fmt.Sprintf("%s: `%s` alone", filepath.Base(p.Root), path), []string{path}, target{time: 2})}, nil
}

func (b *bench) shellCheck(p *project.Project, work string, files []string, goal target) comparison {
	return comparison{
		work: work, against: "ShellCheck", target: goal,
		own:  command{p.Root, append([]string{b.envlint, "--"}, files...)},
		peer: command{p.Root, append([]string{"shellcheck", "--"}, files...)},
	}
}

// python names the files for ruff, which would otherwise check the tests that envlint leaves out.
func (b *bench) python(ctx context.Context, folder string) ([]comparison, error) {
	p, files, err := sources(ctx, folder, ir.Python)
	if err != nil {
		return nil, err
	}
	return []comparison{{
		work: describe(p, ir.Python.String(), files), against: "ruff", target: target{speed: 1},
		own:  command{folder, []string{b.envlint}},
		peer: command{p.Root, append([]string{"ruff", "check", "--no-cache", "--"}, files...)},
	}}, nil
}

// gate takes FILE:LINE, and times the gate on a diff that adds that line.
func (b *bench) gate(ctx context.Context, place string) ([]comparison, error) {
	file, number, _ := strings.Cut(place, ":")
	p, path, err := locate(ctx, file)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	lines := slices.Collect(strings.Lines(string(text)))
	line, err := strconv.Atoi(number)
	if err != nil || line < 1 || line > len(lines) {
		return nil, fmt.Errorf("give FILE:LINE, with a line from 1 to %d", len(lines))
	}
	before := strings.Join(slices.Delete(lines, line-1, line), "")
	folder, err := os.MkdirTemp(b.scratch, "gate")
	if err != nil {
		return nil, err
	}
	diff := filepath.Join(folder, "change.diff")
	return []comparison{{
		work: fmt.Sprintf("%s: the gate on line %d of `%s`", filepath.Base(p.Root), line, path), against: "a plain run", target: target{time: 1.3},
		own: command{p.Root, []string{b.envlint, "--diff", diff}}, peer: command{p.Root, []string{b.envlint}},
	}}, os.WriteFile(diff, []byte(udiff.Unified("a/"+path, "b/"+path, before, string(text))), 0o644)
}

// locate opens the project that holds a file or folder, and returns its path there.
func locate(ctx context.Context, name string) (*project.Project, string, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, "", err
	}
	folder, file := name, ""
	if !info.IsDir() {
		folder, file = filepath.Split(name)
	}
	p, err := project.Open(ctx, project.Options{Dir: folder})
	if err != nil {
		return nil, "", err
	}
	path, _ := source.Within(p.Root, filepath.Join(p.Dir, file))
	return p, path, nil
}

// sources returns the files of some languages that envlint checks below a folder.
func sources(ctx context.Context, folder string, languages ...ir.Language) (p *project.Project, files []string, err error) {
	p, path, err := locate(ctx, folder)
	if err != nil {
		return nil, nil, err
	}
	walked, _ := p.Tree.Walk(ctx, path)
	for _, file := range walked {
		if slices.Contains(languages, p.Tree.Language(file)) {
			files = append(files, file)
		}
	}
	if len(files) == 0 {
		return nil, nil, fmt.Errorf("it holds no file in %v that envlint would check", languages)
	}
	return p, files, nil
}

func describe(p *project.Project, language string, files []string) string {
	lines := 0
	for _, file := range files {
		// A file that envlint skips counts for nothing.
		text, _ := p.Tree.Read(file)
		lines += bytes.Count(text, []byte("\n"))
	}
	return fmt.Sprintf("%s: %d lines of %v in %d files", filepath.Base(p.Dir), lines, language, len(files))
}
