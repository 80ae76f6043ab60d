package rule

import (
	"slices"
	"sync"

	"aireadme/internal/platform/codec"
	"aireadme/internal/rule/expr"
	"aireadme/internal/rule/glob"
	"aireadme/internal/rule/keys"
	"aireadme/internal/rule/pattern"
)

// Metadata is a rule's scope and blocks, and the hash and size of its text. For a rule whose
// front matter enforces nothing, that is all that most events need, so package walk caches it.
type Metadata struct {
	Paths           glob.Set
	Inherit, Manual bool
	Hash            uint64
	Bytes, Chars    int
	// Blocks has them encoded, since an event needs those of few rules. To parse a hundred
	// anew would take as long as all else that it does.
	Blocks string
}

type storedBlock struct {
	Line           int
	Inherit, Warns bool
	Paths          glob.Set
	Values         []storedValue
}

type storedValue struct {
	Key, Text, Message string
	Line               int
	Literals           []expr.Literal
}

// Metadata returns the rule's metadata, and whether the rule can be restored from
// that alone. It cannot if its front matter enforces, or if it imports or has a fault.
func (r *Rule) Metadata() (Metadata, bool) {
	imports, _ := r.Imports()
	hasKeys := len(r.Enforced) > 0 || r.IsConditional()
	if r.Text() == "" || hasKeys || len(r.Problems) > 0 || len(imports) > 0 || r.WhyManual != "" {
		return Metadata{}, false
	}
	blocks := make([]storedBlock, len(r.blocks))
	for i, b := range r.blocks {
		blocks[i] = storedBlock{b.Line, b.Inherit, b.Warns, b.Paths, nil}
		for _, v := range slices.Concat(b.Conditions, b.Enforced) {
			stored := storedValue{v.Key.Name, v.Text, v.Message, v.Line, nil}
			if v.Expression != nil {
				stored.Literals = v.Expression.Literals
			}
			blocks[i].Values = append(blocks[i].Values, stored)
		}
	}
	return Metadata{r.Paths, r.Inherit, r.Manual, r.Hash(), r.Bytes(), r.Chars(), codec.Marshal(&blocks)}, true
}

// FromMetadata returns a rule that calls read for its content, if that is ever needed.
func FromMetadata(file string, m Metadata, read func() *Rule) *Rule {
	read = sync.OnceValue(read)
	r := &Rule{
		File: file, Paths: m.Paths, Inherit: m.Inherit, Manual: m.Manual,
		hash: m.Hash, bytes: m.Bytes, chars: m.Chars, content: &Content{read: read},
	}
	for i, stored := range *codec.Unmarshal[[]storedBlock](m.Blocks) {
		r.blocks = append(r.blocks, stored.restore(func() *Rule {
			if blocks := read().blocks; i < len(blocks) {
				return blocks[i]
			}
			return Parse("", "") // the file has changed in this very moment
		}))
	}
	return r
}

func (b storedBlock) restore(read func() *Rule) *Rule {
	r := &Rule{Line: b.Line, Inherit: b.Inherit, Warns: b.Warns, Paths: b.Paths, content: &Content{read: read}}
	for _, stored := range b.Values {
		v := keys.Value{Key: keys.Named(stored.Key), Text: stored.Text, Message: stored.Message, Line: stored.Line}
		switch v.Key.Syntax {
		case keys.Expressions:
			v.Expression = &expr.Expression{Text: v.Text, Literals: stored.Literals}
		case keys.Commands:
			v.Pattern, _ = pattern.Parse(v.Text) // it was sound when it was stored
		}
		parser{r}.add(v)
	}
	return r
}
