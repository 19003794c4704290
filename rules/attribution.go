package rules

import "fmt"

func (c *checker) attribution() {
	for _, record := range c.Records {
		f := newFinding(Attribution, record.Frame, record.Missing...)
		f.Message = fmt.Sprintf("%s is not given %s, so the record loses who ran the task or who asked for it", record.Name, list(record.Missing))
		f.Help = "pass " + list(record.Missing)
		if record.When != "" {
			f.Help += " wherever " + record.When + " is given"
		}
		c.report(f)
	}
}
