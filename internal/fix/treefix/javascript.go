package treefix

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/envlint/envlint/internal/fix/edit"
	"github.com/envlint/envlint/internal/fix/outline"
	"github.com/envlint/envlint/internal/ir"
	"github.com/envlint/envlint/internal/lang/javascript"
)

// JavaScript implements edit.Fixer, for TypeScript too.
type JavaScript struct {
	*outline.File
}

// NewJavaScript parses a JavaScript or TypeScript file.
func NewJavaScript(source edit.Source, project *edit.Project) (*JavaScript, error) {
	file, err := newFile(source, project, ir.JavaScript, javascript.Parse)
	if err != nil {
		return nil, err
	}
	j := &JavaScript{file}
	j.And, j.Or, j.Continuation = "&&", "||", source.IndentStep()
	j.Forward = func(key string, list *outline.Node) string {
		return fmt.Sprintf("`%[1]s=${process.env.%[1]s ?? %[2]s%[2]s}`", key, j.Quote(list))
	}
	return j, nil
}

const (
	processEnv = "process.env"
	undefined  = "undefined"
)

// AtLaunch implements edit.Fixer.
func (j *JavaScript) AtLaunch(r edit.Request) []edit.Patch {
	call := j.At(r.Launch)
	if call.Kind != outline.Call {
		return nil
	}
	patches := []edit.Patch{j.AddOptions(r)}
	if !r.InArguments() {
		// node-pty turns undefined into a word, and a project's own type may have no room for it. They get the empty string.
		quote := j.Quote(call)
		patches = j.scrub(call, r, quote+quote)
		if !r.Indirect || !strings.Contains(path.Ext(j.Path), "ts") {
			patches = append(j.scrub(call, r, undefined), patches...)
		}
	}
	shadowed := slices.ContainsFunc(j.Root.Where(func(n *outline.Node) bool { return n.Kind == outline.Name && n.Text == "process" }), func(n *outline.Node) bool {
		return n.Parent.Type != "member_expression" && n.Parent.Type != "import_clause" && n.Scope().Covers(call.Start, call.End)
	})
	return slices.DeleteFunc(patches, func(patch edit.Patch) bool {
		return shadowed && slices.ContainsFunc(patch, func(e edit.Edit) bool { return strings.Contains(e.Text, processEnv) })
	})
}

// object returns the object literal that a value is, or that its variable was defined as.
func object(value *outline.Node) *outline.Node {
	value = origin(value)
	for value != nil && (value.Type == "as_expression" || value.Type == "satisfies_expression") {
		value = value.Children[0]
	}
	if value == nil || value.Type != "object" {
		return nil
	}
	return value
}

// scrub returns the ways to give the keys a value that stands for none.
func (j *JavaScript) scrub(call *outline.Node, r edit.Request, none string) []edit.Patch {
	arguments, properties := call.Last(), edit.Each("%s: "+none, r.Remove)
	if arguments.Kind != outline.Arguments || len(arguments.Children) == 0 {
		return nil
	}
	var given *outline.Node
	for _, argument := range arguments.Children {
		if object(argument) != nil {
			given = argument
		}
	}
	// The agent SDKs take them one level down.
	if inner := named(object(given), "options"); inner != nil {
		if given = valueOf(inner); object(given) == nil {
			return nil
		}
	}
	var patches []edit.Patch
	env := named(object(given), "env")
	if env != nil {
		if literal := object(valueOf(env)); none == undefined && literal != nil && stringsOnly.MatchString(literal.Text) {
			return nil
		}
		patches = append(patches, j.scrubLiteral(valueOf(env), r.Remove, properties))
	}
	switch {
	case env == nil && r.Indirect:
		// The project's own function is not known to take an environment.
		return nil
	case !j.copiesInTime(call, env):
		return patches
	case given == nil:
		return []edit.Patch{j.addOptions(call, properties)}
	case given.Kind == outline.Name:
		return append(patches, j.extendOptions(given, env != nil, properties))
	case env != nil:
		return append(patches, j.wrap(env, properties))
	}
	return []edit.Patch{j.addEnv(object(given), properties)}
}

