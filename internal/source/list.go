package source

import (
	"context"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/finding"
)

// listing holds the files below a folder that git does not ignore, and the folders that could not be read.
type listing struct {
	top        string
	files      []string
	unreadable []finding.Skip
}

// list returns a sorted listing of a folder.
func (d *disk) list(ctx context.Context, folder string) listing {
	found := listing{top: folder}
	if !d.listByGit(ctx, folder, &found) {
		d.walk(ctx, folder, nil, &found)
	}
	slices.Sort(found.files)
	found.files = slices.Compact(found.files)
	return found
}

// RepositoryVariables tie git to one repository. Git sets them for its hooks, where they would mislead it in a submodule.
var RepositoryVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"}

var unreadableFolder = regexp.MustCompile(`(?m)^warning: could not open directory '(.*)/': (.*)$`)

// listByGit asks git, if the folder is the top of a repository. Only git knows the ignored files that are tracked anyway.
func (d *disk) listByGit(ctx context.Context, folder string, found *listing) bool {
	if _, err := os.Lstat(d.abs(path.Join(folder, ".git"))); err != nil {
		return false
	}
	// A file system monitor is a program that the repository's own configuration could name.
	git := exec.CommandContext(ctx, "git", "-c", "core.fsmonitor=", "--git-dir=.git", "--work-tree=.",
		"ls-files", "-z", "--stage", "--others", "--exclude-standard", "--exclude=node_modules/")
	git.Dir = d.abs(folder)
	git.Env = slices.DeleteFunc(append(git.Environ(), "LC_ALL=C", "GIT_NO_LAZY_FETCH=1"), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(RepositoryVariables, name)
	})
	var warnings strings.Builder
	git.Stderr = &warnings
	output, err := git.Output()
	if err != nil {
		return false
	}
	for _, parts := range unreadableFolder.FindAllStringSubmatch(warnings.String(), -1) {
		found.cannotRead(path.Join(folder, parts[1]), strings.ToLower(parts[2]))
	}
	for entry := range strings.SplitSeq(string(output), "\x00") {
		name, isRepository := parseEntry(entry)
		switch name = prefix(folder) + name; {
		case entry == "":
		case !isRepository:
			found.files = append(found.files, name)
		case !inFolder(name+"/.", foreignFolders):
			if status, err := d.stat(name); err == nil && status.real == name && name != folder && !d.listByGit(ctx, name, found) {
				d.walk(ctx, name, nil, found)
			}
		}
	}
	return true
}

// parseEntry reads "MODE HASH STAGE\tPATH" for a tracked path, or the bare path of an untracked one.
func parseEntry(entry string) (name string, isRepository bool) {
	const shortestStage = len("100644 ") + 40 + len(" 0")
	if stage, name, ok := strings.Cut(entry, "\t"); ok && len(stage) >= shortestStage && stage[6] == ' ' {
		return name, strings.HasPrefix(stage, "160000")
	}
	return strings.CutSuffix(entry, "/")
}

// walk stands in for git. It follows no symbolic link to a folder.
func (d *disk) walk(ctx context.Context, folder string, ignored patterns, found *listing) {
	entries, err := os.ReadDir(d.abs(folder))
	if err != nil {
		found.cannotRead(folder, cause(err).Error())
	}
	for _, entry := range entries {
		if rules, ok := ignoreFiles[entry.Name()]; ok {
			// Git, too, goes on without an ignore file that it cannot read.
			text, _ := d.file(prefix(folder) + rules).text()
			ignored = slices.Concat(ignored, parseIgnores(folder, text))
		}
	}
	// A vendor folder is entered for the Go package that it may be, unless it is what was asked for.
	inVendor := path.Base(folder) == vendor && folder != found.top
	for _, entry := range entries {
		switch name := prefix(folder) + entry.Name(); {
		case ctx.Err() != nil, ignored.match(name, entry.IsDir()):
		case !entry.IsDir():
			found.files = append(found.files, name)
		case inVendor:
		case entry.Name() == vendor || !slices.Contains(foreignFolders, entry.Name()):
			d.walk(ctx, name, ignored, found)
		}
	}
}

// ignoreFiles maps a folder's entry to the file of ignore rules that it stands for.
var ignoreFiles = map[string]string{".git": ".git/info/exclude", ".gitignore": ".gitignore"}

func (l *listing) cannotRead(folder, reason string) {
	if !inFolder(folder+"/.", foreignFolders) {
		l.unreadable = append(l.unreadable, finding.Skip{File: folder, Reason: "the folder cannot be read: " + reason})
	}
}
