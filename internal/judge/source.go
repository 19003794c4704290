package judge

import (
	"slices"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/known/lexicon"
	"github.com/envlint/envlint/internal/seen"
)

// This file says when two programs that are not known come from the same place.

// sameSource reports whether two unknown programs come from one field, variable or setting.
func sameSource(a, b *seen.Launch) bool {
	if a.Source == "" || b.Source == "" {
		return false
	}
	if holderOf(a).Name != "" && holderOf(a) == holderOf(b) && fieldOf(a).Name == fieldOf(b).Name {
		return true
	}
	from, to := a.Stack[0].Func, b.Stack[0].Func
	isOneType := from.Owner == to.Owner && from.Owner.Name != ""
	if (isOneType || from.File == to.File) && isStartedAgain(a, b) {
		return true
	}
	if a.Source != b.Source {
		return false
	}
	if a.Computed && fieldOf(a) == nil && lexicon.ProgramBefore(a.Source) == "" {
		// A function such as match or trim gives something else wherever it is called.
		return a.Origin.Expr == b.Origin.Expr
	}
	if a.Origin.Expr != nil && a.Origin.Expr == b.Origin.Expr && a.Source == a.Origin.Func.Name {
		// One function of the project chooses both.
		return true
	}
	if from == to && lexicon.HoldsAnyProgram(a.Source) && a.Origin.Func != nil && b.Origin.Func != nil && a.Origin.Func != b.Origin.Func {
		// One function starts what two others have loaded, each under a name of its own scope.
		return false
	}
	if !lexicon.HoldsAnyProgram(a.Source) || from == to || areImplementations(from, to, a.Source) && !isWaitedFor(a) && !isWaitedFor(b) {
		return true
	}
	// So common a name means one thing only within a file or a type, and as a parameter only within its function or method.
	return (from.File == to.File || isOneType) && !from.HasParam(a.Source) && !to.HasParam(b.Source)
}

// isStartedAgain reports whether a launch takes from a record what another was handed under the same name. Both are left running.
func isStartedAgain(l, first *seen.Launch) bool {
	name := l.Source
	if field := fieldOf(l); field != nil {
		name = field.Name
	}
	isHanded := name == first.Source && first.Stack[0].Func.HasParam(name) && !l.Stack[0].Func.HasParam(name)
	return isHanded && !isWaitedFor(l) && !isWaitedFor(first) && putsInRecord(first.Stack[0].Func, name)
}

// putsInRecord reports whether a function makes a record or an object that has one of its variables under the same name.
func putsInRecord(fn *ir.Func, name string) (puts bool) {
	ir.Inspect(&ir.Do{Body: fn.Body}, func(node ir.Node) bool {
		switch n := node.(type) {
		case *ir.Record:
			puts = puts || slices.ContainsFunc(n.Fields, func(field ir.Field) bool {
				key, ok := field.Key.(*ir.Str)
				return ok && key.Value == name && ir.NameOf(field.Value) == name
			})
		case *ir.Call:
			_, isLibrary := n.Fun.(*ir.Lib)
			puts = puts || !isLibrary && slices.ContainsFunc(n.Args, func(arg ir.Arg) bool { return arg.Name == name && ir.NameOf(arg.Value) == name })
		}
		return !puts
	})
	return puts
}

// areImplementations reports whether two methods are namesakes with the same parameters, which say more than "a command".
func areImplementations(a, b *ir.Func, program string) bool {
	sameName := func(p, q ir.Param) bool { return ir.PlainName(p.Name) == ir.PlainName(q.Name) }
	return areNamesakes(a, b) && a.Owner.Name != "" && b.Owner.Name != "" && slices.EqualFunc(a.Params, b.Params, sameName) &&
		slices.ContainsFunc(a.Params, func(param ir.Param) bool { return ir.PlainName(param.Name) != program })
}

// fieldOf returns the field in which a launch's program is, alone or as the first word, or nil.
func fieldOf(l *seen.Launch) *ir.Member {
	origin := l.Origin.Expr
	if element, ok := origin.(*ir.Index); ok {
		origin = element.X
	}
	field, _ := origin.(*ir.Member)
	return field
}

// holderOf returns the type that has a launch's program in a field, if that is known.
func holderOf(l *seen.Launch) ir.Type {
	if field := fieldOf(l); field != nil {
		return field.Type
	}
	return ir.Type{}
}
