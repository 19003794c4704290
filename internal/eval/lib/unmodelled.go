package lib

import (
	"slices"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// CallUnmodelled calls a library's function that has no model.
func (m *Model) CallUnmodelled(name string, c *interp.Call) *value.Unknown {
	m.DoubtNamedKeys(name, c)
	return m.CallOutside(c, nil)
}

// DoubtNamedKeys doubts the keys that a function which is not run is told of, if it is handed an environment to change,
// or is named for changing the process's.
func (m *Model) DoubtNamedKeys(function string, c *interp.Call) {
	isEnvironment := func(v value.Value) bool { return m.HoldsEnvOrCommand(m.Resolve(v, value.Deep), 0) }
	keys := m.keysToldOf(c)
	if keys == nil || lexicon.IsLogCall(c.Name) {
		return
	}
	if lexicon.ChangesEnvironment(function) || !c.Used && slices.ContainsFunc(c.Given(), isEnvironment) {
		m.DoubtKeys(keys)
	}
}

// keysToldOf returns the keys that a call's arguments name, other than as the entries of an inherited environment.
func (m *Model) keysToldOf(c *interp.Call) []string {
	if m.Muted && !m.Importing {
		return nil
	}
	keys := m.namedKeys(c.Args, 2)
	if c.Named != nil {
		keys = append(keys, m.namedKeys(c.Named, 2)...)
	}
	return keys
}

func (m *Model) namedKeys(v value.Value, depth int) (keys []string) {
	switch v := m.Narrow(v).(type) {
	case *value.Text:
		if name, _, _ := value.CutAssignment(v.String); !v.Listed && m.Identifies(name) {
			return []string{name}
		}
	case *value.List:
		for i := 0; i < len(v.Items) && depth > 0; i++ {
			keys = append(keys, m.namedKeys(v.Items[i].Value, depth-1)...)
		}
	case *value.Record:
		for i := 0; i < len(v.Entries) && depth > 0 && !m.Inherits(v); i++ {
			keys = slices.Concat(keys, m.namedKeys(v.Entries[i].Key, 0), m.namedKeys(v.Entries[i].Value, depth-1))
		}
	}
	return keys
}
