package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"go/build"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/envlint/envlint/internal/finding"
)

const (
	trickyPath = "a:b/é #%,\"<&>\n::error::.sh"
	trickyText = "${K} 100% \x1b[31m\r\n::stop-commands::x ##[error] </error> [a](b)"
)

func trickyReport() *Report {
	at := Location{File: "../" + trickyPath, Path: trickyPath, Line: 2, Column: 3, EndLine: 4, EndColumn: 1, Source: "é 😀 run \\"}
	plain := Location{File: "a.go", Path: "sub/a.go", Line: 1, Column: 1, EndLine: 1, EndColumn: 4, Source: "run"}
	return &Report{
		Version: "v1.0.0", Files: 2,
		Findings: []Finding{
			{Location: plain, Rule: "env-copy", Severity: finding.Warning, Message: "a copy", Help: "filter it", Fingerprint: "1"},
			{Location: at, Rule: "env-leak", Severity: finding.Error, Message: trickyText, Fingerprint: "2", Trace: []Step{{plain, trickyText}}},
		},
		Skipped: []Skip{{File: trickyPath, Path: trickyPath, Reason: trickyText}},
		Notices: []string{trickyText},
	}
}

func printedBy(t *testing.T, write func(io.Writer, *Report) error, report *Report) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, report); err != nil {
		t.Fatal(err)
	}
	if bytes.ContainsAny(out.Bytes(), "\x1b\r") {
		t.Errorf("a control character got through: %q", out.Bytes())
	}
	return out.Bytes()
}

// compileSARIFSchema takes the schema from go-sarif's source. Its own Validate sees only what its structs can hold.
func compileSARIFSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	pkg, err := build.Import("github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif", ".", build.FindOnly)
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(filepath.Join(pkg.Dir, "schema.go"))
	if err != nil {
		t.Fatal(err)
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(source[bytes.IndexByte(source, '`')+1 : bytes.LastIndexByte(source, '`')]))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(sarifSchema, document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile(sarifSchema)
}

func TestSARIFMatchesTheSchema(t *testing.T) {
	schema := compileSARIFSchema(t)
	for _, report := range []*Report{{}, trickyReport()} {
		out := printedBy(t, WriteSARIF, report)
		log, err := jsonschema.UnmarshalJSON(bytes.NewReader(out))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil || !bytes.Contains(out, []byte(`"results": [`)) || bytes.Contains(out, []byte(`: ""`)) {
			t.Errorf("%v in\n%s", err, out)
		}
	}
}

func TestSARIFResult(t *testing.T) {
	log, err := sarif.FromBytes(printedBy(t, WriteSARIF, trickyReport()))
	if err != nil {
		t.Fatal(err)
	}
	result := log.Runs[0].Results[1]
	if rule := log.Runs[0].Tool.Driver.Rules[log.Runs[0].Results[0].RuleIndex]; *rule.ID != "env-copy" {
		t.Errorf("ruleIndex leads to %s", *rule.ID)
	}
	at := result.Locations[0].PhysicalLocation
	if uri, err := url.Parse(*at.ArtifactLocation.URI); err != nil || uri.Scheme != "" || uri.Path != trickyPath {
		t.Errorf("the URI is %s: %v", *at.ArtifactLocation.URI, err)
	}
	if r := at.Region; [4]int{*r.StartLine, *r.StartColumn, *r.EndLine, *r.EndColumn} != [4]int{2, 3, 2, 10} {
		t.Errorf("the region ends at %d:%d", *r.EndLine, *r.EndColumn)
	}
	for _, message := range []*sarif.Message{result.Message, result.CodeFlows[0].ThreadFlows[0].Locations[0].Location.Message} {
		if !strings.HasPrefix(*message.Text, "${{K}} ") || strings.Contains(*message.Text, "[a](b)") {
			t.Errorf("the message is %q", *message.Text)
		}
	}
}

func TestSARIFKeepsErrorsWithinGitHubsLimit(t *testing.T) {
	report := trickyReport()
	report.Findings = append(slices.Repeat(report.Findings[:1], sarifResultLimit), report.Findings[1])
	out := printedBy(t, WriteSARIF, report)
	if n := bytes.Count(out, []byte(`"ruleId"`)); n != sarifResultLimit || !bytes.Contains(out, []byte(`"ruleId": "env-leak"`)) {
		t.Errorf("%d results are kept, or the error is not", n)
	}
}

func TestGitHub(t *testing.T) {
	const (
		path = `a%3Ab/é #%25%2C"<&>\x0a%3A%3Aerror%3A%3A.sh`
		text = `${K} 100%25 \x1b[31m\x0d\x0a::stop-commands::x ##\x5berror] </error> [a](b)`
	)
	want := "::error file=" + path + ",line=2,endLine=2,col=3,endColumn=10,title=envlint env-leak::" + text + "%0Asub/a.go:1: " + text + "\n" +
		"::warning file=sub/a.go,line=1,endLine=1,col=1,endColumn=4,title=envlint env-copy::a copy%0AHelp: filter it\n" +
		"::notice file=" + path + ",title=envlint skipped this file::" + text + "\n" +
		"envlint: 2 findings in 2 files\n"
	if got := string(printedBy(t, WriteGitHub, trickyReport())); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := []rune(githubMessage(strings.Repeat("é", 5000))); len(got) != githubMessageLimit {
		t.Errorf("a long message has %d characters", len(got))
	}
}

func TestGitLab(t *testing.T) {
	if got := string(printedBy(t, WriteGitLab, &Report{})); got != "[]\n" {
		t.Errorf("a clean run gives %q", got)
	}
	var got bytes.Buffer
	if err := json.Compact(&got, printedBy(t, WriteGitLab, trickyReport())); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`{"description":"env-copy: a copy. Help: filter it","check_name":"env-copy","fingerprint":"1","severity":"minor",` +
			`"location":{"path":"sub/a.go","lines":{"begin":1}}}`,
		`"severity":"major","location":{"path":"a:b/é #%,\"<&>\n::error::.sh","lines":{"begin":2}}`,
	} {
		if !strings.Contains(got.String(), want) {
			t.Errorf("%s\nlacks %s", &got, want)
		}
	}
}

func TestCheckstyle(t *testing.T) {
	if got := string(printedBy(t, WriteCheckstyle, &Report{})); got != xml.Header+"<checkstyle version=\"4.3\"></checkstyle>\n" {
		t.Errorf("a clean run gives %q", got)
	}
	var got checkstyleReport
	if err := xml.Unmarshal(printedBy(t, WriteCheckstyle, trickyReport()), &got); err != nil || len(got.Files) != 2 {
		t.Fatalf("%+v, %v", got, err)
	}
	want := checkstyleError{Line: 2, Column: 4, Severity: "error", Message: Sanitize(trickyText), Source: "env-leak"}
	if file := got.Files[1]; file.Name != Sanitize("../"+trickyPath) || !slices.Equal(file.Errors, []checkstyleError{want}) {
		t.Errorf("got %+v", file)
	}
}
