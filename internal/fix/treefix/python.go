package treefix

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/outline"
	"github.com/envlint/envlint/internal/ir"
	ts "github.com/envlint/envlint/internal/lang/treesitter"
)

// Python implements edit.Fixer.
type Python struct {
	*outline.File
}

// NewPython parses a Python file.
func NewPython(source edit.Source, project *edit.Project) (*Python, error) {
	file, err := newFile(source, project, ir.Python, func(path string, text []byte) (*ts.Tree, error) { return ts.Parse(ts.Python, path, text) })
	if err != nil {
		return nil, err
	}
	p := &Python{file}
	p.And, p.Or = "and", "or"
	p.Among = func(subject string, keys []string, among bool) string {
		if !among {
			subject += " not"
		}
		return subject + " in {" + strings.Join(keys, ", ") + "}"
	}
	p.Forward = func(key string, list *outline.Node) string {
		return fmt.Sprintf("%[1]s%[2]s=%[1]s + os.environ.get(%[1]s%[2]s%[1]s, %[1]s%[1]s)", p.Quote(list), key)
	}
	return p, nil
}

// AtLaunch implements edit.Fixer.
func (p *Python) AtLaunch(r edit.Request) []edit.Patch {
	call := p.At(r.Launch)
	switch {
	case call.Kind != outline.Call || !call.Last().Is(outline.Arguments):
		return nil
	case r.InArguments():
		return []edit.Patch{p.withOS(p.AddOptions(r), call)}
	case p.sdkOptions(call) != nil || p.lacksSDKOptions(call):
		return p.emptyForSDK(call, r.Remove)
	case r.Indirect && named(call.Last(), "env") == nil:
		// The project's own function is not known to take an environment.
		return nil
	}
	return []edit.Patch{p.withOS(p.scrub(call, r.Remove), call)}
}

var (
	// takesEnv matches the calls that have a parameter named env, and takesEnvThird those that are given one by position.
	takesEnv      = regexp.MustCompile(`^(\w+\.)*(run|call|check_call|check_output|Popen|create_subprocess_(exec|shell)|open_process|run_process)$|^pexpect\.`)
	takesEnvThird = regexp.MustCompile(`^(execv|execvp)e$|^posix_spawnp?$`)
	// hasEnvSibling matches the calls that take an environment last once an e is added to their name.
	hasEnvSibling = regexp.MustCompile(`^os\.(exec|spawn)[lv]p?$`)
	coroutine     = regexp.MustCompile(`^(create_subprocess_(exec|shell)|open_process|run_process)$`)
)

const environ = "os.environ"

func (p *Python) scrub(call *outline.Node, keys []string) edit.Patch {
	arguments := call.Last()
	env := named(arguments, "env").Last()
	if takesEnvThird.MatchString(call.Callee()) && len(arguments.Children) > 2 && env == nil {
		env = arguments.Children[2]
	}
	switch {
	case coroutine.MatchString(call.Callee()) && call.Parent.Type != "await" && p.Project.MayChangeEnvironment(ir.Python):
		// It starts the child only when it is awaited.
		return nil
	case hasEnvSibling.MatchString(call.Children[0].Text) && len(arguments.Children) > 0 && arguments.Last().Kind != outline.Pair:
		value, patch := p.without(environ, call, "env", keys)
		return slices.Concat(patch, edit.Patch{p.Insert(call.Children[0].End, "e")}, p.After(arguments.Last(), []string{value}))
	case env != nil && env.Text != "None":
		return p.scrubGiven(env, keys)
	case env != nil:
		value, patch := p.without(environ, env, "env", keys)
		return append(patch, p.Replace(env.Start, env.End, value))
	case !takesEnv.MatchString(call.Children[0].Text) || len(arguments.Children) == 0 ||
		slices.ContainsFunc(arguments.Children, func(n *outline.Node) bool { return n.Type == "dictionary_splat" }):
		return nil
	}
	value, patch := p.without(environ, call, "env", keys)
	return append(patch, p.After(arguments.Last(), []string{"env=" + value})...)
}

var choosesAmong = ts.Set("conditional_expression boolean_operator")

// scrubGiven takes the keys out of the inherited environment where that is copied in sight, so that whatever is added
// to it stays.
func (p *Python) scrubGiven(env *outline.Node, keys []string) edit.Patch {
	value, assignment := origin(env), definition(env)
	whole := value.Where(func(n *outline.Node) bool {
		return n.Text == environ && n.Parent.Type != "subscript" && !strings.HasPrefix(n.Parent.Text, environ+".get")
	})
	shared := assignment != nil && !outline.OnlyFeedsLaunches(env, keys)
	if shared || len(whole) == 1 && assignment != nil && choosesAmong[whole[0].Parent.Type] {
		// Other code needs the variable as it is, or it may hold os.environ itself and see later changes.
		whole = nil
	}
	if len(whole) == 1 && assignment != nil && isPlainCopy(value, keys) {
		return p.LinesAfter(assignment.Start, assignment.End, p.pops(env.Text, value, keys))
	}
	base, name := env.Text, "env"
	switch {
	case len(whole) == 1 && whole[0] != value:
		env, base, name = whole[0], environ, "inherited"
		if env.Parent.Parent == value && value.Text == environ+".copy()" {
			env, name = value, "env"
		}
	case value.FromCaller():
		return p.scrubDefault(env, keys)
	case base == environ || shared && isPlainCopy(value, nil) || alwaysGives(env, p.File):
	case isVariable(env):
		base = fmt.Sprintf("%s if %s is None else %[2]s", environ, base)
	default:
		return nil
	}
	scrubbed, patch := p.without(base, env, name, keys)
	return append(patch, p.Replace(env.Start, env.End, scrubbed))
}

