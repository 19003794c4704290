package rules

import "github.com/envlint/envlint/internal/finding"

// BadIgnore is the name of a rule.
const BadIgnore = "bad-ignore"

// Package ignore reports it, once it knows what each comment silenced.
var badIgnore = &definition{
	Rule: Rule{BadIgnore, finding.Warning, "An ignore comment has no reason, or nothing to silence."},
}
