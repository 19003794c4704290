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
	".bash_login": ir.Shell, ".bash_logout": ir.Shell, ".bash_aliases": ir.Shell, ".kshrc": ir.Shell,
	".zprofile": ir.Shell, ".zlogin": ir.Shell, ".zlogout": ir.Shell,
	".py": ir.Python, ".pyw": ir.Python,
	".js": ir.JavaScript, ".mjs": ir.JavaScript, ".cjs": ir.JavaScript, ".jsx": ir.JavaScript,
	".ts": ir.JavaScript, ".mts": ir.JavaScript, ".cts": ir.JavaScript, ".tsx": ir.JavaScript,
}

// extensionLanguage ignores case, as interpreters do. The go command does not.
func extensionLanguage(name string) ir.Language {
	extension := path.Ext(name)
	if language := byExtension[strings.ToLower(extension)]; language != ir.Go || extension == ".go" {
		return language
	}
	return 0
}

// byInterpreter has 0 for the interpreters of other languages.
var byInterpreter = map[string]ir.Language{
	"sh": ir.Shell, "bash": ir.Shell, "dash": ir.Shell, "ash": ir.Shell, "ksh": ir.Shell, "mksh": ir.Shell, "zsh": ir.Shell, "bats": ir.Shell,
	"python": ir.Python, "pypy": ir.Python, "uv": ir.Python, "pipx": ir.Python,
	"node": ir.JavaScript, "nodejs": ir.JavaScript, "bun": ir.JavaScript, "deno": ir.JavaScript,
	"tsx": ir.JavaScript, "ts-node": ir.JavaScript, "zx": ir.JavaScript,
	"awk": 0, "gawk": 0, "bb": 0, "csh": 0, "tcsh": 0, "elixir": 0, "elvish": 0, "expect": 0, "fish": 0, "groovy": 0, "julia": 0,
	"just": 0, "lua": 0, "make": 0, "nu": 0, "osascript": 0, "perl": 0, "php": 0, "pwsh": 0, "Rscript": 0, "ruby": 0, "sed": 0,
	"swift": 0, "tclsh": 0, "wish": 0, "xonsh": 0,
}

// handsOver matches a script that is shell only until it runs its real interpreter on itself.
var handsOver = regexp.MustCompile(`\A#!.*\n(?:#.*\n|\s*\n)*(?:["'](?:exec|true|:|'':)["']|'''|"""|//|/\*)`)

// languageOf tells a file's language by its first line or, failing that, by its extension. It is 0 for any other.
func languageOf(name string, head []byte) ir.Language {
	byName := extensionLanguage(name)
	byLine, named := interpreted(head)
	if !named || byName != 0 && byLine == ir.Shell && handsOver.Match(head) {
		return byName
	}
	return byLine
}

// interpreted returns the language of the first interpreter that a #! line names, past env and other wrappers.
func interpreted(head []byte) (language ir.Language, named bool) {
	line, _, _ := bytes.Cut(head, []byte("\n"))
	command, ok := bytes.CutPrefix(line, []byte("#!"))
	if !ok {
		return 0, false
	}
	for words := strings.Fields(string(command)); len(words) > 0; words = words[1:] {
		word := strings.Trim(strings.TrimPrefix(strings.TrimPrefix(words[0], "--split-string="), "-S"), `"'`)
		if slices.Contains([]string{"-u", "--unset", "-C", "--chdir"}, word) && len(words) > 1 {
			words = words[1:]
		} else if language, named = byInterpreter[strings.TrimRight(path.Base(word), "0123456789.")]; named && !strings.Contains(word, "=") {
			return language, true
		}
	}
	return 0, false
}

// templates start like scripts, but are not valid until something has filled them in.
var templates = []string{".in", ".j2", ".jinja", ".tmpl", ".tpl", ".template", ".erb", ".hbs", ".mustache"}

// documents are most of a project's other files. They are no scripts, so a walk spares itself a look at each.
var documents = []string{".md", ".mdx", ".rst", ".txt", ".json", ".html", ".css", ".svg", ".png", ".jpg", ".webp", ".sql", ".snap", ".pyc"}
