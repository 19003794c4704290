package realrun

import "testing"

var nodeDialect = dialect{
	processEdits: []string{
		`delete process.env.@K;`, `delete process.env["@K"];`, `process.env.@K = "@V";`,
		`Object.assign(process.env, { @K: "@V" });`, `process.env = without(process.env, "@K");`,
		`for (const name of ["@K", "@J"]) delete process.env[name];`,
	},
	bases: []string{
		`let env = { ...process.env };`, `let env = Object.assign({}, process.env);`, `let env = process.env;`,
		`let env = { ...process.env, @K: "@V" };`, `let env = { @K: "@V", ...process.env };`,
		`let { @K: _, ...env } = process.env;`, `let env = Object.fromEntries(Object.entries(process.env));`,
		`let env = { PATH: process.env.PATH };`,
	},
	edits: []string{
		`env.@K = "@V";`, `Object.assign(env, { @K: "@V" });`, `env.@O ??= "` + fresh + `";`,
		`env = { ...env, @K: "@V" };`, `env = { @K: "@V", ...env };`, `env = { ...process.env, ...env };`,
		`env = { ...env, ["@K"]: undefined };`,
		`delete env.@K;`, `delete { ...env }.@K;`, `const alias@N = env; delete alias@N.@K;`,
		`["@K", "@J"].forEach((name) => delete env[name]);`,
		`for (const name in env) if (name.startsWith("@K")) delete env[name];`,
		`for (const name of Object.keys(env)) if (/^(@K|@J)$/.test(name)) delete env[name];`,
		`const { @K: gone@N, ...rest@N } = env; env = rest@N;`,
		`env = Object.keys(env).reduce((kept, name) => (name === "@K" ? kept : { ...kept, [name]: env[name] }), {});`,
		`env = without(env, "@K", "@J");`, `without(env, "@K");`,
	},
	launches: []string{
		`cp.spawn("@WORKER", ["@NAME"], { env });`,
		`cp.spawnSync("@WORKER", ["@NAME"], { env: { ...env, @K: "@V" } });`,
		`cp.execFileSync("@WORKER", ["@NAME"], { env }); delete env.@K;`,
		`cp.execFile("@WORKER", ["@NAME"], { env }, () => {});`,
		`cp.execSync("@WORKER @NAME", { env });`,
		`const options = { env }; cp.spawn("@WORKER @NAME", { ...options, shell: true });`,
		`require("node:util").promisify(cp.execFile)("@WORKER", ["@NAME"], { env });`,
	},
	bareLaunches: []string{
		`cp.spawn("@WORKER", ["@NAME"]);`, `cp.spawnSync("@WORKER", ["@NAME"], { env: undefined });`,
		`cp.execFileSync("@WORKER", ["@NAME"], { stdio: "ignore" });`, `cp.exec("unset @K; @WORKER @NAME");`,
	},
}

const nodeImports = "const cp = require(\"node:child_process\");\nconst { without } = require(\"./helpers.cjs\");\n"

const nodeHelpers = `exports.without = (env, ...names) =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));
`

func TestNode(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	b.generate(".cjs", func(g *generator) string {
		body := nodeDialect.statements(g)
		if g.oneIn(2) {
			body = "function main() {\n" + body + "}\nmain();\n"
		}
		return nodeImports + body
	})
	b.write(map[string]string{"helpers.cjs": nodeHelpers})
	b.check()
}