// startsAtOnce matches the calls that read the process's environment as they are made. An SDK may do so later, and
// Bun.spawn goes by the environment that Bun started with.
var startsAtOnce = regexp.MustCompile(`^(spawn|exec|execFile|fork|execa|execaNode|execaCommand)(Sync|Async)?$`)

// copiesInTime reports whether a copy of the environment that is made in a call's arguments is what the child gets now.
func (j *JavaScript) copiesInTime(call, env *outline.Node) bool {
	prompt := startsAtOnce.MatchString(call.Callee()) && !strings.HasPrefix(call.Text, "Bun.")
	isCopy := env != nil && origin(valueOf(env)).Text != processEnv && alwaysGives(valueOf(env), j.File)
	return prompt || isCopy || !j.Project.MayChangeEnvironment(ir.JavaScript)
}

// extendOptions gives a call its own copy of the options in a variable, which may be older than the environment, or shared.
func (j *JavaScript) extendOptions(variable *outline.Node, hasEnv bool, properties []string) edit.Patch {
	base := processEnv
	switch changed := regexp.MustCompile(`\b` + regexp.QuoteMeta(variable.Text) + `(\.env\b|\[)|assign\(` + regexp.QuoteMeta(variable.Text) + `\b`); {
	case slices.ContainsFunc(object(variable).Children, isSpread), changed.MatchString(variable.Scope().Text):
		return nil
	case hasEnv && valueOf(named(object(variable), "env")).FromCaller():
		return nil
	case hasEnv:
		base = fmt.Sprintf("(%s.env ?? %s)", variable.Text, processEnv)
	}
	extended := "{ ..." + variable.Text + ", " + j.envProperty(base, properties, "") + " }"
	if variable.Type == "shorthand_property_identifier" {
		extended = variable.Text + ": " + extended
	}
	return edit.Patch{j.Replace(variable.Start, variable.End, extended)}
}

func valueOf(property *outline.Node) *outline.Node {
	if property.Kind == outline.Pair {
		return property.Last()
	}
	return property
}

// stringsOnly matches the types of an environment that has no room for undefined.
var stringsOnly = regexp.MustCompile(`string, string>|\]: string\W*$`)

// scrubLiteral overrides the keys just after the inherited environment is spread, so that whatever is added to it stays.
func (j *JavaScript) scrubLiteral(env *outline.Node, keys, properties []string) edit.Patch {
	literal := object(env)
	shared := env.Kind == outline.Name && !outline.OnlyFeedsLaunches(env, keys)
	if literal == nil || shared || slices.ContainsFunc(keys, func(key string) bool { return named(literal, key) != nil }) {
		return nil
	}
	spreads := slices.DeleteFunc(slices.Clone(literal.Children), func(n *outline.Node) bool { return !isSpread(n) })
	if len(spreads) == 0 {
		return nil
	}
	inherited := spreads[max(0, slices.IndexFunc(spreads, func(n *outline.Node) bool { return strings.Contains(n.Text, processEnv) }))]
	if !strings.Contains(inherited.Text, processEnv) && inherited.FromCaller() {
		return nil
	}
	if assignment := definition(env); assignment != nil && stringsOnly.MatchString(j.Text[assignment.Start:literal.Start]+j.Text[literal.End:assignment.End]) {
		statement := assignment.Up(outline.Statement)
		if len(spreads) > 1 {
			return nil
		}
		return j.LinesAfter(statement.Start, statement.End, edit.Each("delete "+env.Text+".%s"+semicolon(statement), keys))
	}
	return j.After(inherited, properties)
}

func semicolon(statement *outline.Node) string {
	if strings.HasSuffix(statement.Text, ";") {
		return ";"
	}
	return ""
}

