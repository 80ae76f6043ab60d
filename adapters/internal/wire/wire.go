// Package wire holds what the adapters share: reading a payload without
// decoding more of it than is needed, the envelope and reply that several hosts
// took from Claude Code, and a bounded look at the files that a host keeps.
//
// Nothing here fails. A value of the wrong type, or a file that cannot be read,
// gives an empty result.
package wire

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/internal/hookio"
	"aireadme/internal/store"
)

// eagerMax is the size of the largest value that is decoded at once. Larger ones
// are decoded only when their text is needed.
const eagerMax = 8 << 10

// Object splits a JSON object into its values, by key. gjson's own Map does the same,
// but is slower over the megabytes of a large write.
func Object(text string) map[string]gjson.Result {
	values := map[string]gjson.Result{}
	for key, value := range gjson.Parse(text).All() {
		values[key.Str] = value
	}
	return values
}

// Field returns the text at a gjson path of v, flattened as by [Flatten]. In a
// large v nothing is searched or unescaped until the text is asked for, and the
// size is that of all of v.
func Field(v gjson.Result, path string) hookio.Text {
	if len(v.Raw) <= eagerMax {
		return hookio.TextOf(Flatten(v.Get(path)))
	}
	return hookio.Text{Size: len(v.Raw), Decode: func() string { return Flatten(v.Get(path)) }}
}

// Text is like [Flatten], but does the work only when the text is asked for.
func Text(v gjson.Result) hookio.Text {
	if v.Type != gjson.JSON {
		return hookio.TextOf(v.Str)
	}
	return hookio.Text{Size: len(v.Raw), Decode: func() string { return Flatten(v) }}
}

// Flatten returns the text in a value: a string, a block with "text", a result
// with such blocks under "content", or a list of strings and blocks.
func Flatten(v gjson.Result) string {
	if !v.IsObject() && !v.IsArray() {
		return v.Str
	}
	content := v.Get("content")
	if v.IsObject() && content.IsArray() {
		v = content
	}
	var parts []string
	for _, part := range v.Array() {
		if part.IsObject() {
			part = part.Get("text")
		}
		if part.Type == gjson.String {
			parts = append(parts, part.Str)
		}
	}
	return strings.Join(parts, "\n")
}

// Unwrapped returns the object or list in a string of JSON, and any other value as it is.
func Unwrapped(value gjson.Result) gjson.Result {
	inner := gjson.Parse(value.Str)
	if inner.Type == gjson.JSON && gjson.Valid(value.Str) {
		return inner
	}
	return value
}

// Strings returns the strings in a list that are not empty. One string is a list of one.
func Strings(list gjson.Result) (all []string) {
	for _, item := range list.Array() {
		if item.Str != "" {
			all = append(all, item.Str)
		}
	}
	return all
}

// HasPrefix reports whether a text starts with one of the prefixes.
func HasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// Head returns the first n bytes of t, for a result that the host cuts short.
func Head(t hookio.Text, n int) hookio.Text {
	return hookio.Text{Size: min(t.Size, n), IsCut: t.Size > n, Decode: func() string {
		s := t.String()
		return s[:min(len(s), n)]
	}}
}

// Unnumbered returns t without the number and separator that a host puts before
// each line of a file, so that it can be compared with the file.
func Unnumbered(t hookio.Text, separator string) hookio.Text {
	return hookio.Text{Size: t.Size, Decode: func() string {
		var b strings.Builder
		for line := range strings.Lines(t.String()) {
			number := strings.TrimLeft(line, " ")
			rest := strings.TrimLeft(number, "0123456789")
			text, ok := strings.CutPrefix(rest, separator)
			if ok && rest != number {
				line = strings.TrimPrefix(text, " ")
			}
			b.WriteString(line)
		}
		return b.String()
	}}
}

// CallID makes an identifier for a call that has none, from the time that the
// host stamped on the event. Only the ends of a large input are looked at.
func CallID(timestamp, tool, input string) string {
	if timestamp == "" {
		return ""
	}
	const end = 2 << 10
	n := len(input)
	return store.Digest(timestamp, tool, strconv.Itoa(n), input[:min(n, end)], input[max(0, n-end):])
}
