package mention

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// Builder is a function that gives values to variables of one family.
type Builder struct {
	In       *ir.Func
	Language ir.Language
	// Sets has the first place that gives each a value, and Handles all that it does anything with but read.
	Sets    map[string]Mention
	Handles map[string]bool
}

// Builders returns the functions of a file that set variables with a prefix.
func Builders(program ir.Program, path, prefix string) (builders []*Builder) {
	file := program.File(path)
	if file == nil {
		return nil
	}
	isRelative := func(name string) bool { return isCapitals(name) && strings.HasPrefix(name, prefix) }
	for _, m := range findIn(file.Main, file.Language, &constants{program: program}, isRelative) {
		if m.Kind == Read {
			continue
		}
		i := slices.IndexFunc(builders, func(b *Builder) bool { return b.In == m.In })
		if i < 0 {
			i, builders = len(builders), append(builders, &Builder{In: m.In, Language: file.Language, Sets: map[string]Mention{}, Handles: map[string]bool{}})
		}
		b := builders[i]
		b.Handles[m.Name] = true
		if _, again := b.Sets[m.Name]; !again && (m.Kind == Set || m.Kind == Forward) {
			b.Sets[m.Name] = m
		}
	}
	return builders
}
