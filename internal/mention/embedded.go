package mention

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
)

// embeddedLookup matches a read in Python, JavaScript, jq, awk, Perl or Ruby, and the equals sign if it is assigned after all.
var embeddedLookup = regexp.MustCompile(`\b(?:environ\.get\(["']|environ\[["']|getenv\(["']|env\.|ENV[.{]|ENV(?:IRON)?\[["']|printenv )([A-Z]\w*)(?:["'\]]* = )?`)

// embeddedReads finds the lookups in a program of another language, which stands in a string or a here-document.
func (f *finder) embeddedReads(program string, at ir.Span) {
	if !strings.Contains(program, "env") && !strings.Contains(program, "ENV") {
		return
	}
	for _, match := range embeddedLookup.FindAllStringSubmatch(program, -1) {
		if isAssigned := strings.HasSuffix(match[0], "= "); !isAssigned {
			f.add(Mention{Name: match[1], Kind: Read, At: at, embedded: true})
		}
	}
}

// withoutInlineArguments drops the embedded reads of what their own function sets, as in A=$a python -c "…".
func withoutInlineArguments(found []Mention) []Mention {
	return lists.Filter(found, func(read Mention) bool {
		return !read.embedded || !slices.ContainsFunc(found, func(m Mention) bool {
			return m.Name == read.Name && m.In == read.In && (m.Kind == Set || m.Kind == Forward)
		})
	})
}
