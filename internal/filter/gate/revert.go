package gate

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// revert gives the content before a patch, never nil, and checks every line that the patch says it left.
func revert(after []byte, p patch) ([]byte, lineMap, error) {
	var (
		lines   = slices.Collect(strings.Lines(string(after)))
		origins = make(lineMap, len(lines)+2)
		earlier []string
		next    int
	)
	keepUpTo := func(end int) {
		for ; next < end; next++ {
			earlier = append(earlier, lines[next])
			origins[next+1] = len(earlier)
		}
	}
	for _, hunk := range p.hunks {
		// A hunk with no new lines names the line before the gap.
		start := hunk.NewPosition - min(hunk.NewLines, 1)
		if start < int64(next) || start > int64(len(lines)) || hunk.NewLines > int64(len(lines))-start {
			return nil, nil, fmt.Errorf("the hunk at line %d does not fit", hunk.NewPosition)
		}
		keepUpTo(int(start))
		for _, line := range hunk.Lines {
			if line.New() && (next == len(lines) || !sameLine(lines[next], line.Line)) {
				return nil, nil, fmt.Errorf("line %d differs", next+1)
			}
			switch line.Op {
			case gitdiff.OpContext:
				keepUpTo(next + 1)
			case gitdiff.OpDelete:
				earlier = append(earlier, line.Line)
			case gitdiff.OpAdd:
				next++
			}
		}
	}
	keepUpTo(len(lines))
	origins[len(lines)+1] = len(earlier) + 1
	if p.from == "" && len(earlier) > 0 {
		return nil, nil, errors.New("it has lines that the diff did not add")
	}
	// A removal with no context leaves no line to check.
	blind := slices.ContainsFunc(p.hunks, func(hunk *gitdiff.TextFragment) bool { return hunk.NewLines == 0 })
	if blind && p.to != "" && !hasBlobID(after, p.blob) {
		return nil, nil, errors.New("its content is not the one that the diff leads to")
	}
	return append([]byte{}, strings.Join(earlier, "")...), origins, nil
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
