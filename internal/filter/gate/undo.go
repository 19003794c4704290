package gate

import (
	"bytes"
	"cmp"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/envlint/envlint/internal/source"
)

var (
	errMismatch = errors.New("the diff does not match the work tree")
	errOpaque   = errors.New("the diff shows a source file as binary; use git diff --text, or --since")
)

// undoer takes a Change further back, one patch at a time.
type undoer struct {
	// folder is where the diff's paths start.
	folder string
	// fromGit means that git has just compared the tree, so a deleted file that still exists is only untracked.
	fromGit bool

	tree   *source.Tree
	root   *os.Root
	change *Change
	// origins holds the histories by the names that their files had at the point reached.
	origins map[string]*history
}

func (u *undoer) undo(p patch) error {
	for _, name := range []*string{&p.from, &p.to} {
		if *name == "" {
			continue
		}
		if *name = path.Join(u.folder, *name); !filepath.IsLocal(*name) {
			return fmt.Errorf("%w: %s is outside the project", errMismatch, *name)
		}
	}
	if err := u.checkPresence(p); err != nil {
		return err
	}
	switch {
	case p.from == "" && (p.opaque || p.special):
		u.change.Before[p.to] = nil
		return nil
	case p.opaque && (u.tree.Walked(p.to) || p.to == "" && u.tree.Language(p.from) != 0):
		return fmt.Errorf("%s: %w", p.from, errOpaque)
	case p.opaque || p.special:
		return nil
	}
	after, regular, err := u.content(p.to)
	if err != nil {
		return err
	}
	if p.to != "" && !regular && len(p.hunks) == 0 {
		// The diff does not tell a renamed link or submodule from a renamed file.
		return nil
	}
	before, edits, err := revert(after, p)
	if err != nil {
		return fmt.Errorf("%w: %s: %w", errMismatch, cmp.Or(p.to, p.from), err)
	}
	u.record(p, before, edits)
	return nil
}

func (u *undoer) checkPresence(p patch) error {
	if p.to != "" && !u.fromGit && !p.special {
		data, undone := u.change.Before[p.to]
		if _, err := u.root.Lstat(p.to); undone && data == nil || !undone && err != nil {
			return fmt.Errorf("%w: %s does not exist", errMismatch, p.to)
		}
	}
	if p.from != "" && p.from != p.to && !p.copied && !u.fromGit && !u.sameFile(p.from, p.to) {
		if _, regular, _ := u.content(p.from); regular {
			return fmt.Errorf("%w: %s still exists", errMismatch, p.from)
		}
	}
	return nil
}

// sameFile is true after a rename that only changes case, on a file system that ignores it.
func (u *undoer) sameFile(a, b string) bool {
	first, err := u.root.Lstat(a)
	second, other := u.root.Lstat(b)
	return err == nil && other == nil && os.SameFile(first, second)
}

// content returns a file's raw bytes at the point reached, and whether it is a regular file.
func (u *undoer) content(name string) (data []byte, regular bool, err error) {
	if data, undone := u.change.Before[name]; undone {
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

func (u *undoer) record(p patch, before []byte, edits []edit) {
	if p.to != "" {
		u.change.Before[p.to] = nil
	}
	if p.from == "" || p.copied {
		return
	}
	u.change.Before[p.from] = before
	if p.to == "" {
		return
	}
	h := u.origins[p.to]
	if h == nil {
		h = &history{}
		u.change.histories[p.to] = h
	}
	delete(u.origins, p.to)
	h.path, h.edits, u.origins[p.from] = p.from, append(h.edits, edits), h
}

// revert gives the content before a patch, never nil, and checks every line that the patch says it left.
func revert(after []byte, p patch) ([]byte, []edit, error) {
	var (
		lines   = slices.Collect(strings.Lines(string(after)))
		earlier []string
		edits   []edit
		next    int
	)
	for _, hunk := range p.hunks {
		// A hunk with no new lines names the line before the gap.
		start := hunk.NewPosition - min(hunk.NewLines, 1)
		if start < int64(next) || start > int64(len(lines)) || hunk.NewLines > int64(len(lines))-start {
			return nil, nil, fmt.Errorf("the hunk at line %d does not fit", hunk.NewPosition)
		}
		earlier, next = append(earlier, lines[next:start]...), int(start)
		for _, line := range hunk.Lines {
			if line.New() && (next == len(lines) || !sameLine(lines[next], line.Line)) {
				return nil, nil, fmt.Errorf("line %d differs", next+1)
			}
			if line.Op != gitdiff.OpContext {
				edits = addEdit(edits, len(earlier)+1, next+1, line.New())
			}
			switch line.Op {
			case gitdiff.OpContext:
				earlier, next = append(earlier, lines[next]), next+1
			case gitdiff.OpDelete:
				earlier = append(earlier, line.Line)
			case gitdiff.OpAdd:
				next++
			}
		}
	}
	earlier = append(earlier, lines[next:]...)
	if p.from == "" && len(earlier) > 0 {
		return nil, nil, errors.New("it has lines that the diff did not add")
	}
	// A removal with no context leaves no line to check.
	blind := slices.ContainsFunc(p.hunks, func(hunk *gitdiff.TextFragment) bool { return hunk.NewLines == 0 })
	if blind && p.to != "" && !hasBlobID(after, p.blob) {
		return nil, nil, errors.New("its content is not the one that the diff leads to")
	}
	return append([]byte{}, strings.Join(earlier, "")...), edits, nil
}

// sameLine allows for git's conversion of line ends.
func sameLine(a, b string) bool {
	return strings.Replace(a, "\r\n", "\n", 1) == strings.Replace(b, "\r\n", "\n", 1)
}

func hasBlobID(content []byte, prefix string) bool {
	for _, data := range [][]byte{content, bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))} {
		if strings.HasPrefix(blobID(sha1.New(), data), prefix) || strings.HasPrefix(blobID(sha256.New(), data), prefix) {
			return true
		}
	}
	return false
}

func blobID(digest hash.Hash, content []byte) string {
	digest.Write(fmt.Appendf(nil, "blob %d\x00", len(content)))
	digest.Write(content)
	return hex.EncodeToString(digest.Sum(nil))
}
