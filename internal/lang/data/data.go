// Package data lowers JSON, YAML, TOML and key=value files to constants of the IR.
package data

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
)

// The limits past which a file is refused. Each use of a YAML alias counts in full.
const (
	maxDepth  = 200
	maxValues = 1_000_000
)

var (
	errTooDeep = fmt.Errorf("nested more than %d levels deep", maxDepth)
	errTooMany = fmt.Errorf("more than %d values", maxValues)
)

type format func(*lowerer) (ir.Expr, error)

var formats = map[string]format{
	".json": (*lowerer).json, ".jsonc": (*lowerer).json, ".yaml": (*lowerer).yaml, ".yml": (*lowerer).yaml, ".toml": (*lowerer).toml,
	".env": (*lowerer).settings, ".conf": (*lowerer).settings, ".cfg": (*lowerer).settings, ".ini": (*lowerer).settings,
	".properties": (*lowerer).settings,
}

// lockFiles list a project's dependencies, at great length.
var lockFiles = []string{"package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "pylock.toml"}

func formatOf(name string) format {
	base := strings.ToLower(path.Base(name))
	if known := formats[path.Ext(base)]; known != nil || !strings.HasPrefix(base, ".env.") {
		return known
	}
	return (*lowerer).settings
}

// IsFile reports whether a name is that of a data file.
func IsFile(name string) bool {
	return formatOf(name) != nil && !slices.Contains(lockFiles, path.Base(name))
}

// Lower returns the content of a data file as Record, List and Str nodes. Any other scalar is an Unknown.
func Lower(name string, text []byte) (ir.Expr, error) {
	if !IsFile(name) {
		return nil, fmt.Errorf("%s is no data file", name)
	}
	l := &lowerer{name: name, text: text}
	value, err := formatOf(name)(l)
	if err == nil {
		err = l.excess
	} else if templateAction.Match(text) {
		// A template, such as one of a Helm chart, becomes data only once it is filled in.
		return &ir.Unknown{Span: l.whole()}, nil
	}
	if err != nil {
		return nil, err
	}
	return value, nil
}

var templateAction = regexp.MustCompile(`(?m)(^\s*|: )\{\{`)

type lowerer struct {
	name          string
	text          []byte
	depth, values int
	// excess is the limit that has been passed.
	excess error
}

func (l *lowerer) span(start, end int) ir.Span {
	return ir.Span{File: l.name, Start: int32(start), End: int32(min(end, len(l.text)))}
}

func (l *lowerer) whole() ir.Span { return l.span(0, len(l.text)) }

// enter counts one more value and level until leave, and reports whether lowering may go on.
func (l *lowerer) enter() bool {
	l.depth, l.values = l.depth+1, l.values+1
	if l.depth > maxDepth {
		l.excess = errTooDeep
	} else if l.values > maxValues {
		l.excess = errTooMany
	}
	return l.excess == nil
}

func (l *lowerer) leave() { l.depth-- }
