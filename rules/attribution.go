package rules

import (
	"fmt"

	"github.com/envlint/envlint/internal/finding"
)

// Attribution is the name of a rule.
const Attribution = "attribution"

var attribution = &definition{
	Rule:     Rule{Attribution, finding.Error, "A task record loses who ran the task or who asked for it."},
	checkLog: checkAttribution,
}

func checkAttribution(p *pass) {
	for _, record := range p.Records {
		f := p.newFinding(record.Frame, record.Missing...)
		f.Message = fmt.Sprintf("%s is not given %s, so the record loses who ran the task or who asked for it", record.Name, list(record.Missing))
		f.Help = "pass " + list(record.Missing)
		if record.When != "" {
			f.Help += " wherever " + record.When + " is given"
		}
		p.report(f)
	}
}
