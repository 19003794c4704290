package flow

import (
	"slices"

	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
	"github.com/envlint/envlint/internal/util/parallel"
)

// callGraph is one level of resolved calls.
type callGraph struct {
	*Graph
	// below resolves the calls through which functions flow to where they are called. The lowest level has none.
	below *callGraph

	callees parallel.Memo[*ir.Call, *callees]
	callers parallel.Memo[*scope, []site]
	makers  parallel.Memo[*class, []site]
}

// callees is what a call may reach.
type callees struct {
	functions []*scope
	classes   []*class
	libraries []string
	open      bool
}

// Callees is what a call may reach.
type Callees struct {
	// Functions are those that no other function encloses, and Libraries qualified names.
	Functions []*ir.Func
	Libraries []string
	// Closures are the functions that are made inside another.
	Closures []*ir.Func
}

// Callees returns what a call, which stands in the given function, may reach.
func (g *Graph) Callees(call *ir.Call, in *ir.Func) (found Callees) {
	s := g.scopeOf(in)
	if s == nil {
		return found
	}
	reached := g.calls.calleesOf(site{call, s})
	for _, callee := range reached.functions {
		if callee == callee.outermost {
			found.Functions = append(found.Functions, callee.fn)
		} else {
			found.Closures = append(found.Closures, callee.fn)
		}
	}
	found.Libraries = reached.libraries
	return found
}

// Call is a call, with the top function that it lies in.
type Call struct {
	At  ir.Span
	Top *ir.Func
}

// Callers returns the calls that may reach a function, or a closure that it gives away.
func (g *Graph) Callers(fn *ir.Func) (calls []Call) {
	if s := g.scopeOf(fn); s != nil && s.fn == fn {
		for _, caller := range g.calls.callersOf(s) {
			calls = append(calls, Call{caller.call.Span, caller.in.outermost.fn})
		}
	}
	return calls
}

// Uses returns a function's Callers, and the other places that name it: there it may be handed to code that calls it.
func (g *Graph) Uses(fn *ir.Func) []Call {
	return g.functionUses.Get(fn, func() []Call { return g.findUses(fn) })
}

func (g *Graph) findUses(fn *ir.Func) []Call {
	uses, target := g.Callers(fn), index.TargetOf(fn)
	for _, user := range g.index.Users(target) {
		if s := g.scopeOf(user); s != nil && (target.Owner.Name == "" || s.handsOver(target.Name)) {
			uses = append(uses, Call{Top: user})
		}
	}
	return uses
}

// handsOver reports whether a top function stores something of this name, or gives it to a call.
func (s *scope) handsOver(name string) bool {
	return len(s.holders[name]) > 0 || slices.ContainsFunc(s.calls, func(at namedSite) bool {
		return slices.ContainsFunc(at.call.Args, func(arg ir.Arg) bool { return ir.NameOf(arg.Value) == name })
	})
}

func (c *callGraph) calleesOf(at site) *callees {
	return c.callees.Get(at.call, func() *callees {
		found := &callees{}
		s := &search{Graph: c.Graph, calls: c.below, made: func(n node) { found.add(c.Graph, at.call, n) }}
		s.run(node{expr: at.call.Fun, in: at.in})
		found.open = s.open
		return found
	})
}

func (found *callees) add(g *Graph, call *ir.Call, n node) {
	if n.path != "" {
		if lib, ok := n.expr.(*ir.Lib); ok {
			names, _ := n.path.fields()
			found.libraries = lists.Union(found.libraries, qualified(lib.Name, names))
		}
		return
	}
	switch e := n.expr.(type) {
	case *ir.FuncLit:
		if !e.Func.Refuses(call) {
			found.functions = lists.Union(found.functions, n.in.facts.scopes[e.Func])
		}
	case *ir.Class:
		found.classes = lists.Union(found.classes, g.classNamed(e, n.in))
	case *ir.Lib:
		found.libraries = lists.Union(found.libraries, e.Name)
	case *ir.Record:
		// An object is called by its method for that.
		if c := g.classOf(e.Type); c != nil {
			if method, owner := declared(g.lineage(c), "__call__"); method != nil {
				found.add(g, call, node{expr: method.Value, in: owner.in})
			}
		}
	}
}

func qualified(name string, members []string) string {
	for _, member := range members {
		name += "." + member
	}
	return name
}