// scrubDefault mends only what stands in for a missing environment, since one that a caller passes may be meant.
func (p *Python) scrubDefault(env *outline.Node, keys []string) edit.Patch {
	if env.Kind != outline.Name {
		return nil
	}
	statement := p.roomAbove(env)
	usedLater := len(env.Scope().Where(func(n *outline.Node) bool { return n.Kind == outline.Name && n.Text == env.Text && n.Start > env.Start })) > 0
	if statement == nil || usedLater || statement.Parent.Parent != env.Scope() {
		return edit.Patch{p.Replace(env.Start, env.End, fmt.Sprintf("%s if %s is None else %[2]s", p.filtered(environ, env, keys), env.Text))}
	}
	body := append([]string{env.Text + " = " + environ + ".copy()"}, p.pops(env.Text, env, keys)...)
	return edit.Patch{p.LinesBefore(statement.Start, append([]string{"if " + env.Text + " is None:"}, edit.Each(p.IndentStep()+"%s", body)...)...)}
}

// isPlainCopy reports whether a value is a new dict with the inherited environment, and at most other keys besides.
func isPlainCopy(value *outline.Node, keys []string) bool {
	if slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(value.Text, key) }) {
		return false
	}
	list := value
	if value.Kind == outline.Call && value.Children[0].Text == "dict" {
		list = value.Last()
	} else if value.Type != "dictionary" {
		return value.Text == environ+".copy()" || value.Type == "dictionary_comprehension"
	}
	return !slices.ContainsFunc(list.Children, func(n *outline.Node) bool {
		return strings.TrimPrefix(n.Text, "**") != environ && (n.Kind != outline.Pair || n.Children[0].Kind == outline.Name)
	})
}

func (p *Python) pops(env string, near *outline.Node, keys []string) []string {
	quote := p.Quote(near)
	return edit.Each(env+".pop("+quote+"%s"+quote+", None)", keys)
}

// without returns an expression, to stand at some node, for a copy of base without the keys. Where there is room for
// statements above it is a variable, and the patch adds them.
func (p *Python) without(base string, at *outline.Node, name string, keys []string) (string, edit.Patch) {
	statement := p.roomAbove(at)
	if statement == nil || strings.Contains(base, "\n") {
		return p.filtered(base, at, keys), nil
	}
	for at.Scope().Mentions(name) {
		name = "child_" + name
	}
	copied := "dict(" + base + ")"
	if base == environ {
		copied = environ + ".copy()"
	}
	return name, edit.Patch{p.LinesBefore(statement.Start, append([]string{name + " = " + copied}, p.pops(name, at, keys)...)...)}
}

// filtered returns a comprehension, to stand at some node, for base without the keys.
func (p *Python) filtered(base string, at *outline.Node, keys []string) string {
	if strings.Contains(base, " if ") || strings.HasPrefix(base, "await ") {
		base = "(" + base + ")"
	}
	quote := p.Quote(at)
	return fmt.Sprintf("{k: v for k, v in %s.items() if k not in {%s}}", base, strings.Join(edit.Each(quote+"%s"+quote, keys), ", "))
}

// transparent are the nodes that evaluate their parts just once, whenever their statement runs.
var transparent = ts.Set(`argument_list as_pattern assignment attribute await binary_operator call dictionary dictionary_splat expression_statement
	keyword_argument parenthesized_expression return_statement with_clause with_item with_statement`)

// roomAbove returns the statement that holds a node, if code that is put above it runs exactly when the node would, and sees
// the same environment.
func (p *Python) roomAbove(at *outline.Node) *outline.Node {
	n := at
	for n.Parent.Kind != outline.Block {
		if n = n.Parent; !transparent[n.Type] {
			return nil
		}
	}
	if !p.StartsLine(n.Start) || n.Scope().Kind != outline.Function && n.Parent.Parent != nil && n.Parent.Parent.Type == "class_definition" {
		return nil
	}
	runsEarlier := func(call *outline.Node) bool {
		return call.Kind == outline.Call && call.End < at.End && call.Start != at.Start
	}
	if len(n.Where(runsEarlier)) > 0 && p.Project.MayChangeEnvironment(ir.Python) {
		return nil
	}
	return n
}
