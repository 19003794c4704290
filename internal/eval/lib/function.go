package lib

import (
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// function is the model of a library's function. It returns nil for a call that it does not understand.
type function func(m *Model, c call) value.Value

// call is a call of a library's function.
type call struct {
	*interp.Call
	model *Model
	// qualified is the function's name with its import path.
	qualified string
}

// arg returns a positional argument, or null.
func (c call) arg(position int) value.Value { return value.OrNull(c.model.Arg(c.Call, position)) }

// functionOf returns the model of a function, or nil.
func functionOf(language ir.Language, name string) function {
	switch language {
	case ir.Go:
		return goFunction(name)
	case ir.Python:
		return pythonFunction(name)
	}
	return javaScriptFunction(name)
}

func find(name string, tables ...map[string]function) function {
	for _, functions := range tables {
		if model := functions[name]; model != nil {
			return model
		}
	}
	return nil
}

// firstArgument models a function that changes nothing which matters to a launch.
func firstArgument(_ *Model, c call) value.Value { return c.arg(0) }

func nothing(*Model, call) value.Value { return value.Null{} }

// evidence models a function whose result a child cannot inherit.
func evidence(*Model, call) value.Value { return &value.Unknown{Taint: value.TaintEvidence} }

// platform names the operating system. Code for WSL is followed on Windows too, since what it starts runs in Linux.
func platform(m *Model, _ call) value.Value {
	if m.Ask.Summary(m.Frame.Func).Any(lexicon.SpeaksOfWSL) {
		return m.Inherited(value.AnyPlatform, false)
	}
	return m.Inherited(value.Platform, false)
}

func processID(*Model, call) value.Value {
	return &value.Unknown{Taint: value.TaintEvidence | value.TaintFresh}
}
