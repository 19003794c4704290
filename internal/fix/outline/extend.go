package outline

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
)

var (
	// keyLiteral matches the ways to write a key that is removed or emptied: "K", "K=", "-eK=", env.K.
	keyLiteral = regexp.MustCompile("^(?:[\"'`](?:-e|-u|--unset=)?|(?:\\w+\\.)*)([A-Za-z_]\\w*)(=?)[\"'`]?$")
	anyKey     = regexp.MustCompile(`[A-Z][A-Z0-9_]+`)
	// collects and removes match the names of calls that can be given another key, or made again for one.
	collects = regexp.MustCompile(`^(append|push|Command|CommandContext)$`)
	removes  = regexp.MustCompile(`(?i)setenv|unset|delete|pop|remove|drop|strip|filter|without|scrub|append|extend|push`)
	compares = regexp.MustCompile(`^(HasPrefix|startswith|startsWith|EqualFold)$`)
	// leadIn matches what may stand before a condition that can be broken over lines and still read well.
	leadIn = regexp.MustCompile(`^\s*((} else )?if \(?|return )?$`)
)

// repeat is the place where a key is written, on the way to becoming several.
type repeat struct {
	*File
	request edit.Request
	literal *Node
	// start and end hold the key's name.
	start, end int
	// entry means that an equals sign follows it.
	entry bool
}

// Extend repeats, for each key, the smallest piece of code around the request's Beside that can be repeated: an element,
// a test or a statement.
func (f *File) Extend(r edit.Request) edit.Patch {
	literal := f.At(r.Beside)
	match := keyLiteral.FindStringSubmatchIndex(literal.Text)
	switch {
	case len(r.Remove) == 0 || literal.Kind == Name:
		return nil
	case match == nil && literal.Kind == String:
		return f.ExtendInText(literal.Start, literal.End, r)
	case match == nil:
		return nil
	}
	place := repeat{f, r, literal, literal.Start + match[2], literal.Start + match[3], match[5] > match[4]}
	if patch := place.climb(); patch != nil && place.mayGrow() {
		return patch
	}
	return nil
}

// mayGrow reports whether more keys at this place change nothing but what is scrubbed.
func (r repeat) mayGrow() bool {
	if r.flagBefore(r.literal) == nil && !strings.HasPrefix(r.literal.Value(), "-") {
		return r.onlyScrubs(r.literal, 0)
	}
	// Options are of no use but in a command line.
	assignment := r.literal.Up(Assignment)
	return assignment == nil || !IsIndexed(assignment.variable())
}

func (r repeat) climb() edit.Patch {
	calls := 0
	for n := r.literal; n.Parent != nil; n = n.Parent {
		switch parent := n.Parent; {
		case (n.Kind == Equal || n.Kind == Unequal) && r.Among != nil && len(n.Children) == 2 && n.Last() == r.literal:
			literals := append([]string{r.literal.Text}, r.copies(r.literal.Start, r.literal.End)...)
			return edit.Patch{r.Replace(n.Start, n.End, r.Among(n.Children[0].Text, literals, n.Kind == Equal))}
		case n.Kind == Equal || n.Kind == Unequal:
			return r.test(n, n.Kind == Equal)
		case n.Kind == Call && compares.MatchString(n.Callee()):
			// A prefix with no equals sign would take other keys too.
			if !r.entry && n.Callee() != "EqualFold" {
				return nil
			}
			return r.test(n, true)
		case n.Kind == Call:
			if calls++; calls > 1 || !removes.MatchString(n.Callee()) || n.Callee() == "pop" && len(n.Last().Children) < 2 {
				return nil
			}
		case n.Kind == Statement:
			return r.statement(n)
		case n.Kind == Function || n.Kind == Block || n.Kind == Pair && !n.Children[0].Covers(r.start, r.end):
			return nil
		case parent.Kind == List && !isRecord(parent, n), parent.Kind == Arguments && r.takesMore(n):
			return r.element(n)
		}
	}
	return nil
}

// isRecord reports whether a list is a name and its empty value, as in ("K", "").
func isRecord(list, first *Node) bool {
	return len(list.Children) == 2 && list.Children[0] == first && list.Last().Is(String) && list.Last().Value() == ""
}

