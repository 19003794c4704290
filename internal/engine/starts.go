package engine

import (
	"regexp"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/comment"
)

// anyWorker is what an envlint:starts comment says of a worker that it does not name.
const anyWorker = "worker"

// startsComment matches the comment, and what it names. The code before it, if any, is the first group.
var startsComment = regexp.MustCompile(`^(.*?)(?:#+|//+|/\*+)\s*` + ir.StartsMarker + `[ \t]+([^\s*]+)`)

// starts is an envlint:starts comment, with the bytes of the line of code that it is about.
type starts struct {
	program  string
	from, to int32
}

func (c *climber) commentsOf(file string) []starts {
	return c.comments.Get(file, func() (found []starts) {
		if !c.Index.Mentions(file, ir.StartsMarker) {
			return nil
		}
		var waiting []string
		var offset int32
		for line := range strings.Lines(string(c.Index.Text(file))) {
			code := line
			if match := startsComment.FindStringSubmatch(line); match != nil {
				code, waiting = match[1], append(waiting, match[2])
			}
			if comment.IsCode([]byte(code)) {
				for _, program := range waiting {
					found = append(found, starts{program, offset, offset + int32(len(line))})
				}
				waiting = nil
			}
			offset += int32(len(line))
		}
		return found
	})
}

// about reports whether the comment's line is one of a call's.
func (s starts) about(call ir.Span) bool { return call.Start < s.to && s.from < call.End }

// nameByComment gives a launch the program that a comment on the way to it names, and reports whether there is one.
func (c *climber) nameByComment(l *seen.Launch) bool {
	isPlain := l.Kind == seen.Tool || l.Kind == seen.Server || l.Kind == seen.Pool
	if isPlain || l.Kind.IsKnownWorker() && !l.Guessed {
		return false
	}
	for i := len(l.Stack) - len(l.Own()); i < len(l.Stack); i++ {
		frame := l.Stack[i]
		for _, comment := range c.commentsOf(frame.At.File) {
			// A comment in a callback is not about the call that takes the callback.
			inCallback := i+1 < len(l.Stack) && frame.At.Contains(l.Stack[i+1].Func.Span) && l.Stack[i+1].Func.Start < comment.from
			if !comment.about(frame.At) || inCallback {
				continue
			}
			*l = *c.withProgram(l, comment.program)
			if l.Kind == seen.Program && (comment.program == anyWorker || !c.Catalog.Plain([]string{l.Name})) {
				l.Kind = seen.Worker
			} else if l.Kind == seen.Program || l.Pack != nil && !l.Pack.StartsSession(l.Args) {
				l.Kind = seen.Tool
			}
			l.Place, l.Site, l.NamedAt, l.Script, l.Stop = i, max(l.Site, i), frame.At, nil, seen.Stop{}
			return true
		}
	}
	return false
}
