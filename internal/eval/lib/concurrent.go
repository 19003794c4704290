package lib

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/eval/interp"
	"github.com/envlint/envlint/internal/eval/limit"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
)

// This file knows the library calls that run a function beside their caller.

// concurrentCalls run the function that they are given alongside their caller.
var concurrentCalls = []string{
	"Go", "AfterFunc", "HandleFunc", "HandlerFunc", "Thread", "Timer", "submit", "to_thread", "run_in_executor", "run_sync", "start_new_thread", "start_soon",
	"createServer", "start_server", "start_unix_server",
}

// runsAlongside reports whether a call runs the function that it is given beside its caller, in the same process.
func (m *Model) runsAlongside(c *interp.Call) bool {
	if m.addsRoute(c) {
		return true
	}
	if m.Language() != ir.Python || c.Name != "map" && c.Name != "submit" {
		return slices.Contains(concurrentCalls, c.Name)
	}
	mentions := func(word string) bool { return m.Ask.Mentions(m.Frame.Func.File, word) }
	hasProcessPool := mentions("ProcessPoolExecutor") || mentions("multiprocessing") && mentions("Pool")
	return !hasProcessPool || mentions("ThreadPoolExecutor") || mentions("ThreadPool")
}

var timers = []string{"setTimeout", "setInterval", "setImmediate", "nextTick", "queueMicrotask"}

// runsAfterCaller reports whether a call is of a timer, whose callback gets the environment as the running function leaves it.
func (m *Model) runsAfterCaller(c *interp.Call) bool {
	caller := m.Frame.Func
	return slices.Contains(timers, c.Name) && caller.Pause.File == "" && m.UsesEnvironment(caller)
}

// argumentsHandedOn returns the call that a Python thread or executor makes of its function, or nil.
func (m *Model) argumentsHandedOn(c *interp.Call) *interp.Call {
	if m.Language() != ir.Python {
		return nil
	}
	switch c.Name {
	case "Thread", "Timer":
		// A thread's come after its group, function and name, and a timer's after its delay and function.
		position := map[string]int{"Thread": 3, "Timer": 2}[c.Name]
		args := m.Items(value.OrNull(m.Argument(c, position, "args")), value.Cached)
		return &interp.Call{At: c.At, Args: m.ListOf(args), Named: m.Merged(m.Argument(c, -1, "kwargs"))}
	case "submit", "start_soon":
		return m.forward(c)
	case "run_in_executor":
		return m.forward(m.forward(c))
	}
	return nil
}

// launchAlongside starts the process of a library's function that a thread or an executor is given with its arguments.
func (m *Model) launchAlongside(function value.Value, c *interp.Call) {
	if m.Launches(function) {
		if given := m.argumentsHandedOn(c); given != nil {
			m.Concurrently(func() { m.Apply(function, given) })
		}
	}
}

// addsRoute reports whether a call gives a web server a handler for a path, as app.post("/run", handler) does.
func (m *Model) addsRoute(c *interp.Call) bool {
	if !lexicon.AddsRoute(c.Name) || len(c.Args.Items) < 2 {
		return false
	}
	route, ok := c.Args.Items[0].Value.(*value.Text)
	return ok && strings.HasPrefix(route.String, "/")
}

// RunsConcurrently reports whether a function is a thin wrapper of a call that runs code alongside its caller.
func (m *Model) RunsConcurrently(fn *ir.Func) bool {
	summary := m.Ask.Summary(fn)
	return summary.Size < limit.Setup && slices.ContainsFunc(concurrentCalls, summary.Names)
}
