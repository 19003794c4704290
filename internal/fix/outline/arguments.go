package outline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
)

var givesEnv = regexp.MustCompile(`\.Env\b|[^.\w]env\s*[=:,}]`)

// AddOptions adds to the command line of tmux or another launcher that a call is given, written in the call or in a variable above it.
func (f *File) AddOptions(r edit.Request) edit.Patch {
	call := f.At(r.Launch)
	// A value that is put in the client's environment is not in this process's.
	if len(call.Children) == 0 || r.NeedsValues() && givesEnv.MatchString(call.Scope().Text) {
		return nil
	}
	add := f.addToTmux
	if !r.Tmux {
		add = f.addToLauncher
	}
	for _, code := range f.feeding(call) {
		var patch edit.Patch
		for _, piece := range code {
			for _, literal := range piece.Where(func(n *Node) bool { return n.Kind == String }) {
				patch = append(patch, add(literal, r)...)
			}
		}
		if patch != nil {
			return patch
		}
	}
	return nil
}

// feeding returns a call, then the statements that build the variables in it, then those that build theirs.
func (f *File) feeding(call *Node) [][]*Node {
	rings := [][]*Node{{call}}
	for len(rings) < 3 {
		var ring []*Node
		for _, user := range rings[len(rings)-1] {
			for _, name := range user.Last().Where(func(n *Node) bool { return n.Kind == Name }) {
				if !IsIndexed(name) {
					ring = append(ring, Builders(name)...)
				}
			}
		}
		rings = append(rings, ring)
	}
	return rings
}

// Builders returns the assignments and method calls that make a variable's value, from its use back to the assignment
// that every path passes.
func Builders(use *Node) []*Node {
	var found []*Node
	for _, n := range slices.Backward(use.Scope().Where(func(n *Node) bool { return n.End <= use.Start && len(n.Children) > 1 })) {
		target := n.Children[0]
		switch {
		case n.Scope() != use.Scope():
		case n.Kind == Call && target.Text == use.Text+"."+n.Callee():
			found = append(found, n)
		case n.Kind == Assignment && target.Text == use.Text:
			found = append(found, n)
			if n.Type != "augmented_assignment" && !n.Last().Mentions(use.Text) && n.Up(Block).Covers(use.Start, use.End) {
				return found
			}
		}
	}
	return found
}

func (f *File) addToTmux(literal *Node, r edit.Request) edit.Patch {
	if !edit.StartsPane(literal.Value()) {
		return f.EmptyInText(literal.Start, literal.End, r)
	}
	list, at := literal.Parent, literal.index()
	words := wordsOf(list.Children)
	// A call with tmux's flags among its arguments takes any number of them.
	flagged := at+1 < len(words) && strings.HasPrefix(words[at+1].Value, "-")
	isValue := at > 0 && slices.Contains([]string{"-n", "-s", "-t", "-L"}, words[at-1].Value)
	if isValue || list.Kind != List && (list.Kind != Arguments || !flagged && !f.variadic(list.Parent)) {
		return nil
	}
	quote := f.Quote(literal)
	option := quote + "-e" + quote + ", "
	last := list.Children[edit.LastFlag(words, at)]
	// Formatters that give each element a line do not keep a flag with its value.
	if f.StartsLine(last.Start) && f.StartsLine(literal.Start) && last != literal && last.Kind != String {
		option = quote + "-e" + quote + ",\n" + f.Indent(last.Start)
	}
	var items []string
	for _, key := range r.Forward {
		items = append(items, option+f.Forward(key, list))
	}
	return f.After(last, append(items, edit.Each(option+quote+"%s="+quote, r.Remove)...))
}

func wordsOf(elements []*Node) (words []edit.Word) {
	for _, element := range elements {
		words = append(words, edit.Word{Value: element.Value(), Spread: element.Kind == Spread || element.Kind == Pair})
	}
	return words
}

func (f *File) addToLauncher(literal *Node, r edit.Request) edit.Patch {
	if !r.Anchors(literal.Value()) {
		return f.ForwardInText(literal.Start, literal.End, r)
	}
	list, elements := literal.Parent, literal.Parent.Children[literal.index():]
	switch {
	case list.Kind == Arguments && len(elements) > 1 && elements[1].Kind == List:
		// The program stands apart from its arguments.
		list = elements[1]
		elements = append([]*Node{literal}, list.Children...)
	case list.Kind != List && (list.Kind != Arguments || !f.variadic(list.Parent)):
		return nil
	}
	after, ok := r.ForwardAfter(wordsOf(elements))
	// A second anchor, as in `docker exec box run`, is a word of the command.
	isRepeat := slices.ContainsFunc(literal.Parent.Children[:literal.index()], func(n *Node) bool { return r.Anchors(n.Value()) })
	if !ok || isRepeat || len(list.Children) == 0 {
		return nil
	}
	quote := f.Quote(literal)
	var items []string
	if r.NeedsValues() {
		items = []string{quote + "env" + quote}
		for _, key := range r.Forward {
			items = append(items, f.Forward(key, list))
		}
	} else {
		for _, option := range r.Options() {
			items = append(items, quote+strings.Join(option, quote+", "+quote)+quote)
		}
	}
	if elements[after].Parent != list {
		return f.InsertEach(list.Children[0].Start, "", items, ", ")
	}
	return f.After(elements[after], items)
}
