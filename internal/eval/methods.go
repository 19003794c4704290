package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
)

// The methods of built-in values. Python's and JavaScript's names seldom clash, so each type has one model for both.

// changesReceiver holds the methods whose receiver must be worked out before they are called.
var changesReceiver = expandNames(map[string]bool{
	"append push unshift extend insert update pop setdefault delete set add remove discard clear splice": true,
})

// property returns x.name for a built-in value.
func (m *machine) property(x value, name string) value {
	_, isText := x.(*text)
	switch {
	case name == "length" || name == "size":
		return m.length(x)
	case isText && name == "parent":
		return m.folderOf(x)
	case isText && name == "parents":
		parents := m.newList()
		for range maxCounted {
			x = m.folderOf(x)
			parents.add(cond.True, x)
		}
		return parents
	case isText && name == "name":
		return m.baseOf(x)
	case isText && (name == "pathname" || name == "href"):
		return x
	}
	return &builtin{call: func(c *call) value {
		method := *c
		method.name = name
		return m.callMethod(x, ir.Type{}, &method)
	}}
}

// callBuiltinMethod returns nil for a method that is not modelled.
func (m *machine) callBuiltinMethod(receiver value, c *call) value {
	switch v := receiver.(type) {
	case *text:
		return m.callTextMethod(v, c)
	case *list:
		return m.callListMethod(v, c)
	case *record:
		return m.callRecordMethod(v, c)
	case *pattern:
		return m.callPattern(v, c.name, c)
	case *function, *builtin:
		return m.callFunctionMethod(v, c)
	}
	return nil
}

func (m *machine) callFunctionMethod(f value, c *call) value {
	switch c.name {
	case "bind":
		return m.bound(f, m.forward(c))
	case "call":
		return m.apply(f, m.forward(c))
	case "apply":
		return m.apply(f, &call{at: c.at, args: m.listOf(m.items(m.arg(c, 1), 0)), used: c.used})
	}
	return nil
}

// callMethodOnAny calls a method on an unknown whose type the method's name gives away. It returns nil for others.
func (m *machine) callMethodOnAny(u *unknown, c *call) value {
	if slices.Contains([]string{"wait", "communicate", "Wait"}, c.name) {
		m.waitFor(u.launches, c)
	}
	if c.name == "unref" {
		for _, launch := range u.launches {
			launch.Background = true
		}
	}
	if u.typ.File != "" || m.language() == ir.Go {
		return nil
	}
	switch c.name {
	case "items", "keys", "values", "entries":
		return m.view(u, c.name)
	case "copy":
		return m.copyOf(u)
	case "includes", "has":
		return m.contains(u, orNull(m.arg(c, 0)))
	case "get":
		if key := m.arg(c, 0); key != nil && !holds[*function](m.arg(c, 1)) {
			return m.withDefault(m.index(u, key), m.arg(c, 1))
		}
	case "join":
		if m.language() == ir.JavaScript {
			return m.callListMethod(m.listOf(m.items(u, follow)), c)
		}
	case "map", "filter", "flatMap", "forEach", "some", "every", "concat", "reduce", "find", "findIndex", "sort":
		if m.language() == ir.JavaScript {
			return m.callListMethod(m.listOf(m.items(u, m.effortFor(u))), c)
		}
	case "slice":
		return m.slice(u, m.arg(c, 0), m.arg(c, 1))
	case "format":
		return nil
	}
	return m.callTextMethod(u, c)
}

