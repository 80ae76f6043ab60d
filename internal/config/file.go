package config

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"aireadme/internal/platform/diag"
	"aireadme/internal/rule/glob"
)

// keys has every table and key of a configuration file.
var keys = [...]string{
	minVersionKey,
	"rules", "rules.soft", "rules.hard", "rules.inherit_hard", "rules.hold", "rules.refresh_tokens",
	"rules.observe", "rules.exclude", "rules.import",
	"guard", "guard.secrets", "guard.stubs", "guard.base",
	"memory", "memory.ask_lessons", "memory.checkpoint",
	"rewrite", "rewrite.from", "rewrite.to", "rewrite.hint",
	"run", "run.when", "run.paths", "run.command", "run.timeout",
	"directive", "directive.find", "directive.replace",
	"mod", "mod.model", "mod.secretary", "mod.corrector", "mod.stub_judge",
}

// Keys returns every table and key of a configuration file, as "table.key".
func Keys() []string { return slices.Clone(keys[:]) }

// A file is the text of one configuration file, and the faults that have been found in it.
type file struct {
	path, text string
	problems   []diag.Problem
}

func (f *file) fail(line int, message, cure string) *diag.Problem {
	problem := diag.Problem{File: f.path, Line: line, Code: diag.BadConfig, Message: message, Cure: cure}
	f.problems = append(f.problems, problem)
	return &f.problems[len(f.problems)-1]
}

// ignoredWhole ends the message about a file that cannot be decoded.
const ignoredWhole = "; the whole file is ignored"

// decode returns the top of the file, which is empty if that is not valid TOML.
func (f *file) decode() *table {
	var values map[string]any
	err := toml.Unmarshal([]byte(f.text), &values)
	if err == nil {
		return f.newTable("", 0, values)
	}
	line, source := 0, ""
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = fault.Position()
	}
	if lines := strings.Split(f.text, "\n"); line >= 1 && line <= len(lines) {
		source = lines[line-1]
	}
	f.fail(line, strings.TrimPrefix(err.Error(), "toml: ")+ignoredWhole, syntaxCure(source, f.text))
	return f.newTable("", 0, nil)
}

// syntaxCure names the causes that an editor or keyboard hides from the eye.
func syntaxCure(line, text string) string {
	switch {
	case strings.Contains(text, "\x00") || !utf8.ValidString(text):
		return "save it as UTF-8"
	case strings.ContainsAny(line, "“”„‘’«»"):
		return `replace the typographic quotes with plain ones (")`
	case strings.ContainsAny(line, "\u00a0\u202f\u3000\u200b\ufeff"):
		return "replace the non-breaking or invisible space with a plain one"
	case strings.ContainsAny(line, "＝，［］＂"):
		return "replace the full-width punctuation with ASCII"
	case strings.Contains(line, `\`):
		return "use forward slashes, or single quotes around backslashes"
	}
	return tomlCure
}

const tomlCure = `write it as TOML, such as hold = "hard", stubs = true or hard = ["AGENTS.md"]`

// A table is one table of a file, or its top. Its values are taken one by one, so that a
// value of the wrong type costs no other.
type table struct {
	*file
	prefix string // of its keys' full names, such as "rules."
	nth    int    // tells apart the tables of one name, such as [[run]], from 0
	// values has its keys in lower case.
	values map[string]any
}

// newTable reports the keys that are unknown.
func (f *file) newTable(prefix string, nth int, values map[string]any) *table {
	t := &table{f, prefix, nth, map[string]any{}}
	for _, written := range slices.Sorted(maps.Keys(values)) {
		key := strings.ToLower(written)
		t.values[key] = values[written]
		if strings.Contains(key, ".") || !slices.Contains(keys[:], prefix+key) {
			p := t.fail(t.lineOf(key), "the key "+prefix+written+" is unknown and has no effect", keyCure(prefix+key))
			p.Code, p.Warning = diag.UnknownConfigKey, true
		}
	}
	return t
}

func (t *table) lineOf(key string) int {
	const mostPlaced = 50 // to find a line parses the whole file again
	if len(t.problems) > mostPlaced {
		return 1
	}
	return LineOf(t.text, t.prefix+key, t.nth)
}

// reject reports the value of a key. The fault completes a sentence that opens with the key.
func (t *table) reject(key, fault, cure string) { t.fail(t.lineOf(key), t.prefix+key+" "+fault, cure) }

const wrongType = "has a value of the wrong type, and is ignored"

// get returns the value of a key, or the fallback if it has none of that type.
func get[T any](t *table, key string, fallback T) T {
	value, fits := t.values[key].(T)
	if fits {
		return value
	}
	if t.values[key] != nil {
		t.reject(key, wrongType, tomlCure)
	}
	return fallback
}

// getItems returns the items of an array, or nil if the key has no array of that type.
func getItems[T any](t *table, key, cure string) []T {
	array, fits := t.values[key].([]any)
	items := make([]T, len(array))
	for i := 0; fits && i < len(array); i++ {
		items[i], fits = array[i].(T)
	}
	if fits {
		return items
	}
	if t.values[key] != nil {
		t.reject(key, wrongType, cure)
	}
	return nil
}

// below returns the table of a name, which is empty if the file has none.
func (t *table) below(name string) *table {
	return t.newTable(name+".", 0, get[map[string]any](t, name, nil))
}

// list returns a value that is written as a list of strings, or as one. It reads "a, b" as
// two items, as front matter does. It returns nil only if the key is not set.
func (t *table) list(key string) []string {
	if text, isOne := t.values[key].(string); isOne {
		t.values[key] = []any{text}
	}
	written := getItems[string](t, key, "write a string or a list of strings")
	items := written[:0:0]
	for _, item := range written {
		parts := glob.Split(item)
		if parts == nil {
			parts = []string{""} // reported as an item that cannot work
		}
		items = append(items, parts...)
	}
	return items
}

func keyCure(key string) string {
	name := key[strings.LastIndexByte(key, '.')+1:]
	if name == minVersionKey {
		return "move it to the top of the file, above every table"
	}
	i := slices.IndexFunc(keys[:], func(k string) bool { return strings.HasSuffix(k, "."+name) })
	if i >= 0 {
		table, _, _ := strings.Cut(keys[i], ".")
		return "move it into the table " + table
	}
	return diag.DidYouMean(key, keys[:], "remove it")
}
