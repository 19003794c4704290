package eval

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
)

// mapType marks JavaScript's Map, whose entries are not its properties.
var mapType = ir.Type{Name: "Map"}

func (m *machine) callJavaScript(name string, c *call) value {
	arg := func(position int) value { return orNull(m.arg(c, position)) }
	if method, ok := strings.CutPrefix(name, "super"); ok && (method == "" || method[0] == '.') {
		if method == "" {
			method = ".constructor"
		}
		return m.apply(m.member(m.superObject(), method[1:], ir.Type{}), c)
	}
	switch strings.Replace(strings.Replace(name, ".promises.", ".", 1), "/promises.", ".", 1) {
	case "process.exit":
		return m.exit(m.arg(c, 0))
	case "util.promisify", "String", "Number", "parseInt", "Object.freeze", "Promise.resolve", "url.fileURLToPath", "fs.realpathSync", "path.normalize":
		return arg(0)
	case "which", "which.sync", "Bun.which":
		return m.lookPath(arg(0))
	case "Boolean":
		return m.truth(arg(0))
	case "typeof":
		return m.each(m.resolve(arg(0), glance), m.typeOf)
	case "path.join", "path.resolve", "path.posix.join":
		return m.joinPath(valuesOf(c.args.items)...)
	case "path.dirname":
		return m.folderOf(arg(0))
	case "path.basename":
		return m.baseOf(arg(0))
	case "URL", "url.URL":
		if m.arg(c, 1) != nil {
			return m.joinPath(m.folderOf(arg(1)), arg(0))
		}
	case "JSON.stringify":
		if holds[*text](arg(0)) || holds[*unknown](arg(0)) {
			return m.shellQuote(arg(0))
		}
	case "shell-quote.quote", "shell-escape":
		return m.shellJoin(arg(0))
	case "execa.parseCommandString", "shell-quote.parse", "string-argv":
		return m.shellSplit(arg(0))
	case "RegExp":
		return m.patternOf(arg(0))
	case "fs.writeFileSync", "fs.writeFile", "Bun.write":
		m.writeFile(arg(0), arg(1), false)
		return &unknown{}
	case "fs.appendFileSync", "fs.appendFile":
		m.writeFile(arg(0), arg(1), true)
		return &unknown{}
	case "fs.existsSync":
		if m.projectPath(arg(0)) {
			return cond.True
		}
	case "async_hooks.AsyncLocalStorage":
		return &unknown{taint: taintEvidence}
	}
	return m.callJavaScriptCollections(name, c, arg)
}

func (m *machine) callJavaScriptCollections(name string, c *call, arg func(int) value) value {
	switch name {
	case "Object.keys", "Object.getOwnPropertyNames", "Object.values", "Object.entries":
		return m.view(arg(0), strings.Replace(lastName(name), "getOwnPropertyNames", "keys", 1))
	case "Object.fromEntries":
		return m.merged(arg(0))
	case "Object.create":
		return m.merged(arg(0))
	case "Object.assign":
		return m.each(m.changed(arg(0)), func(target value) value {
			r, ok := target.(*record)
			if !ok {
				return m.merged(valuesOf(c.args.items)...)
			}
			for _, it := range m.rest(c, 1).items {
				m.under(it.when, func() { m.spread(r, it.v) })
			}
			return r
		})
	case "Object.hasOwn", "Reflect.has", "Object.prototype.hasOwnProperty.call":
		return m.contains(arg(0), arg(1))
	case "Reflect.deleteProperty":
		if r, ok := m.changed(arg(0)).(*record); ok {
			m.remove(r, arg(1))
		}
		return cond.True
	case "structuredClone":
		return m.copyOf(arg(0))
	case "lodash.omit", "lodash/omit", "lodash-es.omit":
		kept := m.merged(arg(0))
		m.removeAll(kept, m.flatten(m.rest(c, 1)))
		return kept
	case "Set":
		return m.newSet(arg(0))
	case "Map":
		r := m.merged(arg(0))
		r.typ = mapType
		return r
	case "Array.from":
		if m.arg(c, 1) != nil {
			return m.mapWith(arg(0), arg(1))
		}
		return m.listOf(m.items(arg(0), 0))
	case "Array.isArray":
		return m.isInstance(arg(0), lib("list"))
	}
	return nil
}

func (m *machine) removeAll(r *record, names value) {
	for _, it := range m.items(names, search) {
		m.under(it.when, func() { m.remove(r, it.v) })
	}
}

func (m *machine) typeOf(v value) value {
	u, isUnknown := v.(*unknown)
	switch kind := typeName(v); {
	case kind == "array":
		return m.newText("object")
	case kind != "":
		return m.newText(kind)
	case isUnknown && u.variable != nil:
		return m.choose(m.exists(u), m.newText("string"), m.newText("undefined"))
	}
	return &unknown{taint: m.taintOf(v, 1) & (taintParam | taintOuterParam)}
}
