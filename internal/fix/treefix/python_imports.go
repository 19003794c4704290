package treefix

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/outline"
	"github.com/envlint/envlint/internal/ir"
)

var importsOS = regexp.MustCompile(`^import (.*, *)?os(\.\w+)? *(,|$)`)

// bypassesEnviron matches the calls that change what a child inherits without showing in os.environ.
var bypassesEnviron = regexp.MustCompile(`\b(putenv|unsetenv)\(`)

// environIsBypassed looks for such a call in this file, and in those that it names or that name it, as an import would.
func (p *Python) environIsBypassed() bool {
	names := func(user, module edit.Source) bool {
		name := strings.TrimSuffix(strings.TrimSuffix(module.Path, "/__init__.py"), path.Ext(module.Path))
		return regexp.MustCompile(`\b(import|from) .*\b` + regexp.QuoteMeta(path.Base(name)) + `\b`).MatchString(user.Text)
	}
	return slices.ContainsFunc(p.Project.Containing(ir.Python, "tenv("), func(file edit.Source) bool {
		return bypassesEnviron.MatchString(file.Text) && (file.Path == p.Path || names(p.Source, file) || names(file, p.Source))
	})
}

// withOS adds the import of os if a patch needs os.environ. It is nil if that is not the process's environment at the call.
func (p *Python) withOS(patch edit.Patch, call *outline.Node) edit.Patch {
	if !slices.ContainsFunc(patch, func(e edit.Edit) bool { return strings.Contains(e.Text, environ) }) {
		return patch
	}
	if p.environIsBypassed() {
		return nil
	}
	imported := false
	for n := range p.Root.All() {
		scope := n.Scope()
		switch {
		case scope != p.Root && !scope.Covers(call.Start, call.End):
		case n.Type == "import_statement" && importsOS.MatchString(n.Text):
			// An import further down makes the name local, and unbound so far.
			if scope == call.Scope() && n.Start > call.Start && (scope != p.Root || !imported) {
				return nil
			}
			imported = imported || n.Parent.Covers(call.Start, call.End)
		case n.Kind == outline.Name && n.Text == "os" && n.Parent.Type != "attribute" && !isModuleName(n.Parent):
			return nil
		}
	}
	if imported {
		return patch
	}
	return append(edit.Patch{p.importOS()}, patch...)
}

// isModuleName tells os in "import os" and "from os import x" from that in "from x import os".
func isModuleName(n *outline.Node) bool {
	return n.Type == "dotted_name" && (n.Parent.Type != "import_from_statement" || n.Role == "module_name")
}

// importOS goes in order among the file's first imports, and after its docstring and those from __future__.
func (p *Python) importOS() edit.Edit {
	var previous *outline.Node
	for i, n := range p.Root.Children {
		switch {
		case i == 0 && n.Last().Is(outline.String) && n.Type == "expression_statement" || n.Type == "future_import_statement":
		case n.Type == "import_statement" && n.Text < "import os" && (previous == nil || strings.Count(p.Text[previous.End:n.Start], "\n") < 2):
			previous = n
		case previous != nil:
			return p.Insert(p.LineEnd(previous.End), "\nimport os")
		default:
			return p.Insert(p.LineStart(n.Start), "import os\n")
		}
	}
	return edit.Edit{}
}
