// Package semantics is the table of the ways in which the languages evaluate the same IR differently.
package semantics

import "github.com/envlint/envlint/internal/ir"

// Rules are one language's answers.
type Rules struct {
	// Commands means that a statement is a command, which leaves a status, and that the shell holds the variables.
	Commands bool
	// BooleanLogic means that && and || give a boolean rather than one of their operands.
	BooleanLogic bool
	// EmptyIsTrue means that an empty list or record counts as true.
	EmptyIsTrue bool
	// NullIsZero means that null stands for the zero value of any type.
	NullIsZero bool
	// CommaOK means that the results `zero, false` say that there is no value.
	CommaOK bool
	// StaticMethods means that a method belongs to a declared type: it is found without an object, and runs on null.
	StaticMethods bool
	// UnorderedDeclarations means that a file's top level has no order of execution.
	UnorderedDeclarations bool
	// Submodules means that the files in a package's folder are its members.
	Submodules bool
	// Properties means that x["name"] is x.name, that x.length is a length, and that "in" asks a list for a position.
	Properties bool
	// DeleteThrows means that deleting a key which is not there is an exception.
	DeleteThrows bool
	// DefaultsAtDefinition means that a parameter's default is worked out once, where its function is defined.
	DefaultsAtDefinition bool
	// Undefined means that an undefined argument takes the default, and that the process's environment stores it as text.
	Undefined bool
}

var table = [...]Rules{
	ir.Go:         {BooleanLogic: true, NullIsZero: true, CommaOK: true, StaticMethods: true, UnorderedDeclarations: true},
	ir.Shell:      {Commands: true, BooleanLogic: true},
	ir.Python:     {Submodules: true, DeleteThrows: true, DefaultsAtDefinition: true},
	ir.JavaScript: {EmptyIsTrue: true, Properties: true, Undefined: true},
}

// Of returns the rules of a language.
func Of(language ir.Language) *Rules { return &table[language] }
