package lib

import (
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/eval/value"
	"github.com/envlint/envlint/internal/index"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/util/table"
)

// asPlainModule gives a function the name of the one whose model serves it too.
var asPlainModule = strings.NewReplacer(".promises.", ".", "/promises.", ".", "fs-extra.", "fs.", "graceful-fs.", "fs.")

func javaScriptFunction(name string) function {
	if name == "super" || strings.HasPrefix(name, "super.") {
		return callSuper
	}
	if utility := utilityLibrary.FindStringSubmatch(name); utility != nil {
		return javaScriptUtilities[utility[1]]
	}
	return find(asPlainModule.Replace(name), javaScriptFunctions, javaScriptCollections)
}

func callSuper(m *Model, c call) value.Value {
	method, named := strings.CutPrefix(c.qualified, "super.")
	if !named {
		method = "constructor"
	}
	return m.Apply(m.Member(m.superObject(), method, ir.Type{}), c.Call)
}

// javaScriptFunctions are the functions on the process, paths, files and strings.
var javaScriptFunctions = table.ByName(map[string]function{
	"os.platform":  platform,
	"process.exit": func(m *Model, c call) value.Value { return m.ExitProcess(m.Arg(c.Call, 0)) },
	"util.promisify String Number parseInt Promise.resolve Promise.all url.fileURLToPath fs.realpathSync " +
		"path.normalize String.raw": firstArgument,
	"util.format": func(m *Model, c call) value.Value { return m.sprintf(c.arg(0), m.Rest(c.Call, 1)) },
	"fs.createWriteStream fs.open fs.openSync": func(m *Model, c call) value.Value { return m.openFile(c.arg(0)) },
	"which which.sync Bun.which":               func(m *Model, c call) value.Value { return m.lookPath(c.arg(0)) },
	"assert assert.ok assert.strict assert/strict assert/strict.ok tiny-invariant invariant": func(m *Model, c call) value.Value {
		// Any other assertion is expected to hold, even where evaluation does not see how.
		if holds := m.Truth(c.arg(0)); m.Marks(holds)&value.TaintKey != 0 {
			m.Branch(holds, func() {}, func() { m.ExitProcess(value.Number{Int: 1}) })
		}
		return value.Null{}
	},
	"Boolean":                                func(m *Model, c call) value.Value { return m.Truth(c.arg(0)) },
	"typeof":                                 func(m *Model, c call) value.Value { return m.Each(m.Resolve(c.arg(0), value.Shallow), m.typeOf) },
	"require.resolve":                        resolveModule,
	"path.join path.resolve path.posix.join": func(m *Model, c call) value.Value { return m.JoinPath(value.ValuesOf(c.Args.Items)...) },
	"path.dirname":                           func(m *Model, c call) value.Value { return m.FolderOf(c.arg(0)) },
	"path.basename":                          func(m *Model, c call) value.Value { return m.BaseOf(c.arg(0)) },
	"URL url.URL": func(m *Model, c call) value.Value {
		if m.Arg(c.Call, 1) != nil {
			return m.JoinPath(m.FolderOf(c.arg(1)), c.arg(0))
		}
		if own, ok := c.arg(0).(*value.Text); ok && strings.HasPrefix(own.String, index.Root) {
			return own
		}
		return nil
	},
	"JSON.stringify":                                         quotedAsJSON,
	"shell-quote.quote shell-escape":                         func(m *Model, c call) value.Value { return m.shellJoin(c.arg(0)) },
	"execa.parseCommandString shell-quote.parse string-argv": func(m *Model, c call) value.Value { return m.shellSplit(c.arg(0)) },
	"RegExp": func(m *Model, c call) value.Value {
		return m.patternOf(c.arg(0), strings.Contains(m.StringOf(c.arg(1)), "i"))
	},
	"fs.writeFileSync fs.writeFile fs.outputFile fs.outputFileSync Bun.write": writeFile,
	"fs.writeSync": func(m *Model, c call) value.Value { return m.write(c.arg(0), c.arg(1)) },
	"fs.renameSync fs.rename fs.copyFileSync fs.copyFile": copyFile,
	"fs.appendFileSync fs.appendFile": func(m *Model, c call) value.Value {
		m.WriteFile(c.arg(0), c.arg(1), true)
		return &value.Unknown{}
	},
	"fs.existsSync": func(m *Model, c call) value.Value {
		if m.ProjectPath(c.arg(0)) {
			return cond.True
		}
		return nil
	},
	"async_hooks.AsyncLocalStorage": evidence,
})

// javaScriptCollections are the functions on objects, arrays, sets and maps.
var javaScriptCollections = table.ByName(map[string]function{
	"Object.keys Object.getOwnPropertyNames Object.values Object.entries": func(m *Model, c call) value.Value {
		return m.View(c.arg(0), strings.Replace(ir.LastName(c.qualified), "getOwnPropertyNames", "keys", 1))
	},
	"Object.fromEntries": func(m *Model, c call) value.Value { return m.Merged(c.arg(0)) },
	"Object.create":      func(m *Model, c call) value.Value { return m.layered(c.arg(0), m.NewRecord()) },
	"Object.freeze": func(m *Model, c call) value.Value {
		if r, ok := c.arg(0).(*value.Record); ok && r != m.Process.Env && m.Since(r.Made) == cond.True {
			r.Frozen = true
		}
		return c.arg(0)
	},
	"Object.assign": assignTo,
	"Object.hasOwn Reflect.has Object.prototype.hasOwnProperty.call": func(m *Model, c call) value.Value { return m.Contains(c.arg(0), c.arg(1)) },
	"Reflect.deleteProperty": func(m *Model, c call) value.Value {
		if r, ok := m.Changed(c.arg(0)).(*value.Record); ok {
			m.Remove(r, c.arg(1))
		}
		return cond.True
	},
	"structuredClone": func(m *Model, c call) value.Value { return m.CopyOf(c.arg(0)) },
	"Set":             func(m *Model, c call) value.Value { return m.newSet(c.arg(0)) },
	"Map": func(m *Model, c call) value.Value {
		r := m.Merged(c.arg(0))
		r.Type = value.MapType
		return r
	},
	"Array.from": func(m *Model, c call) value.Value {
		if m.Arg(c.Call, 1) != nil {
			return m.mapWith(c.arg(0), c.arg(1))
		}
		return m.ListOf(m.Items(c.arg(0), value.Cached))
	},
	"Array.isArray": func(m *Model, c call) value.Value { return m.isInstance(c.arg(0), value.Lib("list")) },
})

// resolveModule gives the path of a module of the project. That of a package is not known, but an agent CLI's name stands for it.
func resolveModule(m *Model, c call) value.Value {
	switch name := c.arg(0); {
	case strings.HasPrefix(m.StringOf(name), "."):
		return m.JoinPath(m.FolderOf(m.OwnPath()), name)
	case m.Catalog.Agent(m.StringOf(name)) != nil:
		return name
	}
	return &value.Unknown{}
}

// assignTo lays the other arguments over the first.
func assignTo(m *Model, c call) value.Value {
	return m.Each(m.Changed(c.arg(0)), func(target value.Value) value.Value {
		r, ok := target.(*value.Record)
		if !ok {
			return m.Merged(value.ValuesOf(c.Args.Items)...)
		}
		for _, it := range m.Rest(c.Call, 1).Items {
			m.Under(it.When, func() { m.Spread(r, it.Value) })
		}
		return r
	})
}
