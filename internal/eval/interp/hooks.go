package interp

import (
	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/seen"
)

// Library stands in for all code outside the project, and for the methods of built-in values.
type Library interface {
	Refine(result value.Value, fn *ir.Func, c *Call) value.Value
	CallBuiltinMethod(receiver value.Value, c *Call) value.Value
	CallLib(name string, c *Call) value.Value
	CallMethodOnAny(u *value.Unknown, c *Call) value.Value
	CallOutside(c *Call, from value.Value) *value.Unknown
	CallUnmodelled(name string, c *Call) *value.Unknown
	ChangesReceiver(method string) bool
	CopiesEnvironment(expr ir.Expr) bool
	DoubtNamedKeys(function string, c *Call)
	InitStruct(r *value.Record)
	InjectedAPI(object *value.Unknown, c *Call) string
	IsField(r *value.Record, name string) bool
	LibValue(name string) value.Value
	MayLaunch(fn *ir.Func) bool
	NoteCommandUse(r *value.Record)
	Property(x value.Value, name string) value.Value
	RunsConcurrently(fn *ir.Func) bool
	SplitLib(name string) (object, key value.Value)
	StoreLib(name string, v value.Value)
	TakesCommands(u *value.Unknown) bool
	UsesEnvironment(fn *ir.Func) bool
}

// Observer logs what functions do with keys, and the calls that the configuration names.
type Observer interface {
	CloseScene(f *Frame)
	CallSpawner(c *Call, callee value.Value, member *ir.Member, dotted string) bool
	DeclaredCallee(c *Call, callee value.Value, member *ir.Member, dotted string) *ir.Func
	DoubtKeysAt(at ir.Span, keys []string)
	DoubtScrubsAt(at ir.Span)
	IsPoolEnv(name string) bool
	IsVerifier(dotted string) bool
	NoteAct(kind seen.ActKind, name string, outcome cond.Cond)
	NoteAttempt(name, why string)
	NoteEarlierReads(v value.Value, inField bool)
	NoteNamedCall(dotted string, c *Call, callee *ir.Func, result value.Value)
	NotePoolReturn(v value.Value)
	NoteReturn(v value.Value, written ir.Expr, failure bool)
	NoteStruct(r *value.Record)
	NoteUse(name string, place any, v value.Value, final func() value.Value)
}

// Shell runs the nodes that only shell code has, and keeps the status of its commands.
type Shell interface {
	EvalShell(node ir.Node) value.Value
	OverwriteShellVariable(name string, to value.Value)
	ReadLoop(loop *ir.While) (records *value.List, assign func(record value.Value))
	SetStatus(success cond.Cond)
	Status() cond.Cond
	Succeed()
}