// wrap puts the value of an env property into a new literal.
func (j *JavaScript) wrap(env *outline.Node, properties []string) edit.Patch {
	value := valueOf(env)
	base := value.Text
	switch {
	case base == undefined:
		base = processEnv
	case isVariable(value) && origin(value).FromCaller():
		// What a caller passes may be meant, so only the default changes.
		return edit.Patch{j.Replace(env.Start, env.End, strings.Replace(j.envProperty(processEnv, properties, j.margin(env)), "{", base+" ?? {", 1))}
	case origin(value).FromCaller():
		return nil
	case base == processEnv || alwaysGives(value, j.File):
	case isVariable(value) || value.Kind == outline.Call:
		base = fmt.Sprintf("(%s ?? %s)", base, processEnv)
	default:
		return nil
	}
	return edit.Patch{j.Replace(env.Start, env.End, j.envProperty(base, properties, j.margin(env)))}
}

// envProperty has a line for each key if there are several, and it is to start a line with some indentation.
func (j *JavaScript) envProperty(base string, properties []string, indent string) string {
	parts := append([]string{"..." + base}, properties...)
	if indent == "" || len(properties) < 2 {
		return "env: { " + strings.Join(parts, ", ") + " }"
	}
	inner := "\n" + indent + j.Continuation
	return "env: {" + inner + strings.Join(parts, ","+inner) + ",\n" + indent + "}"
}

// margin returns the indentation of a node that starts its line, and "" for another.
func (j *JavaScript) margin(n *outline.Node) string {
	if j.StartsLine(n.Start) {
		return j.Indent(n.Start)
	}
	return ""
}

// addEnv goes before any spread, which may bring an environment of its own.
func (j *JavaScript) addEnv(options *outline.Node, properties []string) edit.Patch {
	at := slices.IndexFunc(options.Children, isSpread)
	if at < 0 {
		at = len(options.Children)
	}
	if len(options.Children) == 0 || isPlainLine(options) {
		var parts []string
		for _, child := range options.Children {
			parts = append(parts, child.Text)
		}
		return edit.Patch{j.Replace(options.Start, options.End, j.options(parts[:at], properties, parts[at:], options))}
	}
	if at > 0 {
		last := options.Children[at-1]
		return j.After(last, []string{j.envProperty(processEnv, properties, j.margin(last))})
	}
	first, gap := options.Children[0], " "
	if j.StartsLine(first.Start) {
		gap = "\n" + j.Indent(first.Start)
	}
	return edit.Patch{j.Insert(first.Start, j.envProperty(processEnv, properties, j.margin(first))+","+gap)}
}

// isPlainLine reports whether a literal stands on one line and has no comment, so that it can be laid out anew.
func isPlainLine(literal *outline.Node) bool {
	return !strings.Contains(literal.Text, "\n") && !strings.Contains(literal.Text, "/*")
}

// options returns an object with an environment between its other parts, to stand on the line where a node ends.
func (j *JavaScript) options(before, properties, after []string, near *outline.Node) string {
	with := func(indent string) []string {
		return slices.Concat(before, []string{j.envProperty(processEnv, properties, indent)}, after)
	}
	if j.Fits(near.End, ", "+j.envProperty(processEnv, properties, "")) {
		return "{ " + strings.Join(with(""), ", ") + " }"
	}
	outer := j.Indent(near.End)
	inner := outer + j.Continuation
	return "{\n" + inner + strings.Join(with(inner), ",\n"+inner) + ",\n" + outer + "}"
}

var namesArguments = regexp.MustCompile(`(?i)arg|flags`)

// addOptions gives a call that has none its options: after the command and its arguments, and before a callback.
func (j *JavaScript) addOptions(call *outline.Node, properties []string) edit.Patch {
	given := call.Last().Children
	if last := given[len(given)-1]; last.Kind == outline.Function {
		given = given[:len(given)-1]
	}
	if len(given) == 0 || len(given) > 2 || slices.ContainsFunc(given, isSpread) ||
		len(given) == 2 && given[1].Type != "array" && !namesArguments.MatchString(given[1].Text) {
		return nil
	}
	last := given[len(given)-1]
	return j.After(last, []string{j.options(nil, properties, nil, last)})
}
