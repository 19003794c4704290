package review

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"

	"github.com/envlint/envlint/internal/filter/gate"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
)

// uncover adds the findings that the change hides by editing the configuration, or by marking files as generated.
// It reviews the change once more without those edits.
func (r *Result) uncover(ctx context.Context, p *project.Project, change *gate.Change, options Options) error {
	unedited, err := p.With(p.Configuring(change.Before))
	if err != nil {
		// The change mends a broken configuration, under which nothing could be found.
		unedited, _ = p.With(nil)
	}
	marked := newlyMarked(p, change)
	if len(marked) == 0 && reflect.DeepEqual(unedited.Config, p.Config) {
		return nil
	}
	unedited.Tree = unedited.Tree.Unmarking(marked)
	bare, err := compare(ctx, unedited, change, options)
	if err != nil {
		return err
	}
	told := slices.Clone(r.Introduced)
	for _, hidden := range r.Hidden {
		told = append(told, hidden.Finding)
	}
	for _, f := range bare.Introduced {
		if slices.ContainsFunc(told, func(other report.Finding) bool { return other.Original.At == f.Original.At && f.KeysAmong(other.Keys) }) {
			continue
		}
		by := "the mark of a generated file"
		if !slices.Contains(marked, f.Path) {
			by = "the change to " + project.ShortName(cmp.Or(p.ConfigFile, unedited.ConfigFile))
		}
		r.Hidden = append(r.Hidden, Hidden{f, by})
	}
	return nil
}

// newlyMarked returns the changed files that the change marks as generated, or adds with that mark.
func newlyMarked(p *project.Project, change *gate.Change) []string {
	before := p.Tree.WithOverlay(change.Before)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(change.Before)), func(name string) bool {
		return !p.Tree.Marked(name) || before.Marked(change.Earlier(name, 1).Path)
	})
}
