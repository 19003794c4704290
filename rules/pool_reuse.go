package rules

import "fmt"

func (c *checker) poolReuse() {
	for _, reuse := range c.Reuses {
		f := newFinding(PoolReuse, reuse.Frame)
		f.Message = fmt.Sprintf("%s returns a process that it already has, whatever %s asks for", f.Function, reuse.Env)
		f.Help = fmt.Sprintf("keep a digest of %s with each process, and reuse one only where that matches", reuse.Env)
		c.report(f)
	}
}
