//go:build cgo

package python

import (
	"testing"

	"github.com/envlint/envlint/internal/ir/irtest"
)

var lowerings = []struct{ name, source, want string }{
	{
		"library names",
		`import os.path, subprocess as sp
from os import environ as e
sp.run(os.path.join(a), env=e.copy())
os.environ = {}`,
		`(Assign os @os define)
(Assign sp @subprocess define)
(Assign e @os.environ define)
(Call @subprocess.run [(Call @os.path.join [@a]) (Arg "env" (Call (Member @os.environ "copy")))])
(Assign (Member @os "environ") (Record))`,
	},
	{
		"an import that is also assigned",
		`try:
    import pty
except ImportError as e:
    pty = None
pty.spawn()`,
		`(Try [(Assign pty @pty define)] handlers:[[(Assign e (Unknown) define) (Assign pty nil define)]])
(Call (Member pty "spawn"))`,
	},
	{
		"import in a function",
		`def f():
    import os
    return os.getenv("K")`,
		`(Assign f (Func "f" [(Return (Call @os.getenv ["K"]))]) define)`,
	},
	{
		"star import of a library",
		`from os import *
from subprocess import *
run(len(environ))`,
		`(Call @subprocess.run [(Call @len [@os.environ])])`,
	},
	{
		"arguments",
		`f(1, -2, *a.b(), k=None, **kw)
[*x.y, *z[0], *p + q]`,
		`(Call @f [1 -2 (Arg (Call @a.b) spread) (Arg "k" nil) (Arg @kw keywords)])
(List items:[(Arg @x.y spread) (Arg (Index @z 0) spread) (Arg (Binary + @p @q) spread)])`,
	},
	{
		"parameters",
		`async def f(a, /, b=1, *c, d: int = 2, **e): pass`,
		`(Assign f (Func "f" params:[(Param "a") (Param "b" default:1) (Param "c" rest) (Param "d" default:2) (Param "e" keywords)] async pause) define)`,
	},
	{
		"strings",
		`x = "a\n\x41\101\u00e9\d" 'b' r"\n\\" b"\x41"
y = f"{{{a}}} {b!r} {c:>3}" "z"`,
		`(Assign x "a\nAAé\\db\\n\\\\A" define)
(Assign y (Concat ["{" @a "} " (Call @repr [@b]) " " (Unknown [@c]) "z"]) define)`,
	},
	{
		"a hash in a string",
		`x = """
# kept
"""
y = f"""
# {x}
"""`,
		`(Assign x "\n# kept\n" define)
(Assign y (Concat ["\n# " x "\n"]) define)`,
	},
	{
		"comprehensions",
		`k = 1
{k: v for k, v in k if v}
any(a for b in c for a in b)`,
		`(Assign k 1 define)
(Do [(Assign #1 (Record) define) (Range (List items:[k#2 v#3]) over:k items [(If v#3 then:[(Assign (Index #1 k#2) v#3)])])] #1)
(Call @any [(Do [(Assign #4 (List) define) (Range b#5 over:@c items [(Range a#6 over:b#5 items [(Call (Member #4 "append") [a#6])])])] #4)])`,
	},
	{
		"generator",
		`def f():
    yield 1
    yield from g
    return`,
		`(Assign f (Func "f" [(Assign #yields (List) define) (Call (Member #yields "append") [1]) (Call (Member #yields "extend") [@g]) (Return #yields) (Return #yields)]) define)`,
	},
	{
		"context manager",
		`from contextlib import contextmanager
@contextmanager
def f():
    yield 1`,
		`(Assign contextmanager @contextlib.contextmanager define)
(Assign f (Func "f" [(Assign #yields (List) define) (Assign #yields 1 define) (Yield #yields) (Return #yields)] manager) define)`,
	},
	{
		"assignments",
		`a = b = f()
a += [1]
d |= e
d[f()] += 1
(p, *q), r = s
a[:] = b`,
		`(Assign #1 (Call @f) define)
(Assign a #1 define)
(Assign b #1 define)
(Assign a (Binary + a (List items:[1])) define)
(Call (Member d "update") [@e])
(Assign #2 (Call @f) define)
(Assign (Index d #2) (Binary + (Index d #2) 1))
(Assign (List items:[(List items:[p (Arg q spread)]) r]) @s define)
(Assign #3 (List items:[(Arg b spread)]) define)
(Call (Member a "clear"))
(Call (Member a "extend") [#3])`,
	},
	{
		"comparisons",
		`a is not None
k not in d
1 < f() <= 3
a > b`,
		`(Not (Binary == @a nil))
(Not (Binary in @k @d))
(Binary && (Do [(Assign #1 (Call @f) define)] (Binary < 1 #1)) (Not (Binary < 3 #1)))
(Binary < @b @a)`,
	},
	{
		"slices",
		`a[1:]
a[:-1]
a[::2]`,
		`(Slice @a low:1)
(Slice @a high:-1)
(Unknown [(Slice @a) 2])`,
	},
	{
		"global and nonlocal",
		`def f():
    global g
    g = n = 1
    def h():
        nonlocal n
        n = 2`,
		`(Assign g (Unknown) define)
(Assign f (Func "f" [(Assign g 1) (Assign n 1 define) (Assign h (Func "h" [(Assign n 2)]) define)]) define)`,
	},
	{
		"walrus and lambda",
		`if (n := f()): g = lambda x=n: x`,
		`(If (Do [(Assign n (Call @f) define)] n) then:[(Assign g (Func "g" params:[(Param "x" default:n)] [(Return x)]) define)])`,
	},
	{
		"del and assert",
		`del e["K"], o.x, v
assert ok, "why"`,
		`(Delete (Index @e "K"))
(Delete (Member @o "x"))
(If (Not @ok) then:[(Throw "why")])`,
	},
	{
		"branches",
		`if a: f()
elif b: g()
else: raise E from c`,
		`(If @a then:[(Call @f)] else:[(If @b then:[(Call @g)] else:[(Throw @E)])])`,
	},
	{
		"loop with else",
		`for x in y:
    while z: break
    break
else: f()`,
		`(Block label:"#1" [(Range x over:@y items [(While @z [(Break)]) (Break label:"#1")]) (Call @f)])`,
	},
	{
		"try and with",
		`try: a()
except A: pass
else: b()
finally: c()
with open(p) as f, lock: f.read()`,
		`(Try [(Call @a) (Call @b)] handlers:[[]] finally:[(Call @c)])
(With manager:(Call @open [@p]) f [(With manager:@lock [(Call (Member f "read"))])])`,
	},
	{
		"suppress",
		`import contextlib
with contextlib.suppress(KeyError): del e[k]`,
		`(Assign contextlib @contextlib define)
(Try [(Delete (Index @e @k))] handlers:[[]])`,
	},
	{
		"match",
		`match f():
    case "a" | -1: g()
    case [x, *_] if x: g(x)
    case P(y=y): g(y)
    case _: h()`,
		`(Assign #1 (Call @f) define)
(If (Binary || (Binary == #1 "a") (Binary == #1 -1)) then:[(Call @g)] else:[(If (Binary && (Not (Binary < (Call @len [#1]) 1)) (Do [(Assign x (Index #1 0) define)] x)) then:[(Call @g [x])] else:[(If (Unknown) then:[(Assign y (Unknown) define) (Call @g [y])] else:[(Call @h)])])])`,
	},
	{
		"methods",
		`class A(B):
    def m(self, x): super().m()
    @staticmethod
    def s(x): pass
    @classmethod
    def c(cls): pass
    @property
    def p(self): pass
    @p.setter
    def p(self, v): pass`,
		`(Assign A (Class type:<a.py:A> bases:[@B] methods:[(Attribute "m" (Func "m" receiver:"self" owner:<a.py:A> params:[(Param "x")] [(Call (Member (Call @super) "m"))])) (Attribute "s" (Func "s" owner:<a.py:A> params:[(Param "x")])) (Attribute "c" (Func "c" receiver:"cls" owner:<a.py:A> ofclass)) (Attribute "p" (Func "p" receiver:"self" owner:<a.py:A> getter)) (Attribute "p#1" (Func "p" receiver:"self" owner:<a.py:A> params:[(Param "v")]))]) define)`,
	},
	{
		"class scope",
		`X = 0
class A:
    X = 1
    Y = X
    len = len
    def m(self): return X`,
		`(Assign X 0 define)
(Assign X#1 1 define)
(Assign A (Class type:<a.py:A> methods:[(Attribute "m" (Func "m" receiver:"self" owner:<a.py:A> [(Return X)]))] fields:[(Attribute "X" X#1) (Attribute "Y" X#1) (Attribute "len" @len)]) define)`,
	},
	{
		"dataclass",
		`from dataclasses import dataclass, field
@dataclass(frozen=True)
class A:
    K = 1
    a: str
    b: str = field(default="x")
    c: dict = field(default_factory=dict)`,
		`(Assign dataclass @dataclasses.dataclass define)
(Assign field @dataclasses.field define)
(Assign A (Class type:<a.py:A> fields:[(Attribute "a") (Attribute "b" "x") (Attribute "c" (Call @dict)) (Attribute "K" 1)] positional) define)`,
	},
	{
		"typed dictionary",
		`from typing import TypedDict
class A(TypedDict):
    a: str
def f(a: A): pass`,
		`(Assign TypedDict @typing.TypedDict define)
(Assign A @dict define)
(Assign f (Func "f" params:[(Param "a")]) define)`,
	},
	{
		"annotations",
		`class A: pass
def f(a: A, b: "A | None", c: Optional["A"], d: list[A], e: A | int) -> A[int]:
    x: A = a`,
		`(Assign A (Class type:<a.py:A>) define)
(Assign f (Func "f" params:[(Param "a" type:<a.py:A>) (Param "b" type:<a.py:A>) (Param "c" type:<a.py:A>) (Param "d") (Param "e")] result:<a.py:A> [(Assign x a define type:<a.py:A>)]) define)`,
	},
	{
		"handlers",
		`@app.post("/x")
def a(): pass
@mock.patch("x")
def b(): pass
class H:
    def do_GET(self): pass`,
		`(Assign a (Func "a" concurrent) define)
(Assign b (Func "b") define)
(Assign H (Class type:<a.py:H> methods:[(Attribute "do_GET" (Func "do_GET" receiver:"self" owner:<a.py:H> concurrent))]) define)`,
	},
	{
		"module names",
		`__name__ == "__main__" and __file__.upper()`,
		`(Binary && (Binary == @__name__ "__main__") (Call (Member @__file__ "upper")))`,
	},
	{
		"a dedent inside brackets",
		`def f():
    if a:
        x = (1 +
  2)
        return x`,
		`(Assign f (Func "f" [(If @a then:[(Assign x (Binary + 1 2) define) (Return x)])]) define)`,
	},
	{
		"type parameter defaults",
		`def f[T = int](x): pass`,
		`(Assign f (Func "f" params:[(Param "x")]) define)`,
	},
}

func TestLower(t *testing.T) {
	for _, c := range lowerings {
		t.Run(c.name, func(t *testing.T) {
			file := irtest.Lower(t, New(irtest.Sources{"a.py": c.source}), "a.py")
			if got := irtest.Print(file); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func FuzzLower(f *testing.F) {
	for _, c := range lowerings {
		f.Add(c.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		const path = "a.py"
		file, err := New(irtest.Sources{path: source}).Lower(path)
		if err != nil {
			return
		}
		if err := irtest.Check(file); err != nil {
			t.Error(err)
		}
	})
}
