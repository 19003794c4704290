package cli

import (
	"fmt"

	"github.com/envlint/envlint/internal/filter/baseline"
	"github.com/envlint/envlint/internal/report"
)

// readBaseline returns nil if none was asked for.
func (c *checker) readBaseline() (*baseline.Baseline, error) {
	if c.baseline == "" {
		return nil, nil
	}
	return baseline.Read(c.path(c.baseline))
}

// applyBaseline leaves out the accepted findings, and tells of entries that match nothing.
func (o *outcome) applyBaseline(accepted *baseline.Baseline) {
	// An entry is not stale while its finding is merely hidden, by the gate or for being pedantic.
	_, stale := accepted.Filter(o.analysis.Report(true).Findings, o.analysis.Covers)
	fresh, _ := accepted.Filter(o.report.Findings, o.analysis.Covers)
	o.keep(fresh)
	for _, entry := range stale {
		if o.analysis.Enabled(entry.Rule) {
			o.report.Notices = append(o.report.Notices, fmt.Sprintf("the baseline's entry for %s no longer matches; --write-baseline drops it", entry))
		}
	}
}

func (c *checker) saveBaseline(result *outcome) error {
	if result.analysis.Failed() {
		return fmt.Errorf("%s was not written, because a file that had to be checked was skipped", c.writeBaseline)
	}
	if err := baseline.New(result.report.Findings).Write(c.path(c.writeBaseline)); err != nil {
		return err
	}
	c.say(fmt.Sprintf("accepted %s in %s", report.Count(len(result.report.Findings), "finding"), c.writeBaseline))
	return nil
}
