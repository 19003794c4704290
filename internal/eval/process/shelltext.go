package process

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir/hole"
)

// shellText is shell text being written, which knows whether it stands inside quotes.
type shellText struct {
	strings.Builder
	value.Quoting
	// parts are the strings that it is put together from.
	parts []*value.Text
}

// TextWorlds returns the forms of shell text. What stands in quotes is data, and is left as it is.
func (m *Model) TextWorlds(script value.Value) []World {
	m.Searches++
	m.workOut(script, true, m.Searches)
	return m.worldsOf(func(p *picker) []string {
		var out shellText
		m.renderText(p, script, &out, 0)
		p.parts = out.parts
		return []string{out.String()}
	})
}

func (t *shellText) write(s string) {
	t.WriteString(s)
	t.Pass(s)
}

// atCommand reports whether the next word is likely to name a program.
func (t *shellText) atCommand() bool {
	written := t.String()
	command := written[strings.LastIndexAny(written, ";&|(\n")+1:]
	words := strings.Fields(command)
	if len(words) == 0 {
		return true
	}
	last := words[len(words)-1]
	afterAssignment := strings.Contains(last, "=") && words[0] != "export"
	afterWrapper := slices.Contains([]string{"exec", "env", "nohup"}, last)
	afterRemoval := len(words) > 1 && words[len(words)-2] == "-u"
	return strings.HasSuffix(command, " ") && (afterAssignment || afterWrapper || afterRemoval)
}

// eachPiece goes through a string, giving its known pieces to out and its holes outside quotes to visit.
func (m *Model) eachPiece(s string, out *shellText, visit func(inner value.Value)) {
	for i := hole.Index(s); i >= 0 && i+hole.Size <= len(s); i = hole.Index(s) {
		out.write(s[:i])
		if piece := s[i : i+hole.Size]; out.Open != 0 {
			out.write(piece)
		} else {
			visit(m.InHole([]rune(piece)[0]))
		}
		s = s[i+hole.Size:]
	}
	out.write(s)
}

// workOut makes the calls that shell text is waiting for.
func (m *Model) workOut(v value.Value, atCommand bool, walk int) {
	m.Step(1)
	switch v := v.(type) {
	case *value.Unknown:
		e := value.Deep
		if atCommand {
			e = value.Global
		}
		if m.Resolve(v, e); v.Value != nil && v.Searched != walk {
			v.Searched = walk
			m.workOut(v.Value, atCommand, walk)
		}
	case *value.Choice:
		if v.Searched != walk {
			v.Searched = walk
			for _, o := range v.Options {
				m.workOut(o.Value, atCommand, walk)
			}
		}
	case *value.Text:
		var out shellText
		if !atCommand {
			out.write("x ")
		}
		m.eachPiece(v.Unescaped().String, &out, func(inner value.Value) {
			// A variable's value decides nothing.
			if !strings.HasSuffix(out.String(), "=") {
				m.workOut(inner, out.atCommand(), walk)
			}
		})
	}
}

func (m *Model) renderText(p *picker, v value.Value, out *shellText, depth int) {
	if m.Step(1); depth > limit.TextDepth || out.Len() > limit.Text {
		out.write(hole.Any)
		return
	}
	switch v := v.(type) {
	case nil:
	case *value.Text:
		out.parts = append(out.parts, v)
		m.eachPiece(v.Unescaped().String, out, func(inner value.Value) { m.renderText(p, inner, out, depth+1) })
	case *value.Choice:
		picked := p.pick(v.Options, func() bool {
			return m.Relevant(v) || out.atCommand() && !m.onlyPrepares(v, limit.PreambleDepth) || m.changesMode(strings.Fields(out.String()), v)
		})
		m.renderText(p, picked, out, depth+1)
	case *value.Unknown:
		if v.Value != nil {
			m.renderText(p, v.Value, out, depth+1)
		} else {
			out.write(m.StringOf(v))
		}
	default:
		out.write(m.StringOf(v))
	}
}
