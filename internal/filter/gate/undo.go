package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/envlint/envlint/internal/source"
)

var (
	errMismatch = errors.New("the diff does not match the work tree")
	errOpaque   = errors.New("the diff shows a source file as binary; use git diff --text, or --since")
)

// undoer takes a Change further back, one patch at a time.
type undoer struct {
	tree *source.Tree
	root *os.Root
	// overlay holds the files in which the tree differs from the disk.
	overlay map[string][]byte
	change  *Change
	// origins holds the histories by the names that their files had at the point reached.
	origins map[string]*history
}

func undoAll(ctx context.Context, tree *source.Tree, r repository, overlay map[string][]byte, patches []patch) (change *Change, err error) {
	change = &Change{Before: map[string][]byte{}, back: map[string]*history{}, forth: map[string]*history{}}
	u := undoer{tree: tree, overlay: overlay, change: change, origins: map[string]*history{}}
	if u.root, err = os.OpenRoot(r.root); err != nil {
		return nil, fmt.Errorf("cannot open the project: %w", err)
	}
	defer func() { err = errors.Join(err, u.root.Close()) }()
	if err := u.undoSeries(ctx, patches); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(change.Before)) {
		if tree.Walked(name) {
			change.Touched = append(change.Touched, name)
		}
	}
	maps.DeleteFunc(change.back, func(_ string, h *history) bool { return change.Before[h.path] == nil })
	for name, h := range change.back {
		change.forth[h.path] = &history{name, h.lines.inverse()}
	}
	slices.Sort(change.Absent)
	return change, nil
}

// undoSeries starts with the last patch, which is the one that leads to the tree.
func (u *undoer) undoSeries(ctx context.Context, patches []patch) error {
	for _, p := range slices.Backward(patches) {
		if err := u.undo(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

func (u *undoer) undo(ctx context.Context, p patch) error {
	for _, name := range []string{p.from, p.to} {
		if name != "" && !filepath.IsLocal(name) {
			return fmt.Errorf("%w: %s is outside the project", errMismatch, name)
		}
	}
	switch {
	case p.submodule != nil:
		return u.undoSubmodule(ctx, p)
	case p.to != "" && !p.link && !u.exists(p.to):
		return u.undoAbsent(ctx, p)
	case !p.fresh && u.remains(p):
		return fmt.Errorf("%w: %s still exists", errMismatch, p.from)
	case p.from == "" && (p.opaque || p.link):
		u.change.Before[p.to] = nil
		return nil
	case p.link, p.opaque && !u.matters(p):
		return nil
	}
	return u.undoFile(ctx, p)
}

// matters reports whether a file that the diff shows as binary is a source file all the same.
func (u *undoer) matters(p patch) bool {
	if p.fresh || p.to == "" {
		return u.tree.Language(p.from) != 0
	}
	return u.tree.Walked(p.to)
}

func (u *undoer) undoSubmodule(ctx context.Context, p patch) error {
	if p.to == "" {
		return nil
	}
	inner := p.in.submodule(p.to)
	if !inner.checkedOut() {
		u.change.Absent = append(u.change.Absent, p.to)
		return nil
	}
	patches, err := inner.between(ctx, *p.submodule)
	if err != nil {
		return err
	}
	// The submodule's work tree may be at neither commit, unless git has just compared it.
	for i := range patches {
		patches[i].fresh = p.fresh
	}
	return u.undoSeries(ctx, patches)
}

// undoAbsent passes over a file that a sparse checkout leaves out.
func (u *undoer) undoAbsent(ctx context.Context, p patch) error {
	if !p.fresh && !p.in.leavesOut(ctx, p.to) {
		return fmt.Errorf("%w: %s does not exist", errMismatch, p.to)
	}
	if u.tree.Language(p.to) != 0 && !slices.Contains(u.change.Absent, p.to) {
		u.change.Absent = append(u.change.Absent, p.to)
	}
	return nil
}

func (u *undoer) undoFile(ctx context.Context, p patch) error {
	after, regular, err := u.content(p.to)
	if err != nil {
		return err
	}
	if p.to != "" && !regular && len(p.hunks) == 0 {
		// The diff does not tell a renamed link or submodule from a renamed file.
		return nil
	}
	before, origins, err := revert(after, p)
	if p.opaque {
		err = fmt.Errorf("%s: %w", p.from, errOpaque)
	} else if err != nil {
		err = fmt.Errorf("%w: %s: %w", errMismatch, cmp.Or(p.to, p.from), err)
	}
	if err != nil {
		var stored bool
		if before, stored = u.stored(ctx, p); !stored {
			return cmp.Or(ctx.Err(), err)
		}
		origins = compareLines(before, after)
	}
	u.record(p, before, origins)
	return nil
}

// stored asks git for a file's earlier content. A patch is of no use where it shows the file as binary, or as a
// clean filter or the ident attribute leaves it.
func (u *undoer) stored(ctx context.Context, p patch) (before []byte, ok bool) {
	if !p.fresh && p.to != "" && !p.in.stores(ctx, p.to, p.blob) {
		return nil, false
	}
	if p.from == "" {
		return nil, true
	}
	before, err := p.in.checkOut(ctx, p.oldBlob, p.from)
	return before, err == nil
}

// remains reports whether a file that the patch deletes or renames is still there.
func (u *undoer) remains(p patch) bool {
	if p.from == "" || p.from == p.to || p.copied || u.sameFile(p.from, p.to) {
		return false
	}
	_, regular, _ := u.content(p.from)
	return regular
}

// sameFile is true after a rename that only changes case, on a file system that ignores it.
func (u *undoer) sameFile(a, b string) bool {
	first, err := u.root.Lstat(a)
	second, other := u.root.Lstat(b)
	return err == nil && other == nil && os.SameFile(first, second)
}

// inMemory returns a file's content at the point reached, if that is not what the disk has.
func (u *undoer) inMemory(name string) (data []byte, ok bool) {
	if data, ok = u.change.Before[name]; !ok {
		data, ok = u.overlay[name]
	}
	return data, ok
}

func (u *undoer) exists(name string) bool {
	if data, ok := u.inMemory(name); ok {
		return data != nil
	}
	_, err := u.root.Lstat(name)
	return err == nil
}

// content returns a file's raw bytes at the point reached, and whether it is a regular file.
func (u *undoer) content(name string) (data []byte, regular bool, err error) {
	if data, ok := u.inMemory(name); ok {
		return data, data != nil, nil
	}
	if info, err := u.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return nil, false, nil
	}
	if data, err = u.root.ReadFile(name); err != nil {
		return nil, true, fmt.Errorf("cannot read a file of the diff: %w", err)
	}
	return data, true, nil
}

func (u *undoer) record(p patch, before []byte, origins lineMap) {
	_, undone := u.change.Before[p.to]
	h := u.origins[p.to]
	delete(u.origins, p.to)
	if p.to != "" {
		u.change.Before[p.to] = nil
	}
	if p.from == "" || p.copied {
		return
	}
	u.change.Before[p.from] = before
	switch {
	case h != nil:
		h.path, h.lines = p.from, h.lines.then(origins)
	case p.to != "" && !undone:
		h = &history{p.from, origins}
		u.change.back[p.to] = h
	}
	u.origins[p.from] = h
}
