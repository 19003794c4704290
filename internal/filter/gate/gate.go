// Package gate reads a change from git or from a diff, and undoes it in memory, so that the project before and after
// it can be compared. It never writes to the work tree.
package gate

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/envlint/envlint/internal/source"
)

// Change is a diff undone against a tree. Its paths are relative to the project's root.
type Change struct {
	// Before holds the raw earlier content of each changed file, and nil for one that did not exist. It is an
	// overlay for the tree.
	Before map[string][]byte
	// Touched lists, sorted, the changed source files that exist now and that a walk would check.
	Touched []string
	// Absent lists the changed source files and submodules that are not checked out.
	Absent []string

	// back leads from the changed files as they are now to what they were, and forth the other way.
	back, forth map[string]*history
}

// Read undoes a diff that leads to the tree. Its paths start at root or, as under --relative, at dir, the absolute
// working directory. Text that is not a diff, and a diff that does not match the tree, are errors.
func Read(ctx context.Context, diff []byte, tree *source.Tree, root, dir string) (*Change, error) {
	patches, err := parse(string(diff))
	if err != nil {
		return nil, err
	}
	r := newRepository(root)
	change, err := undoAll(ctx, tree, r, nil, r.own(patches, "", false))
	if folder, inside := source.Within(root, dir); errors.Is(err, errMismatch) && inside && folder != "." {
		if relative, err := undoAll(ctx, tree, r, nil, r.own(patches, folder, false)); !errors.Is(err, errMismatch) {
			return relative, err
		}
	}
	return change, err
}

// Since undoes all that the tree at root has gained since it parted from rev. Untracked files count as added.
func Since(ctx context.Context, tree *source.Tree, root, rev string) (*Change, error) {
	r := newRepository(root)
	if _, err := r.git(ctx, "rev-parse", "--verify", "--end-of-options", rev+"^{commit}"); err != nil {
		return nil, fmt.Errorf("cannot find the revision %s; fetch it, or name another: %w", rev, err)
	}
	// What an uncommitted merge brings in is no part of the branch's own change.
	base, err := r.git(ctx, append([]string{"merge-base", "--end-of-options", rev, "HEAD"}, r.merging(ctx)...)...)
	if err != nil {
		return nil, fmt.Errorf("cannot find a commit that %s and HEAD share (a shallow clone may lack it): %w", rev, err)
	}
	patches, err := r.diffWorkTree(ctx, strings.TrimSpace(base))
	if err != nil {
		return nil, err
	}
	return undoAll(ctx, tree, r, nil, patches)
}

// Index returns the overlay that turns the work tree at root into what is staged.
func Index(ctx context.Context, tree *source.Tree, root string) (map[string][]byte, error) {
	r := newRepository(root).withHookIndex(ctx)
	patches, err := r.diffWorkTree(ctx, "--no-renames")
	if err != nil {
		return nil, err
	}
	unstaged, err := undoAll(ctx, tree, r, nil, patches)
	if err != nil {
		return nil, err
	}
	return unstaged.Before, nil
}

// Staged undoes what is staged, in a tree that has the overlay from Index. It returns one change for each parent of
// the commit to be: a merge has several.
func Staged(ctx context.Context, tree *source.Tree, root string, index map[string][]byte) (changes []*Change, err error) {
	r := newRepository(root).withHookIndex(ctx)
	// Before the first commit, HEAD cannot be named.
	comparisons := [][]string{{"--cached"}}
	for _, parent := range r.merging(ctx) {
		comparisons = append(comparisons, []string{"--cached", parent})
	}
	for _, comparison := range comparisons {
		patches, err := r.diff(ctx, comparison...)
		if err != nil {
			return nil, err
		}
		change, err := undoAll(ctx, tree, r, index, patches)
		if err != nil {
			return nil, err
		}
		changes = append(changes, change)
	}
	return changes, nil
}
