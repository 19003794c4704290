package mention

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// This file finds variables among the words of a shell command.

// arguments looks at a command line, or an array that may become one.
func (f *finder) arguments(line []ir.Word) {
	if len(line) == 0 {
		return
	}
	program := line[0].Literal()
	f.shifts = f.shifts || program == "shift"
	f.exportsAll = f.exportsAll || program == "set" && slices.ContainsFunc(line, asksToExportAll)
	switch program {
	case "grep", "sed":
		return
	case "echo", "printf":
		f.unsure(func() { f.eachAssignment(printed(line)) })
		return
	}
	nodes := make([]ir.Node, len(line))
	for i := range line {
		nodes[i] = &line[i]
	}
	f.noteWorkplacesAmong(nodes, func(word ir.Node) string { return word.(*ir.Word).Literal() })
	setting := slices.ContainsFunc(line, func(word ir.Word) bool { return isSetEnvironment(word.Literal()) })
	for i, word := range line {
		var before string
		if i > 0 {
			before = line[i-1].Literal()
		}
		switch text := word.Literal(); {
		case i > 0 && (program == "unset" || before == "-u"):
			f.add(Mention{Name: text, Kind: Drop, At: word.Span})
		case before == "printenv":
			f.add(Mention{Name: text, Kind: Read, At: word.Span, guarded: true})
		case setting && i == len(line)-2:
			f.setWord(text, line[i+1].Parts, word.Span)
		case i > 0 && i == len(line)-2 && f.wants(text):
			f.unsure(func() { f.setWord(text, line[i+1].Parts, word.Span) })
		default:
			f.assignmentsInWord(word)
		}
	}
}

func asksToExportAll(word ir.Word) bool {
	option := word.Literal()
	return option == "allexport" || strings.HasPrefix(option, "-") && strings.Contains(option, "a")
}

// printed returns the words of echo or printf as one, with the arguments in place of a format's verbs.
func printed(line []ir.Word) ir.Word {
	all := ir.Word{Span: line[0].Span}
	for i := 1; i < len(line); i++ {
		texts := formatVerb.Split(line[i].Literal(), -1)
		if len(texts) < 2 {
			all.Parts = append(all.Parts, line[i].Parts...)
			continue
		}
		for _, text := range texts {
			if all.Parts = append(all.Parts, ir.WordPart{Text: text}); i+1 < len(line) {
				i++
				all.Parts = append(all.Parts, line[i].Parts...)
			}
		}
	}
	return all
}

// assignmentsInWord finds NAME=value in an argument, which may be a command line of its own.
func (f *finder) assignmentsInWord(word ir.Word) {
	if len(word.Parts) > 0 && strings.Contains(word.Parts[0].Text, "=") && commandLine.MatchString(word.Parts[0].Text) {
		f.eachAssignment(word)
	} else {
		f.unsure(func() { f.eachAssignment(word) })
	}
}

func (f *finder) eachAssignment(word ir.Word) {
	for i, part := range word.Parts {
		if !strings.Contains(part.Text, "=") {
			continue
		}
		for _, match := range assignment.FindAllStringSubmatch(part.Text, -1) {
			value := []ir.WordPart{{Text: match[2]}}
			if strings.HasSuffix(part.Text, match[0]) {
				value = append(value, word.Parts[i+1:min(i+2, len(word.Parts))]...)
			}
			f.setWord(match[1], value, word.Span)
		}
	}
}
