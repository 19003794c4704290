package interp

import (
	"path"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir/hole"
)

// A helper that writes a script returns nothing that the launch needs, so its call would be put off for good.

// putOffEffect is a call that was put off, and whose result is at most an error.
type putOffEffect struct {
	function *Function
	given    []value.Item
	result   *value.Unknown
}

// RunWriters makes the calls that were put off, and were handed a file's path or spell its name. It reports whether there was one.
func RunWriters(m *Machine, file string) bool {
	base := path.Base(file)
	isNamed := base != file && hole.Known(base) && path.Ext(base) != ""
	isFile := func(it value.Item) bool { return isPath(it.Value, file) }
	var writers []putOffEffect
	m.effects = slices.DeleteFunc(m.effects, func(call putOffEffect) bool {
		mayWrite := slices.ContainsFunc(call.given, isFile) || isNamed && m.Ask.Summary(call.function.Code).Says(base)
		if mayWrite {
			writers = append(writers, call)
		}
		return mayWrite
	})
	for _, call := range writers {
		m.Resolve(call.result, value.Deep)
	}
	return len(writers) > 0
}

// isPath reports whether a value may be a file's path. Its unknown parts may have been worked out since it was made.
func isPath(v value.Value, file string) bool {
	return slices.ContainsFunc(value.OptionsOf(v), func(o value.Option) bool {
		switch given := o.Value.(type) {
		case *value.Text:
			return given.String == file || !hole.Known(given.String) && hole.Tail(given.String) != "" && strings.HasSuffix(file, hole.Tail(given.String))
		case *value.Unknown:
			known, isText := given.Value.(*value.Text)
			return given.Hole == file || isText && isPath(known, file)
		}
		return false
	})
}
