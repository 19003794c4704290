package mention

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// A schema reads the variables that it has a field for: one of JavaScript's validators, or pydantic's settings.

var validators = []string{"zod", "envalid", "joi", "valibot", "yup"}

// settingsClass is the base of pydantic's settings, whose fields are named in lower case and without the class's prefix.
const settingsClass = "BaseSettings"

var (
	settingsPrefix = regexp.MustCompile(`\benv_prefix["']?\s*[=:]\s*["'](\w+)`)
	settingsAlias  = regexp.MustCompile(`(\w+)\s*:[^=\n]*=\s*[\w.]*Field\([^()]*?alias\s*=\s*(["']?[\w.]+)`)
)

// isValidator reports whether a value is a schema's rule, such as z.string().optional().
func isValidator(value ir.Expr) bool {
	switch n := value.(type) {
	case *ir.Call:
		return isValidator(n.Fun)
	case *ir.Member:
		return isValidator(n.X)
	case *ir.Lib:
		return slices.Contains(validators, n.Name[:strings.IndexAny(n.Name+".", "./")])
	}
	return false
}

// settings notes what the fields of a class read, if it is one of pydantic's settings.
func (f *finder) settings(class *ir.Class) {
	if !slices.ContainsFunc(class.Bases, func(base ir.Expr) bool { return ir.Is[*ir.Lib](base) && identifier(base) == settingsClass }) {
		return
	}
	// The IR has only the default of a field, and no options of its class.
	text := textOf(f.program, class.File)
	text = text[min(len(text), int(class.Start)):min(len(text), int(class.End))]
	var prefix string
	if match := settingsPrefix.FindSubmatch(text); match != nil {
		prefix = string(match[1])
	}
	aliases := map[string]string{}
	for _, match := range settingsAlias.FindAllSubmatch(text, -1) {
		aliases[string(match[1])] = f.spelled(class.File, string(match[2]))
	}
	for _, field := range class.Fields {
		name := strings.ToUpper(cmp.Or(aliases[field.Name], prefix+field.Name))
		f.add(Mention{Name: name, Kind: Read, At: class.Span, Labels: []string{field.Name}, ByLibrary: true})
	}
}

// noteSchemas takes the names in a text that may hold a schema for looked up.
func (v *vocabulary) noteSchemas(text []byte) {
	has := func(word string) bool { return bytes.Contains(text, []byte(word)) }
	if has(settingsClass) {
		maps.Copy(v.lookedUp, v.passed)
		for _, match := range settingsAlias.FindAllSubmatch(text, -1) {
			v.lookedUp[string(match[2][bytes.LastIndexByte(match[2], '.')+1:])] = true
		}
		for _, match := range settingsPrefix.FindAllSubmatch(text, -1) {
			v.prefixes[strings.ToUpper(string(match[1]))] = true
		}
	}
	if len(v.equated) > 0 && has("process.env") && slices.ContainsFunc(validators, func(name string) bool { return has(`"`+name) || has(`'`+name) }) {
		maps.Copy(v.lookedUp, v.equated)
	}
}

// hasSettingsPrefix reports whether a class of settings may read a name without spelling it.
func (v *vocabulary) hasSettingsPrefix(name string) bool {
	for prefix := range v.prefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}
