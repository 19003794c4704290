package treefix

import (
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/outline"
)

// Claude's SDK for Python lays the env of its options over os.environ, so a key can only be emptied.

// sdkOptionsClass gives the class of each SDK's options.
var sdkOptionsClass = map[string]string{"claude_agent_sdk": "ClaudeAgentOptions", "claude_code_sdk": "ClaudeCodeOptions"}

var isSDKOptions = regexp.MustCompile(`^Claude(Agent|Code)Options$`)

// sdkOptions returns the call that makes the options which a launch is given, if that is in sight.
func (p *Python) sdkOptions(launch *outline.Node) *outline.Node {
	for _, argument := range launch.Last().Children {
		if argument.Kind == outline.Pair {
			argument = argument.Last()
		}
		if made := origin(argument); made.Kind == outline.Call && isSDKOptions.MatchString(made.Callee()) {
			return made
		}
	}
	return nil
}

// sdkImport returns the statement that imports a launch's callee from an SDK, or nil.
func (p *Python) sdkImport(launch *outline.Node) *outline.Node {
	at := slices.IndexFunc(p.Root.Children, func(n *outline.Node) bool {
		return n.Type == "import_from_statement" && sdkOptionsClass[n.Children[0].Text] != "" && n.Mentions(launch.Children[0].Text)
	})
	if at < 0 {
		return nil
	}
	return p.Root.Children[at]
}

func (p *Python) lacksSDKOptions(launch *outline.Node) bool {
	return p.sdkImport(launch) != nil && !slices.ContainsFunc(launch.Last().Children, func(n *outline.Node) bool {
		return n.Kind != outline.Pair || n.Children[0].Text == "options"
	})
}

// emptyForSDK returns the ways to put empty values into the options of a launch.
func (p *Python) emptyForSDK(launch *outline.Node, keys []string) []edit.Patch {
	quote := p.Quote(launch)
	empties := edit.Each(quote+"%s"+quote+": "+quote+quote, keys)
	entries, options := strings.Join(empties, ", "), p.sdkOptions(launch)
	if options == nil {
		imported := p.sdkImport(launch)
		class := sdkOptionsClass[imported.Children[0].Text]
		patch := p.addArgument(launch, "options="+class+"(env={"+entries+"})")
		switch {
		case imported.Mentions(class):
		case p.Root.Mentions(class):
			return nil
		default:
			patch = append(patch, p.After(imported.Last(), []string{class})...)
		}
		return []edit.Patch{patch}
	}
	env := named(options.Last(), "env").Last()
	switch {
	case env == nil && slices.ContainsFunc(options.Last().Children, isSpread):
		return nil
	case env == nil:
		return []edit.Patch{p.addArgument(options, "env={"+entries+"}")}
	case env.Type == "dictionary" && len(env.Children) > 0:
		// The empties go after a copy of the environment, and before whatever else may be meant to give a value.
		if at := slices.IndexFunc(env.Children, func(n *outline.Node) bool { return n.Text == "**"+environ }); at >= 0 {
			return []edit.Patch{p.After(env.Children[at], empties)}
		}
		if !slices.ContainsFunc(env.Children, isSpread) {
			return []edit.Patch{p.After(env.Last(), empties)}
		}
	case env.Kind != outline.Call && !isVariable(env) && env.Type != "dictionary":
		return nil
	}
	patches := []edit.Patch{{p.Replace(env.Start, env.End, "{"+entries+", **"+env.Text+"}")}}
	if !origin(env).FromCaller() {
		patches = append(patches, edit.Patch{p.Replace(env.Start, env.End, "{**"+env.Text+", "+entries+"}")})
	}
	return patches
}

func (p *Python) addArgument(call *outline.Node, argument string) edit.Patch {
	if last := call.Last().Last(); last != nil {
		return p.After(last, []string{argument})
	}
	return edit.Patch{p.Insert(call.End-1, argument)}
}
