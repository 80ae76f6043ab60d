package rule

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/rule/expr"
	"aireadme/internal/rule/glob"
	"aireadme/internal/rule/keys"
)

// ownKeys are those that this package reads itself.
var ownKeys = [...]string{"description", "paths", "globs", "applyTo", "inherit", "enforce", "catches", "allows"}

// Keys returns the keys of the front matter that have a meaning.
func Keys() []string {
	names := slices.Clone(ownKeys[:])
	for _, key := range append(keys.All(), keys.Conditions()...) {
		names = append(names, key.Name)
	}
	return names
}

// Known reports whether key is one of Keys, in any case.
func Known(key string) bool {
	isIt := func(name string) bool { return strings.EqualFold(name, key) }
	return slices.ContainsFunc(ownKeys[:], isIt) || keys.Named(key) != nil
}

// Text returns the field's value as one line of text.
func (f Field) Text() string {
	parts := make([]string, len(f.Values))
	for i, v := range f.Values {
		parts[i] = uncomment(v.Text)
	}
	return scalar(strings.Join(parts, " "))
}

// Bool returns the field's value as a truth value, and whether it is one.
func (f Field) Bool() (value, ok bool) {
	switch strings.ToLower(f.Text()) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

// Globs returns the field's value as a list of globs, each with its line.
func (f Field) Globs() []Value {
	var globs []Value
	for _, v := range f.Values {
		text := uncomment(v.Text)
		if text == "null" || text == "~" {
			continue
		}
		for _, g := range splitGlobs(v.Text) {
			globs = append(globs, Value{g, v.Line})
		}
	}
	return globs
}

func (p parser) readFields() {
	for _, f := range p.rule.Fields() {
		p.readField(f)
	}
}

func (p parser) readField(f Field) {
	switch strings.ToLower(f.Key) {
	case "description":
		p.rule.content.description = f.Text()
	case "paths", "globs", "applyto":
		for _, g := range p.readGlobs(f) {
			p.rule.Paths = append(p.rule.Paths, g.Text)
		}
	case "inherit":
		p.rule.Inherit = p.readSwitch(f, p.rule.Inherit)
	case "enforce":
		p.readEnforce(f)
	default:
		key := keys.Named(f.Key)
		if key != nil {
			p.readEnforcing(key, f)
		}
	}
}

// readSwitch returns a field's truth value, or else reports it and returns the fallback.
func (p parser) readSwitch(f Field, fallback bool) bool {
	value, ok := f.Bool()
	if !ok {
		p.fail(f.Line, diag.BadFrontMatter, fmt.Sprintf("%s is %q", strings.ToLower(f.Key), f.Text()),
			"write true or false")
		return fallback
	}
	return value
}

func (p parser) readEnforce(f Field) {
	switch strings.ToLower(f.Text()) {
	case "warn", "warning":
		p.rule.Warns = true
	case "error":
		p.rule.Warns = false
	default:
		p.warn(f.Line, diag.BadFrontMatter, fmt.Sprintf("enforce is %q, which has no effect", f.Text()),
			"write error or warn")
	}
}

// add adds a value to the rule's conditions, or to what it enforces.
func (p parser) add(value keys.Value) {
	if value.Key.Holds != nil {
		p.rule.Conditions = append(p.rule.Conditions, value)
	} else {
		p.rule.Enforced = append(p.rule.Enforced, value)
	}
}

// readEnforcing adds the sound values of a field to the rule.
func (p parser) readEnforcing(key *keys.Key, f Field) {
	if isEverydayWord(key.Name) {
		f = p.withoutProse(key, f)
	}
	switch key.Syntax {
	case keys.Globs:
		for _, g := range p.readGlobs(f) {
			p.add(keys.Value{
				Key: key, Text: g.Text, Line: g.Line, Message: f.message(g, splitGlobs),
			})
		}
	case keys.Expressions:
		for _, v := range f.Values {
			p.readExpressions(key, f, v)
		}
	case keys.Commands:
		for _, v := range f.Values {
			p.readCommands(key, f, v)
		}
	case keys.Switch:
		if p.readSwitch(f, false) {
			p.add(keys.Value{Key: key, Line: f.Line})
		}
	}
	if key.Holds != nil && len(p.rule.Conditions.Of(key)) == 0 {
		p.rule.neverHolds = true
		p.fail(f.Line, diag.BadFrontMatter, key.Name+" has no value that can hold, so its rule never applies",
			"give it one, such as true for if_new, or remove the key")
	}
}

// readGlobs returns the well-formed globs of a field, and reports the others.
func (p parser) readGlobs(f Field) []Value {
	var sound []Value
	for _, g := range f.Globs() {
		if startsWithQuote(g.Text) || !glob.Valid(g.Text) {
			p.fail(g.Line, diag.BadGlob, fmt.Sprintf("%s has the malformed glob %q", f.Key, g.Text),
				"close its quotes, brackets and braces")
			continue
		}
		sound = append(sound, g)
	}
	return sound
}

func (p parser) readExpressions(key *keys.Key, f Field, v Value) {
	fail := func(message, cure string) { p.fail(v.Line, diag.BadExpression, key.Name+message, cure) }
	expressions, ok := splitExpressions(v.Text)
	if !ok {
		fail(" has "+expressions[0]+", which could be a list or a character class",
			"put each expression in single quotes")
		return
	}
	for _, text := range expressions {
		text = withoutSlashes(text)
		parsed, err := expr.Parse(text)
		switch {
		case err != nil:
			fail(": "+strings.TrimPrefix(err.Error(), "error parsing regexp: "),
				`use RE2 syntax, which has no look-around, and put \ before a literal ( [ * + ?`)
		case text == "":
			fail(" has an empty expression", "fill it in or remove it")
		default:
			p.add(keys.Value{
				Key: key, Text: text, Line: v.Line, Expression: parsed,
				Message: f.message(Value{text, v.Line}, expressionsIn),
			})
		}
	}
}