// takesMore reports whether a call can be given another argument like this one.
func (r repeat) takesMore(argument *Node) bool {
	call := argument.Parent.Parent
	alike := slices.ContainsFunc(argument.Parent.Children, func(other *Node) bool { return other != argument && shape(other) == shape(argument) })
	return alike || argument.Kind == Pair || r.flagBefore(argument) != nil || call.Kind == Call && r.variadic(call)
}

func (f *File) variadic(call *Node) bool {
	return collects.MatchString(call.Callee()) || f.Variadic != nil && f.Variadic(call.Callee())
}

func shape(n *Node) string {
	return strings.Join(strings.Fields(anyKey.ReplaceAllString(n.Text, "K")), "")
}

// copies returns the code in a range once for each key.
func (r repeat) copies(start, end int) []string {
	var texts []string
	for _, key := range r.request.Remove {
		texts = append(texts, r.Text[start:r.start]+key+r.Text[r.end:end])
	}
	return texts
}

func (r repeat) flagBefore(n *Node) *Node {
	if i := n.index(); i > 0 && edit.TakesKey(n.Parent.Children[i-1].Value()) {
		return n.Parent.Children[i-1]
	}
	return nil
}

// lastAlike returns the end of the run of siblings that differ from n only in their key, each stride apart.
func lastAlike(n *Node, stride int) *Node {
	siblings, last := n.Parent.Children, n.index()
	for last+stride < len(siblings) && shape(siblings[last+stride]) == shape(n) && (stride == 1 || siblings[last+1].Text == siblings[last-1].Text) {
		last += stride
	}
	return siblings[last]
}

func (r repeat) element(n *Node) edit.Patch {
	if flag := r.flagBefore(n); flag != nil {
		return r.After(lastAlike(n, 2), r.copies(flag.Start, n.End))
	}
	return r.After(lastAlike(n, 1), r.copies(n.Start, n.End))
}

// test adds to a condition that holds for the key, or with matches false for all but the key.
func (r repeat) test(n *Node, matches bool) edit.Patch {
	for ; n.Parent.Kind == Not; n = n.Parent {
		matches = !matches
	}
	kind, operator := Or, r.Or
	if !matches {
		kind, operator = And, r.And
	} else if n.Parent.Kind == And {
		return nil
	}
	chain := n
	for chain.Parent.Kind == kind {
		chain = chain.Parent
	}
	joint, tests := " "+operator+" ", r.copies(n.Start, n.End)
	if last := chain.Last(); chain != n {
		joint = r.Text[chain.Children[0].End:last.Start]
		if strings.TrimSpace(joint) != operator {
			return nil
		}
	}
	standsAlone := leadIn.MatchString(r.Text[r.LineStart(chain.Start):chain.Start])
	if !strings.Contains(joint, "\n") && r.Continuation != "" && standsAlone && !r.Fits(chain.End, joint+strings.Join(tests, joint)) {
		joint = " " + operator + "\n" + r.Indent(chain.Start) + r.Continuation
	}
	return r.InsertEach(chain.End, joint, tests, "")
}

func (r repeat) statement(n *Node) edit.Patch {
	key := r.Text[r.start:r.end]
	block := n.Parent
	// Python's del fails on an absent key, and a name can be declared only once.
	onlyOnce := n.Type == "delete_statement" || strings.HasSuffix(n.Type, "declaration")
	launches := r.request.Launch.File == r.Path && n.Covers(int(r.request.Launch.Start), int(r.request.Launch.End))
	// A guard for one key says nothing of another.
	guarded := block.Parent != nil && block.Parent.Kind != Function && strings.Contains(r.Text[block.Parent.Start:block.Start], key)
	if block.Kind != Block || onlyOnce || launches || guarded {
		return nil
	}
	if assignment := r.literal.Up(Assignment); assignment != nil && n.Covers(assignment.Start, assignment.End) && !r.accumulates(assignment) {
		return nil
	}
	last := lastAlike(n, 1)
	return r.LinesAfter(last.Start, last.End, r.copies(n.Start, n.End))
}

// accumulates reports whether a copy of an assignment adds to its effect, as with env["K"] = "" or env = without(env, "K").
func (r repeat) accumulates(assignment *Node) bool {
	target, value := assignment.Children[0], assignment.Last()
	if target.Covers(r.start, r.end) {
		return true
	}
	return strings.TrimSpace(r.Text[target.End:value.Start]) == "=" && value.Kind == Call &&
		slices.ContainsFunc(value.Last().Children, func(argument *Node) bool { return argument.Text == target.Text })
}