func (m *machine) callTextMethod(s value, c *call) value {
	arg := func(position int) value { return orNull(m.arg(c, position)) }
	switch c.name {
	case "startswith", "startsWith":
		return m.matchText(prefix, s, arg(0))
	case "endswith", "endsWith":
		return m.matchText(suffix, s, arg(0))
	case "includes":
		return m.matchText(substring, s, arg(0))
	case "indexOf":
		return m.indexOf(s, arg(0))
	case "strip", "trim", "rstrip", "lstrip", "trimEnd", "trimStart":
		if m.arg(c, 0) != nil {
			return s
		}
		return m.mapText(s, strings.TrimSpace)
	case "upper", "toUpperCase":
		return m.mapText(s, strings.ToUpper)
	case "lower", "casefold", "toLowerCase":
		return m.mapText(s, strings.ToLower)
	case "removeprefix":
		return m.trimAffix(s, arg(0), strings.TrimPrefix)
	case "removesuffix":
		return m.trimAffix(s, arg(0), strings.TrimSuffix)
	case "replace", "replaceAll":
		return m.replace(s, arg(0), arg(1), -1)
	case "split":
		if limit, ok := m.argument(c, 1, "maxsplit").(number); ok && m.language() == ir.Python {
			return m.splitAt(s, m.arg(c, 0), limit.n+1)
		}
		return m.splitAt(s, m.arg(c, 0), -1)
	case "partition":
		return m.cut(s, arg(0), func(before, after value, _ bool) value { return m.newList(before, arg(0), after) })
	case "slice", "substring":
		return m.slice(s, m.arg(c, 0), m.arg(c, 1))
	case "encode", "decode", "toString", "absolute", "expanduser", "as_posix":
		return s
	case "joinpath":
		return m.joinPath(append([]value{s}, valuesOf(c.args.items)...)...)
	case "with_name":
		return m.joinPath(m.folderOf(s), arg(0))
	case "write_text", "write_bytes":
		m.writeFile(s, arg(0), false)
		return &unknown{}
	}
	return m.callKnownTextMethod(s, c)
}

// callKnownTextMethod has the methods whose names other types use too.
func (m *machine) callKnownTextMethod(s value, c *call) value {
	t, ok := s.(*text)
	if u, vague := s.(*unknown); vague && c.name == "resolve" && len(c.args.items) == 0 {
		return u
	}
	switch {
	case !ok:
	case c.name == "resolve":
		return t
	case c.name == "open":
		return m.openFile(t)
	case c.name == "join":
		return m.joinItems(orNull(m.arg(c, 0)), t)
	case c.name == "format":
		return m.formatBraces(t, c)
	case c.name == "concat":
		return m.concat(append([]value{t}, valuesOf(c.args.items)...)...)
	case c.name == "find" || c.name == "index":
		return m.indexOf(t, orNull(m.arg(c, 0)))
	case c.name == "match":
		return m.matchPattern(orNull(m.arg(c, 0)), t, "", "")
	case (c.name == "exists" || c.name == "is_file") && m.projectPath(t):
		return cond.True
	}
	return nil
}

func (m *machine) callPattern(p value, method string, c *call) value {
	before, after := "", ""
	switch method {
	case "MatchString", "Match", "test", "search":
	case "fullmatch":
		before, after = "^", "$"
	case "match":
		before = "^"
	default:
		return nil
	}
	matched := m.matchPattern(p, orNull(m.arg(c, 0)), before, after)
	if m.language() == ir.Python {
		return m.choose(matched, &unknown{facts: &facts{exists: cond.True, filled: cond.True}}, null{})
	}
	return matched
}

func (m *machine) callListMethod(l *list, c *call) value {
	first := orNull(m.arg(c, 0))
	switch c.name {
	case "includes", "has":
		return m.contains(l, first)
	case "indexOf":
		return m.choose(m.contains(l, first), m.position(), number{n: -1})
	case "join":
		if isNull(first) {
			first = m.newText(",")
		}
		return m.joinItems(l, first)
	case "concat", "union":
		return m.listOf(append(m.items(l, 0), m.flatten(c.args).items...))
	case "difference":
		return m.combine(ir.Subtract, l, first)
	case "intersection":
		return m.mapItems(l, func(v value, _ number) (value, cond.Cond) { return v, m.contains(first, v) })
	case "copy", "values", "keys", "toSorted", "toArray":
		return m.copyOf(l)
	case "sort", "reverse":
		return l
	case "slice":
		return m.slice(l, m.arg(c, 0), m.arg(c, 1))
	case "at":
		return m.index(l, first)
	case "flat":
		return m.flatten(l)
	case "map":
		return m.mapWith(l, first)
	case "flatMap":
		return m.flatten(m.mapWith(l, first))
	case "filter":
		return m.filter(l, first, true)
	case "forEach":
		m.mapWith(l, first)
		return null{}
	case "some":
		return m.some(m.mapWith(l, first), true)
	case "every":
		return m.some(m.mapWith(l, first), false).Not()
	case "find", "findLast":
		return m.find(l, first)
	case "findIndex":
		found := m.some(m.mapWith(l, first), true)
		at := m.position()
		at.taint = m.Marks(found) & taintPoolEnv
		return m.choose(found, at, number{n: -1})
	case "reduce":
		total := orNull(m.arg(c, 1))
		m.mapItems(l, func(v value, _ number) (value, cond.Cond) {
			total = m.choose(m.path, m.apply(first, m.callWith(total, v)), total)
			return v, cond.False
		})
		return total
	}
	return m.changeList(l, c)
}

