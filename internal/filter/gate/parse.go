package gate

import (
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// patch is the change to one file.
type patch struct {
	// from is "" for an added file, and to for a deleted one.
	from, to string
	hunks    []*gitdiff.TextFragment
	// oldBlob and blob are the starts of the object names of the earlier and the new content, if the diff gives them.
	oldBlob, blob string
	// opaque means that the diff does not hold the content: a binary file, or a pointer of Git LFS.
	opaque       bool
	link, copied bool
	submodule    *commits

	// in is the repository that the file belongs to. Fresh means that git has just made the patch, so that it matches.
	in    repository
	fresh bool
}

// commits are the states of a submodule before and after a change. One is "" where there is no submodule.
type commits struct {
	from, to string
	// dirty means that the later state is the submodule's work tree.
	dirty bool
}

const (
	gitHeader = "diff --git "
	// maxHeader is the length of a header with two paths of the longest kind, each byte escaped.
	maxHeader = 40_000
)

var (
	colored      = regexp.MustCompile(`(?m)^(?:\x1b\[[0-9;]*m)+diff `)
	color        = regexp.MustCompile(`\x1b\[[0-9;]*m`)
	savedAsCRLF  = regexp.MustCompile(`(?m)^(?:diff --git .*|@@ -.* @@)\r$`)
	combined     = regexp.MustCompile(`(?m)^(?:diff --cc|diff --combined|\* Unmerged path) (.*)`)
	lfsPointer   = regexp.MustCompile(`^.*\n(?:.version https://git-lfs\..*\n)?[-+]oid sha256:[0-9a-f]{64}\n`)
	subproject   = regexp.MustCompile(`^.*\n(?:-Subproject commit ([0-9a-f]+)\n)?(?:\+Subproject commit ([0-9a-f]+)(-dirty)?\n)?`)
	submoduleLog = regexp.MustCompile(`(?m)^Submodule (.+) (?:[0-9a-f]+\.\.\.?[0-9a-f]+|contains \w+ content)`)
	blobIDs      = regexp.MustCompile(`^([0-9a-f]+)\.\.([0-9a-f]+)$`)
	errNotADiff  = errors.New("the input is not a diff; give the output of git diff, without --stat or an external diff program")
	emptyBlobIDs = []string{blobID(sha1.New(), nil), blobID(sha256.New(), nil)}
)

// parse reads git's headers itself, as go-gitdiff takes every path to have a prefix, and leaves it the hunks.
func parse(diff string) ([]patch, error) {
	diff = strings.TrimPrefix(diff, "\uFEFF")
	if strings.TrimSpace(diff) == "" {
		return nil, nil
	}
	if colored.MatchString(diff) {
		diff = color.ReplaceAllString(diff, "")
	}
	if savedAsCRLF.MatchString(diff) {
		diff = strings.ReplaceAll(diff, "\r\n", "\n")
	}
	if !strings.HasSuffix(diff, "\n") {
		// A shell's $(…) drops it.
		diff += "\n"
	}
	if match := combined.FindStringSubmatch(diff); match != nil {
		return nil, fmt.Errorf("the diff shows a merge or a conflict in %s; compare with one commit instead", match[1])
	}
	for _, match := range submoduleLog.FindAllStringSubmatch(diff, -1) {
		// With --submodule=diff, the patches of its files follow.
		if !strings.Contains(diff, "/"+match[1]+"/") {
			return nil, fmt.Errorf("the diff only sums up the change to the submodule %s; use git diff --submodule=short, or --since", match[1])
		}
	}
	sections := strings.Split("\n"+diff, "\n"+gitHeader)[1:]
	if len(sections) == 0 {
		return parsePlain(diff)
	}
	patches := make([]patch, len(sections))
	for i, section := range sections {
		if i < len(sections)-1 {
			section += "\n"
		}
		var err error
		if patches[i], err = parseSection(section); err != nil {
			header, _, _ := strings.Cut(section, "\n")
			return nil, fmt.Errorf("the diff is damaged at %.200q: %w", gitHeader+header, err)
		}
	}
	return patches, nil
}

// parsePlain reads a unified diff with no git headers.
func parsePlain(diff string) ([]patch, error) {
	files, _, err := gitdiff.Parse(strings.NewReader(diff))
	if err != nil {
		return nil, fmt.Errorf("the diff is damaged: %w", err)
	}
	if len(files) == 0 {
		return nil, errNotADiff
	}
	strip := func(name string) string {
		if strings.HasPrefix(name, "a/") || strings.HasPrefix(name, "b/") {
			return name[2:]
		}
		return name
	}
	patches := make([]patch, len(files))
	for i, file := range files {
		patches[i] = patch{from: strip(file.OldName), to: strip(file.NewName), hunks: file.TextFragments}
	}
	return patches, nil
}

func parseSection(section string) (patch, error) {
	head, hunks, hasHunks := strings.Cut(section, "\n@@ -")
	names, head, _ := strings.Cut(head, "\n")
	field := func(name string) string {
		_, rest, _ := strings.Cut("\n"+head, "\n"+name+" ")
		value, _, _ := strings.Cut(rest, "\n")
		return value
	}
	p := patch{
		from:   unquote(field("rename from") + field("copy from")),
		to:     unquote(field("rename to") + field("copy to")),
		copied: field("copy to") != "",
		opaque: field("Binary files") != "" || field("GIT binary") != "" || lfsPointer.MatchString(hunks),
	}
	if p.from == "" && p.to == "" && len(names) <= maxHeader {
		p.from = commonName(names)
		p.to = p.from
	}
	if p.from == "" || p.to == "" {
		return p, errors.New("it names no file")
	}
	added, deleted := field("new file mode"), field("deleted file mode")
	blobs, mode, _ := strings.Cut(field("index"), " ")
	if ids := blobIDs.FindStringSubmatch(blobs); ids != nil {
		p.oldBlob, p.blob = ids[1], ids[2]
	}
	mode += added + deleted
	p.link = mode == "120000"
	// A submodule that is only dirty has no index line.
	if ids := subproject.FindStringSubmatch(hunks); ids != nil && ids[1]+ids[2] != "" && (mode == "160000" || blobs == "") {
		p.submodule = &commits{from: ids[1], to: ids[2], dirty: ids[3] != ""}
	}
	switch {
	case added != "":
		p.from = ""
	case deleted != "":
		p.to = ""
	}
	if !hasHunks {
		if !p.opaque && !p.link && !isEmptyFile(blobs) && (blobs != "" || p.from == p.to && field("new mode") == "") {
			return p, errors.New("its changed lines are missing")
		}
		return p, nil
	}
	files, _, err := gitdiff.Parse(strings.NewReader(gitHeader + "a/f b/f\n@@ -" + hunks))
	if err != nil {
		return p, err
	}
	p.hunks = files[0].TextFragments
	return p, nil
}

// isEmptyFile reports whether the object names of an index line say that an empty file was added or deleted.
func isEmptyFile(blobs string) bool {
	before, after, _ := strings.Cut(blobs, "..")
	if strings.Trim(after, "0") == "" {
		before, after = after, before
	}
	return after != "" && strings.Trim(before, "0") == "" && slices.ContainsFunc(emptyBlobIDs, func(id string) bool { return strings.HasPrefix(id, after) })
}

// commonName finds the path in "a/PATH b/PATH", whatever the prefixes are and though it may hold spaces.
func commonName(names string) string {
	best := ""
	for i, c := range names {
		if c != ' ' {
			continue
		}
		x, y := "/"+unquote(names[:i]), "/"+unquote(names[i+1:])
		shared := 0
		for shared < min(len(x), len(y)) && x[len(x)-1-shared] == y[len(y)-1-shared] {
			shared++
		}
		if _, name, _ := strings.Cut(x[len(x)-shared:], "/"); len(name) > len(best) {
			best = name
		}
	}
	return best
}

// unquote undoes git's C-style quoting, in which bytes that are not UTF-8 may stand as they are.
func unquote(name string) string {
	if len(name) < 2 || name[0] != '"' || name[len(name)-1] != '"' {
		return name
	}
	var plain []byte
	for rest := name[1 : len(name)-1]; rest != ""; {
		if rest[0] != '\\' {
			plain, rest = append(plain, rest[0]), rest[1:]
			continue
		}
		c, _, tail, err := strconv.UnquoteChar(rest, '"')
		if err != nil {
			return name
		}
		plain, rest = append(plain, byte(c)), tail
	}
	return string(plain)
}
