package eval

import (
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/cond"
	"github.com/envlint/envlint/internal/ir"
)

func (m *machine) callGo(name string, c *call) value {
	library, function, _ := strings.Cut(name[strings.LastIndexByte(name, '/')+1:], ".")
	arg := func(position int) value { return orNull(m.arg(c, position)) }
	switch library {
	case "strings", "bytes":
		return m.callGoStrings(function, arg)
	case "slices", "lo":
		return m.callGoSlices(function, c, arg)
	case "maps":
		return m.callGoMaps(function, arg)
	case "os", "syscall", "unix", "ioutil":
		return m.callGoSystem(function, c, arg)
	case "fmt", "errors", "log", "strconv", "io":
		return m.callGoFormat(library+"."+function, c, arg)
	}
	switch library + "." + function {
	case "append.":
		return m.listOf(append(m.items(arg(0), 0), m.rest(c, 1).items...))
	case "len.":
		return m.length(arg(0))
	case "make.":
		return m.newList()
	case "copy.":
		if target, ok := arg(0).(*list); ok {
			m.extend(target, m.items(arg(1), 0))
		}
		return &unknown{}
	case "clear.":
		if r, ok := arg(0).(*record); ok {
			m.clear(r)
		}
		return null{}
	case "cmp.Or":
		var first value = null{}
		for _, it := range slices.Backward(c.args.items) {
			if isNull(first) {
				first = it.v
			} else {
				first = m.choose(m.nonEmpty(it.v), it.v, first)
			}
		}
		return first
	case "exec.LookPath", "execabs.LookPath", "safeexec.LookPath", "filepath.Abs", "filepath.EvalSymlinks":
		return m.newList(arg(0), &unknown{})
	case "filepath.Clean", "path.Clean", "filepath.ToSlash", "filepath.FromSlash":
		return arg(0)
	case "filepath.Join", "path.Join":
		return m.joinPath(valuesOf(c.args.items)...)
	case "filepath.Dir", "path.Dir":
		return m.folderOf(arg(0))
	case "filepath.Base", "path.Base":
		return m.baseOf(arg(0))
	case "filepath.Match", "path.Match":
		return m.newList(m.matchGlob(arg(1), arg(0)), null{})
	case "regexp.MustCompile":
		return m.patternOf(arg(0))
	case "regexp.Compile":
		return m.newList(m.patternOf(arg(0)), null{})
	case "regexp.MatchString":
		return m.newList(m.matchPattern(arg(0), arg(1), "", ""), null{})
	case "regexp.QuoteMeta":
		return arg(0)
	case "shellescape.Quote":
		return m.shellQuote(arg(0))
	case "shellescape.QuoteCommand":
		return m.shellJoin(arg(0))
	case "shellquote.Join":
		return m.shellJoin(c.args)
	case "shlex.Split", "shellquote.Split", "shellwords.Parse":
		return m.newList(m.shellSplit(arg(0)), &unknown{})
	case "sort.Strings", "sort.Slice":
		return null{}
	case "flag.String", "pflag.String", "pflag.StringP":
		return m.choose(m.maybe(), &unknown{}, m.flagDefault(c))
	case "flag.Arg", "flag.Args":
		return &unknown{taint: taintEvidence}
	case "sync.OnceValue", "sync.OnceFunc", "sync.OnceValues":
		return arg(0)
	}
	return nil
}

func (m *machine) shellJoin(argv value) value {
	quoted := m.mapItems(argv, func(v value, _ number) (value, cond.Cond) { return m.shellQuote(v), cond.True })
	return m.joinItems(quoted, m.newText(" "))
}

