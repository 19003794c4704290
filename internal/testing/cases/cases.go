// Package cases reads acceptance cases: small projects as txtar files, with markers for the findings they must give.
//
// A marker is a comment at the end of a line. "want: RULE KEY !KEY" asks for one finding there whose keys include KEY
// and leave out !KEY; "@error" or "@warning" is its level. "maybe: RULE" allows one. "status: STATUS" asks for a launch
// with that status. Markers such as "want(a): …" with one label are alternative places for one finding or launch. Several
// markers on a line are separated by "; ". A line "flags: …" in the opening text adds flags to the command line.
package cases

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

var (
	marker = regexp.MustCompile(`\s*(?:#|//) ((?:want|maybe|status)(?:\(\w+\))?: .*)$`)
	clause = regexp.MustCompile(`^(want|maybe|status)(?:\((\w+)\))?: (\S+)(.*)$`)
	flags  = regexp.MustCompile(`(?m)^flags: (.+)$`)
)

const defaultModule = "module example.com/app\n\ngo 1.24\n"

// Case is one project and what envlint must say of it.
type Case struct {
	// Files maps each path to its text without markers. Go files with no go.mod get one for example.com/app.
	Files map[string]string
	Flags []string
	// Expected are the findings, and Statuses the launches, that the markers ask for.
	Expected, Statuses []*Expected
}

// Expected is one finding or launch that a case asks for or allows.
type Expected struct {
	// Rule is a finding's rule, or a launch's status.
	Rule string
	// Keys must be among the finding's keys or, if they start with "!", must not. One that starts with "@" is its level.
	Keys     []string
	Required bool
	// Places are the lines on any one of which the finding may stand.
	Places []Place
}

// Place is a line of a case's file.
type Place struct {
	File string
	Line int
}

// Finding is what a case checks of a finding. A finding of envlint's JSON output decodes into it.
type Finding struct {
	Place
	Rule     string
	Keys     []string
	Severity string
}

// Launch is what a case checks of a launch. An entry of `envlint launches --format json` decodes into it.
type Launch struct {
	Place
	Status string
	Keys   []string
}

// Find lists the case files below a folder, sorted.
func Find(folder string) ([]string, error) {
	var paths []string
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".txtar" {
			paths = append(paths, path)
		}
		return err
	})
	return paths, err
}

// Load reads a case file.
func Load(path string) (*Case, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Parse reads a case from the text of a txtar archive.
func Parse(data []byte) (*Case, error) {
	c := &Case{Files: map[string]string{}}
	labelled := map[string]*Expected{}
	hasGo, hasModule := false, false
	archive := txtar.Parse(data)
	for _, line := range flags.FindAllStringSubmatch(string(archive.Comment), -1) {
		c.Flags = append(c.Flags, strings.Fields(line[1])...)
	}
	for _, file := range archive.Files {
		if !filepath.IsLocal(file.Name) {
			return nil, fmt.Errorf("the file %s lies outside its case", file.Name)
		}
		hasGo, hasModule = hasGo || strings.HasSuffix(file.Name, ".go"), hasModule || strings.HasSuffix(file.Name, "go.mod")
		lines := strings.Split(string(file.Data), "\n")
		for i, line := range lines {
			if at := marker.FindStringSubmatchIndex(line); at != nil {
				lines[i] = line[:at[0]]
				if err := c.expect(line[at[2]:], Place{file.Name, i + 1}, labelled); err != nil {
					return nil, err
				}
			}
		}
		c.Files[file.Name] = strings.Join(lines, "\n")
	}
	if hasGo && !hasModule {
		c.Files["go.mod"] = defaultModule
	}
	return c, nil
}

func (c *Case) expect(markers string, at Place, labelled map[string]*Expected) error {
	for text := range strings.SplitSeq(markers, "; ") {
		parts := clause.FindStringSubmatch(text)
		if parts == nil {
			return fmt.Errorf("%s:%d: %q is not a marker", at.File, at.Line, text)
		}
		expected, label := labelled[parts[2]], parts[2]
		if expected == nil {
			expected = &Expected{Rule: parts[3], Keys: strings.Fields(parts[4]), Required: parts[1] != "maybe"}
			if parts[1] == "status" {
				c.Statuses = append(c.Statuses, expected)
			} else {
				c.Expected = append(c.Expected, expected)
			}
		}
		if label != "" {
			labelled[label] = expected
		}
		expected.Places = append(expected.Places, at)
	}
	return nil
}

// Unpack writes the case's files below root.
func (c *Case) Unpack(root string) error {
	for name, text := range c.Files {
		path, mode := filepath.Join(root, filepath.FromSlash(name)), fs.FileMode(0o644)
		if strings.HasPrefix(text, "#!") {
			mode = 0o755
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), mode); err != nil {
			return err
		}
	}
	return nil
}

// Compare returns every way in which the findings differ from the case's markers.
func (c *Case) Compare(findings []Finding) []string {
	var problems []string
	unmet := slices.Clone(c.Expected)
	for _, f := range findings {
		if i := slices.IndexFunc(unmet, func(e *Expected) bool { return e.matches(f) }); i >= 0 {
			unmet = slices.Delete(unmet, i, i+1)
		} else {
			problems = append(problems, fmt.Sprintf("unexpected %s:%d %s @%s %v", f.File, f.Line, f.Rule, f.Severity, f.Keys))
		}
	}
	for _, e := range unmet {
		if e.Required {
			problems = append(problems, e.missing())
		}
	}
	return problems
}

// CompareLaunches returns the status markers that no launch meets.
func (c *Case) CompareLaunches(launches []Launch) []string {
	var problems []string
	for _, e := range c.Statuses {
		if !slices.ContainsFunc(launches, func(l Launch) bool { return e.matches(Finding{Place: l.Place, Rule: l.Status, Keys: l.Keys}) }) {
			problems = append(problems, e.missing())
		}
	}
	return problems
}

func (e *Expected) missing() string {
	return fmt.Sprintf("missing %s:%d %s %v", e.Places[0].File, e.Places[0].Line, e.Rule, e.Keys)
}

func (e *Expected) matches(f Finding) bool {
	return f.Rule == e.Rule && slices.Contains(e.Places, f.Place) && !slices.ContainsFunc(e.Keys, func(key string) bool {
		key, banned := strings.CutPrefix(key, "!")
		return (key == "@"+f.Severity || slices.Contains(f.Keys, key)) == banned
	})
}
