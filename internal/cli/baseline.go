package cli

import (
	"fmt"
	"path/filepath"

	"github.com/envlint/envlint/internal/filter/baseline"
	"github.com/envlint/envlint/internal/project"
	"github.com/envlint/envlint/internal/report"
)

// acceptedFindings is a baseline, with its name for the user. The zero value accepts nothing.
type acceptedFindings struct {
	*baseline.Baseline
	name string
}

// readBaseline reads the baseline that --baseline names or, failing that, the configuration.
func (c *checker) readBaseline(p *project.Project) (accepted acceptedFindings, err error) {
	var path string
	switch setting := p.Config.Baseline; {
	case c.baseline != "":
		path = c.path(c.baseline)
	case setting == "" || c.writeBaseline != "":
		return accepted, nil
	case filepath.IsAbs(setting):
		path = setting
	default:
		path = filepath.Join(filepath.Dir(p.ConfigFile), setting)
	}
	accepted.name = project.ShortName(path)
	if data := p.Overlaid(path); data != nil {
		accepted.Baseline, err = baseline.Parse(accepted.name, data)
	} else {
		accepted.Baseline, err = baseline.Read(accepted.name)
	}
	return accepted, err
}

// applyBaseline leaves out the accepted findings, and tells of entries that match nothing.
func (o *outcome) applyBaseline(accepted acceptedFindings) {
	if accepted.Baseline == nil {
		return
	}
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