func (m *machine) callGoStrings(function string, arg func(int) value) value {
	s := arg(0)
	switch function {
	case "HasPrefix":
		return m.matchText(prefix, s, arg(1))
	case "HasSuffix":
		return m.matchText(suffix, s, arg(1))
	case "Contains", "ContainsRune":
		return m.matchText(substring, s, arg(1))
	case "ContainsAny":
		if characters, ok := arg(1).(*text); ok {
			return m.matchText(substring, s, m.characters(characters))
		}
	case "EqualFold":
		return m.equal(m.mapText(s, strings.ToUpper), m.mapText(arg(1), strings.ToUpper))
	case "Index", "IndexByte", "IndexRune":
		return m.indexOf(s, arg(1))
	case "Cut":
		return m.cut(s, arg(1), func(before, after value, found bool) value { return m.newList(before, after, cond.Of(found)) })
	case "CutPrefix":
		return m.newList(m.trimAffix(s, arg(1), strings.TrimPrefix), m.matchText(prefix, s, arg(1)))
	case "CutSuffix":
		return m.newList(m.trimAffix(s, arg(1), strings.TrimSuffix), m.matchText(suffix, s, arg(1)))
	case "TrimPrefix":
		return m.trimAffix(s, arg(1), strings.TrimPrefix)
	case "TrimSuffix":
		return m.trimAffix(s, arg(1), strings.TrimSuffix)
	case "Trim":
		return m.trimAffix(s, arg(1), strings.Trim)
	case "TrimLeft":
		return m.trimAffix(s, arg(1), strings.TrimLeft)
	case "TrimRight":
		return m.trimAffix(s, arg(1), strings.TrimRight)
	case "TrimSpace":
		return m.mapText(s, strings.TrimSpace)
	case "ToUpper":
		return m.mapText(s, strings.ToUpper)
	case "ToLower":
		return m.mapText(s, strings.ToLower)
	case "Clone":
		return s
	case "Split", "SplitSeq":
		return m.splitAt(s, arg(1), -1)
	case "SplitN":
		if limit, ok := arg(2).(number); ok {
			return m.splitAt(s, arg(1), limit.n)
		}
	case "Fields", "FieldsSeq":
		return m.splitAt(s, nil, -1)
	case "Join":
		return m.joinItems(s, arg(1))
	case "Replace", "ReplaceAll":
		return m.replace(s, arg(1), arg(2), -1)
	}
	return nil
}

func (m *machine) callGoSlices(function string, c *call, arg func(int) value) value {
	switch function {
	case "Contains":
		return m.contains(arg(0), arg(1))
	case "ContainsFunc", "ContainsBy", "SomeBy":
		return m.some(m.mapWith(arg(0), arg(1)), true)
	case "Index":
		return m.choose(m.contains(arg(0), arg(1)), m.position(), number{n: -1})
	case "IndexFunc":
		return m.choose(m.some(m.mapWith(arg(0), arg(1)), true), m.position(), number{n: -1})
	case "DeleteFunc", "Reject":
		if isNull(arg(0)) {
			return arg(0)
		}
		return m.filter(arg(0), arg(1), false)
	case "Filter":
		return m.filter(arg(0), arg(1), true)
	case "Clone", "Clip", "Grow", "Sorted", "Collect", "Values", "Compact":
		return m.copyOf(arg(0))
	case "Concat", "AppendSeq":
		return m.flatten(c.args)
	case "Sort", "SortFunc", "Reverse":
		return null{}
	}
	return nil
}

func (m *machine) callGoMaps(function string, arg func(int) value) value {
	switch function {
	case "Keys":
		return m.view(arg(0), "keys")
	case "Values":
		return m.view(arg(0), "values")
	case "Clone", "All", "Collect":
		return m.copyOf(arg(0))
	case "Copy", "Insert":
		m.forEach(m.changed(arg(0)), func(target value) {
			if r, ok := target.(*record); ok {
				m.spread(r, arg(1))
			}
		})
		return null{}
	case "DeleteFunc":
		if r, ok := m.changed(arg(0)).(*record); ok {
			for _, e := range slices.Clone(r.entries) {
				m.under(m.truth(m.apply(arg(1), m.callWith(m.like(e.key, e.key.s), e.v))), func() { m.remove(r, e.key) })
			}
		}
		return null{}
	}
	return nil
}

