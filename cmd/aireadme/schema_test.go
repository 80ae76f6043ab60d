package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/gjson"

	"aireadme/internal/config"
)

// checkout is the root of this repository, from this package.
const checkout = "../.."

const schemaFile = checkout + "/aireadme.schema.json"

func readText(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.FromSlash(path))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// validate judges a configuration by the schema, as an editor would.
func validate(t *testing.T, text string) error {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	var value any
	if err := toml.Unmarshal([]byte(text), &value); err != nil {
		return err
	}
	data, _ := json.Marshal(value)
	value, err = jsonschema.UnmarshalJSON(strings.NewReader(string(data)))
	if err != nil {
		t.Fatal(err)
	}
	return schema.Validate(value)
}

// schemaKeys returns the schema of each table and key, named as config.Keys does.
func schemaKeys(t *testing.T) map[string]gjson.Result {
	keys := map[string]gjson.Result{}
	for name, table := range gjson.Get(readText(t, schemaFile), "properties").Map() {
		keys[name] = table
		if table.Get("items").Exists() {
			table = table.Get("items")
		}
		for key, schema := range table.Get("properties").Map() {
			keys[name+"."+key] = schema
		}
	}
	return keys
}

func TestSchemaAndManualHaveEveryKey(t *testing.T) {
	keys, manual := schemaKeys(t), readText(t, checkout+"/docs/configuration.md")
	for _, key := range config.Keys() {
		if keys[key].Get("description").Str == "" {
			t.Errorf("the schema does not describe %s", key)
		}
		if _, name, isKey := strings.Cut(key, "."); isKey && !strings.Contains(manual, "`"+name+"`") {
			t.Errorf("docs/configuration.md does not name %s", key)
		}
	}
	for key := range keys {
		if !slices.Contains(config.Keys(), key) {
			t.Errorf("the schema has the unknown key %s", key)
		}
	}
}

func TestSchemaHasTheRealDefaults(t *testing.T) {
	text := ""
	for key, schema := range schemaKeys(t) {
		if value := schema.Get("default"); value.Exists() && !strings.HasPrefix(key, "run.") {
			text += key + " = " + value.Raw + "\n"
		}
	}
	spelledOut := config.Config{}.WithProjectText(".", text)
	if len(spelledOut.Rules.Import) == 0 {
		spelledOut.Rules.Import = nil
	}
	got, _ := json.Marshal(spelledOut)
	if want, _ := json.Marshal(config.Default()); string(got) != string(want) {
		t.Errorf("the schema's defaults give\n%s, not\n%s", got, want)
	}
}

func TestSchemaAndParserAgree(t *testing.T) {
	texts := []string{
		"", "[unknown]", "rules.unknown = 1", "rules.hold = 'all'", "rules.hold = 'off'", "rules.hard = '*.md'",
		"[[rewrite]]\nfrom = 'a'", "[[rewrite]]\nto = 'a'", "[[rewrite]]\nfrom = 'a'\nhint = 'b'",
		"[rewrite]\nfrom = 'a'\nto = 'b'",
		"[[run]]", "[[run]]\ncommand = ['a']\nwhen = 'stop'", "[[directive]]\nreplace = 'a'",
		"[[run]]\ncommand = ['a', '{files}']", "[[run]]\ncommand = ['sh', '-c', 'a {files}']",
	}
	// Then every key with a value of every type, beside the keys that its table needs.
	needs := map[string][]string{
		"rewrite":   {"from = 'a'", "to = 'b'"},
		"run":       {"command = ['a']"},
		"directive": {"find = 'a'"},
	}
	for _, dotted := range config.Keys() {
		table, key, isKey := strings.Cut(dotted, ".")
		lines := []string{"[" + table + "]"}
		if needs[table] != nil {
			lines = append([]string{"[[" + table + "]]"}, needs[table]...)
		}
		lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, key+" ") })
		for _, value := range []string{"'a.md'", "['a.md']", "[]", "[1]", "1", "-1", "true"} {
			if isKey {
				texts = append(texts, strings.Join(lines, "\n")+"\n"+key+" = "+value)
			}
		}
	}
	for _, text := range texts {
		problems := config.Default().WithProjectText(".", text).Problems
		if err := validate(t, text); (err == nil) != (problems == nil) {
			t.Errorf("%s\nthe parser says %v\nthe schema says %v", text, problems, err)
		}
	}
}
