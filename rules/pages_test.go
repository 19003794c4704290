package rules_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/imports"

	"github.com/envlint/envlint/internal/cli"
	"github.com/envlint/envlint/internal/testing/cases"
	"github.com/envlint/envlint/rules"
)

const terminalWidth = 80

var (
	heading = regexp.MustCompile(`(?m)^## (.*)$`)
	fence   = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

	extensions = map[string]string{"go": ".go", "sh": ".sh", "python": ".py", "js": ".js", "ts": ".ts"}
)

// block is a fenced block of a page.
type block struct{ language, code string }

// sections returns a page's headings in order, and the blocks under each.
func sections(page string) (titles []string, blocks map[string][]block) {
	blocks = map[string][]block{}
	bodies := heading.Split(page, -1)[1:]
	for i, title := range heading.FindAllStringSubmatch(page, -1) {
		titles = append(titles, title[1])
		for _, fenced := range fence.FindAllStringSubmatch(bodies[i], -1) {
			blocks[title[1]] = append(blocks[title[1]], block{fenced[1], fenced[2]})
		}
	}
	return titles, blocks
}

func eachPage(t *testing.T, test func(t *testing.T, rule, page string)) {
	for _, rule := range rules.All() {
		t.Run(rule.Name, func(t *testing.T) {
			t.Parallel()
			page, err := rule.Page()
			if err != nil {
				t.Fatal(err)
			}
			test(t, rule.Name, page)
		})
	}
}

func TestPageLayout(t *testing.T) {
	eachPage(t, func(t *testing.T, rule, page string) {
		if !strings.HasPrefix(page, "# "+rule+"\n") {
			t.Error("the title is not the rule's name")
		}
		titles, blocks := sections(page)
		if want := []string{"Why", "Bad", "Good", "Exceptions"}; !slices.Equal(titles, want) {
			t.Errorf("the sections are %v, want %v", titles, want)
		}
		if len(blocks["Bad"]) == 0 || len(blocks["Good"]) == 0 {
			t.Error("a bad or a good example is missing")
		}
		for line := range strings.SplitSeq(page, "\n") {
			if len(strings.ReplaceAll(line, "\t", "        ")) > terminalWidth {
				t.Errorf("wider than a terminal: %s", line)
			}
		}
	})
}

// Each block under Bad or Good is a project of its own, together with the blocks under Why.
func TestPageExamples(t *testing.T) {
	eachPage(t, func(t *testing.T, rule, page string) {
		if rule == rules.ScrubRemoved {
			return // Its examples are diffs, which the gate's tests run.
		}
		_, blocks := sections(page)
		for title, want := range map[string][]string{"Bad": {rule}, "Good": nil} {
			for _, example := range blocks[title] {
				if got := brokenRules(t, append([]block{example}, blocks["Why"]...)); !slices.Equal(got, want) {
					t.Errorf("%s example gives %v, want %v:\n%s", title, got, want, example.code)
				}
			}
		}
	})
}

// brokenRules checks the blocks as one project, and returns the rule of each finding.
func brokenRules(t *testing.T, blocks []block) []string {
	t.Helper()
	files := map[string]string{"go.mod": "module example.com/page\n\ngo 1.24\n"}
	for i, b := range blocks {
		name, text := b.file(t, fmt.Sprint("example", i))
		files[name] = text
	}
	root := t.TempDir()
	if err := (&cases.Case{Files: files}).Unpack(root); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr bytes.Buffer
	cli.Run(t.Context(), root, []string{"--format", "json", "--strict"}, cli.Streams{Out: &stdout, Err: &stderr})
	var answer struct{ Findings []cases.Finding }
	if err := json.Unmarshal(stdout.Bytes(), &answer); err != nil || stderr.Len() > 0 {
		t.Fatalf("the example was not checked in full: %v: %s", err, &stderr)
	}
	var names []string
	for _, found := range answer.Findings {
		names = append(names, found.Rule)
	}
	return names
}

// file completes a block. Pages leave out Go's package clause and imports, and a script's first line.
func (b block) file(t *testing.T, stem string) (name, text string) {
	t.Helper()
	name = stem + extensions[b.language]
	switch b.language {
	case "yaml":
		return ".envlint.yml", b.code
	case "sh":
		return name, "#!/usr/bin/env bash\n" + b.code
	case "go":
		source, err := imports.Process(name, []byte("package page\n\n"+b.code), nil)
		if err != nil {
			t.Fatal(err)
		}
		return name, string(source)
	}
	if name == stem {
		t.Fatalf("a block is in the unknown language %q", b.language)
	}
	return name, b.code
}
