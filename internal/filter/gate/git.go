package gate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/source"
)

// pinnedDiff gives the same format whatever git's configuration says.
var pinnedDiff = []string{
	"diff", "--no-color", "--no-ext-diff", "--no-textconv", "--relative", "--src-prefix=a/", "--dst-prefix=b/",
	"--submodule=short", "--inter-hunk-context=0", "-M", "-U1",
}

// Since undoes all that the tree at root has gained since it parted from rev. Untracked files count as added.
func Since(ctx context.Context, tree *source.Tree, root, rev string) (*Change, error) {
	base, err := git(ctx, root, "merge-base", "--end-of-options", rev, "HEAD")
	if err != nil {
		return nil, fmt.Errorf("cannot find a commit that %s and HEAD share (a shallow clone may lack it): %w", rev, err)
	}
	untracked, err := git(ctx, root, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	base = strings.TrimSpace(base)
	change, err := undoSince(ctx, tree, root, untracked, base)
	if errors.Is(err, errOpaque) {
		// Only now, as it prints every changed binary file in full.
		return undoSince(ctx, tree, root, untracked, "--text", base)
	}
	return change, err
}

func undoSince(ctx context.Context, tree *source.Tree, root, untracked string, args ...string) (*Change, error) {
	diff, err := git(ctx, root, slices.Concat(pinnedDiff, args, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	patches, err := parse(diff)
	if err != nil {
		return nil, err
	}
	for name := range strings.SplitSeq(untracked, "\x00") {
		// A name that ends in a slash is another repository.
		if name != "" && !strings.HasSuffix(name, "/") {
			patches = append(patches, patch{to: name, opaque: true})
		}
	}
	return undoAll(patches, tree, root, undoer{fromGit: true})
}

func git(ctx context.Context, root string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "-c", "core.fsmonitor="}, args...)...)
	command.Dir = root
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(failed.Stderr)))
	}
	if err != nil {
		return "", fmt.Errorf("git %s: %w", args[0], cmp.Or(ctx.Err(), err))
	}
	return string(output), nil
}
