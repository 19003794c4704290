package report

import (
	"encoding/xml"
	"fmt"
	"io"
)

type checkstyleReport struct {
	XMLName xml.Name         `xml:"checkstyle"`
	Version string           `xml:"version,attr"`
	Files   []checkstyleFile `xml:"file"`
}

type checkstyleFile struct {
	Name   string            `xml:"name,attr"`
	Errors []checkstyleError `xml:"error"`
}

type checkstyleError struct {
	Line     int    `xml:"line,attr"`
	Column   int    `xml:"column,attr"`
	Severity string `xml:"severity,attr"`
	Message  string `xml:"message,attr"`
	Source   string `xml:"source,attr"`
}

// WriteCheckstyle prints checkstyle XML as reviewdog reads it, with columns in bytes.
func WriteCheckstyle(w io.Writer, report *Report) error {
	document := checkstyleReport{Version: "4.3"}
	for i, f := range report.Findings {
		if i == 0 || f.File != report.Findings[i-1].File {
			document.Files = append(document.Files, checkstyleFile{Name: Sanitize(f.File)})
		}
		file := &document.Files[len(document.Files)-1]
		file.Errors = append(file.Errors, checkstyleError{f.Line, f.byteColumn(), string(f.Severity), f.advice(), f.Rule})
	}
	data, err := xml.MarshalIndent(document, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, data)
	return err
}

func (at Location) byteColumn() int {
	column := 1
	for offset := range at.Source {
		if column == at.Column {
			return offset + 1
		}
		column++
	}
	return len(at.Source) + 1
}
