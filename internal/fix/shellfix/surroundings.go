package shellfix

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/ir"
)

// surroundings is what a script, and those that it may share a shell with, do to the meaning of a command's name.
type surroundings struct {
	// defined holds the names of functions, aliases and hashed commands, and passed the words that are no command's name.
	defined, passed map[string]bool
	// unsure means that env may not be found, or that code which is out of sight may define any name.
	unsure bool
}

// letsEnvStart reports whether env is the real one, and would start the same as the shell. The program is "" if it is
// not constant.
func (s surroundings) letsEnvStart(program string) bool {
	for name := range s.defined {
		if program == "" && s.passed[name] {
			return false
		}
	}
	return !s.unsure && !s.defined["env"] && !s.defined[program] && !strings.Contains(program, "=")
}

// related returns the script and, in turn, those that name one of them or are named by one, as source would. It is
// false if one of them does not parse.
func (f *Fixer) related() ([]*Fixer, bool) {
	all, scripts := []*Fixer{f}, f.project.Containing(ir.Shell, "")
	for i := 0; i < len(all); i++ {
		for _, other := range scripts {
			known := slices.ContainsFunc(all, func(each *Fixer) bool { return each.Path == other.Path })
			if !known && (mayInclude(all[i].Text, other.Path) || mayInclude(other.Text, all[i].Path)) {
				parsed, err := New(other, f.project)
				if err != nil {
					return nil, false
				}
				all = append(all, parsed)
			}
		}
	}
	return all, true
}

var includes = regexp.MustCompile(`(?m)(^|[;&|{(]|\b(then|do|else))\s*(source|\.)\s`)

func mayInclude(text, script string) bool {
	for line := range strings.Lines(text) {
		if strings.Contains(line, path.Base(script)) && includes.MatchString(line) {
			return true
		}
	}
	return false
}

func (f *Fixer) surroundings() surroundings {
	if f.around != nil {
		return *f.around
	}
	scripts, whole := f.related()
	// A shell's start-up file runs among the user's own definitions.
	f.around = &surroundings{defined: map[string]bool{}, passed: map[string]bool{}, unsure: !whole || strings.HasPrefix(path.Base(f.Path), ".")}
	for _, script := range scripts {
		for n := range syntax.Preorder(script.script) {
			f.around.note(script, n, scripts)
		}
	}
	return *f.around
}

var keepsSystemPath = regexp.MustCompile(`\$\{?(PATH|path)\b|/usr/bin\b`)

func (s *surroundings) note(script *Fixer, node syntax.Node, related []*Fixer) {
	switch n := node.(type) {
	case *syntax.FuncDecl:
		if n.Name != nil {
			s.defined[n.Name.Value] = true
		}
	case *syntax.Assign:
		setsPath := n.Name != nil && strings.EqualFold(n.Name.Value, "PATH") && !n.Naked && !n.Append
		isLocalName := n.Name != nil && n.Name.Value == "path" && n.Array == nil
		s.unsure = s.unsure || setsPath && !isLocalName && !keepsSystemPath.MatchString(script.text(n))
		s.pass(script.text(n))
	case *syntax.CallExpr:
		if len(n.Args) > 1 {
			s.noteCommand(script.value(n.Args[0]), script.Text[start(n.Args[1]):script.end(n)], related)
		}
	}
}

var commandName = regexp.MustCompile(`[\w.:-]+`)

func (s *surroundings) pass(text string) {
	for _, name := range commandName.FindAllString(text, -1) {
		s.passed[name] = true
	}
}

func (s *surroundings) noteCommand(command, arguments string, related []*Fixer) {
	s.pass(arguments)
	switch command {
	case "alias", "hash":
		for _, name := range commandName.FindAllString(arguments, -1) {
			s.defined[name] = true
		}
	case "unset":
		s.unsure = s.unsure || slices.Contains(strings.Fields(arguments), "PATH")
	case "source", ".":
		s.unsure = s.unsure || !slices.ContainsFunc(related, func(script *Fixer) bool { return strings.Contains(arguments, path.Base(script.Path)) })
	}
}
