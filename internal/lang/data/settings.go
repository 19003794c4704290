package data

import (
	"bytes"
	"strings"

	"gopkg.in/ini.v1"

	"github.com/envlint/envlint/internal/ir"
)

var settingsSyntax = ini.LoadOptions{SkipUnrecognizableLines: true, SpaceBeforeInlineComment: true, IgnoreContinuation: true}

// settings reads key=value lines into one flat Record. It passes over other lines, such as a section's heading.
// Each line is parsed alone, since the library keeps no positions.
func (l *lowerer) settings() (ir.Expr, error) {
	record, end := &ir.Record{Span: l.whole()}, 0
	for line := range bytes.Lines(l.text) {
		at := l.span(end, end+len(bytes.TrimRight(line, "\r\n")))
		if end += len(line); !bytes.ContainsAny(line, "=:") {
			continue
		}
		if !l.enter() {
			break
		}
		l.leave()
		file, err := ini.LoadSources(settingsSyntax, line)
		if err != nil {
			continue
		}
		for _, key := range file.Section(ini.DefaultSection).Keys() {
			name := &ir.Str{Span: at, Value: strings.TrimPrefix(key.Name(), "export ")}
			record.Fields = append(record.Fields, ir.Field{Key: name, Value: &ir.Str{Span: at, Value: key.Value()}})
		}
	}
	return record, nil
}
