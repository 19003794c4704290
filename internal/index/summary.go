package index

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/lists"
)

// Summary is what a function's text shows, its closures included. That of a top level leaves out its functions.
type Summary struct {
	// Size is the number of nodes.
	Size int
	// Mutates means that it may change an object that it is given.
	Mutates bool
	// HandsOn means that it passes one of its parameters to another function.
	HandsOn bool
	// HasShebang means that one of its strings starts as a script does.
	HasShebang bool
	// Commands are the names of the shell commands that it runs, with "" for any that is not a constant.
	Commands []string
	// refs are the ways in which the function refers to bare names, sorted. A map would take twice the memory.
	refs []ref
	// strings holds the string constants, and in shell the words, sorted.
	strings []string
}

type refKind uint8

const (
	refVar refKind = iota
	refImport
	refMember
	refLib
	refType
	refKeyword
)

type ref struct {
	name string
	// owner is the file of an import, the qualified name of a library's name, or the type that has a member.
	owner  *ir.Type
	kind   refKind
	stores bool
}

var noOwner = &ir.Type{}

func compareRefs(a, b ref) int {
	if a.name != b.name {
		return strings.Compare(a.name, b.name)
	}
	return cmp.Or(cmp.Compare(a.kind, b.kind), strings.Compare(a.owner.Name, b.owner.Name), strings.Compare(a.owner.File, b.owner.File), cmp.Compare(rank(a.stores), rank(b.stores)))
}

func rank(flag bool) int {
	if flag {
		return 1
	}
	return 0
}

// Tops returns the functions of a file that no other function encloses, with its top level first.
func (x *Index) Tops(name string) []*ir.Func {
	f := x.files[name]
	if f == nil {
		return nil
	}
	f.once.Do(func() {
		if lowered := x.Program.File(name); lowered != nil {
			f.tops = TopsOf(lowered)
		}
		f.lowered.Store(true)
	})
	return f.tops
}

// TopsOf is Tops for a file that need not be in an index.
func TopsOf(file *ir.File) []*ir.Func {
	tops := []*ir.Func{file.Main}
	for _, stmt := range file.Main.Body {
		ir.Inspect(stmt, func(node ir.Node) bool {
			fn := ir.FuncOf(node)
			if fn != nil {
				tops = append(tops, fn)
			}
			return fn == nil
		})
	}
	return tops
}

// IsMain reports whether fn is a file's top level.
func (x *Index) IsMain(fn *ir.Func) bool {
	tops := x.Tops(fn.File)
	return len(tops) > 0 && tops[0] == fn
}

// Summary returns what fn's text shows.
func (x *Index) Summary(fn *ir.Func) *Summary {
	return x.summaries.Get(fn, func() *Summary {
		s := summarisers.Get().(*summariser)
		defer summarisers.Put(s)
		*s = summariser{Summary: Summary{refs: s.refs[:0], strings: s.strings[:0]}, fn: fn, topLevel: x.IsMain(fn)}
		ir.Inspect(&ir.FuncLit{Func: fn}, s.visit)
		slices.SortFunc(s.refs, compareRefs)
		slices.Sort(s.strings)
		done := s.Summary
		done.refs = slices.Clone(slices.CompactFunc(s.refs, func(a, b ref) bool { return compareRefs(a, b) == 0 }))
		done.strings = slices.Clone(slices.Compact(s.strings))
		return &done
	})
}

// refsTo returns the ways in which the function refers to a bare name, in no order.
func (s *Summary) refsTo(name string) []ref {
	start, _ := slices.BinarySearchFunc(s.refs, name, func(r ref, name string) int { return strings.Compare(r.name, name) })
	end := start
	for end < len(s.refs) && s.refs[end].name == name {
		end++
	}
	return s.refs[start:end]
}

// Names reports whether the function refers to anything by this bare name.
func (s *Summary) Names(name string) bool { return len(s.refsTo(name)) > 0 }

// Reassigns reports whether the function assigns a variable that it does not define.
func (s *Summary) Reassigns(name string) bool {
	return slices.ContainsFunc(s.refsTo(name), func(r ref) bool { return r.stores && r.kind != refMember })
}

// Fills reports whether the function may store something in a variable or a field, or add to what that holds.
func (s *Summary) Fills(name string) bool {
	refs := s.refsTo(name)
	return slices.ContainsFunc(refs, func(r ref) bool { return r.stores }) || len(refs) > 0 && slices.ContainsFunc(mutators, s.Names)
}

// MayAssign reports whether the function refers to a variable, and assigns a field of that or another object.
func (s *Summary) MayAssign(variable, field string) bool {
	return s.Names(variable) && slices.ContainsFunc(s.refsTo(field), func(r ref) bool { return r.stores && r.kind == refMember })
}

// Spells reports whether the function has a variable's name, alone or in an assignment.
func (s *Summary) Spells(variable string) bool {
	return s.Any(func(word string) bool { return word == variable || strings.Contains(word, variable+"=") })
}

