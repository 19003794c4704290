package source

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

var (
	generatedName = regexp.MustCompile(`\.(min|bundle)\.[cm]?js$|\.d\.[cm]?ts$`)
	// generatedLine is a whole notice. One that only opens with generatedBy counts if another line matches doNotEdit.
	generatedLine = regexp.MustCompile(`(?i)@generated\b|\bgenerated\b.*\bdo not (edit|modify)|\bdo not (edit|modify)\b.*\bgenerated\b|` +
		`^\W*` + thisFileIs + `(auto-?|automatically )generated( by\b| from\b| file\b|\W*$)`)
	generatedBy = regexp.MustCompile(`(?i)^\W*` + thisFileIs + `(auto-?|automatically )?generated\b`)
	doNotEdit   = regexp.MustCompile(`(?i)\b(do not|don't) (edit|modify)\b`)
)

const thisFileIs = `(this (file|code|script) (is|was|has been) )?`

// isGenerated looks for a generator's notice in the comments that open a file, and for the marks of a bundle.
func isGenerated(name string, language ir.Language, text []byte) bool {
	head := text[:min(len(text), headSize)]
	if language == ir.JavaScript && (generatedName.MatchString(name) || isBundle(head, text) || joinsSources(name, text)) {
		return true
	}
	if !bytes.Contains(head, []byte("nerated")) && !bytes.Contains(head, []byte("NERATED")) {
		return false
	}
	lines := openingComments(head)
	return slices.ContainsFunc(lines, generatedLine.Match) ||
		slices.ContainsFunc(lines, generatedBy.Match) && slices.ContainsFunc(lines, doNotEdit.Match)
}

// openingComments returns the lines before a file's first code. A docstring counts as a comment.
func openingComments(head []byte) (lines [][]byte) {
	inBlock := false
	for line := range bytes.Lines(head) {
		line = bytes.TrimSpace(line)
		if !inBlock && len(line) > 0 && !strings.ContainsRune(`#/*"'`, rune(line[0])) {
			break
		}
		switch {
		case bytes.Count(line, []byte(`"""`)) == 1:
			inBlock = !inBlock
		case bytes.HasPrefix(line, []byte("/*")), bytes.Contains(line, []byte("*/")):
			inBlock = !bytes.Contains(line, []byte("*/"))
		}
		lines = append(lines, line)
	}
	return lines
}

var bundlerHelpers = [][]byte{
	[]byte("var __defProp = Object.defineProperty;"), []byte("var __getOwnPropNames = Object.getOwnPropertyNames;"),
	[]byte("// webpackBootstrap"), []byte("\n/******/ "), []byte("// @bun\n"), []byte("// @bun @bun-cjs\n"),
}

// isBundle knows a bundle by its bundler's prelude, by the source map that it ends with or, if minified, by lines far
// longer on average than people write.
func isBundle(head, text []byte) bool {
	const minifiedLine = 300
	minified := len(text) >= headSize && len(text) > minifiedLine*(bytes.Count(text, []byte("\n"))+1)
	code := bytes.TrimSpace(text)
	mapped := bytes.HasPrefix(code[bytes.LastIndexByte(code, '\n')+1:], []byte("//# sourceMappingURL="))
	return minified || mapped || slices.ContainsFunc(bundlerHelpers, func(helper []byte) bool { return bytes.Contains(head, helper) })
}

// sourceHeading matches the comment with which esbuild, Bun and Rolldown start the code of each source file.
var sourceHeading = regexp.MustCompile(`\n//(?: |#region )((?:[\w.@+-]+/)+[\w.-]+\.[cm]?[jt]sx?)\r?\n[^/\s]`)

// joinsSources reports whether a JavaScript file holds the code of several others, each under its path.
func joinsSources(name string, text []byte) bool {
	if !strings.HasSuffix(path.Ext(name), "js") {
		return false
	}
	headings := sourceHeading.FindAllSubmatch(text, 2)
	return len(headings) == 2 && !bytes.Equal(headings[0][1], headings[1][1])
}
