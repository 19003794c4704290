package view

import (
	"fmt"
	"io"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/report"
	"github.com/envlint/envlint/internal/util/lists"
)

// WriteTrace draws the way of a variable, which the analysis must have watched, from its writers to its readers.
func (v *View) WriteTrace(w io.Writer, key string) error {
	t := v.trace(key)
	paragraphs := []string{t.heading()}
	if t.unused {
		paragraphs[0] += "nothing in this project sets, removes or reads it\n"
	}
	for _, tree := range t.trees {
		var text strings.Builder
		v.draw(&text, tree, "", "")
		paragraphs = append(paragraphs, text.String())
	}
	if count := t.bystanders(); count > 0 {
		paragraphs = append(paragraphs, fmt.Sprintf("not shown: %s of plain tools and other programs that need not decide it\n", report.Count(count, "launch")))
	}
	return writeParagraphs(w, paragraphs)
}

func (t *tracer) heading() string {
	key := t.Result.Keys.Lookup(t.key)
	about := "no role, so no rule checks it"
	switch key.Origin {
	case keys.Declared:
		about = fmt.Sprintf("%s, declared", key.Role)
	case keys.BuiltIn:
		about = fmt.Sprintf("%s, built in for %s", key.Role, key.Pack.Name())
	case keys.Inferred:
		about = fmt.Sprintf("%s, inferred (%s)", key.Role, key.Why)
	}
	return t.Paint(report.Bold, t.key) + ": " + about + "\n"
}

type jsonPlace struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

type jsonStep struct {
	jsonPlace
	Note  string     `json:"note"`
	Fault string     `json:"fault,omitempty"`
	Steps []jsonStep `json:"steps"`
}

type jsonReader struct {
	jsonPlace
	// Followed is false where no launch was followed into the reader, so that any setter may be its own.
	Followed bool        `json:"followed"`
	Setters  []jsonPlace `json:"setters"`
}

// WriteTraceJSON gives the same trees as WriteTrace, and each reader with the lines whose value it can get.
func (v *View) WriteTraceJSON(w io.Writer, name string) error {
	t, key := v.trace(name), v.Result.Keys.Lookup(name)
	readers := []jsonReader{}
	for _, r := range t.readers {
		entry := jsonReader{v.jsonPlace(r.at), r.reached, []jsonPlace{}}
		for _, at := range r.setters {
			if at.File != "" {
				entry.Setters = lists.Union(entry.Setters, v.jsonPlace(at))
			}
		}
		readers = append(readers, entry)
	}
	return report.EncodeJSON(w, struct {
		Version int          `json:"version"`
		Key     string       `json:"key"`
		Role    keys.Role    `json:"role,omitempty"`
		Origin  keys.Origin  `json:"origin,omitempty"`
		Reason  string       `json:"reason,omitempty"`
		Steps   []jsonStep   `json:"steps"`
		Readers []jsonReader `json:"readers"`
	}{1, name, key.Role, key.Origin, key.Why, v.jsonSteps(t.trees), readers})
}

func (v *View) jsonSteps(nodes []*node) []jsonStep {
	steps := []jsonStep{}
	for _, n := range nodes {
		steps = append(steps, jsonStep{v.jsonPlace(n.at), n.sentence(), n.fault, v.jsonSteps(n.sorted())})
	}
	return steps
}

func (v *View) jsonPlace(at ir.Span) jsonPlace {
	if at.File == "" {
		return jsonPlace{}
	}
	location := v.locator.Locate(at)
	return jsonPlace{location.File, location.Line}
}