func (c *callGraph) callersOf(callee *scope) []site {
	return c.callers.Get(callee, func() []site {
		if owner := c.classOf(callee.fn.Owner); owner != nil && c.constructorOf(owner) == callee {
			return c.constructorCalls(owner, callee)
		}
		target := index.TargetOf(callee.fn)
		if target.Member = callee != callee.outermost; callee.fn.Name == "__call__" {
			target = index.Target{File: target.File, Name: target.Owner.Name}
		}
		return c.callsOf(target, callee.outermost, func(reached *callees) bool { return slices.Contains(reached.functions, callee) })
	})
}

// callsOf returns the candidates that reach a target. All that holds it lies in the files that name it, so no other
// file is asked what it keeps under a name, and each search ends once it has found the target.
func (c *callGraph) callsOf(target index.Target, home *scope, isAmong func(*callees) bool) (calls []site) {
	sites, files := c.candidates(target, home)
	reaches := func(at namedSite) bool {
		if at.indirect {
			// It is a candidate for all that its function names, so one whole answer is less work.
			return isAmong(c.calleesOf(at.site))
		}
		found := &callees{}
		s := &search{Graph: c.Graph, calls: c.below, namesIn: files}
		s.made = func(n node) {
			found.add(c.Graph, at.call, n)
			s.done = isAmong(found)
		}
		s.run(node{expr: at.call.Fun, in: at.in})
		return isAmong(found)
	}
	for _, at := range sites {
		if reaches(at) {
			calls = append(calls, at.site)
		}
	}
	return calls
}

// candidates returns the calls that name a function, or that stand where it or something that holds it is named and
// do not name their callee. It also returns the files of all that name it so.
func (c *callGraph) candidates(callee index.Target, home *scope) (sites []namedSite, files []string) {
	targets, users := []index.Target{callee}, []*scope{home}
	for i := 0; i < len(targets); i++ {
		if i >= maxAliases && targets[i].Name != callee.Name {
			continue
		}
		for _, user := range c.index.Users(targets[i]) {
			s := c.scopeOf(user)
			users = lists.Union(users, s)
			for _, holder := range s.holders[targets[i].Name] {
				targets = lists.Union(targets, index.Target{File: user.File, Name: holder, Member: true})
			}
		}
	}
	for _, user := range users {
		files = lists.Union(files, user.fn.File)
		for _, at := range user.calls {
			if at.indirect || slices.ContainsFunc(targets, func(t index.Target) bool { return t.Name == at.name }) {
				sites = append(sites, at)
			}
		}
	}
	return sites, files
}

// isIndirect reports whether a call's text does not tell the name of what it calls.
func isIndirect(at site) bool {
	switch fun := at.call.Fun.(type) {
	case *ir.Member, *ir.Lib:
		return false
	case *ir.Import:
		return fun.Name == "" || fun.Name == "default"
	case *ir.Var:
		v := at.in.lookUp(fun.Name)
		return v != nil && (len(v.writes) != 1 || !isDeclaration(v.writes[0].value))
	}
	return true
}

// constructorCalls returns the calls that run a constructor: for its class, or for one that inherits or extends it.
func (c *callGraph) constructorCalls(owner *class, constructor *scope) []site {
	found := slices.Clone(c.makersOf(owner))
	for _, heir := range c.descendants(owner) {
		own := c.constructorOf(heir)
		if own == constructor {
			found = append(found, c.makersOf(heir)...)
			continue
		}
		for _, at := range own.outermost.calls {
			if at.name == "super" && own.language() == ir.JavaScript || at.name == "__init__" {
				found = append(found, at.site)
			}
		}
	}
	return found
}

// makersOf returns the calls that make an object of a class.
func (c *callGraph) makersOf(made *class) []site {
	return c.makers.Get(made, func() []site {
		target := index.Target{File: made.File, Name: made.Type.Name}
		makers := c.callsOf(target, made.in.outermost, func(reached *callees) bool { return slices.Contains(reached.classes, made) })
		return append(makers, factoryCalls(made)...)
	})
}

// factoryCalls returns the calls by which a class's own methods make objects of the class that they are called on.
func factoryCalls(made *class) (calls []site) {
	for _, method := range made.Methods {
		if fn := ir.FuncOf(method.Value); fn != nil && fn.OfClass {
			for _, at := range made.in.facts.scopes[fn].outermost.calls {
				if callee, ok := at.call.Fun.(*ir.Var); ok && callee.Name == fn.Receiver && fn.Contains(at.call.Span) {
					calls = append(calls, at.site)
				}
			}
		}
	}
	return calls
}