func (m *machine) changeList(l *list, c *call) value {
	l.items = slices.Clip(l.items)
	when := m.since(l.made)
	switch first := orNull(m.arg(c, 0)); c.name {
	case "append", "push", "add":
		m.extend(l, c.args.items)
	case "extend", "update":
		m.extend(l, m.items(first, 0))
	case "unshift":
		l.items = slices.Concat(m.guarded(when, c.args.items), l.items)
	case "insert", "splice":
		added := m.guarded(when, m.drop(c.args.items, map[string]int{"insert": 1, "splice": 2}[c.name]))
		at := len(l.items)
		if n, ok := first.(number); ok && n.n >= 0 {
			at = min(n.n, at)
		}
		l.items = slices.Concat(l.items[:at], added, l.items[at:])
		return m.someElement(l)
	case "remove", "discard", "delete":
		l.items = slices.Clone(l.items)
		for i, it := range l.items {
			l.items[i].when = m.And(it.when, m.And(when, m.equal(it.v, first)).Not())
		}
	case "shift":
		head := m.nth(l, 0)
		l.items = m.joinLists(when, m.listOf(m.drop(l.items, 1)), l).items
		return orNull(head)
	default:
		return nil
	}
	return l
}

func (m *machine) callRecordMethod(r *record, c *call) value {
	first := orNull(m.arg(c, 0))
	switch {
	case r.command != nil:
		return m.callCommand(r, c)
	case r.typ == fileType || isBuilder(r):
		return m.callWriter(r, c)
	case r.class != nil || m.language() == ir.Go:
		if c.name == "Do" && holds[*function](first) {
			return m.apply(first, m.callWith())
		}
		return nil
	}
	switch c.name {
	case "get":
		return m.withDefault(m.lookup(r, first), m.argument(c, 1, "default"))
	case "has", "hasOwnProperty":
		return m.has(r, first)
	case "keys", "values", "items", "entries":
		return m.view(r, c.name)
	case "copy":
		return m.copyOf(r)
	case "set":
		m.storeField(r, first, orNull(m.arg(c, 1)))
		return r
	case "pop", "delete":
		var removed value = null{}
		if c.used {
			removed = m.withDefault(m.lookup(r, first), m.arg(c, 1))
		}
		m.remove(r, first)
		return removed
	case "setdefault":
		return m.setDefault(r, first, orNull(m.arg(c, 1)))
	case "update":
		m.spread(r, m.dictionary(c))
		return null{}
	case "clear":
		m.clear(r)
		return null{}
	case "forEach":
		m.mapItems(m.view(r, "items"), func(pair value, _ number) (value, cond.Cond) {
			return m.apply(first, m.callWith(m.index(pair, number{n: 1}), m.index(pair, number{n: 0}))), cond.False
		})
		return null{}
	}
	return nil
}

func (m *machine) setDefault(r *record, key, v value) value {
	name := m.keyOf(key)
	missing := cond.True
	if e := r.find(name.s); e != nil {
		missing = m.Or(e.when.Not(), m.where(e.v, func(old value) cond.Cond {
			if u, ok := old.(*unknown); ok && u.variable != nil {
				return m.factsOf(u).exists.Not()
			}
			return cond.False
		}))
		m.noteAttempt(name.s, "setdefault keeps a value that was inherited")
	}
	m.under(missing, func() { m.storeField(r, key, v) })
	if e := r.find(name.s); e != nil {
		return m.narrow(e.v)
	}
	return v
}

func (m *machine) callWriter(r *record, c *call) value {
	switch c.name {
	case "write", "Write", "WriteString", "WriteByte", "WriteRune":
		return m.write(r, orNull(m.arg(c, 0)))
	case "writelines":
		return m.write(r, m.joinItems(orNull(m.arg(c, 0)), m.newText("")))
	case "Name":
		return m.field(r, "name")
	case "String", "Bytes":
		// A buffer that nothing here wrote to was filled by someone else.
		if r.find("#text") != nil {
			return m.contents(r)
		}
	}
	return &unknown{}
}
