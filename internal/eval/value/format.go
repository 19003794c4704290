package value

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/envlint/envlint/internal/eval/limit"
)

// Percent is the % operator on a format.
func (d *Domain) Percent(x, y Value) Value {
	return d.OnText(x, func(format *Text) Value {
		args := []Value{y}
		if l, ok := y.(*List); ok && Certain(l.Items) {
			args = ValuesOf(l.Items)
		}
		result, _ := d.Format(format, args)
		return result
	})
}

// Characters splits a short string into a list.
func (d *Domain) Characters(t *Text) Value {
	if len(t.String) > limit.IteratedText {
		return d.Derive(t)
	}
	return d.Split(t, func(s string) (characters []string) {
		for _, r := range s {
			characters = append(characters, string(r))
		}
		return characters
	})
}

// argumentIndex matches the place of the argument that one of Go's verbs names.
var argumentIndex = regexp.MustCompile(`^\[([1-9]\d?)\]`)

// argumentName matches the rest of one of Python's verbs that names an entry of a dictionary.
var argumentName = regexp.MustCompile(`^\((\w+)\)[sd]`)

// Format fills a printf format from the arguments. It returns how many it used.
func (d *Domain) Format(format *Text, args []Value) (Value, int) {
	var parts []Value
	used, rest := 0, format.String
	for {
		before, verb, found := strings.Cut(rest, "%")
		parts = append(parts, d.Like(format, before))
		if name := argumentName.FindStringSubmatch(verb); name != nil && len(args) == 1 {
			parts, rest = append(parts, cmp.Or(d.Field(args[0], name[1]), Value(&Unknown{}))), verb[len(name[0]):]
			continue
		}
		verb = strings.TrimLeft(verb, "0123456789.+-# ")
		if index := argumentIndex.FindStringSubmatch(verb); index != nil {
			used, _ = strconv.Atoi(index[1])
			used, verb = used-1, verb[len(index[0]):]
		}
		if !found || verb == "" {
			return d.Concat(parts...), used
		}
		rest = verb[1:]
		if verb[0] == '%' {
			parts = append(parts, d.Like(format, "%"))
			continue
		}
		var arg Value = &Unknown{}
		if used < len(args) {
			arg = args[used]
		}
		if used++; verb[0] == 'q' || verb[0] == 'r' {
			arg = d.ShellQuote(arg)
		}
		parts = append(parts, arg)
	}
}
