// Package gate finds what a change introduces. It undoes the change in memory, so that the findings before and
// after it can be compared, and never writes to the work tree.
package gate

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/envlint/envlint/internal/source"
)

// Change is a diff undone against the work tree. Its paths are relative to the project's root.
type Change struct {
	// Before holds the raw earlier content of each changed file, and nil for one that did not exist. It is an
	// overlay for the tree.
	Before map[string][]byte
	// Touched lists, sorted, the changed source files that exist now and that a walk would check.
	Touched []string

	// histories tells where the files that exist now came from.
	histories map[string]*history
}

// Read undoes a diff that leads to the tree. Its paths start at root or, as under --relative, at dir, the absolute
// working directory. Text that is not a diff, and a diff that does not match the tree, are errors.
func Read(diff []byte, tree *source.Tree, root, dir string) (*Change, error) {
	patches, err := parse(string(diff))
	if err != nil {
		return nil, err
	}
	change, err := undoAll(patches, tree, root, undoer{})
	if folder, inside := source.Within(root, dir); errors.Is(err, errMismatch) && inside && folder != "." {
		if relative, err := undoAll(patches, tree, root, undoer{folder: folder}); !errors.Is(err, errMismatch) {
			return relative, err
		}
	}
	return change, err
}

func undoAll(patches []patch, tree *source.Tree, root string, u undoer) (change *Change, err error) {
	u.tree, u.change = tree, &Change{Before: map[string][]byte{}, histories: map[string]*history{}}
	if u.root, err = os.OpenRoot(root); err != nil {
		return nil, fmt.Errorf("cannot open the project: %w", err)
	}
	defer func() { err = errors.Join(err, u.root.Close()) }()
	u.origins = map[string]*history{}
	// In a series of patches, the last one leads to the tree.
	for _, p := range slices.Backward(patches) {
		if err := u.undo(p); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(u.change.Before)) {
		if tree.Walked(name) {
			u.change.Touched = append(u.change.Touched, name)
		}
	}
	return u.change, nil
}
