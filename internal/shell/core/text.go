package core

import (
	"path"
	"strings"
)

// Unknown stands within text for a part that cannot be known, such as the value of
// an inherited variable in "db/$NAME.sql". No argument or file name can hold this byte.
const Unknown = "\x00"

// UnknownName is unknown text that cannot begin an absolute path, such as a date.
const UnknownName = "\uFFFD" + Unknown

// IsKnown reports whether all of a text is known.
func IsKnown(text string) bool { return !strings.Contains(text, Unknown) }

// ShowUnknown puts U+FFFD in the place of what is unknown.
func ShowUnknown(text string) string { return strings.ReplaceAll(text, Unknown, "\uFFFD") }

// AsPattern returns a path with one * for each run of unknown text and wildcards.
func AsPattern(path string) string {
	for _, open := range []string{UnknownName, Unknown, "?"} {
		path = strings.ReplaceAll(path, open, "*")
	}
	for strings.Contains(path, "**") {
		path = strings.ReplaceAll(path, "**", "*")
	}
	return path
}

// Match reports whether a shell pattern matches all of a text. A * matches slashes too.
func Match(pattern, text string) bool {
	const slash = "\x01" // path.Match would stop at a real one
	pattern = strings.ReplaceAll(strings.ReplaceAll(pattern, "[!", "[^"), "/", slash)
	ok, _ := path.Match(pattern, strings.ReplaceAll(text, "/", slash))
	return ok
}

// Lines returns the lines of a text that are not empty.
func Lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// ContainsAny is strings.ContainsAny, but many times faster on long text.
func ContainsAny(text, chars string) bool {
	return strings.ContainsFunc(chars, func(r rune) bool { return strings.ContainsRune(text, r) })
}

// Unescape removes the backslashes that stand before one of the special bytes.
func Unescape(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && strings.IndexByte(special, text[i+1]) >= 0 {
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String()
}

// A Span is where a word starts and ends in the source of a line, in bytes.
type Span struct{ Start, End int }
