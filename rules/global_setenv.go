package rules

import "fmt"

func (c *checker) globalSetenv() {
	for _, write := range c.Writes {
		if !write.Concurrent || write.Removes || !c.role(write.Key).Identifies() {
			continue
		}
		f := newFinding(GlobalSetenv, write.Frame(), write.Key)
		f.Message = fmt.Sprintf("concurrent code sets %s for the whole process, so one task overwrites another's", write.Key)
		f.Help = fmt.Sprintf("put %s in the environment of the one child that needs it, and pass it to functions as an argument", write.Key)
		t := &tracer{at: f.At}
		for i, frame := range write.Stack[:write.Named] {
			t.add(frame.At, entering(write.Stack[i+1]))
		}
		f.Trace = t.steps
		c.report(f)
	}
}
