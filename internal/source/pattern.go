package source

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// pattern is one line of a .gitignore or .gitattributes file.
type pattern struct {
	// folder holds the file that the line came from: "" or a path that ends in a slash.
	folder, glob string
	onlyFolders  bool
	// set is false for a line that takes back what an earlier one said.
	set bool
}

// patterns are in rising order of precedence.
type patterns []pattern

// braces are plain characters to git.
var braces = strings.NewReplacer("{", `\{`, "}", `\}`)

func newPattern(folder, glob string, set bool) pattern {
	glob, onlyFolders := strings.CutSuffix(braces.Replace(glob), "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	if strings.HasSuffix(glob, "/**") {
		// To git this matches what is inside a folder, and not the folder itself.
		glob += "/*"
	}
	return pattern{prefix(folder), strings.TrimPrefix(glob, "/"), onlyFolders, set}
}

// prefix returns what the paths below a folder start with.
func prefix(folder string) string {
	if folder == "." {
		return ""
	}
	return folder + "/"
}

func (all patterns) match(name string, isFolder bool) bool {
	for i := len(all) - 1; i >= 0; i-- {
		p := all[i]
		if below, ok := strings.CutPrefix(name, p.folder); ok && (isFolder || !p.onlyFolders) && doublestar.MatchUnvalidated(p.glob, below) {
			return p.set
		}
	}
	return false
}

func parseIgnores(folder string, text []byte) patterns {
	var all patterns
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimRight(line, " \r\n"); line != "" && line[0] != '#' {
			if strings.HasSuffix(line, `\`) {
				line += " "
			}
			glob, negated := strings.CutPrefix(line, "!")
			all = append(all, newPattern(folder, glob, !negated))
		}
	}
	return all
}

// parseGenerated returns the lines of a .gitattributes file that set or unset linguist-generated.
func parseGenerated(name string, text []byte) patterns {
	var all patterns
	for line := range strings.Lines(string(text)) {
		fields := strings.Fields(line)
		if len(fields) < 2 || fields[0][0] == '#' {
			continue
		}
		for _, attribute := range fields[1:] {
			switch attribute {
			case "linguist-generated", "linguist-generated=true":
				all = append(all, newPattern(path.Dir(name), fields[0], true))
			case "-linguist-generated", "!linguist-generated", "linguist-generated=false":
				all = append(all, newPattern(path.Dir(name), fields[0], false))
			}
		}
	}
	return all
}
