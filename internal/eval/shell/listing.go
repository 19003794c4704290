package shell

import (
	"regexp"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
)

// A listing is the output of env and its like, or what filters make of that. Each line is there on some paths only, so
// it is kept as a list, and printed as an unknown that stands for the list.

// printListing prints lines.
func (m *Model) printListing(lines *value.List) cond.Cond {
	u := &value.Unknown{}
	m.listings[u] = lines
	// A filter with no model may turn the entries into options or commands that pass the keys on.
	for _, it := range lines.Items {
		if name, _, isEntry := value.CutAssignment(m.StringOf(it.Value)); isEntry && m.Identifies(name) && m.Possible(it.When, m.Path) {
			m.NoteSpelled(u, u, m.NewText(name))
		}
	}
	m.print(u)
	return cond.True
}

// listingOf returns the lines that a value stands for, or nil.
func (m *Model) listingOf(v value.Value) *value.List {
	u, _ := v.(*value.Unknown)
	return m.listings[u]
}

// runListing runs a command that lists variables or filters a listing, and reports whether it is one.
func (m *Model) runListing(name string, argv *value.List) bool {
	if m.shell().output == nil || !value.Certain(argv.Items) {
		return false
	}
	var lines *value.List
	if input := m.listingOf(m.shell().input); input != nil || name == "env" || name == "printenv" {
		words := make([]string, len(argv.Items)-1)
		for i, it := range argv.Items[1:] {
			words[i] = m.StringOf(it.Value)
		}
		lines = m.listed(name, words, input)
	}
	if lines != nil {
		m.printListing(lines)
	}
	return lines != nil
}

// namesOnly matches the scripts with which cut, sed and awk keep what stands before the first =.
var namesOnly = regexp.MustCompile(`^(-d ?= -f ?1|-f ?1 -d ?=|(-[Ee] )?s/=\.\*\$?//|-F ?= \{ ?print \$1 ?\})$`)

// anchored matches a pattern for the names that start with something, in a script of sed or awk or after grep -o.
var anchored = regexp.MustCompile(`\^(?:\\?\()?([A-Z][A-Z0-9_]+)(?:$|[\[./ ])`)

// printsName matches the part of such a script that prints nothing but the name.
var printsName = regexp.MustCompile(`print \$1 ?[;}]|/\\1/p|s/=\.\*\$?//`)

func (m *Model) listed(program string, args []string, input *value.List) *value.List {
	script := strings.Join(args, " ")
	switch {
	case program == "env" || program == "printenv":
		if script != "" && script != "-0" && script != "--null" {
			return nil
		}
		return m.exportedEntries()
	case program == "sort" || program == "uniq":
		return input
	case namesOnly.MatchString(script):
		return m.namesOf(input)
	case (program == "grep" || program == "egrep") && len(args) > 0:
		return m.grep(input, strings.Join(args[:len(args)-1], ""), args[len(args)-1])
	case (program == "sed" || program == "awk") && anchored.MatchString(script) && !strings.ContainsAny(script, "|!") && printsName.MatchString(script):
		return m.namesOf(m.grep(input, "", "^"+anchored.FindStringSubmatch(script)[1]))
	}
	return nil
}

// exportedEntries returns the NAME=value lines of the shell's exported variables.
func (m *Model) exportedEntries() *value.List {
	env := m.ExportedEnv()
	// What an unseen file has added is none of the keys that the script inherited.
	env.Discard(func(e *value.Entry) bool { return e.Spread })
	return m.EntryList(env, func(key, v value.Value) value.Value {
		name := *m.KeyOf(key)
		name.At, name.Listed = m.Frame.At, true
		return m.Concat(&name, m.NewText("="), v)
	})
}

func (m *Model) namesOf(lines *value.List) *value.List {
	if lines == nil {
		return nil
	}
	return m.MapItems(lines, func(line value.Value, _ value.Number) (value.Value, cond.Cond) {
		return m.MapText(line, func(s string) string {
			name, _, _ := strings.Cut(s, "=")
			return name
		}), cond.True
	})
}

var basicSyntax = strings.NewReplacer(`\(`, "(", `\)`, ")", `\|`, "|", `\+`, "+")

func (m *Model) grep(lines *value.List, flags, pattern string) *value.List {
	if strings.Trim(flags, "-Eevoz") != "" {
		return nil
	}
	expression := m.NewText(basicSyntax.Replace(pattern))
	kept := m.MapItems(lines, func(line value.Value, _ value.Number) (value.Value, cond.Cond) {
		matches := m.MatchPattern(expression, line, "", "")
		return line, m.If(cond.Of(strings.Contains(flags, "v")), matches.Not(), matches)
	})
	if strings.Contains(flags, "o") {
		return m.namesOf(kept)
	}
	return kept
}

// grepFinds returns the status of grep, which is worked out where it tests a key's name, or seeks one, in its input.
func (m *Model) grepFinds(program string, argv *value.List) cond.Cond {
	input := m.shell().input
	flags, operands := m.flags(argv)
	pattern, isKnown := m.Constant(value.OrNull(m.Nth(operands, 0)))
	if lines := m.listingOf(input); lines != nil && isKnown && len(operands.Items) == 1 {
		if found := m.grep(lines, strings.ReplaceAll(flags, "q", ""), pattern); found != nil {
			return m.anyIsSet(m.namesOf(found))
		}
	}
	isOfKey := m.keyTaint(argv, input)&value.TaintListed != 0
	if !isOfKey || !isKnown || len(operands.Items) != 1 || !value.Holds[*value.Text](input) || strings.Trim(flags, "qEFix") != "" {
		return m.verdictOn(argv, input)
	}
	switch {
	case strings.Contains(flags, "F"):
		pattern = regexp.QuoteMeta(pattern)
	case program == "grep" && !strings.Contains(flags, "E"):
		pattern = basicSyntax.Replace(pattern)
	}
	before, after := "(?m)", ""
	if strings.Contains(flags, "i") {
		before += "(?i)"
	}
	if strings.Contains(flags, "x") {
		before, after = before+"^", "$"
	}
	return m.MatchPattern(m.NewText(pattern), input, before, after)
}

// anyIsSet returns the condition that the shell has one of the variables in a listing.
func (m *Model) anyIsSet(names *value.List) cond.Cond {
	found := cond.False
	for _, it := range names.Items {
		isSet := m.Maybe()
		if name, ok := it.Value.(*value.Text); ok && isIdentifier(name.String) {
			isSet = m.Exists(m.readShellVariable(m.NewText(name.String)))
		}
		found = m.Or(found, m.And(it.When, isSet))
	}
	return found
}