func (m *machine) callGoSystem(function string, c *call, arg func(int) value) value {
	switch function {
	case "Environ":
		return m.environList(m.process.env)
	case "Getenv":
		return m.withDefault(m.getenv(arg(0)), m.newText(""))
	case "LookupEnv":
		v := m.getenv(arg(0))
		// Whether it exists is asked only if the second result is used.
		return m.newList(m.withDefault(v, m.newText("")), m.onDemand(func() value { return m.exists(v) }))
	case "Setenv":
		m.store(m.process.env, m.resolve(arg(0), follow), arg(1))
		return null{}
	case "Unsetenv":
		m.remove(m.process.env, arg(0))
		return null{}
	case "Clearenv":
		m.clear(m.process.env)
		return null{}
	case "Executable":
		return m.newList(&unknown{taint: taintSelf}, &unknown{})
	case "Getpid", "Getppid", "Getpgrp":
		return &unknown{taint: taintEvidence}
	case "Exit":
		return m.exit(arg(0))
	case "WriteFile":
		m.writeFile(arg(0), arg(1), false)
		return &unknown{}
	case "Create", "OpenFile":
		return m.newList(m.openFile(arg(0)), &unknown{})
	case "CreateTemp", "TempFile":
		return m.newList(m.openFile(m.derive(c.args)), &unknown{})
	}
	return nil
}

// onDemand returns an unknown that is worked out by whichever code first looks at it.
func (m *machine) onDemand(compute func() value) *unknown {
	return &unknown{compute: func(effort) value { return compute() }}
}

func (m *machine) callGoFormat(name string, c *call, arg func(int) value) value {
	switch name {
	case "fmt.Sprintf":
		return m.sprintf(arg(0), m.rest(c, 1))
	case "fmt.Sprint":
		return m.concat(valuesOf(c.args.items)...)
	case "fmt.Fprintf":
		return m.write(arg(0), m.sprintf(arg(1), m.rest(c, 2)))
	case "fmt.Fprint", "io.WriteString":
		return m.write(arg(0), m.concat(valuesOf(m.rest(c, 1).items)...))
	case "fmt.Fprintln":
		return m.write(arg(0), m.concat(m.joinItems(m.rest(c, 1), m.newText(" ")), m.newText("\n")))
	case "fmt.Errorf", "errors.New":
		return &unknown{facts: &facts{exists: cond.True, filled: cond.True}}
	case "log.Fatal", "log.Fatalf", "log.Fatalln", "log.Panic", "log.Panicf":
		return m.exit(number{n: 1})
	case "strconv.Quote":
		return m.shellQuote(arg(0))
	case "strconv.Itoa":
		return m.concat(arg(0))
	case "strconv.Atoi":
		return m.newList(arg(0), &unknown{})
	}
	return nil
}

func (m *machine) sprintf(format value, args *list) value {
	return m.lift(format, func(known value) value {
		t, ok := known.(*text)
		if !ok {
			return m.derive(known, args)
		}
		result, _ := m.format(t, valuesOf(args.items))
		return result
	})
}

func isBuilder(r *record) bool {
	return r.typ.Name == "strings.Builder" || r.typ.Name == "bytes.Buffer"
}

// write adds text to a builder or a file.
func (m *machine) write(target, s value) value {
	m.forEach(m.deref(target), func(option value) {
		r, ok := option.(*record)
		switch {
		case !ok:
		case r.typ == fileType:
			m.writeFile(m.field(r, "name"), s, true)
		case isBuilder(r):
			before := m.contents(r)
			m.put(r, m.newText("#text"), cond.True, m.choose(m.since(r.made), m.concat(before, s), before))
		}
	})
	return &unknown{}
}

func (m *machine) contents(builder *record) value {
	if e := builder.find("#text"); e != nil {
		return e.v
	}
	return m.newText("")
}

// hasGoMethod reports whether a name is a method of a library's type rather than a field.
func (m *machine) hasGoMethod(r *record, name string) bool {
	if r.command != nil {
		return slices.Contains([]string{"Run", "Output", "CombinedOutput", "Start", "Wait", "Environ"}, name)
	}
	return r.typ != ir.Type{} && r.typ.Name != "struct" && name != "Env"
}
