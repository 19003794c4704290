//go:build cgo

package javascript

import (
	"testing"

	"github.com/envlint/envlint/internal/ir/irtest"
)

var lowerings = []struct{ name, path, source, want string }{
	{
		"require", "a.js",
		`const cp = require("node:child_process"), {env, cwd: c} = require("process");
cp.spawn(env.K, c);`,
		`(Assign exports (Record) define)
(Assign cp @child_process define)
(Assign env @process.env define)
(Assign c @process.cwd define)
(Call @child_process.spawn [(Member @process.env "K") @process.cwd])`,
	},
	{
		"a require that is reassigned", "a.js",
		`let p = require("node-pty"); p = null; p.spawn();`,
		`(Assign exports (Record) define)
(Assign p @node-pty define)
(Assign p null)
(Call (Member p "spawn"))`,
	},
	{
		"module.exports", "a.js",
		`module.exports = {a}; exports.f = () => 1; if (require.main === module) g(__dirname);`,
		`(Assign exports (Record) define)
(Assign exports (Record fields:[(Field "a" @a)]))
(Assign (Member exports "f") (Func "f" [(Return 1)]))
(If (Binary == @require.main @module) then:[(Call @g [@__dirname])])`,
	},
	{
		"shadowed names", "a.js",
		`function f(process, require) { return require(process.env); }`,
		`(Assign exports (Record) define)
(Assign f (Func "f" params:[(Param "process") (Param "require")] [(Return (Call require [(Member process "env")]))]) define)`,
	},
	{
		"globals", "a.js",
		`globalThis.process.env.K; process.env = {}; console.log(typeof x, void 0);`,
		`(Assign exports (Record) define)
(Member @process.env "K")
(Assign (Member @process "env") (Record))
(Call @console.log [(Call @typeof [@x]) nil])`,
	},
	{
		"hoisting", "a.js",
		`f(v); function f() { if (a) { var v = 1; } return v; }`,
		`(Assign exports (Record) define)
(Assign f (Func "f" [(If @a then:[(Assign v 1 define)]) (Return v)]) define)
(Call f [@v])`,
	},
	{
		"block scope", "a.js",
		`let x = 1; { let x = 2; f(x); } for (const x of x1) f(x); f(x);`,
		`(Assign exports (Record) define)
(Assign x 1 define)
(Assign x#1 2 define)
(Call @f [x#1])
(Range x#2 over:@x1 items [(Call @f [x#2])])
(Call @f [x])`,
	},
	{
		"object pattern", "a.js",
		`const {A, B: b = 1, [k]: c, D: _, ...rest} = process.env;`,
		`(Assign exports (Record) define)
(Assign A (Member @process.env "A") define)
(Assign #1 (Member @process.env "B") define)
(Assign b (Cond (Binary == #1 nil) then:1 else:#1) define)
(Assign c (Index @process.env @k) define)
(Assign #2 (Record fields:[(Field @process.env)]) define)
(Delete (Member #2 "A"))
(Delete (Member #2 "B"))
(Delete (Index #2 @k))
(Delete (Member #2 "D"))
(Assign rest #2 define)`,
	},
	{
		"array pattern", "a.js",
		`const [a, , {b}, ...c] = f(); [a, o.x] = c;`,
		`(Assign exports (Record) define)
(Assign (List items:[a _ #1 (Arg c spread)]) (Call @f) define)
(Assign b (Member #1 "b") define)
(Assign (List items:[#2 #3]) c define)
(Assign a #2)
(Assign (Member @o "x") #3)`,
	},
	{
		"parameters", "a.js",
		`const f = ({a}, b = 1, ...c) => a; app.get("/", (_req, res) => {});`,
		`(Assign exports (Record) define)
(Assign f (Func "f" params:[(Param "#1") (Param "b" default:1) (Param "c" rest)] [(Assign a (Member #1 "a") define) (Return a)]) define)
(Call @app.get ["/" (Func params:[(Param "_req") (Param "res")] concurrent)])`,
	},
	{
		"operators", "a.js",
		`a?.b?.[c]?.(...d); x ??= 1; o.n++; a !== null; delete e.K; (0, f)(a >= b);`,
		`(Assign exports (Record) define)
(Call (Index @a.b @c) [(Arg @d spread)])
(If (Binary == x nil) then:[(Assign x 1)])
(Assign (Member @o "n") (Binary + (Member @o "n") 1))
(Not (Binary == @a null))
(Delete (Member @e "K"))
(Call @f [(Not (Binary < @a @b))])`,
	},
	{
		"strings", "a.js",
		"f(\"a\\n\\x41\\u{1F600}\\uD83D\\uDE00\\q\", `a${b}${\"c\"}`, $`x ${\"y z\"}`, /a/gim);",
		`(Assign exports (Record) define)
(Call @f ["a\nA😀😀q" (Concat ["a" @b (Concat ["c"])]) (Call @$ [(Concat ["x " (Concat ["y z"])])]) (Regexp pattern:"a" ignorecase global)])`,
	},
	{
		"objects", "a.js",
		`o = {a, "b": 1, [c]: 2, ...d, m() { return this.a; }, get g() {}};`,
		`(Assign exports (Record) define)
(Assign o (Record fields:[(Field "a" @a) (Field "b" 1) (Field @c 2) (Field @d) (Field "m" (Func "m" receiver:"this" [(Return (Member this "a"))])) (Field "g" (Func "g" receiver:"this" getter))]))`,
	},
	{
		"switch", "a.js",
		`switch (f()) { case 1: case 2: a(); break; default: b(); break; case 3: c(); }`,
		`(Assign exports (Record) define)
(Block [(Assign #1 (Call @f) define) (If (Binary || (Binary == #1 1) (Binary == #1 2)) then:[(Call @a) (Break)] else:[(If (Binary == #1 3) then:[(Call @c)] else:[(Call @b) (Break)])])])`,
	},
	{
		"switch that falls through", "a.js",
		`switch (x) { case 1: a(); default: b(); }`,
		`(Assign exports (Record) define)
(Block [(Assign #1 (Cond (Binary == @x 1) then:0 else:1) define) (If (Binary < #1 1) then:[(Call @a)]) (If (Binary < #1 2) then:[(Call @b)])])`,
	},
	{
		"loops", "a.js",
		`for (let i = 0; i < 2; i++) continue; for (;;) break; for (const k in o) f(k); for (const [a] of o) f(a); do f(); while (c);`,
		`(Assign exports (Record) define)
(Assign i 0 define)
(While (Binary < i 2) [(Break continue)] post:[(Assign i (Binary + i 1))])
(While [(Break)])
(Range k over:@o [(Call @f [k])])
(Range #1 over:@o items [(Assign (List items:[a]) #1 define) (Call @f [a])])
(Assign #2 true define)
(While (Binary || #2 @c) [(Call @f)] post:[(Assign #2 false define)])`,
	},
	{
		"labels", "a.js",
		`a: while (x) continue a; while (y) b: { break; }`,
		`(Assign exports (Record) define)
(While label:"a" @x [(Break label:"a" continue)])
(While label:"#1" @y [(Block label:"b" [(Break label:"#1")])])`,
	},
	{
		"try", "a.js",
		`try { a(); } catch (e) { throw e; } finally { b(); }`,
		`(Assign exports (Record) define)
(Try [(Call @a)] handlers:[[(Assign e (Unknown) define) (Throw e)]] finally:[(Call @b)])`,
	},
	{
		"generator", "a.js",
		`function* g() { yield 1; yield* h(); }`,
		`(Assign exports (Record) define)
(Assign g (Func "g" [(Assign #yields (List) define) (Call (Member #yields "push") [1]) (Call (Member #yields "push") [(Arg (Call @h) spread)]) (Return #yields)]) define)`,
	},
	{
		"named function expression", "a.js",
		`f(function g() { g(); });`,
		`(Assign exports (Record) define)
(Call @f [(Do [(Assign g (Func "g" [(Call g)]) define)] g)])`,
	},
	{
		"class", "a.js",
		`class A extends B { static s = 1; #p = 2; q = this.#p; h = () => this.q; m() { super.m(); } }`,
		`(Assign exports (Record) define)
(Assign A (Class type:<a.js:A> bases:[@B] methods:[(Attribute "h" (Func "h" receiver:"this" owner:<a.js:A> [(Return (Member this "q"))])) (Attribute "m" (Func "m" receiver:"this" owner:<a.js:A> [(Call (Member @super "m"))])) (Attribute "constructor" (Func "constructor" receiver:"this" owner:<a.js:A> params:[(Param "#arguments" rest)] [(Call @super [(Arg #arguments spread)]) (Assign (Member this "q") (Member this "#p"))]))] fields:[(Attribute "s" 1) (Attribute "#p" 2) (Attribute "q")]) define)`,
	},
	{
		"JSX", "a.js",
		`f(<A b={c} {...d}>x & y {e}</A>);`,
		`(Assign exports (Record) define)
(Call @f [(Unknown [@c @d @e])])`,
	},
	{
		"imports", "a.mjs",
		`import cp, {spawn as s} from "child_process"; import * as pty from "node-pty";
cp.exec(s, pty.default.spawn, import.meta.url.length);`,
		`(Assign cp @child_process define)
(Assign s @child_process.spawn define)
(Assign pty @node-pty define)
(Call @child_process.exec [@child_process.spawn @node-pty.spawn (Member @import.meta.url "length")])`,
	},
	{
		"exports", "a.mjs",
		`export {a as b}; const a = 1, b = 2; export default function f() { return b; } export {spawn} from "child_process";`,
		`(Assign f (Func "f" [(Return b#1)]) define)
(Assign a 1 define)
(Assign b#1 2 define)
(Assign b a define)
(Assign default f define)
(Assign spawn @child_process.spawn define)`,
	},
	{
		"createRequire and import()", "a.mjs",
		`import {createRequire} from "module"; const r = createRequire(import.meta.url);
async function f() { const {execa} = await import("execa"); execa(r("os").EOL); }`,
		`(Assign createRequire @module.createRequire define)
(Assign f (Func "f" [(Assign execa @execa.execa define) (Call @execa.execa [@os.EOL])] async pause) define)
(Assign r @require define)`,
	},
	{
		"assertions", "a.ts",
		`export const x = (<T>a! as B) satisfies C; declare const d: 1; interface I {} type T = 1;`,
		`(Assign x @a define)`,
	},
	{
		"parameter properties", "a.ts",
		`export class A extends B implements I { a?: A; constructor(private b: A | undefined, c = 1) { super(); f(); } async m(this: A): Promise<A> {} }`,
		`(Assign A (Class type:<a.ts:A> bases:[@B] methods:[(Attribute "constructor" (Func "constructor" receiver:"this" owner:<a.ts:A> params:[(Param "b" type:<a.ts:A>) (Param "c" default:1)] [(Call @super) (Assign (Member this "b") b) (Call @f)])) (Attribute "m" (Func "m" receiver:"this" owner:<a.ts:A> result:<a.ts:A> async))] fields:[(Attribute "a" type:<a.ts:A>) (Attribute "b" type:<a.ts:A>)]) define)`,
	},
	{
		"enum and namespace", "a.ts",
		`export enum E { A, B = 5, C, D = "d" } namespace N { export const a = 1; const b = 2; }`,
		`(Assign E (Record fields:[(Field "A" 0) (Field "B" 5) (Field "C" 6) (Field "D" "d")]) define)
(Assign a 1 define)
(Assign b 2 define)
(Assign N (Record fields:[(Field "a" a)]) define)`,
	},
	{
		"import and export with =", "a.ts",
		`import cp = require("child_process"); export = cp.spawn;`,
		`(Assign exports (Record) define)
(Assign cp @child_process define)
(Assign exports @child_process.spawn define)`,
	},
	{
		"gaps in the grammar", "a.ts",
		"export let as = f<typeof import(\"a\")>(), d: import(\"fs\").Dirent[] = sql<R[]>`x`; as < unique.length;",
		`(Assign as (Call @f) define)
(Assign d (Call @sql [(Concat ["x"])]) define)
(Binary < as @unique.length)`,
	},
	{
		"using", "a.ts",
		`export async function f() { await using a = g(); return a; }`,
		`(Assign f (Func "f" [(Assign a (Call @g) define) (Return a)] async pause) define)`,
	},
}

func TestLower(t *testing.T) {
	for _, c := range lowerings {
		t.Run(c.name, func(t *testing.T) {
			file := irtest.Lower(t, New(irtest.Sources{c.path: c.source}), c.path)
			if got := irtest.Print(file); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func FuzzLower(f *testing.F) {
	for _, c := range lowerings {
		f.Add(c.path, c.source)
	}
	f.Fuzz(func(t *testing.T, path, source string) {
		file, err := New(irtest.Sources{path: source}).Lower(path)
		if err != nil {
			return
		}
		if err := irtest.Check(file); err != nil {
			t.Error(err)
		}
	})
}
