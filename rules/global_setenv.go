package rules

import (
	"fmt"
	"slices"

	"github.com/envlint/envlint/internal/finding"
	"github.com/envlint/envlint/internal/seen"
	"github.com/envlint/envlint/internal/util/lists"
)

// GlobalSetenv is the name of a rule.
const GlobalSetenv = "global-setenv"

var globalSetenv = &definition{
	Rule:     Rule{GlobalSetenv, finding.Warning, "Concurrent code sets an identity key for the whole process."},
	checkLog: checkGlobalSetenv,
}

func checkGlobalSetenv(p *pass) {
	writes := lists.Filter(p.Writes, func(write *seen.Write) bool {
		return write.Concurrent && !write.Removes && p.Role(write.Key).Identifies()
	})
	for i, write := range writes {
		if slices.ContainsFunc(writes[:i], func(earlier *seen.Write) bool { return p.restores(write, earlier) }) {
			continue
		}
		f := p.newFinding(write.Frame(), write.Key)
		f.Message = fmt.Sprintf("concurrent code sets %s for the whole process, so one task overwrites another's", write.Key)
		f.Help = fmt.Sprintf("put %s in the environment of the one child that needs it, and pass it to functions as an argument", write.Key)
		t := &tracer{at: f.At}
		for i, frame := range write.Stack[:write.Named] {
			t.add(frame.At, entering(write.Stack[i+1]))
		}
		for _, read := range p.readersBeside(write) {
			t.add(read.Frame().At, "reads "+write.Key+", and may get another task's")
		}
		f.Trace = t.steps
		p.report(f)
	}
}

// readersBeside returns a few reads of a key that other functions may make in the process that sets it.
func (p *pass) readersBeside(write *seen.Write) (reads []*seen.Read) {
	const mostShown = 3
	setter := write.Frame()
	for _, read := range p.Readers(write.Key) {
		isListed := slices.ContainsFunc(reads, func(other *seen.Read) bool { return other.Frame().Func == read.Frame().Func })
		if len(reads) < mostShown && !isListed && !setter.Func.Contains(read.Frame().At) && p.RunTogether(setter, read.Frame()) {
			reads = append(reads, read)
		}
	}
	return reads
}

// restores reports whether a write may put back the value that a function saved before an earlier write.
func (p *pass) restores(write, earlier *seen.Write) bool {
	setter := earlier.Frame()
	if write.Key != earlier.Key || write.Frame().At == setter.At || !setter.Func.Contains(write.Frame().At) {
		return false
	}
	return slices.ContainsFunc(p.Readers(write.Key), func(read *seen.Read) bool { return setter.Func.Contains(read.Frame().At) })
}
