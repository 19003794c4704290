package source

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

var byExtension = map[string]ir.Language{
	".go": ir.Go,
	".sh": ir.Shell, ".bash": ir.Shell, ".bats": ir.Shell, ".zsh": ir.Shell, ".ksh": ir.Shell, ".dash": ir.Shell,
	".envrc": ir.Shell, ".profile": ir.Shell, ".bashrc": ir.Shell, ".bash_profile": ir.Shell, ".zshrc": ir.Shell, ".zshenv": ir.Shell,
	".py": ir.Python, ".pyw": ir.Python,
	".js": ir.JavaScript, ".mjs": ir.JavaScript, ".cjs": ir.JavaScript, ".jsx": ir.JavaScript,
	".ts": ir.JavaScript, ".mts": ir.JavaScript, ".cts": ir.JavaScript, ".tsx": ir.JavaScript,
}

// extensionLanguage ignores case, as interpreters do. The go command does not.
func extensionLanguage(name string) (language ir.Language, known bool) {
	extension := path.Ext(name)
	if language = byExtension[strings.ToLower(extension)]; language == ir.Go && extension != ".go" {
		return 0, false
	}
	return language, language != 0
}

var byInterpreter = map[string]ir.Language{
	"sh": ir.Shell, "bash": ir.Shell, "dash": ir.Shell, "ash": ir.Shell, "ksh": ir.Shell, "mksh": ir.Shell, "zsh": ir.Shell, "bats": ir.Shell,
	"python": ir.Python, "pypy": ir.Python, "uv": ir.Python,
	"node": ir.JavaScript, "nodejs": ir.JavaScript, "bun": ir.JavaScript, "deno": ir.JavaScript,
	"tsx": ir.JavaScript, "ts-node": ir.JavaScript, "zx": ir.JavaScript,
}

// templates start like scripts, but are not valid until something has filled them in.
var templates = []string{".in", ".j2", ".jinja", ".tmpl", ".tpl", ".template", ".erb", ".hbs", ".mustache"}

// documents are most of a project's other files. They are no scripts, so a walk spares itself a look at each.
var documents = []string{".md", ".mdx", ".rst", ".txt", ".json", ".html", ".css", ".svg", ".png", ".jpg", ".webp", ".sql", ".snap", ".pyc"}

// interpreted returns the language that a #! line names, seen through env with its options and assignments.
func interpreted(head []byte) ir.Language {
	line, _, _ := bytes.Cut(head, []byte("\n"))
	command, ok := bytes.CutPrefix(line, []byte("#!"))
	if !ok {
		return 0
	}
	for words := strings.Fields(string(command)); len(words) > 0; words = words[1:] {
		word := strings.Trim(strings.TrimPrefix(strings.TrimPrefix(words[0], "--split-string="), "-S"), `"'`)
		switch name := path.Base(word); {
		case slices.Contains([]string{"-u", "--unset", "-C", "--chdir"}, word) && len(words) > 1:
			words = words[1:]
		case word == "", word[0] == '-', strings.Contains(word, "="), name == "env", name == "busybox", name == "npx":
		default:
			return byInterpreter[strings.TrimRight(name, "0123456789.")]
		}
	}
	return 0
}

// foreignFolders hold code that is not the project's own.
var foreignFolders = []string{".git", "vendor", "node_modules", "testdata", "site-packages", ".venv", ".yarn"}

func inFolder(name string, folders []string) bool {
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if slices.Contains(folders, folder) {
			return true
		}
	}
	return false
}

var (
	testFolders = []string{"test", "tests", "__tests__", "__mocks__", "__fixtures__", "e2e"}
	testNames   = map[ir.Language]*regexp.Regexp{
		ir.Go:         regexp.MustCompile(`_test\.go$`),
		ir.Shell:      regexp.MustCompile(`\.bats$|^tests?[-_.]|[-_.]tests?(\.\w+)?$|_spec\.sh$`),
		ir.Python:     regexp.MustCompile(`^test_|_test\.py$|^(conftest|tests?)\.py$`),
		ir.JavaScript: regexp.MustCompile(`[-_.]test\.\w+$|\.(spec|e2e|e2e-spec|cy)\.\w+$|^test[-.]`),
	}
)

// isTest follows each language's habits. Go knows tests by name alone: a package in a folder "test" can be imported.
func isTest(name string, language ir.Language) bool {
	return language != ir.Go && inFolder(name, testFolders) || testNames[language].MatchString(path.Base(name))
}

var (
	generatedName   = regexp.MustCompile(`\.(min|bundle)\.[cm]?js$|\.d\.[cm]?ts$`)
	generatedHeader = regexp.MustCompile(`(?i)@generated\b|\bgenerated\b.*\bdo not (edit|modify)|\bdo not (edit|modify)\b.*\bgenerated\b|` +
		`^\W*(this (file|code|script) (is|was|has been) )?(auto-?|automatically )generated( by\b| from\b| file\b|\W*$)`)
	bundlerHelpers = [][]byte{
		[]byte("var __defProp = Object.defineProperty;"), []byte("var __getOwnPropNames = Object.getOwnPropertyNames;"),
		[]byte("// webpackBootstrap"), []byte("// @bun\n"),
	}
)

// isGenerated looks for a generator's notice in the comments that open a file, and for the marks of a bundle.
func isGenerated(name string, language ir.Language, text []byte) bool {
	head := text[:min(len(text), headSize)]
	if language == ir.JavaScript && (generatedName.MatchString(name) || isBundle(head, text)) {
		return true
	}
	if !bytes.Contains(head, []byte("nerated")) && !bytes.Contains(head, []byte("NERATED")) {
		return false
	}
	for line := range bytes.Lines(head) {
		line = bytes.TrimSpace(line)
		if len(line) > 0 && !strings.ContainsRune(`#/*"'`, rune(line[0])) {
			break
		}
		if generatedHeader.Match(line) {
			return true
		}
	}
	return false
}

// isBundle knows a bundle by its bundler's prelude or, if minified, by lines far longer on average than people write.
func isBundle(head, text []byte) bool {
	const minifiedLine = 300
	return len(text) >= headSize && len(text) > minifiedLine*(bytes.Count(text, []byte("\n"))+1) ||
		slices.ContainsFunc(bundlerHelpers, func(helper []byte) bool { return bytes.Contains(head, helper) })
}
