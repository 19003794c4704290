package project

import (
	"cmp"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/filter/ignore"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/source"
)

// With returns the project with some files replaced or added, and those with nil content deleted. Unlike the
// overlay of one check, this one also counts for the configuration.
func (p Project) With(overlay map[string][]byte) (_ *Project, err error) {
	if len(overlay) > 0 {
		earlier := p.Overlay
		p.Tree, p.Overlay = p.Tree.WithOverlay(overlay), map[string][]byte{}
		maps.Copy(p.Overlay, earlier)
		maps.Copy(p.Overlay, overlay)
	}
	if slices.ContainsFunc(slices.Collect(maps.Keys(overlay)), isConfiguration) {
		p.ownConfig = p.findConfiguration()
	}
	if err := p.configure(); err != nil {
		return nil, err
	}
	p.Config.Marks = cmp.Or(p.options.Marks, p.Config.Marks)
	if p.levels, err = ignore.NewLevels(p.Config, p.options.Enable, p.options.Disable); err != nil {
		return nil, err
	}
	p.Tree = p.Tree.Excluding(p.Config.Excludes)
	return &p, nil
}

// Configuring returns those files of an overlay that may configure the project.
func (p *Project) Configuring(overlay map[string][]byte) map[string][]byte {
	inUse, _ := source.Within(p.Root, p.ConfigFile)
	files := maps.Clone(overlay)
	maps.DeleteFunc(files, func(name string, _ []byte) bool { return name != inUse && !isConfiguration(name) })
	return files
}

var configurationNames = []string{config.FileName, ".envlint.yaml"}

func isConfiguration(name string) bool { return slices.Contains(configurationNames, path.Base(name)) }

// findConfiguration is config.Find for a tree that is not as on disk.
func (p *Project) findConfiguration() string {
	folder, inside := source.Within(p.Root, p.Dir)
	if !inside {
		folder = "."
	}
	for ; ; folder = path.Dir(folder) {
		for _, name := range configurationNames {
			if p.Tree.Exists(path.Join(folder, name)) {
				return filepath.Join(p.Root, folder, name)
			}
		}
		if folder == "." {
			return ""
		}
	}
}

func (p *Project) configure() (err error) {
	if p.ConfigFile = p.ownConfig; p.options.ConfigFile != "" {
		p.ConfigFile = p.abs(p.options.ConfigFile)
	}
	if p.ConfigFile == "" {
		p.Config = &config.Config{}
		return nil
	}
	if data := p.Overlaid(p.ConfigFile); data != nil {
		p.Config, err = config.Parse(ShortName(p.ConfigFile), data)
	} else {
		p.Config, err = config.Load(ShortName(p.ConfigFile))
	}
	if folder, ok := source.Within(p.Root, filepath.Dir(p.ownConfig)); err == nil && ok && p.ownConfig == p.ConfigFile {
		p.Config.Rebase(folder)
	}
	return err
}

// Overlaid returns the content that the project has for a file instead of what is on disk, or nil.
func (p *Project) Overlaid(file string) []byte {
	file, _ = filepath.Abs(file)
	if folder, err := filepath.EvalSymlinks(filepath.Dir(file)); err == nil {
		file = filepath.Join(folder, filepath.Base(file))
	}
	name, _ := source.Within(p.Root, file)
	return p.Overlay[name]
}

// ShortName returns a path from the process's working directory, if the file lies below that.
func ShortName(file string) string {
	working, _ := os.Getwd()
	if relative, ok := source.Within(working, file); ok {
		return relative
	}
	return file
}

// Filter applies ignore comments and the rules' levels to a finding that was made after the check.
func (a *Analysis) Filter(f finding.Finding) (_ finding.Finding, shown bool) {
	var files []ignore.File
	if file := a.Program.File(f.At.File); file != nil {
		text, _ := a.Program.Read(f.At.File)
		files = append(files, ignore.File{File: file, Text: text})
	}
	for _, kept := range ignore.Apply([]finding.Finding{f}, files, a.project.levels) {
		if kept.Rule == f.Rule {
			return kept, true
		}
	}
	return f, false
}

// Lower returns the project's program, and that of the project with an overlay. They share the files that are the same.
func (p *Project) Lower(overlay map[string][]byte) (plain, overlaid *Program) {
	plain, overlaid = newProgram(p.Tree, p.options.Tags, nil), newProgram(p.Tree.WithOverlay(overlay), p.options.Tags, nil)
	overlaid.reuse = newReuse(plain, overlaid, slices.Collect(maps.Keys(overlay)))
	return plain, overlaid
}

// Walked reports whether a walk of the whole project takes a file for a source.
func (p *Program) Walked(path string) bool { return p.tree.Walked(path) && p.builds(path) }
