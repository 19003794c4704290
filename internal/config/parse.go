package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/envlint/envlint/internal/util/charset"
	"github.com/envlint/envlint/internal/util/suggest"
)

// maxValues bounds what aliases can expand to.
const maxValues = 100_000

// Parse reads and checks a configuration in YAML or JSON. Errors start with the given name and the line.
func Parse(name string, data []byte) (*Config, error) {
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: a configuration may hold at most %d MB", name, maxFileSize>>20)
	}
	text, err := charset.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	d := decoder{name: name, lines: map[string]int{}}
	top, err := d.document(text)
	if err != nil {
		return nil, err
	}
	settings := &Config{}
	if err := d.decode(top, reflect.ValueOf(settings).Elem(), ""); err != nil {
		return nil, err
	}
	if found := settings.firstFault(); found != nil {
		return nil, d.errorf(max(d.lines[found.setting], d.lines[found.other]), "%s", found.message)
	}
	return settings, nil
}

// decoder fills a Config from YAML nodes. The library's own decoder would accept a number for a name,
// and could not say on which line a setting stood.
type decoder struct {
	name string
	// lines holds the line of each setting, by a path such as "keys.own[1]".
	lines map[string]int
}

func (d *decoder) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", d.name, max(line, 1), fmt.Sprintf(format, args...))
}

// document returns the top node, which is null for an empty file.
func (d *decoder) document(text []byte) (*yaml.Node, error) {
	top := &yaml.Node{}
	for stream := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		switch err := stream.Decode(&document); {
		case errors.Is(err, io.EOF):
			return top, nil
		case err != nil:
			return nil, d.syntaxError(text, err)
		case isNull(document.Content[0]):
		case !isNull(top):
			return nil, d.errorf(document.Line, "a second YAML document starts here; put all settings in one")
		default:
			top = document.Content[0]
		}
	}
}

var (
	libraryError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`)
	tabIndent    = regexp.MustCompile(`^ *\t\s*[^\s#]`)
	bareGlob     = regexp.MustCompile(`^[^#"']*(?:- |: |\[|,) *\*(?:\*|\.|/|-)`)
	// pasted matches what documents and chat put in place of a space or a quote, outside comments and real quotes.
	pasted = regexp.MustCompile(`^[^#"']*?([\x{a0}\x{200b}\x{202f}\x{3000}‘’“”])`)
)

const pastedHint = "%+q is no space or quote to YAML; retype it, or put the value in straight quotes"

// syntaxError names the usual slips, for which the library's words give no clue.
func (d *decoder) syntaxError(text []byte, err error) error {
	parts := libraryError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	isJSON := bytes.HasPrefix(bytes.TrimSpace(text), []byte("{"))
	for i, content := range bytes.Split(text, []byte("\n")) {
		switch {
		case !isJSON && tabIndent.Match(content):
			return d.errorf(i+1, "this line is indented with a tab; YAML needs spaces")
		case bytes.HasPrefix(content, []byte("```")):
			return d.errorf(i+1, "this line is a Markdown fence; remove it")
		case pasted.Match(content):
			return d.errorf(i+1, pastedHint, pasted.FindSubmatch(content)[1])
		case bareGlob.Match(content):
			return d.errorf(i+1, "a glob that starts with * needs quotes, or YAML takes it for an alias")
		}
	}
	return d.errorf(line, "not valid YAML: %s", parts[2])
}

func isNull(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

func (d *decoder) decode(node *yaml.Node, target reflect.Value, setting string) error {
	line := node.Line
	if d.lines[setting] = line; len(d.lines) > maxValues {
		return d.errorf(line, "the configuration expands to more than %d values", maxValues)
	}
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	want := "a mapping of settings"
	switch target.Kind() {
	case reflect.String:
		want = "a string"
		tags := []string{"!!str"}
		if target.Type() == reflect.TypeFor[Parameter]() {
			want, tags = parameterChoice, append(tags, "!!int")
		}
		if node.Kind == yaml.ScalarNode && slices.Contains(tags, node.ShortTag()) {
			if match := pasted.FindStringSubmatch(node.Value); match != nil && node.Style == 0 {
				return d.errorf(line, pastedHint, match[1])
			}
			target.SetString(node.Value)
			return nil
		}
	case reflect.Slice:
		if want = "a list such as [a, b]"; node.Kind == yaml.SequenceNode {
			return d.list(node, target, setting)
		}
	default:
		if node.Kind == yaml.MappingNode {
			return d.mapping(node, target, setting)
		}
	}
	if isNull(node) && target.Kind() != reflect.String {
		return nil
	}
	if strings.HasPrefix(setting, "rules.") {
		want = levelChoice
	}
	return d.errorf(line, "%s must be %s, not %s", describeSetting(setting), want, describeNode(node))
}

func (d *decoder) list(node *yaml.Node, target reflect.Value, setting string) error {
	target.Set(reflect.MakeSlice(target.Type(), len(node.Content), len(node.Content)))
	for i, item := range node.Content {
		if err := d.decode(item, target.Index(i), element(setting, i)); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) mapping(node *yaml.Node, target reflect.Value, setting string) error {
	if target.Kind() == reflect.Map {
		target.Set(reflect.MakeMap(target.Type()))
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		if key.Kind != yaml.ScalarNode {
			return d.errorf(key.Line, "the name of a setting must be a string, not %s", describeNode(key))
		}
		inner := strings.TrimPrefix(setting+"."+key.Value, ".")
		if first, ok := seen[key.Value]; ok {
			return d.errorf(key.Line, "%q is set twice; it was first set on line %d", inner, first)
		}
		seen[key.Value] = key.Line
		if err := d.member(key, value, target, inner); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) member(key, value *yaml.Node, target reflect.Value, setting string) error {
	if target.Kind() == reflect.Map {
		entry := reflect.New(target.Type().Elem()).Elem()
		err := d.decode(value, entry, setting)
		target.SetMapIndex(reflect.ValueOf(key.Value), entry)
		return err
	}
	names := settingNames(target.Type())
	if i := slices.Index(names, key.Value); i >= 0 {
		return d.decode(value, target.Field(i), setting)
	}
	nearest := strings.TrimSuffix(setting, key.Value) + suggest.Nearest(key.Value, names)
	if slices.Contains(settingNames(reflect.TypeFor[Keys]()), key.Value) {
		nearest = "keys." + key.Value
	} else if slices.Contains(settingNames(reflect.TypeFor[Config]()), key.Value) {
		nearest = key.Value
	}
	return d.errorf(key.Line, "unknown setting %q; did you mean %q? (valid here: %s)", setting, nearest, strings.Join(names, ", "))
}

func settingNames(section reflect.Type) []string {
	var names []string
	for field := range section.Fields() {
		names = append(names, field.Tag.Get("yaml"))
	}
	return names
}

func element(setting string, i int) string { return fmt.Sprintf("%s[%d]", setting, i) }

func describeSetting(setting string) string {
	if setting == "" {
		return "the configuration"
	}
	return strconv.Quote(setting)
}

func describeNode(node *yaml.Node) string {
	switch {
	case node.Kind == yaml.SequenceNode:
		return "a list"
	case node.Kind == yaml.MappingNode:
		return "a mapping"
	case node.Kind == yaml.AliasNode:
		return "an alias"
	case isNull(node):
		return "empty"
	}
	kinds := map[string]string{"!!str": "the string", "!!bool": "the boolean", "!!int": "the number", "!!float": "the number"}
	return strings.TrimSpace(fmt.Sprintf("%s %.60q", kinds[node.ShortTag()], node.Value))
}
