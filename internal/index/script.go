package index

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
)

// Script returns the project's script that a partly known path names, seen from a file, or "". A compiled
// file that is not in the project stands for its source, beside it or under src.
func (x *Index) Script(name, from string) string {
	if script := x.scriptAt(name, from); script != "" || strings.Contains(name, "node_modules/") {
		return script
	}
	for _, source := range ir.CompiledFrom(name) {
		if script := x.scriptAt(outputFolder.ReplaceAllString(source, "${1}src/"), from); script != "" {
			return script
		}
	}
	return ""
}

var outputFolder = regexp.MustCompile(`(^|/)(?:dist|build|out)/(?:src/)?`)

func (x *Index) scriptAt(name, from string) string {
	tail := hole.Tail(name)
	if hole.Known(name) {
		if inside, ok := strings.CutPrefix(path.Clean(name), Root+"/"); ok && x.isScript(inside) {
			return inside
		}
		if path.IsAbs(name) && !strings.HasPrefix(name, Root) && path.Ext(name) == "" {
			return ""
		}
	} else if _, tail, _ = strings.Cut(tail, "/"); tail == "" {
		return ""
	}
	tail = path.Clean(tail)
	for _, exact := range []string{path.Join(path.Dir(from), tail), tail} {
		if x.isScript(exact) {
			return exact
		}
	}
	return x.bestByTail(tail, from)
}

// Command returns the project's one script that is named as a command is, or "". People put such a script on the PATH.
func (x *Index) Command(name string) string {
	if scripts := x.byBaseName[name]; len(scripts) == 1 {
		return scripts[0].path
	}
	return ""
}

// DataText returns the text of the project's data file that a path names, seen from a file, or "". An unknown folder
// is taken for that file's or for the project's.
func (x *Index) DataText(name, from string) string {
	data, ok := x.Program.(ir.Data)
	if !ok {
		return ""
	}
	tail := strings.TrimPrefix(hole.Tail(name), Root+"/")
	if !hole.Known(name) {
		_, tail, _ = strings.Cut(tail, "/")
	}
	for _, file := range []string{path.Clean(tail), path.Join(path.Dir(from), tail)} {
		if _, found := slices.BinarySearch(data.DataPaths(), file); found && !path.IsAbs(tail) {
			// A file that cannot be read is as unknown as one from outside.
			text, _ := x.Program.Read(file)
			return string(text)
		}
	}
	return ""
}

// MayRun reports whether a file names a script anywhere but on lines of comment.
func (x *Index) MayRun(name, script string) bool {
	base := []byte(path.Base(script))
	for line := range bytes.Lines(x.Text(name)) {
		line = bytes.TrimSpace(line)
		if bytes.Contains(line, base) && line[0] != '#' && !bytes.HasPrefix(line, []byte("//")) && !bytes.HasPrefix(line, []byte("* ")) {
			return true
		}
	}
	return false
}

// Root stands for the project's folder in the paths that evaluated code works out.
const Root = "/@project"

func (x *Index) isScript(name string) bool {
	return x.files[name] != nil && x.files[name].language != ir.Go
}

// bestByTail picks the script whose path shares the longest end with tail, and then the longest start with from.
func (x *Index) bestByTail(tail, from string) string {
	wanted := strings.Split(tail, "/")
	slices.Reverse(wanted)
	best, bestScore, tied := "", 0, false
	for _, f := range x.byBaseName[wanted[0]] {
		parts := strings.Split(f.path, "/")
		near := commonStart(parts, strings.Split(from, "/"))
		slices.Reverse(parts)
		shared := commonStart(parts, wanted)
		// A common name in another folder is another file.
		if f.language == ir.Go || shared < min(2, len(wanted)) && (f.language != ir.Shell || path.Ext(tail) == "") {
			continue
		}
		if score := shared*100 + near; score >= bestScore {
			best, bestScore, tied = f.path, score, score == bestScore
		}
	}
	if tied {
		return ""
	}
	return best
}

func commonStart(a, b []string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
