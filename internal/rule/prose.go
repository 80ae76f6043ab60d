package rule

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/rule/keys"
)

// This file tells the keys of the front matter from prose that looks like them.

// unmistakable reports whether a key shows that its line is front matter. The
// keys that are everyday words may as well start a sentence, or belong to
// another tool's nested value.
func unmistakable(key string) bool { return Known(key) && !isEverydayWord(key) }

func isEverydayWord(key string) bool {
	return slices.Contains([]string{"allows", "ask", "catches", "enforce", "require", "unless"}, strings.ToLower(key))
}

// readsAsProse reports whether a value is a truth value or several bare words,
// with nothing that marks it as a glob or an expression.
func readsAsProse(key *keys.Key, v Value) bool {
	text, _ := unbracket(uncomment(v.Text))
	if startsWithQuote(text) || strings.HasPrefix(text, "/") || strings.ContainsAny(text, `\^$*|"`) {
		return false
	}
	_, isTruthValue := (Field{Values: []Value{v}}).Bool()
	if isTruthValue {
		return true
	}
	items := []string{text}
	if key.Syntax == keys.Globs {
		items = splitGlobs(text)
	}
	return slices.ContainsFunc(items, func(item string) bool { return strings.Contains(item, " ") })
}

// withoutProse leaves out what is a note for people, as in "require: two reviews".
// To enforce it would have the agent write those words into every file.
func (p parser) withoutProse(key *keys.Key, f Field) Field {
	var meant []Value
	for _, v := range f.Values {
		if !readsAsProse(key, v) {
			meant = append(meant, v)
			continue
		}
		p.warn(v.Line, diag.UnknownKey,
			fmt.Sprintf("%s has %q, which reads as a note and has no effect", f.Key, uncomment(v.Text)),
			"put it in quotes to enforce it, or move it below the front matter")
	}
	f.Values = meant
	return f
}

func anyUnmistakable(fields []Field) bool {
	return slices.ContainsFunc(fields, func(f Field) bool { return unmistakable(f.Key) })
}

// endsAt reports whether an indented key starts a field of its own, and is no
// part of this one's value.
func (f Field) endsAt(key string) bool {
	takesProse := !Known(f.Key) || strings.EqualFold(f.Key, "description")
	return unmistakable(key) || (Known(key) && !takesProse && len(f.Values) > 0)
}
