// Package propose drafts a project's first configuration.
package propose

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
)

// entry is a proposed item of a list.
type entry struct {
	name, evidence string
	// doubtful entries are written as comments.
	doubtful bool
}

// Draft is a proposed configuration.
type Draft struct {
	keys           map[keys.Role][]entry
	workers, tools []entry
}

// drafter holds what the proposals are made from.
type drafter struct {
	*project.Analysis
	locator *report.Locator
}

// New drafts a configuration from the analysis of a whole project that has none.
func New(analysis *project.Analysis) *Draft {
	d := drafter{analysis, analysis.Locator()}
	draft := &Draft{keys: d.keys()}
	var identities []string
	for role, entries := range draft.keys {
		for _, key := range entries {
			if role.Identifies() && !key.doubtful {
				identities = append(identities, key.name)
			}
		}
	}
	draft.workers, draft.tools = d.programs(identities)
	return draft
}

// places returns the first of some places, from the project's root, and how many others there are.
func (d drafter) places(spans []ir.Span) string {
	at := d.locator.Locate(spans[0])
	if len(spans) == 1 {
		return fmt.Sprintf("%s:%d", at.Path, at.Line)
	}
	return fmt.Sprintf("%s:%d (+%d)", at.Path, at.Line, len(spans)-1)
}

var roles = []struct {
	keys.Role
	meaning string
}{
	{keys.Own, "Names this worker. Its helpers should inherit it; another worker must not."},
	{keys.Parent, "Belongs to the coordinator. No worker should see it."},
	{keys.Claim, `Says "I hold this task". No nested process should see it.`},
	{keys.Lease, "Valid for one task. Must not live in a process that is reused."},
	{keys.Keep, "The child needs it. Not an identity key."},
}

const preface = `# envlint's settings, proposed by "envlint init". The roles are guesses: review each entry, and delete what is wrong.
# An entry that is commented out has weaker evidence. "envlint trace KEY" shows where a key goes.

# Wherever a worker is started, each own, parent, claim and lease key must be set, emptied or removed.
# Once one is declared, envlint infers no others. The agent CLIs' keys are built in.
keys:
`

const others = `
# Files in which every launch starts a worker, unless its program is a plain tool.
# launchers: ["internal/spawn/**"]

# Functions that prove ownership properly.
# verifiers: [is_task_owner]

# A level for each rule: off, warning or error. "envlint rules" lists them.
# rules: {env-copy: off}

# Files to leave out.
# exclude: ["examples/**"]
`

// Write writes the draft as YAML with comments.
func (d *Draft) Write(w io.Writer) error {
	text := preface
	for _, role := range roles {
		text += list("  ", role.meaning, string(role.Role), d.keys[role.Role]) + "\n"
	}
	text += list("", "Programs that are workers: base names or paths, with globs.", "workers", d.workers) + "\n"
	text += list("", `Programs that are never workers, or their subcommands, such as "pool mail". git, make and the like are built in.`, "tools", d.tools)
	_, err := io.WriteString(w, text+others)
	return err
}

// list writes a setting. With no entry its value is null, so one can be added below without another edit.
func list(indent, meaning, setting string, entries []entry) string {
	text := fmt.Sprintf("%s# %s\n%[1]s%[3]s:\n", indent, meaning, setting)
	for _, e := range entries {
		lead := "- "
		if e.doubtful {
			lead = "# - "
		}
		text += fmt.Sprintf("%s  %s%s  # %s\n", indent, lead, scalar(e.name), report.Sanitize(e.evidence))
	}
	return text
}

// scalar quotes a name where YAML would read it as something else.
func scalar(name string) string {
	// Marshalling a string does not fail.
	text, _ := yaml.Marshal(name)
	return strings.TrimSpace(string(text))
}

// Summary counts what the draft proposes, leaving out what it is unsure of.
func (d *Draft) Summary() string {
	count := func(lists ...[]entry) (n int) {
		for _, entries := range lists {
			for _, e := range entries {
				if !e.doubtful {
					n++
				}
			}
		}
		return n
	}
	return fmt.Sprintf("%s, %s and %s", report.Count(count(slices.Collect(maps.Values(d.keys))...), "key"),
		report.Count(count(d.workers), "worker"), report.Count(count(d.tools), "tool"))
}
