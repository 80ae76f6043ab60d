package keys

import (
	"slices"
	"strings"

	"aireadme/internal/rule/expr"
	"aireadme/internal/rule/glob"
	"aireadme/internal/rule/pattern"
)

// A Syntax says how the values of a key are written.
type Syntax int

const (
	// Globs start at the rule's directory. They may be separated by commas, and
	// together form one list, in which "!" leaves files out.
	Globs Syntax = iota
	// Expressions are in RE2 syntax. Each stands for itself.
	Expressions
	// Commands are command patterns. Each stands for itself.
	Commands
	// Switch is true or false. It has one value without text if it is true.
	Switch
)

// A Value is one glob, expression or command pattern of a rule's front matter.
type Value struct {
	Key  *Key
	Text string
	Line int
	// Message is the comment after the value, which says what to do instead.
	Message string
	// Expression is Text parsed, if the key takes Expressions.
	Expression *expr.Expression
	// Pattern is Text parsed, if the key takes Commands.
	Pattern pattern.Pattern
}

// Values are all or some of the values of one rule, in the order of its file.
type Values []Value

// Of returns the values of one key, which the caller must not change. They are
// copied only if the key stands in two places, since every event comes here.
func (values Values) Of(key *Key) Values {
	start := slices.IndexFunc(values, func(value Value) bool { return value.Key == key })
	if start < 0 {
		return nil
	}
	end := start + 1
	for end < len(values) && values[end].Key == key {
		end++
	}
	return append(values[start:end:end], values[end:].Of(key)...)
}

// Texts returns the values as they are written, without quotes and comments.
func (values Values) Texts() []string {
	var texts []string
	for _, value := range values {
		texts = append(texts, value.Text)
	}
	return texts
}

// Globs returns the values as a list of globs.
func (values Values) Globs() glob.Set { return values.Texts() }

// String returns the values in one line.
func (values Values) String() string { return strings.Join(values.Texts(), ", ") }

// AboutLines reports whether any of the values keeps lines out of files.
func (values Values) AboutLines() bool {
	return slices.ContainsFunc(values, func(value Value) bool { return value.Key.BrokenByLine != nil })
}

// AboutChanges reports whether any of the values keeps files from changing.
func (values Values) AboutChanges() bool {
	return slices.ContainsFunc(values, func(value Value) bool { return value.Key.BrokenByChange != nil })
}

// Obliges reports whether any of the values is an obligation of a changed file.
func (values Values) Obliges() bool {
	return slices.ContainsFunc(values, func(value Value) bool { return value.Key.Unmet != nil })
}

// AboutContent reports whether any of the values asks something of a file's text.
func (values Values) AboutContent() bool {
	return slices.ContainsFunc(values, func(value Value) bool { return value.Key.AboutContent })
}

// Unmet returns the obligations among a rule's values that a changed file still owes.
func (values Values) Unmet(c Change) Values {
	var unmet Values
	for _, key := range All() {
		own := values.Of(key)
		if key.Unmet != nil && len(own) > 0 {
			unmet = append(unmet, key.Unmet(own, c)...)
		}
	}
	return unmet
}

// Excuse reports whether any of a rule's values allows a line that it forbids.
func (values Values) Excuse(line Line) bool {
	return slices.ContainsFunc(values, func(value Value) bool {
		return value.Key.Excuses != nil && value.Key.Excuses(value, line)
	})
}

// Selecting reports whether the globs of one key select a path. If they do, it
// returns them as one value, with the message of a glob that matches the path.
func (values Values) Selecting(path string) (Value, bool) {
	if !values.Globs().MatchFile(path) {
		return Value{}, false
	}
	return values.cited(func(value Value) bool { return glob.Set{value.Text}.MatchFile(path) }), true
}

// cited returns the globs of one key as one value, since they select files
// together. Its message is the first among the globs that are relevant.
func (values Values) cited(relevant func(Value) bool) Value {
	all := Value{Key: values[0].Key, Text: values.String(), Line: values[0].Line}
	speaks := func(v Value) bool { return v.Message != "" && !strings.HasPrefix(v.Text, "!") && relevant(v) }
	if i := slices.IndexFunc(values, speaks); i >= 0 {
		all.Message = values[i].Message
	}
	return all
}

// matchesAnything is Idle for an expression that is pointless if every line matches it.
func matchesAnything(v Value, _ Values) (why, cure string) {
	if v.Expression.Matches("") && v.Expression.Matches("some text") {
		return "it matches every line", `remove the "|", "?" or "*" that lets it match nothing at all`
	}
	return "", ""
}

// spansLines is Idle for an expression that is tried on one line at a time.
func spansLines(v Value, _ Values) (why, cure string) {
	if expr.SpansLines(v.Text) {
		return "it is tried on one line at a time, and no line has a line break",
			"match one telling line, or have a [[run]] command check the syntax"
	}
	return "", ""
}
