package shellfix

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/envlint/envlint/internal/fix/edit"
)

// AtLaunch implements edit.Fixer.
func (f *Fixer) AtLaunch(r edit.Request) []edit.Patch {
	call := f.command(r.Launch)
	switch {
	case call == nil || len(call.Args) == 0 || r.Indirect && !r.InArguments():
		return nil
	case r.InArguments():
		return []edit.Patch{f.inArguments(call, r)}
	}
	return []edit.Patch{f.scrub(call, r.Remove)}
}

// scrub starts the program through env -u, which leaves the script's own variables alone. Where env would change what
// is run, assignments before the command empty the keys.
func (f *Fixer) scrub(call *syntax.CallExpr, keys []string) edit.Patch {
	words := call.Args
	for len(words) > 1 && slices.Contains([]string{"exec", "command"}, f.value(words[0])) {
		words = words[1:]
	}
	options, around := edit.Each("-u %s", keys), f.surroundings()
	switch program := f.value(words[0]); {
	case strings.HasPrefix(program, "-") || slices.Contains(runsShellCode, program):
		return nil
	case path.Base(program) == "env" && !around.defined[program]:
		return f.after(words[0], call, options)
	case around.letsEnvStart(program) && !f.mayBeEmpty(words):
		return edit.Patch{f.Insert(start(words[0]), "env "+strings.Join(options, " ")+" ")}
	}
	return f.InsertEach(start(call.Args[0]), "", keys, "='' ")
}

// runsShellCode lists the commands that run their arguments in the shell itself.
var runsShellCode = []string{"eval", "source", ".", "builtin", "trap", "run", "noglob", "nocorrect"}

// mayBeEmpty reports whether some words may expand to none. With no command, env prints the environment.
func (f *Fixer) mayBeEmpty(words []*syntax.Word) bool {
	return !slices.ContainsFunc(words, func(word *syntax.Word) bool { return !spreads.MatchString(f.text(word)) })
}

// assignment expands to an empty where the variable is unset, even under set -u.
const (
	assignment = `"%[1]s=${%[1]s:-}"`
	forward    = "-e " + assignment
)

func (f *Fixer) inArguments(call *syntax.CallExpr, r edit.Request) edit.Patch {
	// In `K=v tmux …` the arguments are expanded before K has that value.
	if r.NeedsValues() && slices.ContainsFunc(r.Forward, func(key string) bool {
		return slices.ContainsFunc(call.Assigns, func(a *syntax.Assign) bool { return a.Name.Value == key }) ||
			f.value(call.Args[0]) == "env" && strings.Contains(f.text(call), key+"=")
	}) {
		return nil
	}
	if patch := f.addOptions(call, call.Args, r); patch != nil {
		return patch
	}
	var patch edit.Patch
	for _, array := range f.arrays(call) {
		patch = append(patch, f.addOptions(array, elements(array), r)...)
	}
	return patch
}

func elements(array *syntax.ArrayExpr) []*syntax.Word {
	var words []*syntax.Word
	for _, element := range array.Elems {
		if element.Value != nil {
			words = append(words, element.Value)
		}
	}
	return words
}

var spreads = regexp.MustCompile(`@|^\$`)

func (f *Fixer) addOptions(owner syntax.Node, list []*syntax.Word, r edit.Request) edit.Patch {
	var words []edit.Word
	for _, word := range list {
		words = append(words, edit.Word{Value: f.value(word), Spread: spreads.MatchString(f.text(word))})
	}
	if !r.Tmux {
		return f.addToLauncher(owner, list, words, r)
	}
	var patch edit.Patch
	expected := true
	for i, word := range words {
		switch {
		case strings.HasSuffix(word.Value, ";"):
			expected = true
		case expected && edit.StartsPane(word.Value) && (i == 0 || !slices.Contains([]string{"-L", "-S", "-t"}, words[i-1].Value)):
			expected = false
			patch = append(patch, f.after(list[edit.LastFlag(words, i)], owner, append(edit.Each(forward, r.Forward), edit.Each("-e %s=", r.Remove)...))...)
		}
	}
	if patch == nil && len(list) > 0 {
		// The command may be text for eval or sh -c.
		last := list[len(list)-1]
		return f.EmptyInText(start(last), f.end(last), r)
	}
	return patch
}

func (f *Fixer) addToLauncher(owner syntax.Node, list []*syntax.Word, words []edit.Word, r edit.Request) edit.Patch {
	anchor := slices.IndexFunc(words, func(word edit.Word) bool { return r.Anchors(word.Value) })
	if anchor < 0 {
		return f.ForwardInText(start(owner), f.end(owner), r)
	}
	after, ok := r.ForwardAfter(words[anchor:])
	if !ok {
		return nil
	}
	items := edit.Each(r.Option+"%s", r.Forward)
	if r.NeedsValues() {
		items = append([]string{"env"}, edit.Each(assignment, r.Forward)...)
	}
	return f.after(list[anchor+after], owner, items)
}

// arrays returns the array literals that are assigned, above a command and outside other functions, to variables in it.
func (f *Fixer) arrays(call *syntax.CallExpr) []*syntax.ArrayExpr {
	used := map[string]bool{}
	for n := range syntax.Preorder(call) {
		if expansion, ok := n.(*syntax.ParamExp); ok && expansion.Param != nil {
			used[expansion.Param.Value] = !f.isIndexed(expansion.Param.Value)
		}
	}
	var found []*syntax.ArrayExpr
	syntax.Walk(f.script, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.FuncDecl:
			return f.end(n) > start(call)
		case *syntax.Assign:
			if n.Array != nil && used[n.Name.Value] && f.end(n) <= start(call) {
				found = append(found, n.Array)
			}
		}
		return true
	})
	return found
}
