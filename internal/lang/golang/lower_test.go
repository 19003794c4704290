package golang

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/ir/irtest"
)

// project is an ir.Sources in memory.
type project map[string]string

func (p project) Paths(ir.Language) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p)), func(name string) bool { return !strings.HasSuffix(name, ".go") })
}

func (p project) Read(name string) ([]byte, error) {
	if text, ok := p[name]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func lower(t *testing.T, front *FrontEnd, name string) *ir.File {
	t.Helper()
	file, err := front.Lower(name)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// lastBody prints the body of a file's last function.
func lastBody(file *ir.File) string {
	last := file.Main.Body[len(file.Main.Body)-1].(*ir.Assign).Value.(*ir.FuncLit)
	return strings.ReplaceAll(irtest.Print(&ir.File{Main: last.Func}), "\n", " ")
}

const prelude = `package p

import (
	"io"
	"os"
	run "os/exec"
	"strings"
	"sync"
	"sync/atomic"

	"example.org/go-yaml.v3"
	"example.org/pty/v2"
)

const key, count = "POOL" + "_ID", iota + 2

type base struct{ env []string }

func (b *base) start(args ...string) {}

type plan struct {
	*base
	name string
}

type wrapped struct {
	sync.Mutex
	*run.Cmd
}

type names []string

var global string

func first[T any](items []T) T { return items[0] }

func two() (int, int)
`

var bodies = []struct{ name, code, want string }{
	{
		"libraries", `run.Command(key, os.Args[1:]...); pty.Start(yaml.Marshal)`,
		`(Call @os/exec.Command ["POOL_ID" (Arg (Slice @os.Args low:1) spread)]) (Call @example.org/pty/v2.Start [@example.org/go-yaml.v3.Marshal])`,
	},
	{
		"constants", `print(count, 'a', 1.5, -1, len(key) > 1, nil)`,
		`(Call @print [2 "a" (Unknown) -1 true nil])`,
	},
	{
		"shadowing", `os := s; { os := os + "x"; global = os }; print(os)`,
		`(Assign os s define) (Assign os#2 (Binary + os "x") define) (Assign <p.go:global> os#2) (Call @print [os])`,
	},
	{
		"closure", `g := func(s string) { m[s] = s }; defer g(s); go g(s)`,
		`(Assign g (Func "g" params:[(Param "s#2")] [(Assign (Index m s#2) s#2)]) define) (Defer call:(Call g [s])) (Call g [s] concurrent)`,
	},
	{
		"zero values", `var (a string; b int; c bool; d []string; e plan; g *run.Cmd; h [2]string)`,
		`(Assign a "" define) (Assign b 0 define) (Assign c false define) (Assign d nil define) (Assign e (Record type:<p.go:plan>) define type:<p.go:plan>) (Assign g nil define type:<:os/exec.Cmd>) (Assign h (Call @make [2]) define)`,
	},
	{
		"library zero values", `var (b strings.Builder; w io.Writer; p atomic.Pointer[plan]); b.Reset()`,
		`(Assign b (Record type:<:strings.Builder>) define type:<:strings.Builder>) (Assign w (Unknown) define type:<:io.Writer>) (Assign p (Unknown) define type:<:sync/atomic.Pointer>) (Call (Member b "Reset" type:<:strings.Builder>))`,
	},
	{
		"new", `print(new(plan), new(run.Cmd), new(string))`,
		`(Call @print [(Record type:<p.go:plan>) (Record type:<:os/exec.Cmd>) (Do [(Assign #new "" define)] (AddressOf #new))])`,
	},
	{
		"make", `print(make([]string, 0, 9), make(names, len(s)), make(map[string]int), make(chan int))`,
		`(Call @print [(List) (Call @make [(Call @len [s])]) (Record) (Unknown)])`,
	},
	{
		"struct literals", `print(&plan{nil, s}, []*plan{{name: s}}, struct{ a int }{1}, []run.Cmd{{Path: s}})`,
		`(Call @print [(Record type:<p.go:plan> fields:[(Field "base" nil) (Field "name" s)]) (List items:[(Record type:<p.go:plan> fields:[(Field "name" s)])]) (Record type:<:struct> fields:[(Field "a" 1)]) (List items:[(Record type:<:os/exec.Cmd> fields:[(Field "Path" s)])])])`,
	},
	{
		"other literals", `print(map[string]names{key: {s}}, [...]string{1: s, "b"}, yaml.Map{s: 1}, yaml.List{s})`,
		`(Call @print [(Record fields:[(Field "POOL_ID" (List items:[s]))]) (List items:[nil s "b"]) (Record fields:[(Field s 1)]) (List items:[s])])`,
	},
	{
		"literal that go/types skips", `print(yaml.Map{key: {global, s}})`,
		`(Call @print [(Record fields:[(Field "POOL_ID" (List items:[<p.go:global> s]))])])`,
	},
	{
		"promotion", `var p plan; p.start(p.env...)`,
		`(Assign p (Record type:<p.go:plan>) define type:<p.go:plan>) (Call (Member (Member p "base" type:<p.go:plan>) "start" type:<p.go:base>) [(Arg (Member (Member p "base" type:<p.go:plan>) "env" type:<p.go:base>) spread)])`,
	},
	{
		"promotion from a library", `var w wrapped; w.Lock(); w.Env = nil`,
		`(Assign w (Record type:<p.go:wrapped>) define type:<p.go:wrapped>) (Call (Member (Member w "Mutex" type:<p.go:wrapped>) "Lock" type:<:sync.Mutex>)) (Assign (Member (Member w "Cmd" type:<p.go:wrapped>) "Env" type:<:os/exec.Cmd>) nil)`,
	},
	{
		"method expression", `print((*base).start)`,
		`(Call @print [(Func "start" params:[(Param "#receiver" type:<p.go:base>) (Param "#arguments" rest)] [(Return (Call (Member #receiver "start" type:<p.go:base>) [(Arg #arguments spread)]))])])`,
	},
	{
		"conversions", `print(names(nil), []byte(s), x.(string), (*plan)(nil))`,
		`(Call @print [nil s x nil])`,
	},
	{
		"generics", `print(first[string](nil), first(names{}))`,
		`(Call @print [(Call <p.go:first> [nil]) (Call <p.go:first> [(List)])])`,
	},
	{
		"several results", `a, _ := two(); _ = a; print(two())`,
		`(Assign (List items:[a _]) (Call <p.go:two>) define) a (Call @print [(Arg (Call <p.go:two>) spread)])`,
	},
	{
		"comma ok", `v, ok := m[s]; _, ok = x.(int); _, ok = m[os.Getenv(v)]`,
		`(Assign (List items:[v ok]) (List items:[(Index m s) (Binary in s m)]) define) (Assign (List items:[_ ok]) (List items:[x (Unknown)])) (Assign (List items:[_ ok]) (Do [(Assign #value (Call @os.Getenv [v]) define)] (List items:[(Index m #value) (Binary in #value m)])))`,
	},
	{
		"operators", `print(s != "", s > "", s <= "", !(s == "" && x == nil), s[0]+1)`,
		`(Call @print [(Not (Binary == s "")) (Binary < "" s) (Not (Binary < "" s)) (Not (Binary && (Binary == s "") (Binary == x nil))) (Unknown [(Index s 0) "\x01"])])`,
	},
	{
		"updates", `s += "x"; m[os.Getenv(s)] += s; delete(m, s); panic(s)`,
		`(Assign s (Binary + s "x")) (Assign #value (Call @os.Getenv [s]) define) (Assign (Index m #value) (Binary + (Index m #value) s)) (Delete (Index m s)) (Throw s)`,
	},
	{
		"pointers", `p := &s; *p = ""; os.Args = nil`,
		`(Assign p (AddressOf s) define) (Assign (Deref p) "") nil`,
	},
	{
		"counting", `for i := 0; i < len(s); i++ { continue }`,
		`(Assign i 0 define) (While (Binary < i (Call @len [s])) [(Break continue)] post:[(Assign i (Binary + i 1))])`,
	},
	{
		"range", `for _, e := range os.Environ() { print(e) }; for s = range m {}; for l := range strings.Lines(s) {}`,
		`(Range e over:(Call @os.Environ) [(Call @print [e])]) (Range #item over:m [(Assign s #item)]) (Range l over:(Call @strings.Lines [s]))`,
	},
	{
		"range over a number", `for i := range len(os.Args) { print(i) }`,
		`(Assign #limit (Call @len [@os.Args]) define) (Assign #count 0 define) (While (Binary < #count #limit) [(Assign i #count define) (Call @print [i])] post:[(Assign #count (Binary + #count 1))])`,
	},
	{
		"switch", `switch os.Getenv(s) { default: return; case "a", key: break }`,
		`(Assign #switch (Call @os.Getenv [s]) define) (Block [(If (Binary || (Binary == #switch "a") (Binary == #switch "POOL_ID")) then:[(Break)] else:[(Return)])])`,
	},
	{
		"fallthrough", `switch { case s == "": print(); fallthrough; default: return }`,
		`(Block [(Assign #case -1 define) (If (Binary == s "") then:[(Assign #case 0 define)] else:[(Assign #case 1 define)]) (If (Binary == #case 0) then:[(Call @print) (Assign #case 1 define)]) (If (Binary == #case 1) then:[(Return)])])`,
	},
	{
		"type switch", `switch v := os.Stdin.Sys().(type) { case *plan: print(v); default: }`,
		`(Assign #switch (Call (Member @os.Stdin "Sys")) define) (Block [(If (Unknown) then:[(Assign v #switch define type:<p.go:plan>) (Call @print [v])] else:[(Assign v#2 #switch define)])])`,
	},
	{
		"select", `var c chan int; select { case v := <-c: print(v); case c <- 1: }`,
		`(Assign c nil define) (Block [(If (Unknown) then:[(Assign v (Unknown [c]) define) (Call @print [v])] else:[(Call @<- [c 1])])])`,
	},
	{
		"labels", `outer: for { for { continue outer } }`,
		`(While label:"outer" [(While [(Break label:"outer" continue)])])`,
	},
	{
		"goto forward", `for { if x == nil { goto end }; break; end: print() }`,
		`(While label:"#label" [(Block label:"#to:end" [(If (Binary == x nil) then:[(Break label:"#to:end")]) (Break label:"#label")]) (Call @print)])`,
	},
	{
		"goto backward", `again: print(); if x == nil { goto again }`,
		`(While label:"#from:again" [(Call @print) (If (Binary == x nil) then:[(Break label:"#from:again" continue)]) (Break label:"#from:again")])`,
	},
}

func TestBodies(t *testing.T) {
	for _, test := range bodies {
		t.Run(test.name, func(t *testing.T) {
			front := New(project{"p.go": prelude + "func f(s string, m map[string]string, x any) {\n" + test.code + "\n}"}, nil)
			if got := lastBody(lower(t, front, "p.go")); got != test.want {
				t.Errorf("\n got %s\nwant %s", got, test.want)
			}
			if len(front.problems.typeErrors) > 0 {
				t.Errorf("false type errors: %v", front.problems.typeErrors)
			}
		})
	}
}

func TestDeclarations(t *testing.T) {
	front := New(project{
		"a.go": `package p
import ("net/http"; "github.com/labstack/echo/v4")
type Runner interface { starter; Stop() }
type starter interface { Start() }
type pool[T any] struct{}
type outer struct{ pool[int] }
type alias = outer
var _, limit = register(), 3
var a = new(bool)
var b = new(bool)
func init() {}
func init() {}
func _() {}
func (alias) Serve(_ http.ResponseWriter, rest ...string) (p *pool[int], _ error) { return }
func handle(echo.Context) {}
`,
		"b.go": "package p\nfunc (p *pool[T]) Start() {}\nfunc register() int",
	}, nil)
	want := `(Assign Runner (Class type:<a.go:Runner> methods:[(Attribute "Start" signature:":") (Attribute "Stop" signature:":")] interface) define)
(Assign starter (Class type:<a.go:starter> methods:[(Attribute "Start" signature:":")] interface) define)
(Assign pool (Class type:<a.go:pool> methods:[(Attribute "Start" <b.go:pool.Start> signature:":")]) define)
(Assign outer (Class type:<a.go:outer> methods:[(Attribute "Serve" <a.go:outer.Serve> signature:"ResponseWriter,[string]...:[pool],error") (Attribute "Start" (Func "Start" receiver:"#receiver" owner:<a.go:outer> params:[(Param "#arguments" rest)] [(Return (Call (Member (Member #receiver "pool" type:<a.go:outer>) "Start" type:<a.go:pool>) [(Arg #arguments spread)]))]) signature:":")]) define)
(Call <b.go:register>)
(Assign limit 3 define)
(Assign a (Do [(Assign #new false define)] (AddressOf #new)) define)
(Assign b (Do [(Assign #new#2 false define)] (AddressOf #new#2)) define)
(Assign init (Func "init") define)
(Assign init#2 (Func "init") define)
(Assign outer.Serve (Func "Serve" receiver:"_" owner:<a.go:outer> params:[(Param "_" type:<:net/http.ResponseWriter>) (Param "rest" rest)] result:<a.go:pool> [(Assign p nil define type:<a.go:pool>) (Assign #result nil define) (Return (List items:[p #result]))] concurrent fallible) define)
(Assign handle (Func "handle" params:[(Param "_" type:<:github.com/labstack/echo/v4.Context>)] concurrent) define)`
	if got := irtest.Print(lower(t, front, "a.go")); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSpans(t *testing.T) {
	text := "package p\r\nimport \"os\"\r\nconst key = \"ID\"\r\n//line other.go:90\r\n" +
		"func f() { _ = \"é envlint:ignore\"; go os.Getenv(key) } // envlint:ignore why\r\n"
	file := lower(t, New(project{"p.go": text}, nil), "p.go")
	spans := file.Directives
	ir.Inspect(&ir.FuncLit{Func: file.Main}, func(node ir.Node) bool {
		if call, ok := node.(*ir.Call); ok {
			spans = append(spans, call.Span, call.Args[0].Value.At())
		}
		return true
	})
	var got []string
	for _, span := range spans {
		got = append(got, text[span.Start:span.End])
	}
	if want := []string{"// envlint:ignore why", "os.Getenv(key)", "key"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzLower(f *testing.F) {
	for _, test := range bodies {
		f.Add(prelude + "func f(s string, m map[string]string, x any) {\n" + test.code + "\n}")
	}
	f.Add("package p; type T struct{ *T; T }; type U U; func (T) () {}; func () f() { var t T; t.x = U{1: 2}; goto a }")
	f.Add("package p; import . \"\"; var a, b = b; func f() { a, b += 1; for a.b := range 3 { a.c := make(); switch { case: } } }")
	f.Fuzz(func(t *testing.T, text string) {
		sources := project{"p.go": text, "q.go": "package p; type sibling struct{ plan }"}
		file, err := New(sources, nil).Lower("p.go")
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") {
				t.Fatalf("not a syntax error: %v", err)
			}
			return
		}
		ir.Inspect(&ir.FuncLit{Func: file.Main}, func(node ir.Node) bool {
			if at := node.At(); at.File != "p.go" || at.Start > at.End || int(at.End) > len(text) {
				t.Errorf("%T stands at %v", node, at)
			}
			return true
		})
		if irtest.Print(file) != irtest.Print(lower(t, New(sources, nil), "p.go")) {
			t.Error("a second run gives another result")
		}
	})
}
