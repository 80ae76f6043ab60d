package rule

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// Content is what a rule's file says beyond its scope and what it enforces.
type Content struct {
	Description string
	// Fields is the front matter as written, unknown keys included.
	Fields []Field
	// Body is the Markdown after the front matter, and BodyLine the number of its first line.
	Body     string
	BodyLine int
	// Text is Body without comments.
	Text string
	// Comment is a block as it is written, and "" for a whole file.
	Comment string

	// passages and the set of their keys are nil until they are asked for.
	passages    []*Passage
	passageKeys map[string]bool
	// read parses the file. It is set in a rule that came from the cache, until its content is needed.
	read func() *Rule
}

// Field returns the front matter's last entry for a key, in any case.
func (c *Content) Field(key string) (Field, bool) {
	for _, f := range slices.Backward(c.Fields) {
		if strings.EqualFold(f.Key, key) {
			return f, true
		}
	}
	return Field{}, false
}

// IsUnread reports whether the rule's file has not been read.
func (r *Rule) IsUnread() bool { return r.content.read != nil }

// Content returns the rule's content, and reads its file if that is still unread.
func (r *Rule) Content() *Content {
	if r.IsUnread() {
		*r.content = *r.content.read().content
	}
	return r.content
}

// Text returns the text of the rule's Content.
func (r *Rule) Text() string { return r.Content().Text }

// Bytes returns the length of Whole.
func (r *Rule) Bytes() int {
	if r.bytes == 0 {
		r.bytes = len(r.Whole())
	}
	return r.bytes
}

// Chars returns the length of Whole as JavaScript counts it, and so most hosts.
func (r *Rule) Chars() int {
	if r.chars == 0 {
		for _, c := range r.Whole() {
			r.chars += utf16.RuneLen(c)
		}
	}
	return r.chars
}

// SaysSameAs reports whether the model would be told the same of both rules.
func (r *Rule) SaysSameAs(other *Rule) bool {
	return r.Hash() == other.Hash() && r.Bytes() == other.Bytes() && r.statements == other.statements
}
