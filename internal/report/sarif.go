package report

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/envlint/envlint/rules"
)

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	// GitHub rejects a file with more results in a run, and keeps no more steps of a flow.
	sarifResultLimit = 25_000
	sarifStepLimit   = 1000
)

type sarifObject = map[string]any

// Braces mark a message's arguments, and [text](target) is a link.
var sarifEscapes = strings.NewReplacer("{", "{{", "}", "}}", "](", `\](`)

// WriteSARIF prints a SARIF 2.1.0 log that GitHub code scanning accepts.
func WriteSARIF(w io.Writer, report *Report) error {
	descriptors, indexes := []sarifObject{}, map[string]int{}
	for i, rule := range rules.All() {
		descriptors, indexes[rule.Name] = append(descriptors, sarifRule(rule)), i
	}
	driver := sarifObject{"name": "envlint", "informationUri": "https://github.com/envlint/envlint", "rules": descriptors}
	if report.Version != "" {
		driver["version"] = report.Version
	}
	findings, notifications := report.Findings, sarifNotifications(report)
	if left := len(findings) - sarifResultLimit; left > 0 {
		findings = errorsFirst(findings)[:sarifResultLimit]
		notifications = append(notifications, sarifObject{"level": "warning", "message": sarifMessage(fmt.Sprintf("Findings left out of this log: %d.", left))})
	}
	results := make([]sarifObject, len(findings))
	for i, f := range findings {
		results[i] = sarifResult(f, indexes[f.Rule])
	}
	return EncodeJSON(w, sarifObject{"$schema": sarifSchema, "version": "2.1.0", "runs": []sarifObject{{
		"tool":        sarifObject{"driver": driver},
		"columnKind":  "unicodeCodePoints",
		"invocations": []sarifObject{{"executionSuccessful": true, "toolExecutionNotifications": notifications}},
		"results":     results,
	}}})
}

func sarifRule(rule rules.Rule) sarifObject {
	help := sarifObject{"text": fmt.Sprintf("%s Run `envlint explain %s` for more.", rule.Summary, rule.Name)}
	if page, err := rule.Page(); err == nil && page != "" {
		help["markdown"] = page
	}
	return sarifObject{
		"id":                   rule.Name,
		"shortDescription":     sarifMessage(rule.Summary),
		"fullDescription":      sarifMessage(rule.Summary),
		"help":                 help,
		"defaultConfiguration": sarifObject{"level": rule.Severity},
	}
}

func sarifResult(f Finding, ruleIndex int) sarifObject {
	result := sarifObject{
		"ruleId":    f.Rule,
		"ruleIndex": ruleIndex,
		"level":     f.Severity,
		"message":   sarifMessage(cmp.Or(f.advice(), f.Rule)),
		"locations": []sarifObject{sarifLocation(f.Location)},
		// GitHub's upload action adds primaryLocationLineHash, and warns about any value but its own.
		"partialFingerprints": sarifObject{"envlint/v1": f.Fingerprint},
	}
	var steps []sarifObject
	for _, step := range f.Trace[:min(len(f.Trace), sarifStepLimit)] {
		location := sarifLocation(step.Location)
		if step.Note != "" {
			location["message"] = sarifMessage(step.Note)
		}
		steps = append(steps, sarifObject{"location": location})
	}
	if steps != nil {
		result["codeFlows"] = []sarifObject{{"threadFlows": []sarifObject{{"locations": steps}}}}
	}
	return result
}

func sarifNotifications(report *Report) []sarifObject {
	notifications := []sarifObject{}
	for _, skip := range report.Skipped {
		notifications = append(notifications, sarifObject{
			"level":     "warning",
			"message":   sarifMessage("Skipped: " + skip.Reason),
			"locations": []sarifObject{{"physicalLocation": sarifObject{"artifactLocation": sarifArtifact(skip.Path)}}},
		})
	}
	for _, notice := range report.Notices {
		notifications = append(notifications, sarifObject{"level": "note", "message": sarifMessage(notice)})
	}
	return notifications
}

func sarifLocation(at Location) sarifObject {
	at = at.firstLine()
	return sarifObject{"physicalLocation": sarifObject{
		"artifactLocation": sarifArtifact(at.Path),
		"region":           sarifObject{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn},
	}}
}

func sarifArtifact(path string) sarifObject {
	// A colon in the first segment would make that a scheme.
	return sarifObject{"uri": strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")}
}

func sarifMessage(text string) sarifObject {
	return sarifObject{"text": sarifEscapes.Replace(Sanitize(text))}
}
