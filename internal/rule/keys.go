package rule

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/rule/expr"
	"aireadme/internal/rule/glob"
	"aireadme/internal/rule/keys"
	"aireadme/internal/rule/pattern"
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
		for _, g := range itemsIn(keys.Globs, v.Text) {
			globs = append(globs, Value{g, v.Line})
		}
	}
	return globs
}

func (p parser) readField(f Field) {
	switch strings.ToLower(f.Key) {
	case "description":
		p.rule.content.Description = f.Text()
	case "paths", "globs", "applyto":
		p.rule.Paths = append(p.rule.Paths, p.rule.SoundGlobs(f)...)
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
	if key.Syntax != keys.Switch {
		p.readItems(key, f)
	} else if p.readSwitch(f, false) {
		p.add(keys.Value{Key: key, Line: f.Line})
	}
	if key.Holds != nil && len(p.rule.Conditions.Of(key)) == 0 {
		p.rule.neverHolds = true
		p.fail(f.Line, diag.BadFrontMatter, key.Name+" has no value that can hold, so its rule never applies",
			"give it one, such as true for if_new, or remove the key")
	}
}

// readItems adds each glob, expression or command pattern of a field, or reports it.
func (p parser) readItems(key *keys.Key, f Field) {
	for _, v := range f.Values {
		if key.Syntax == keys.Expressions && mayBeListOrClass(v.Text) {
			p.fail(v.Line, diag.BadExpression,
				key.Name+" has "+uncomment(v.Text)+", which could be a list or a character class",
				"put each expression in single quotes")
			continue
		}
		for _, text := range itemsIn(key.Syntax, v.Text) {
			value := keys.Value{Key: key, Text: text, Line: v.Line, Message: f.message(key, Value{text, v.Line})}
			if p.complete(&value, f) {
				p.add(value)
			}
		}
	}
}

// complete parses the text of a value, and reports whether it is sound.
func (p parser) complete(v *keys.Value, f Field) bool {
	var err error
	switch v.Key.Syntax {
	case keys.Globs:
		return p.checkGlob(f, Value{v.Text, v.Line})
	case keys.Commands:
		if v.Pattern, err = pattern.Parse(v.Text); err != nil {
			// The error ends with its cure, after the last semicolon.
			at := strings.LastIndex(err.Error(), "; ")
			p.fail(v.Line, diag.BadPattern, v.Key.Name+": "+err.Error()[:at], err.Error()[at+len("; "):])
		}
		v.Text = v.Pattern.String()
	case keys.Expressions:
		v.Text = withoutSlashes(v.Text)
		if v.Expression, err = expr.Parse(v.Text); err != nil {
			p.fail(v.Line, diag.BadExpression,
				v.Key.Name+": "+strings.TrimPrefix(err.Error(), "error parsing regexp: "),
				`use RE2 syntax, which has no look-around, and put \ before a literal ( [ * + ?`)
		} else if v.Text == "" {
			p.fail(v.Line, diag.BadExpression, v.Key.Name+" has an empty expression", "fill it in or remove it")
		}
	}
	return err == nil && v.Text != ""
}

// SoundGlobs returns the well-formed globs of a field, and adds the others to the rule's Problems.
func (r *Rule) SoundGlobs(f Field) (sound glob.Set) {
	for _, g := range f.Globs() {
		if (parser{r}).checkGlob(f, g) {
			sound = append(sound, g.Text)
		}
	}
	return sound
}

// checkGlob reports whether a glob is well-formed. One that is not becomes a problem, once.
func (p parser) checkGlob(f Field, g Value) bool {
	if !startsWithQuote(g.Text) && glob.Valid(g.Text) {
		return true
	}
	message := fmt.Sprintf("%s has the malformed glob %q", f.Key, g.Text)
	isReported := func(other diag.Problem) bool { return other.Line == g.Line && other.Message == message }
	if !slices.ContainsFunc(p.rule.Problems, isReported) {
		p.fail(g.Line, diag.BadGlob, message, "close its quotes, brackets and braces")
	}
	return false
}
