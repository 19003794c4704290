package view

import (
	"fmt"
	"io"

	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/known/keys"
	"github.com/envlint/envlint/internal/report"
)

// WriteKeys lists the keys by origin. configFile names the file that declares some.
func (v *View) WriteKeys(w io.Writer, configFile string) error {
	var paragraphs []string
	section := func(title string, belongs func(keys.Key) bool) {
		var rows [][]string
		for _, key := range v.Result.Keys.All() {
			if belongs(key) {
				rows = append(rows, []string{key.Name, string(key.Role), v.evidence(key)})
			}
		}
		if len(rows) > 0 {
			paragraphs = append(paragraphs, v.Paint(report.Bold, title)+"\n"+table(rows))
		}
	}
	section("declared in "+report.Sanitize(configFile), func(key keys.Key) bool { return key.Origin == keys.Declared })
	section("inferred", func(key keys.Key) bool { return key.Origin == keys.Inferred })
	if len(paragraphs) == 0 {
		paragraphs = append(paragraphs, "no key of this project's own is declared or inferred; `envlint init` writes a file in which to declare some\n")
	}
	for _, pack := range v.Result.Keys.Catalog.Packs {
		section("built in, for "+pack.Name(), func(key keys.Key) bool { return key.Pack == pack })
	}
	return writeParagraphs(w, paragraphs)
}

// evidence says why a key that was not declared has its role.
func (v *View) evidence(key keys.Key) string {
	switch {
	case key.Origin == keys.Inferred:
		return v.place(key.At) + ": " + key.Why
	case key.Lesser:
		return key.Why + " Only with --pedantic."
	case key.Role == keys.Session:
		return key.Why + " " + describeMark(key.Pack.Mark(key.Name))
	}
	return key.Why
}

func describeMark(mark catalog.PackKey) string {
	effect, when := mark.Today, ""
	if effect.Harm == "" {
		effect, when = mark.Past, " Only with --marks all or --pedantic."
	}
	return fmt.Sprintf("If inherited, %s (%s; %s).%s", effect.Harm, effect.Versions, effect.Source, when)
}

type jsonKey struct {
	Name     string      `json:"name"`
	Role     keys.Role   `json:"role"`
	Origin   keys.Origin `json:"origin"`
	Reason   string      `json:"reason,omitempty"`
	Program  string      `json:"program,omitempty"`
	Pedantic bool        `json:"pedantic,omitempty"`
	File     string      `json:"file,omitempty"`
	Line     int         `json:"line,omitempty"`
}

// WriteKeysJSON lists the keys by name.
func (v *View) WriteKeysJSON(w io.Writer, configFile string) error {
	all := []jsonKey{}
	for _, key := range v.Result.Keys.All() {
		entry := jsonKey{Name: key.Name, Role: key.Role, Origin: key.Origin, Reason: key.Why, Pedantic: key.Lesser}
		switch key.Origin {
		case keys.Declared:
			entry.File = configFile
		case keys.BuiltIn:
			entry.Program = key.Pack.Name()
			if key.Role == keys.Session && !key.Lesser {
				entry.Reason = v.evidence(key)
			}
		case keys.Inferred:
			at := v.locator.Locate(key.At)
			entry.File, entry.Line = at.File, at.Line
		}
		all = append(all, entry)
	}
	return report.EncodeJSON(w, struct {
		Version int       `json:"version"`
		Keys    []jsonKey `json:"keys"`
	}{1, all})
}
