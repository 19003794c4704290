package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/judge"
	"github.com/envlint/envlint/internal/known/catalog"
	"github.com/envlint/envlint/internal/seen"
)

// leakiest returns the launch with the most gaps. Help that is right for it covers the others.
func leakiest(gaps []judge.Gap) *seen.Launch {
	counts := map[*seen.Launch]int{}
	for _, g := range gaps {
		counts[g.Launch]++
	}
	return slices.MaxFunc(gaps, func(a, b judge.Gap) int { return counts[a.Launch] - counts[b.Launch] }).Launch
}

// listHelp says to add keys to a scrub that a launch has already, or returns "" if it has none.
func (p *pass) listHelp(l *seen.Launch, names []string) string {
	_, sdk := p.Table.Catalog.SDKEntryPoint(l.Call)
	switch scrubbed, _ := p.scrubList(l); {
	case scrubbed == "" || slices.Contains(names, scrubbed):
		return ""
	case l.Env.Keys[scrubbed].State.Has(seen.Emptied):
		return fmt.Sprintf("empty %s too, where %s is emptied", list(names), scrubbed)
	case slices.Contains(sdk.Removes, scrubbed):
		// That scrub is the SDK's own.
		return ""
	default:
		return fmt.Sprintf("take %s out too, where %s is taken out", list(names), scrubbed)
	}
}

// removalHelp says how to keep keys from a child that is not in a pane.
func (p *pass) removalHelp(l *seen.Launch, names []string) string {
	if help := p.listHelp(l, names); help != "" {
		return help
	}
	if l.InEditor() {
		return fmt.Sprintf("add %s to env in the options of createTerminal", spell("%s: null", ", ", names))
	}
	at := remedy(l)
	if at.Language == ir.Shell {
		return fmt.Sprintf("run unset %s first, or start it with env %s", strings.Join(names, " "), spell("-u %s", " ", names))
	}
	help := p.callHelp(l, at.Language, names)
	if at.At != l.Frame().At && at.Func.Name != "" {
		help = "in " + at.Func.Name + ", " + help
	}
	return help
}

// callHelp says how the library call that starts a launch can be made to leave keys out.
func (p *pass) callHelp(l *seen.Launch, language ir.Language, names []string) string {
	api, _ := p.Table.Catalog.LaunchAPI(language, l.Call)
	_, sdk := p.Table.Catalog.SDKEntryPoint(l.Call)
	them := agree(names, "it", "them")
	entries := spell(map[ir.Language]string{ir.Go: `"%s="`, ir.Python: `"%s": ""`, ir.JavaScript: `%s: ""`}[language], ", ", names)
	copied := fmt.Sprintf("{ ...process.env, %s }", entries)
	option := "env: " + copied
	if language == ir.Python {
		copied = fmt.Sprintf("{**os.environ, %s}", entries)
		option = "env=" + copied
	}
	switch {
	case l.Env.FirstWins && l.Env.Passed:
		return fmt.Sprintf("take %s out of the list with slices.DeleteFunc", entries)
	case l.Env.FirstWins:
		return fmt.Sprintf("set Env to os.Environ(), and take %s out of it with slices.DeleteFunc", entries)
	case sdk.Merges && language == ir.Python:
		return fmt.Sprintf("empty %s in the options, since the SDK lays them over os.environ: env={%s}", them, entries)
	case l.Env.Passed && (!api.Rules.NilIsInitial || isCopiedElsewhere(l)):
		return fmt.Sprintf("remove or empty %s: add %s at the end of the environment that it is passed", them, entries)
	case language == ir.Go:
		return fmt.Sprintf("remove or empty %s: cmd.Env = append(cmd.Environ(), %s)", them, entries)
	case api.NoEnv && api.Tag:
		return fmt.Sprintf("remove or empty %s: $`…`.env(%s)", them, copied)
	case api.Tag && strings.Contains(l.Call, "$"):
		return fmt.Sprintf("remove or empty %s: $({ %s })`…`", them, option)
	case api.NoEnv && (api.Shape == catalog.ProgramAndArgv || api.Shape == catalog.ProgramAndEach):
		return fmt.Sprintf("%s takes no environment: call %[1]se, with %s as its last argument", l.Call, copied)
	case api.NoEnv:
		return fmt.Sprintf("%s takes no environment: put env %s in front of the program", l.Call, spell("-u %s", " ", names))
	case l.ThroughSDK || api.Rules.NilIsInitial:
		return fmt.Sprintf("remove or empty %s in the options: %s", them, option)
	}
	return fmt.Sprintf("remove or empty %s: %s", them, option)
}

// isCopiedElsewhere reports whether a launch is passed an environment that other code has copied.
func isCopiedElsewhere(l *seen.Launch) bool {
	return slices.ContainsFunc(l.Env.CopiedAt, func(at ir.Span) bool { return !l.Stack.Last().At.Contains(at) })
}
