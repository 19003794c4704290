package lib

import (
	"slices"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// retrievers are the methods that give back something that their receiver holds.
var retrievers = []string{
	"get", "Get", "pop", "Pop", "popleft", "popitem", "shift", "splice", "slice", "find", "findLast", "at", "values", "items", "entries",
	"filter", "next", "get_nowait", "Load", "LoadAndDelete", "Front", "Back", "Remove", "setdefault",
}

// CallOutside calls code that is not known, of which from is the function or the object. The code may call back,
// fill in what it is pointed at, or take keys out of an environment.
func (m *Model) CallOutside(c *interp.Call, from value.Value) *value.Unknown {
	result := m.Derive(c.Args, from)
	result.Value = m.loadedModule(c)
	given := c.Given()
	if c.Named != nil {
		result.Taint |= m.TaintOf(c.Named, 2) & value.Contagious
		m.NoteSpelled(result, result, c.Named)
	}
	result.Names, result.Taint = []string{c.Name}, result.Taint|value.TaintComputed
	if lexicon.MakesUnique(c.Name) {
		result.Taint |= value.TaintFresh
	}
	if lexicon.ParsesArguments(c.Name) || m.flagDefault(c) != nil {
		result.Taint |= value.TaintVaries
	}
	if slices.Contains(retrievers, c.Name) {
		result.Taint |= m.TaintOf(from, 1) & value.TaintKept
	}
	if readsContext := c.Name == "Value" && len(given) == 1 && m.Language() == ir.Go; readsContext || lexicon.TestsLock(c.Name) {
		result.Taint |= value.TaintEvidence
		m.takeLock(result, c)
	}
	m.callTmuxBehind(c)
	noteHandedScript(m, given)
	m.NoteChoices(c.Name, c.Args)
	m.noteOptionDefault(c)
	if receiver, ok := from.(*value.Unknown); ok && !c.Used {
		// The object may be a buffer that keeps what it is given.
		m.NoteSpelled(receiver, result)
		if lexicon.EndsCommand(receiver.Name(), c.Name) {
			m.ExitProcess(value.Number{Int: 1})
		}
	}
	for _, arg := range given {
		if m.HoldsEnvOrCommand(arg, 0) && m.mayScrub(from, c) {
			arg = m.Changed(arg)
		}
		switch v := m.Narrow(arg).(type) {
		case *interp.Function:
			result.Taint |= m.handOver(v, c, from) & (value.TaintPoolEnv | value.MarkPoolMatch)
		case *interp.Builtin:
			if v.Wraps != nil && m.runsAlongside(c) {
				m.handOver(v.Wraps, c, from)
			} else {
				m.launchAlongside(v, c)
			}
		case value.Lib:
			m.launchAlongside(v, c)
		case *value.Pointer:
			if fallback := m.flagDefault(c); fallback != nil {
				v.Set(fallback)
			}
			filled := m.Derive(c.Args)
			filled.Taint |= result.Taint & value.TaintVaries
			v.Set(m.Choose(m.Maybe(), filled, v.Get()))
		case *value.Record:
			m.exposeRecord(v, c, from)
			if lexicon.FillsTemplate(c.Name) {
				m.write(v, result)
			}
		}
	}
	return result
}

// takeLock makes evidence of a lock whose failure is an error or an exception, rather than false.
func (m *Model) takeLock(result *value.Unknown, c *interp.Call) {
	if !lexicon.TakesLock(c.Name) {
		return
	}
	held := m.Marked(value.TaintEvidence)
	if c.Used {
		result.Facts = &value.Facts{Exists: held.Not(), Filled: cond.True}
	} else {
		m.Alive = m.And(m.Alive, m.Or(m.Path.Not(), held))
	}
}

// handOver gives a function to outside code, and returns the taint of what it gives that code.
func (m *Model) handOver(f *interp.Function, c *interp.Call, from value.Value) (t value.Taint) {
	if receiver, ok := from.(*value.Unknown); ok && f.Local && lexicon.RunsOnce(receiver.Name(), c.Name) {
		return m.TaintOf(m.Apply(f, m.CallWith()), 2)
	}
	if f.Local && !m.Muted && m.runsAfterCaller(c) {
		// Like any closure that is not called, it is run where the function ends.
		return 0
	}
	concurrent := m.runsAlongside(c)
	if m.NotePutOff(f); m.Muted || !f.Local && (!concurrent || !m.Ask.Followed(f.Code)) {
		interp.UnsettleCaptured(m.Machine, f)
		return 0
	}
	before := m.Concurrent
	m.Concurrent = before || concurrent
	if given := m.argumentsHandedOn(c); given != nil {
		m.Aside(func() { m.Apply(f, given) })
	} else {
		t = m.TaintOf(m.CallBack(f, c.Name, from), 2)
	}
	m.Concurrent = before
	return t
}

func (m *Model) exposeRecord(r *value.Record, c *interp.Call, callee value.Value) {
	switch {
	case lexicon.IsLogCall(c.Name):
	case r.Command != nil:
		if m.isRegisteredHook(callee, c) {
			m.StoreField(r, m.NewText("Env"), &value.Unknown{})
		}
	case m.Inherits(r):
		if r != m.Process.Env && m.mayScrub(callee, c) {
			m.Remove(r, &value.Unknown{})
		}
	case m.Language() == ir.Go && (lexicon.Decodes(c.Name) || len(r.Entries) == 0 && r.Type.File != ""):
		// A struct with nothing in it is there to be filled.
		m.overwrite(r, &value.Unknown{Type: r.Type})
	case !c.IsMethod() && m.isParameter(callee) && m.HasCallers():
		// A function that a caller hands in, such as an option, may change any field.
		m.overwrite(r, &value.Unknown{Type: r.Type, Taint: value.TaintParam})
	}
}

func (m *Model) mayScrub(callee value.Value, c *interp.Call) bool {
	return !c.Used && lexicon.MayScrub(c.Name) || m.isRegisteredHook(callee, c)
}

// isRegisteredHook reports whether a call is made for its effect, of a function that other code has put in a list or a variable.
func (m *Model) isRegisteredHook(callee value.Value, c *interp.Call) bool {
	// An arrow function returns the result of its one call, whether or not that is wanted.
	isForEffect := !c.Used || m.Language() == ir.JavaScript && m.Frame.Func.Name == ""
	return isForEffect && !c.IsMethod() && m.TaintOf(callee, 1)&value.TaintKept != 0
}

func (m *Model) isParameter(callee value.Value) bool {
	u, ok := callee.(*value.Unknown)
	return ok && u.Taint&value.TaintParam != 0
}

// overwrite lets each field of a record be that of an unknown object instead.
func (m *Model) overwrite(r *value.Record, filled *value.Unknown) {
	for _, e := range r.Entries {
		e.Value = m.Choose(m.Maybe(), m.MemberOfUnknown(filled, e.Key.String, r.Type), e.Value)
	}
	m.Put(r, m.KeyOf(filled), m.Path, filled).Spread = true
}
