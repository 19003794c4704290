package source

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

const vendor = "vendor"

// foreignFolders hold code that is not the project's own.
var foreignFolders = []string{".git", vendor, "node_modules", "testdata", "site-packages", ".venv", ".yarn"}

// isForeign reports whether a file lies in a foreign folder, or is where macOS keeps another's attributes. To the go
// command, a folder named vendor that itself holds code is an ordinary package.
func isForeign(name string) bool {
	if strings.HasPrefix(path.Base(name), "._") {
		return true
	}
	if folder := path.Dir(name); path.Base(folder) == vendor && path.Ext(name) == ".go" {
		name = folder
	}
	return inFolder(name, foreignFolders)
}

func inFolder(name string, folders []string) bool {
	for folder := range strings.SplitSeq(path.Dir(name), "/") {
		if slices.Contains(folders, folder) {
			return true
		}
	}
	return false
}

var (
	testFolders = []string{"test", "tests", "__tests__", "__test__", "__mocks__", "__fixtures__", "test-support", "e2e", "e2e-tests", "integration-tests", "smoke"}
	testNames   = map[ir.Language]*regexp.Regexp{
		ir.Go:         regexp.MustCompile(`_test\.go$`),
		ir.Shell:      regexp.MustCompile(`\.bats$|^(tests?|smoke)[-_.]|[-_]smoke\.\w+$|(^self|[-_.](self|smoke)?)tests?(\.\w+)?$|[_.]spec\.\w+$`),
		ir.Python:     regexp.MustCompile(`^(test|smoke)[-_]|[-_](tests?|smoke)\.\w+$|^(conftest|tests?)\.py$`),
		ir.JavaScript: regexp.MustCompile(`[-_.](test|smoke)\.\w+$|\.(spec|e2e|e2e-spec|cy|test-(d|support|fixtures?|helpers?|utils?))\.\w+$|^(test|smoke)[-.]|^((vitest|jest|playwright)\.(setup|config)|setupTests)\.`),
	}
)

// isTest follows each language's habits. Go knows tests by name alone: a package in a folder "test" can be imported.
func isTest(name string, language ir.Language) bool {
	return language != ir.Go && inFolder(name, testFolders) || testNames[language].MatchString(path.Base(name))
}
