package ir

// Inspect calls visit for node and, where visit returns true, for each node inside it, in source order.
// It enters function bodies, and shell words, whose parameters it visits as *Expansion and whose words as *Word.
func Inspect(node Node, visit func(Node) bool) {
	inspector(visit).nodes(node)
}

type inspector func(Node) bool

func (visit inspector) nodes(nodes ...Node) {
	for _, node := range nodes {
		if node != nil && visit(node) {
			visit.expression(node)
			visit.statement(node)
			visit.shell(node)
		}
	}
}

func (visit inspector) expression(node Node) {
	switch n := node.(type) {
	case *Unknown:
		visit.nodes(n.Parts...)
	case *Member:
		visit.nodes(n.X)
	case *Index:
		visit.nodes(n.X, n.Key)
	case *Slice:
		visit.nodes(n.X, n.Low, n.High)
	case *Call:
		visit.nodes(n.Fun)
		visit.args(n.Args)
	case *Concat:
		visit.nodes(n.Parts...)
	case *Binary:
		visit.nodes(n.X, n.Y)
	case *Not:
		visit.nodes(n.X)
	case *Cond:
		visit.nodes(n.If, n.Then, n.Else)
	case *List:
		visit.args(n.Items)
	case *Record:
		for _, field := range n.Fields {
			visit.nodes(field.Key, field.Value)
		}
	case *FuncLit:
		visit.nodes(n.Func.Decorators...)
		for _, param := range n.Func.Params {
			visit.nodes(param.Default)
		}
		visit.nodes(n.Func.Body...)
	case *Class:
		visit.nodes(n.Bases...)
		visit.attributes(n.Fields)
		visit.attributes(n.Methods)
	case *Do:
		visit.nodes(n.Body...)
		visit.nodes(n.Value)
	case *AddressOf:
		visit.nodes(n.X)
	case *Deref:
		visit.nodes(n.X)
	}
}

func (visit inspector) statement(node Node) {
	switch n := node.(type) {
	case *Assign:
		visit.nodes(n.Target, n.Value)
	case *Delete:
		visit.nodes(n.Target)
	case *If:
		visit.nodes(n.Cond)
		visit.nodes(n.Then...)
		visit.nodes(n.Else...)
	case *Range:
		visit.nodes(n.Key, n.Value, n.Over)
		visit.nodes(n.Body...)
	case *While:
		visit.nodes(n.Cond)
		visit.nodes(n.Body...)
		visit.nodes(n.Post...)
	case *Block:
		visit.nodes(n.Body...)
	case *Return:
		visit.nodes(n.Value)
	case *Throw:
		visit.nodes(n.Value)
	case *Try:
		visit.nodes(n.Body...)
		for _, handler := range n.Handlers {
			visit.nodes(handler...)
		}
		visit.nodes(n.Finally...)
	case *With:
		visit.nodes(n.Manager, n.Target)
		visit.nodes(n.Body...)
	case *Yield:
		visit.nodes(n.Value)
	case *Defer:
		visit.nodes(n.Call)
	}
}

func (visit inspector) shell(node Node) {
	switch n := node.(type) {
	case *Command:
		visit.assigns(n.Assigns)
		visit.words(n.Words)
	case *Declare:
		visit.assigns(n.Args)
	case *Words:
		visit.words(n.Words)
	case *Word:
		for _, part := range n.Parts {
			if part.Param != nil {
				visit.nodes(part.Param)
			}
			visit.nodes(part.Output...)
		}
	case *Expansion:
		visit.optional(n.Index, n.Arg, n.With)
	case *Test:
		visit.nodes(&n.X, &n.Y)
	case *Subshell:
		visit.nodes(n.Body...)
	case *Pipe:
		visit.nodes(n.Stages...)
	case *Redirect:
		visit.nodes(n.Body)
		visit.optional(n.Output, n.Input, n.InputFile)
	case *ShellFunc:
		visit.nodes(n.Func.Body...)
	}
}

func (visit inspector) args(args []Arg) {
	for _, arg := range args {
		visit.nodes(arg.Value)
	}
}

func (visit inspector) attributes(attributes []Attribute) {
	for _, attribute := range attributes {
		visit.nodes(attribute.Value)
	}
}

func (visit inspector) assigns(assigns []ShellAssign) {
	for i := range assigns {
		visit.optional(assigns[i].Index, &assigns[i].Value)
		visit.words(assigns[i].Keys)
		visit.words(assigns[i].Array)
	}
}

func (visit inspector) words(words []Word) {
	for i := range words {
		visit.nodes(&words[i])
	}
}

func (visit inspector) optional(words ...*Word) {
	for _, word := range words {
		if word != nil {
			visit.nodes(word)
		}
	}
}

// FuncOf returns the function that a node defines, or nil.
func FuncOf(node Node) *Func {
	switch n := node.(type) {
	case *FuncLit:
		return n.Func
	case *ShellFunc:
		return n.Func
	}
	return nil
}
