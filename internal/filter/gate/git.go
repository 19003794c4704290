package gate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/source"
)

// pinnedDiff gives the same format whatever git's configuration says.
var pinnedDiff = []string{
	"diff", "--no-color", "--no-ext-diff", "--no-textconv", "--relative", "--src-prefix=a/", "--dst-prefix=b/",
	"--submodule=short", "--ignore-submodules=none", "--full-index", "--inter-hunk-context=0", "-M", "-U1",
}

// repository is the project's git repository, or a submodule of it.
type repository struct {
	// root is the project's root, and folder the top of the work tree within it.
	root, folder string
	env          []string
}

// newRepository does not let a hook's variables, which may be about another repository, choose this one.
// Only a work tree with no .git of its own needs them.
func newRepository(root string) repository {
	r := repository{root: root, env: os.Environ()}
	if r.checkedOut() {
		r.env = withoutRepository(r.env)
	}
	return r
}

func withoutRepository(env []string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(source.RepositoryVariables, name)
	})
}

// withHookIndex goes by the index that GIT_INDEX_FILE names, unless that is another repository's.
// `git commit -a` and `git commit FILE` stage into a file of their own.
func (r repository) withHookIndex(ctx context.Context) repository {
	index := os.Getenv("GIT_INDEX_FILE")
	if index == "" {
		return r
	}
	index = r.abs(index)
	holder, err := os.Stat(filepath.Dir(index))
	if err != nil || !holder.IsDir() {
		return r
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(index), "HEAD")); err == nil {
		if own, err := os.Stat(r.gitPath(ctx, ".")); err != nil || !os.SameFile(own, holder) {
			return r
		}
	}
	r.env = append(slices.Clip(r.env), "GIT_INDEX_FILE="+index)
	return r
}

// submodule returns the repository at a path from the project's root.
func (r repository) submodule(folder string) repository {
	return repository{root: r.root, folder: folder, env: withoutRepository(r.env)}
}

func (r repository) checkedOut() bool {
	_, err := os.Lstat(r.abs(".git"))
	return err == nil
}

// abs completes a path that git gave or would be given.
func (r repository) abs(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(r.root, r.folder, name)
}

// inside turns a path from the project's root into one for git.
func (r repository) inside(name string) string { return strings.TrimPrefix(name, r.folder+"/") }

// gitPath returns the place of one of git's own files. Outside a repository, nothing is there.
func (r repository) gitPath(ctx context.Context, name string) string {
	place, err := r.git(ctx, "rev-parse", "--git-path", name)
	if err != nil {
		return ""
	}
	return r.abs(strings.TrimSuffix(place, "\n"))
}

// merging returns the commits that an uncommitted merge brings in.
func (r repository) merging(ctx context.Context) []string {
	heads, _ := os.ReadFile(r.gitPath(ctx, "MERGE_HEAD"))
	return strings.Fields(string(heads))
}

func (r repository) diff(ctx context.Context, args ...string) ([]patch, error) {
	diff, err := r.git(ctx, slices.Concat(pinnedDiff, args, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	patches, err := parse(diff)
	return r.own(patches, r.folder, true), err
}

// diffWorkTree is diff where the later side is the work tree, with its untracked files.
func (r repository) diffWorkTree(ctx context.Context, args ...string) ([]patch, error) {
	untracked, err := r.git(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return nil, err
	}
	patches, err := r.diff(ctx, args...)
	for name := range strings.SplitSeq(untracked, "\x00") {
		added := patch{to: path.Join(r.folder, name), opaque: true, in: r, fresh: true}
		if strings.HasSuffix(name, "/") {
			added.submodule = &commits{dirty: true}
		}
		if name != "" {
			patches = append(patches, added)
		}
	}
	return patches, err
}

// own returns the patches as this repository's, with paths that start at a folder of the project.
func (r repository) own(patches []patch, folder string, fresh bool) []patch {
	patches = slices.Clone(patches)
	for i := range patches {
		p := &patches[i]
		p.in, p.fresh = r, fresh
		for _, name := range []*string{&p.from, &p.to} {
			if *name != "" {
				*name = path.Join(folder, *name)
			}
		}
	}
	return patches
}

// between returns the patches that lead from one state of a submodule to another.
func (r repository) between(ctx context.Context, c commits) (patches []patch, err error) {
	if c.from == "" {
		emptyTree, err := r.git(ctx, "hash-object", "-t", "tree", "--stdin")
		if err != nil {
			return nil, err
		}
		c.from = strings.TrimSpace(emptyTree)
	}
	if c.dirty {
		patches, err = r.diffWorkTree(ctx, c.from)
	} else {
		patches, err = r.diff(ctx, c.from, c.to)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot compare the commits of the submodule %s (a shallow clone may lack one): %w", r.folder, err)
	}
	return patches, nil
}

// checkOut returns an object as git would write it at a path, through that path's filters.
func (r repository) checkOut(ctx context.Context, blob, name string) ([]byte, error) {
	content, err := r.git(ctx, "cat-file", "--filters", "--path="+r.inside(name), blob)
	return []byte(content), err
}

// stores reports whether git would store a file of the work tree as the object whose name starts with blob.
func (r repository) stores(ctx context.Context, name, blob string) bool {
	id, err := r.git(ctx, "hash-object", "--", r.inside(name))
	return err == nil && blob != "" && strings.HasPrefix(id, blob)
}

// leavesOut reports whether a sparse checkout leaves a tracked file out of the work tree.
func (r repository) leavesOut(ctx context.Context, name string) bool {
	entry, _ := r.git(ctx, "ls-files", "-t", "--", ":(literal)"+r.inside(name))
	return strings.HasPrefix(entry, "S ")
}

func (r repository) git(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "-c", "core.fsmonitor="}, args...)...)
	command.Dir, command.Env = r.abs("."), r.env
	output, err := command.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(failed.Stderr)))
	}
	if err != nil {
		return "", fmt.Errorf("git %s: %w", args[0], cmp.Or(ctx.Err(), err))
	}
	return string(output), nil
}
