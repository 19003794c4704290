package shell

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/process"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/hole"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// generated is shell text that was made at run time. Its nodes all stand at the call that runs it, so this tells
// where a word of it was written.
type generated struct {
	*value.Text
	parts []*value.Text
	// form is the definite form of it that is being run.
	form string
}

// originOf returns the innermost part that has some text, or else the whole.
func (g *generated) originOf(text string) *value.Text {
	for _, part := range slices.Backward(g.parts) {
		if found := part.PartWith(text); found != nil {
			return found
		}
	}
	return g.Text
}

// assignedAt returns the place of the running assignment to a variable.
func (m *Model) assignedAt(name string) ir.Span {
	if g := m.shell().generated; g != nil && m.Process.Inline {
		return g.originOf(name).At
	}
	return m.Frame.At
}

// TextFrom returns the generated text that is being run, after a word's first hole, or "".
func (m *Model) TextFrom(word string) string {
	s, isShell := m.Process.Shell.(*state)
	at := hole.Index(word)
	if !isShell || s.generated == nil || at < 0 {
		return ""
	}
	_, rest, _ := strings.Cut(s.generated.form, word[at:at+hole.Size])
	return rest
}

// EvalText runs shell text in the current shell, in each of its forms.
func (m *Model) EvalText(script value.Value) { m.evalForms(script, func(string) bool { return false }) }

// EvalTyped runs what is typed into a pane, except in the forms that are prose for an agent.
func (m *Model) EvalTyped(line value.Value) { m.evalForms(line, lexicon.ReadsAsSentence) }

func (m *Model) evalForms(script value.Value, isProse func(string) bool) {
	if slices.Contains(m.evaluating, m.StringOf(script)) || len(m.evaluating) >= limit.Wrappers {
		return
	}
	m.evaluating = append(m.evaluating, m.StringOf(script))
	defer func() { m.evaluating = m.evaluating[:len(m.evaluating)-1] }()
	at := m.SourceSpan()
	jumps := m.Jumps
	var ends []cond.Cond
	for _, w := range m.TextWorlds(script) {
		ends = append(ends, m.Under(w.When, func() {
			if isProse(w.Words[0]) {
				return
			}
			m.Step(limit.StepsPerParse + len(w.Words[0])/8)
			stmts, err := m.Ask.LowerShell(w.Words[0], at)
			if err != nil {
				m.unparsed(w.Words[0])
				return
			}
			s := m.shell()
			before := s.generated
			s.generated = &generated{m.OriginOf(script), w.Parts, w.Words[0]}
			m.RunAll(stmts)
			s.generated = before
		}))
	}
	m.Join(jumps, ends...)
}

// unparsed logs shell text that could not be read as a launch about which nothing is known.
func (m *Model) unparsed(text string) {
	if !m.Muted && m.Process.Inline {
		l := m.NewLaunching(&value.Unknown{}, process.EnvRules{})
		m.Emit(l, &seen.Launch{Name: hole.Any, Args: []string{text}})
	}
}
