package config_test

import (
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/envlint/envlint/internal/config"
	"github.com/envlint/envlint/rules"
)

func compileSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile("../../docs/envlint.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func TestSchemaAgreesWithParse(t *testing.T) {
	schema := compileSchema(t)
	validate := func(text string) error {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(document)
	}
	for _, text := range []string{full, "", "keys:\nrules:\ntools:\n"} {
		if err := validate(text); err != nil {
			t.Errorf("the schema refuses %q: %v", text, err)
		}
	}
	for _, mistake := range mistakes {
		if !mistake.beyondSchema && validate(mistake.text) == nil {
			t.Errorf("the schema accepts %q", mistake.text)
		}
	}
}

func TestSchemaHasEverySetting(t *testing.T) {
	var compare func(*jsonschema.Schema, reflect.Type)
	compare = func(schema *jsonschema.Schema, section reflect.Type) {
		if section.Kind() == reflect.Slice {
			compare(schema.Items2020, section.Elem())
		}
		if section.Kind() != reflect.Struct {
			return
		}
		unmatched := maps.Clone(schema.Properties)
		for field := range section.Fields() {
			name := field.Tag.Get("yaml")
			if unmatched[name] == nil {
				t.Fatalf("the schema lacks %s", name)
			}
			compare(unmatched[name], field.Type)
			delete(unmatched, name)
		}
		for name := range unmatched {
			t.Errorf("the schema has %s, which is no setting", name)
		}
	}
	compare(compileSchema(t), reflect.TypeFor[config.Config]())
}

func TestRuleNames(t *testing.T) {
	var want, inSchema []string
	for _, rule := range rules.All() {
		want = append(want, rule.Name)
	}
	for _, name := range compileSchema(t).Properties["rules"].PropertyNames.Enum.Values {
		inSchema = append(inSchema, name.(string))
	}
	if !slices.Equal(config.RuleNames, want) || !slices.Equal(inSchema, want) {
		t.Errorf("the rules are %v, but the configuration knows %v and the schema %v", want, config.RuleNames, inSchema)
	}
}
