package rule

import (
	"sync"
	"unicode/utf16"

	"aireadme/internal/rule/glob"
)

// content is what a rule's file says beyond its scope and what it enforces.
type content struct {
	description string
	fields      []Field
	body        string
	bodyLine    int
	text        string
	// comment is a block as it is written.
	comment string

	// passages and the set of their keys are nil until they are asked for.
	passages    []Passage
	passageKeys map[string]bool
	// read parses the file. It is set in a rule that came from the cache, until its content is needed.
	read func() *Rule
}

// Metadata is a rule's scope and blocks, and the hash and size of its text. For a rule whose
// front matter enforces nothing, that is all that most events need, so package walk caches it.
type Metadata struct {
	Paths           glob.Set
	Inherit, Manual bool
	Hash            uint64
	Bytes, Chars    int
	Blocks          string
}

// Metadata returns the rule's metadata, and whether the rule can be restored from
// that alone. It cannot if its front matter enforces, or if it imports or has a fault.
func (r *Rule) Metadata() (Metadata, bool) {
	imports, _ := r.Imports()
	hasKeys := len(r.Enforced) > 0 || r.IsConditional()
	if r.Text() == "" || hasKeys || len(r.Problems) > 0 || len(imports) > 0 || r.WhyManual != "" {
		return Metadata{}, false
	}
	blocks, ok := r.storeBlocks()
	return Metadata{r.Paths, r.Inherit, r.Manual, r.Hash(), r.Bytes(), r.Chars(), blocks}, ok
}

// FromMetadata returns a rule that calls read for its content, if that is ever needed.
func FromMetadata(file string, o Metadata, read func() *Rule) *Rule {
	read = sync.OnceValue(read)
	r := &Rule{
		File: file, Paths: o.Paths, Inherit: o.Inherit, Manual: o.Manual,
		hash: o.Hash, bytes: o.Bytes, chars: o.Chars, content: &content{read: read},
	}
	r.restoreBlocks(o.Blocks, read)
	return r
}

// IsUnread reports whether the rule's file has not been read.
func (r *Rule) IsUnread() bool { return r.content != nil && r.content.read != nil }

func (r *Rule) loaded() *content {
	if r.content == nil {
		r.content = &content{}
	}
	if r.IsUnread() {
		*r.content = *r.content.read().content
	}
	return r.content
}

// Description returns the front matter's description.
func (r *Rule) Description() string { return r.loaded().description }

// Fields returns the front matter as written, unknown keys included.
func (r *Rule) Fields() []Field { return r.loaded().fields }

// Body returns the Markdown after the front matter.
func (r *Rule) Body() string { return r.loaded().body }

// BodyLine returns the number of the line at which Body starts.
func (r *Rule) BodyLine() int { return r.loaded().bodyLine }

// Text returns Body without comments.
func (r *Rule) Text() string { return r.loaded().text }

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
