package rules

import "github.com/envlint/envlint/internal/finding"

// ScrubRemoved is the name of a rule.
const ScrubRemoved = "scrub-removed"

// The gate reports it, since it takes two versions of a project.
var scrubRemoved = &definition{
	Rule: Rule{ScrubRemoved, finding.Error, "A change undoes a decision about a variable."},
}
