package project

import (
	"bytes"
	"context"
	"maps"
	"slices"

	"github.com/envlint/envlint/internal/engine"
	"github.com/envlint/envlint/internal/eval"
	"github.com/envlint/envlint/internal/filter/ignore"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/lint"
	"github.com/envlint/envlint/internal/source"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// CheckOptions adjusts one check. Its paths are relative to the project's root.
type CheckOptions struct {
	// Overlay holds contents to check instead of what is on disk. A nil content deletes its file.
	Overlay map[string][]byte
	// Also lists files to check besides the named paths, if a walk would take them.
	Also []string
	// Program, if set, comes from Lower with the same overlay. What it has lowered is not lowered again.
	Program *Program
	// Plain is a finished check without an overlay. What it lowered is used again, and gives no notice a second time.
	Plain *Analysis
	// Remember keeps the evaluations, for a later check that has this one as its Plain.
	Remember bool
	// Touched lists files that, like those named outright, make the check fail if they are skipped.
	Touched []string
	// Watch and Progress are handed to the engine.
	Watch    []string
	Progress func(done, total int)
}

// selection is the files that the named paths stand for.
type selection struct {
	// files are sorted; named are those of them that were named outright.
	files      []string
	named      map[string]bool
	unreadable []finding.Skip
}

// Check runs the engine on the whole project, and keeps what stands in the named paths. It may be called concurrently.
func (p *Project) Check(ctx context.Context, options CheckOptions) (*Analysis, error) {
	tree := p.Tree
	if options.Overlay != nil {
		tree = tree.WithOverlay(options.Overlay)
	}
	chosen := p.selectFiles(ctx, tree, options.Also)
	analysis := &Analysis{
		Result: &lint.Result{}, Skipped: chosen.unreadable,
		project: p, required: setOf(options.Touched), focus: map[string]bool{},
	}
	if options.Plain != nil {
		analysis.memory = options.Plain.memory
	} else if options.Remember {
		analysis.memory = &eval.Memory{}
	}
	for _, named := range p.targets {
		analysis.required[named.path] = true
	}

	// Files that a walk leaves out get a run of their own, so that naming them changes no other file's findings.
	base := options.Program
	if base == nil {
		base = newProgram(tree, p.options.Tags, nil)
	}
	var usual, unusual []string
	for i, builds := range parallel.Map(chosen.files, base.builds) {
		switch path := chosen.files[i]; {
		case builds && tree.Walked(path):
			usual = append(usual, path)
		case builds || chosen.named[path]:
			unusual = append(unusual, path)
		}
	}
	if len(usual) > 0 || len(unusual) == 0 {
		if err := analysis.run(ctx, base, usual, options); err != nil {
			return nil, err
		}
	}
	if len(unusual) > 0 {
		wider := newProgram(tree.Admit(unusual), p.options.Tags, setOf(unusual))
		if err := analysis.run(ctx, wider, unusual, options); err != nil {
			return nil, err
		}
	}
	if len(usual)+len(unusual) == 0 {
		analysis.Notices = append(analysis.Notices,
			"found no source file to check; tests (see --tests) and excluded, generated and git-ignored files are left out")
	}
	return analysis, nil
}

func (p *Project) selectFiles(ctx context.Context, tree *source.Tree, also []string) selection {
	chosen := selection{files: parallel.Filter(also, tree.Walked), named: map[string]bool{}}
	for _, named := range p.targets {
		if named.isFolder {
			files, unreadable := tree.Walk(ctx, named.path)
			chosen.files, chosen.unreadable = append(chosen.files, files...), append(chosen.unreadable, unreadable...)
		} else if !tree.Excluded(named.path) && tree.Exists(named.path) {
			chosen.files, chosen.named[named.path] = append(chosen.files, named.path), true
		}
	}
	slices.Sort(chosen.files)
	chosen.files = slices.Compact(chosen.files)
	return chosen
}

// run adds what the engine finds in the files in focus.
func (a *Analysis) run(ctx context.Context, program *Program, focus []string, options CheckOptions) error {
	a.Program = program
	if options.Plain != nil && program.reuse == nil {
		program.reuse = newReuse(options.Plain.Program, program, slices.Collect(maps.Keys(options.Overlay)))
	}
	// The engine takes nil for all files.
	result, err := lint.Run(ctx, program, a.project.Config, engine.Options{
		Focus: append([]string{}, focus...), Watch: options.Watch, Progress: options.Progress, Memory: a.memory,
	})
	if err != nil {
		return err
	}
	commented := a.vet(ctx, program, focus)
	a.add(program, result, setOf(focus), commented)
	a.Notices = lists.Union(a.Notices, program.dataNotices(a.project.Display)...)
	return ctx.Err()
}

// vet reads the files that the engine had no use for, to list those that do not parse. It returns those with ignore comments.
func (a *Analysis) vet(ctx context.Context, program *Program, focus []string) []ignore.File {
	treeSitterBytes := 0
	for _, path := range focus {
		if language := program.tree.Language(path); language == ir.Python || language == ir.JavaScript {
			text, _ := program.Read(path)
			treeSitterBytes += len(text)
		}
	}
	lowerAll := a.project.options.Strict || treeSitterBytes < eagerBytes
	files := parallel.Map(focus, func(path string) ignore.File {
		if ctx.Err() != nil {
			return ignore.File{}
		}
		text, err := program.Read(path)
		language := program.tree.Language(path)
		if err == nil && language == ir.Go {
			if err := program.checkGoSyntax(path); err != nil {
				program.failures.LoadOrStore(path, err)
			}
		}
		loweredAnyway := a.required[path] || language == ir.Shell || lowerAll && language != ir.Go
		if err != nil || loweredAnyway || bytes.Contains(text, []byte(ir.IgnoreMarker)) {
			return ignore.File{File: program.File(path), Text: text}
		}
		return ignore.File{}
	})
	return slices.DeleteFunc(files, func(file ignore.File) bool { return file.File == nil || len(file.Directives) == 0 })
}

func setOf(paths []string) map[string]bool {
	set := make(map[string]bool, len(paths))
	for _, path := range paths {
		set[path] = true
	}
	return set
}
