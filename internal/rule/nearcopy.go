package rule

import (
	"slices"
	"strings"
)

const (
	// A rule is a near copy, and is sent without what other rules say, if they have this share
	// of its text and this many bytes. Less would not pay for the words that explain the gap.
	nearCopyPercent = 25
	leastShared     = 300
)

// A Passage is a paragraph, heading, list item, row of a table or block of code.
type Passage struct {
	Text      string
	IsHeading bool
	// Key is equal for passages that have the same words under the same headings and
	// lead-in, however their lines are wrapped and their items marked. So an item under
	// "Never" is no copy of one under "Always".
	Key string

	source *passage
}

// Words returns the passage on one line, without the mark of a heading or list item.
// A block of code has none.
func (p Passage) Words() string {
	if p.source.kind == codeBlock {
		return ""
	}
	return p.source.words()
}

// Passages cuts the rule's text up for comparing it with others. All that looks for
// copies among rules goes by these.
func (r *Rule) Passages() []Passage {
	c := r.loaded()
	if c.passageKeys == nil {
		c.passageKeys = map[string]bool{}
		for _, p := range passagesOf(c.text) {
			key := p.key()
			c.passages = append(c.passages, Passage{p.text, p.kind == heading, key, p})
			c.passageKeys[key] = true
		}
	}
	return c.passages
}

// A Remainder is what a near copy says beyond other rules.
type Remainder struct {
	// Text has the passages that only this rule has, under their headings, and all
	// that the rule enforces. It may be empty.
	Text string
	// Originals are the rules that say the rest.
	Originals []*Rule
}

// Remainder compares a rule with others, and reports whether it is a near copy of them.
func (r *Rule) Remainder(others []*Rule) (Remainder, bool) {
	if len(r.Text()) < leastShared || len(others) == 0 {
		return Remainder{}, false
	}
	own := slices.Clone(r.Passages())
	var originals []*Rule
	for original := closest(own, others); original != nil; original = closest(own, others) {
		originals = append(originals, original)
		own = slices.DeleteFunc(own, original.has)
	}
	if originals == nil {
		return Remainder{}, false
	}
	text := excerpt(r.Passages(), own)
	shared := len(r.Text()) - len(text)
	if shared < leastShared || shared*100 < len(r.Text())*nearCopyPercent {
		return Remainder{}, false
	}
	return Remainder{Text: r.withEnforcement(text), Originals: originals}, true
}

func (r *Rule) has(p Passage) bool { return r.Passages() != nil && r.content.passageKeys[p.Key] }

// closest returns the rule that has the most of these passages, or nil if none
// has enough to be worth naming.
func closest(own []Passage, others []*Rule) (closest *Rule) {
	most := leastShared / 2
	for _, other := range others {
		shared := 0
		for _, p := range own {
			if other.has(p) {
				shared += len(p.Text)
			}
		}
		if shared > most {
			closest, most = other, shared
		}
	}
	return closest
}

// key returns [Passage.Key].
func (p *passage) key() string {
	var b strings.Builder
	for _, parent := range p.context() {
		b.WriteString(parent.words() + "\n")
	}
	if p.kind == codeBlock {
		return b.String() + p.text // where spacing has a meaning
	}
	if p.kind == listItem {
		// A step in another place makes another procedure.
		mark, _, _ := strings.Cut(strings.TrimSpace(p.text), " ")
		b.WriteString(strings.Trim(mark, "-*+.)") + " ")
	}
	return b.String() + p.words()
}

// excerpt returns some of a text's passages, in the text's order, with their parents
// and with what they refer back to.
func excerpt(all, chosen []Passage) string {
	kept := map[*passage]bool{}
	for _, p := range chosen {
		kept[p.source] = true
	}
	for _, each := range slices.Backward(all) {
		p := each.source
		if !kept[p] {
			continue
		}
		kept[p.parent] = true
		if p.kind != heading && (opensWith(referringWords, p.words()) || opensWith(qualifyingWords, p.words())) {
			kept[p.previous] = true
		}
	}
	var b strings.Builder
	spaced := false
	for _, each := range all {
		p := each.source
		spaced = spaced || p.spaced
		if !kept[p] {
			continue
		}
		if spaced {
			b.WriteString("\n")
		}
		b.WriteString(p.text + "\n")
		spaced = false
	}
	return strings.Trim(b.String(), "\n")
}
