package rules

import (
	"fmt"

	"github.com/envlint/envlint/internal/finding"
)

// GlobalSetenv is the name of a rule.
const GlobalSetenv = "global-setenv"

var globalSetenv = &definition{
	Rule:     Rule{GlobalSetenv, finding.Warning, "Concurrent code sets an identity key for the whole process."},
	checkLog: checkGlobalSetenv,
}

func checkGlobalSetenv(p *pass) {
	for _, write := range p.Writes {
		if !write.Concurrent || write.Removes || !p.Role(write.Key).Identifies() {
			continue
		}
		f := p.newFinding(write.Frame(), write.Key)
		f.Message = fmt.Sprintf("concurrent code sets %s for the whole process, so one task overwrites another's", write.Key)
		f.Help = fmt.Sprintf("put %s in the environment of the one child that needs it, and pass it to functions as an argument", write.Key)
		t := &tracer{at: f.At}
		for i, frame := range write.Stack[:write.Named] {
			t.add(frame.At, entering(write.Stack[i+1]))
		}
		f.Trace = t.steps
		p.report(f)
	}
}