// UsesLib reports whether the function refers to a library's name that wanted accepts.
func (s *Summary) UsesLib(wanted func(qualified string) bool) bool {
	return slices.ContainsFunc(s.refs, func(r ref) bool { return r.kind == refLib && wanted(r.owner.Name) })
}

// Says reports whether one of the function's string constants contains the text.
func (s *Summary) Says(text string) bool {
	return slices.ContainsFunc(s.strings, func(constant string) bool { return strings.Contains(constant, text) })
}

// Holds reports whether one of the function's string constants is the text.
func (s *Summary) Holds(text string) bool { return slices.Contains(s.strings, text) }

// Any reports whether wanted accepts one of the function's string constants or names.
func (s *Summary) Any(wanted func(string) bool) bool {
	return slices.ContainsFunc(s.refs, func(r ref) bool { return wanted(r.name) }) || slices.ContainsFunc(s.strings, wanted)
}

type summariser struct {
	Summary
	fn       *ir.Func
	topLevel bool
}

// summarisers keep their lists, which are long until the repeats are taken out.
var summarisers = sync.Pool{New: func() any { return new(summariser) }}

var mutators = []string{"append", "push", "unshift", "extend", "insert", "update", "pop", "setdefault", "delete", "set", "add", "WriteString"}

func (s *summariser) visit(node ir.Node) bool {
	s.Size++
	switch n := node.(type) {
	case *ir.FuncLit, *ir.ShellFunc:
		return !s.topLevel || ir.FuncOf(n) == s.fn
	case *ir.Str:
		s.strings, s.HasShebang = append(s.strings, n.Value), s.HasShebang || strings.HasPrefix(strings.TrimSpace(n.Value), "#!/")
	case *ir.Word:
		for _, part := range n.Parts {
			if part.Text != "" {
				s.strings = append(s.strings, part.Text)
			}
		}
	case *ir.Call:
		for _, arg := range n.Args {
			if arg.Name != "" {
				s.add(arg.Name, ref{kind: refKeyword})
			}
			s.HandsOn = s.HandsOn || ir.Is[*ir.Var](arg.Value) && s.given(arg.Value)
		}
	case *ir.Declare:
		for _, arg := range n.Args {
			s.add(arg.Name, ref{kind: refVar})
		}
	case *ir.Command:
		if len(n.Words) > 0 {
			s.Commands = lists.Union(s.Commands, n.Words[0].Literal())
		}
		for _, assign := range n.Assigns {
			s.add(assign.Name, ref{kind: refVar})
		}
	case *ir.Expansion:
		s.add(n.Name, ref{kind: refVar})
	case *ir.Lib:
		s.add(n.Name[strings.LastIndexByte(n.Name, '.')+1:], ref{kind: refLib, owner: &ir.Type{Name: n.Name}})
	case *ir.Record:
		s.record(n)
	case *ir.Assign:
		if !n.Define {
			s.store(n.Target)
		}
	case *ir.Delete:
		s.store(n.Target)
	case *ir.AddressOf:
		s.store(n.X)
	default:
		s.name(node, false)
	}
	return true
}

func (s *summariser) record(n *ir.Record) {
	if n.Type.Name == "" {
		return
	}
	s.add(n.Type.Name[strings.LastIndexByte(n.Type.Name, '.')+1:], ref{kind: refType, owner: &n.Type})
	if n.Type.File == "" {
		s.add("", ref{kind: refLib, owner: &n.Type})
	}
	for _, field := range n.Fields {
		if key, ok := field.Key.(*ir.Str); ok {
			s.add(key.Value, ref{kind: refMember, stores: true, owner: &n.Type})
		}
	}
}

func (s *summariser) name(node ir.Node, stores bool) {
	switch n := node.(type) {
	case *ir.Var:
		s.add(n.Name, ref{kind: refVar, stores: stores})
	case *ir.Import:
		s.add(n.Name, ref{kind: refImport, stores: stores, owner: &ir.Type{File: n.File}})
	case *ir.Member:
		s.add(n.Name, ref{kind: refMember, stores: stores, owner: &n.Type})
		s.Mutates = s.Mutates || slices.Contains(mutators, n.Name) && s.given(n.X)
	}
}

func (s *summariser) store(target ir.Expr) {
	s.name(target, true)
	switch n := target.(type) {
	case *ir.Index:
		s.name(n.X, true)
	case *ir.List:
		for _, item := range n.Items {
			s.name(item.Value, true)
		}
	}
	if _, plain := target.(*ir.Var); !plain {
		s.Mutates = s.Mutates || s.given(target)
	}
}

// given reports whether an expression reaches into a parameter or the receiver.
func (s *summariser) given(expr ir.Expr) bool {
	switch n := expr.(type) {
	case *ir.Member:
		return s.given(n.X)
	case *ir.Index:
		return s.given(n.X)
	case *ir.Deref:
		return s.given(n.X)
	case *ir.Var:
		return n.Name == s.fn.Receiver || s.fn.HasParam(n.Name)
	}
	return false
}

func (s *summariser) add(name string, r ref) {
	r.name, r.owner = name, cmp.Or(r.owner, noOwner)
	s.refs = append(s.refs, r)
}
