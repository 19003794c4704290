// Package ignore applies the user's say over findings: ignore comments, and the levels of rules.
package ignore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/position"
	"github.com/envlint/envlint/rules"
)

// File is a checked file whose ignore comments count.
type File struct {
	*ir.File
	Text []byte
	// Incomplete means that some of the file's findings may be missing, so that no comment can be called stale.
	Incomplete bool
}

// Apply returns the findings that no comment silences, and one for each bad comment, at their configured levels.
// It must be given the pedantic findings too, since a comment may be there for one of them.
func Apply(findings []finding.Finding, files []File, levels Levels) []finding.Finding {
	comments := make(map[string]*fileComments, len(files))
	for _, file := range files {
		if len(file.Directives) > 0 {
			comments[file.Path] = parseFile(file)
		}
	}
	var kept []finding.Finding
	for _, f := range findings {
		if in := comments[f.At.File]; in == nil || !in.silence(f) {
			kept = append(kept, f)
		}
	}
	for _, file := range files {
		if in := comments[file.Path]; in != nil {
			for _, d := range in.directives {
				if message, help := d.fault(levels, file.Incomplete); message != "" {
					kept = append(kept, finding.Finding{
						Rule: rules.BadIgnore, Severity: finding.Warning, At: d.at, Message: message, Help: help,
					})
				}
			}
		}
	}
	return levels.apply(kept)
}

type fileComments struct {
	index      *position.Index
	directives []*directive
}

func parseFile(file File) *fileComments {
	comments := &fileComments{index: position.NewIndex(file.Text)}
	for _, at := range file.Directives {
		if d := parseComment(at, comments.index, file.Language); d != nil {
			comments.directives = append(comments.directives, d)
		}
	}
	return comments
}

// silence reports whether a comment silences a finding, and marks each that does as used.
func (c *fileComments) silence(f finding.Finding) bool {
	line, silenced := c.index.LineOf(int(f.At.Start)), false
	for _, d := range c.directives {
		names := slices.Contains(d.rules, f.Rule) || slices.Contains(d.rules, f.StandsInFor)
		if d.hasReason && d.first <= line && line <= d.last && names {
			d.used[f.Rule], silenced = true, true
		}
	}
	return silenced
}

// fault says what is wrong with a comment and how to mend it, or returns empty strings.
func (d *directive) fault(levels Levels, incomplete bool) (message, help string) {
	if len(d.rules) == 0 {
		return "this ignore comment names no rule", "write " + ir.IgnoreMarker + " RULE, then the reason"
	}
	var stale []string
	for _, rule := range d.rules {
		if err := config.CheckRule(rule); err != nil {
			return "this ignore comment names an " + err.Error(), "`envlint rules` lists the names"
		}
		// What a comment for scrub-removed silences shows only in the change that added it.
		if !d.used[rule] && !levels.off(rule) && rule != rules.ScrubRemoved {
			stale = append(stale, rule)
		}
	}
	names := strings.Join(stale, ", ")
	switch {
	case !d.hasReason:
		return "this ignore comment gives no reason, so it silences nothing",
			fmt.Sprintf("say why the code is right: %s %s REASON", ir.IgnoreMarker, strings.Join(d.rules, ","))
	case len(stale) == 0, incomplete, len(d.rules) > 1 && slices.Contains(d.rules, rules.BadIgnore):
		return "", ""
	case len(stale) < len(d.rules):
		help = "take " + names + " out of the comment"
	default:
		help = "delete the comment, or move it to the line of the finding"
	}
	return "this ignore comment has no " + names + " finding to silence", help
}
