package config

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"aireadme/internal/platform/diag"
)

// A File is one configuration file as written. A nil field is not set.
type File struct {
	MinVersion *string `toml:"min_version"`

	Rules struct {
		Soft          List    `toml:"soft"`
		Hard          List    `toml:"hard"`
		InheritHard   *bool   `toml:"inherit_hard"`
		Hold          *string `toml:"hold"`
		RefreshTokens *int    `toml:"refresh_tokens"`
		Observe       *bool   `toml:"observe"`
		Exclude       List    `toml:"exclude"`
		Import        List    `toml:"import"`
	} `toml:"rules"`
	Guard struct {
		Secrets List    `toml:"secrets"`
		Stubs   bool    `toml:"stubs"`
		Base    *string `toml:"base"`
	} `toml:"guard"`
	Memory struct {
		AskLessons *bool `toml:"ask_lessons"`
		Checkpoint *bool `toml:"checkpoint"`
	} `toml:"memory"`
	Extras
}

// A List is written as a list of strings, or as one string.
type List []string

// UnmarshalTOML implements unstable.Unmarshaler. It gets the value as it is written.
func (l *List) UnmarshalTOML(value []byte) error {
	format := "list = [%s]"
	if bytes.HasPrefix(value, []byte("[")) {
		format = "list = %s"
	}
	var decoded struct{ List []string }
	if toml.Unmarshal(fmt.Appendf(nil, format, value), &decoded) != nil {
		return unstable.NewParserError(value, listWanted)
	}
	*l = append(List{}, decoded.List...) // an empty list is set, and so is not nil
	return nil
}

// decode also returns an error for each key that File lacks.
func decode(text string) (f File, unknown []toml.DecodeError, err error) {
	err = toml.NewDecoder(strings.NewReader(text)).EnableUnmarshalerInterface().DisallowUnknownFields().Decode(&f)
	if missing, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		return f, missing.Errors, nil
	}
	return f, nil, err
}

// Parse reads the decoded text of the configuration file at path. A file that
// is not valid TOML sets nothing; otherwise only its faulty entries are left out.
func Parse(path, text string) (File, []diag.Problem) {
	c := checker{path: path, text: text}
	if list, line := listWrittenAsTable(text); list != "" {
		c.fail(line, list+" is written as a table"+ignoredWhole, `write a list, as in hard = ["AGENTS.md"]`)
		return File{}, c.problems
	}
	f, unknown, err := c.decodeSound()
	if err != nil {
		c.syntax(err)
		return File{}, c.problems
	}
	c.minVersion(f.MinVersion)
	c.unknownKeys(unknown)
	c.rules(&f)
	c.extras(&f.Extras)
	return f, c.problems
}

// decodeSound decodes the file without the values that have the wrong type, which it reports.
func (c *checker) decodeSound() (File, []toml.DecodeError, error) {
	const mostFaults = 20
	for text := c.text; ; {
		f, unknown, err := decode(text)
		fault, isPlaced := errors.AsType[*toml.DecodeError](err)
		if !isPlaced || len(c.mistyped) == mostFaults || toml.Unmarshal([]byte(text), &map[string]any{}) != nil {
			return f, unknown, err
		}
		line, _ := fault.Position()
		all := positionsIn(text)
		i := slices.IndexFunc(all, func(p position) bool { return strings.Count(text[:p.end], "\n") >= line-1 })
		if i < 0 || all[i].kind == unstable.Table || all[i].kind == unstable.ArrayTable {
			return f, unknown, err
		}
		p, cure := all[i], tomlCure
		if p.key == "run.command" {
			cure = commandCure
		} else if strings.HasSuffix(err.Error(), listWanted) {
			cure = listWanted
		}
		c.mistyped = append(c.mistyped, p)
		c.fail(line, p.key+" has a value of the wrong type, and is ignored", cure)
		text = text[:p.start] + strings.Repeat("\n", strings.Count(text[p.start:p.end], "\n")) + text[p.end:]
	}
}

// listWrittenAsTable finds [rules.hard] or hard.x = "a.md", which the decoder lets pass for a [List].
func listWrittenAsTable(text string) (key string, line int) {
	lists := []string{"rules.soft", "rules.hard", "rules.exclude", "rules.import", "guard.secrets", "run.paths"}
	for _, p := range positionsIn(text) {
		isHeader := p.kind == unstable.Table || p.kind == unstable.ArrayTable
		for _, list := range lists {
			if isHeader && p.key == list || strings.HasPrefix(p.key, list+".") {
				return list, 1 + strings.Count(text[:p.start], "\n")
			}
		}
	}
	return "", 0
}

// A checker collects the problems of one file.
type checker struct {
	path, text string
	problems   []diag.Problem
	mistyped   []position // the values that were left out
}

func (c *checker) fail(line int, message, cure string) {
	problem := diag.Problem{File: c.path, Line: line, Code: diag.BadConfig, Message: message, Cure: cure}
	c.problems = append(c.problems, problem)
}

// ignoredWhole ends the message about a file that cannot be decoded.
const ignoredWhole = "; the whole file is ignored"

func (c *checker) syntax(err error) {
	line, message := 0, strings.TrimPrefix(err.Error(), "toml: ")
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = fault.Position()
		if strings.HasPrefix(message, "cannot ") && fault.Key() != nil { // the library goes on to name Go's types
			message = strings.Join(fault.Key(), ".") + " has a value of the wrong type"
		}
	}
	source := ""
	lines := strings.Split(c.text, "\n")
	if line >= 1 && line <= len(lines) {
		source = lines[line-1]
	}
	c.fail(line, message+ignoredWhole, syntaxCure(source, c.text))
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

const (
	tomlCure    = `write it as TOML, such as hold = "hard", stubs = true or hard = ["AGENTS.md"]`
	listWanted  = "write a string or a list of strings"
	commandCure = `list its words: command = ["eslint", "{files}"]`
)

func (c *checker) unknownKeys(faults []toml.DecodeError) {
	for _, fault := range faults {
		line, _ := fault.Position()
		key := strings.Join(fault.Key(), ".")
		c.problems = append(c.problems, diag.Problem{
			File: c.path, Line: line, Code: diag.UnknownConfigKey, Warning: true,
			Message: fmt.Sprintf("the key %s is unknown and has no effect", key), Cure: keyCure(key),
		})
	}
}

func keyCure(key string) string {
	name := key[strings.LastIndexByte(key, '.')+1:]
	if name == minVersionKey {
		return "move it to the top of the file, above every table"
	}
	known := Keys()
	i := slices.IndexFunc(known, func(k string) bool { return strings.HasSuffix(k, "."+name) })
	if i >= 0 {
		table, _, _ := strings.Cut(known[i], ".")
		return "move it into the table " + table
	}
	return diag.DidYouMean(key, known, "remove it")
}

// Keys returns every table and key of a configuration file, as "table.key".
func Keys() (keys []string) {
	for _, table := range reflect.VisibleFields(reflect.TypeFor[File]()) {
		if table.Anonymous {
			continue
		}
		name, entry := table.Tag.Get("toml"), table.Type
		if entry.Kind() == reflect.Slice {
			entry = entry.Elem()
		}
		keys = append(keys, name)
		if entry.Kind() != reflect.Struct {
			continue
		}
		for field := range entry.Fields() {
			keys = append(keys, name+"."+field.Tag.Get("toml"))
		}
	}
	return keys
}
