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

// Passages cuts the rule's text up for comparing it with others. All that looks for
// copies among rules goes by these.
func (c *Content) Passages() []*Passage {
	if c.passageKeys == nil {
		c.passages, c.passageKeys = passagesOf(c.Text), map[string]bool{}
		for _, p := range c.passages {
			p.Key = p.key()
			c.passageKeys[p.Key] = true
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
	own := slices.Clone(r.Content().Passages())
	var originals []*Rule
	for original := closest(own, others); original != nil; original = closest(own, others) {
		originals = append(originals, original)
		own = slices.DeleteFunc(own, original.Content().has)
	}
	if originals == nil {
		return Remainder{}, false
	}
	text := excerpt(r.Content().Passages(), own)
	shared := len(r.Text()) - len(text)
	if shared < leastShared || shared*100 < len(r.Text())*nearCopyPercent {
		return Remainder{}, false
	}
	return Remainder{Text: r.withEnforcement(text), Originals: originals}, true
}

func (c *Content) has(p *Passage) bool { return c.Passages() != nil && c.passageKeys[p.Key] }

// closest returns the rule that has the most of these passages, or nil if none
// has enough to be worth naming.
func closest(own []*Passage, others []*Rule) (closest *Rule) {
	most := leastShared / 2
	for _, other := range others {
		shared := 0
		for _, p := range own {
			if other.Content().has(p) {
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
func (p *Passage) key() string {
	var b strings.Builder
	for _, parent := range p.context() {
		b.WriteString(parent.Words() + "\n")
	}
	if p.kind == codeBlock {
		return b.String() + p.Text // where spacing has a meaning
	}
	if p.kind == listItem {
		// A step in another place makes another procedure.
		mark, _, _ := strings.Cut(strings.TrimSpace(p.Text), " ")
		b.WriteString(strings.Trim(mark, "-*+.)") + " ")
	}
	return b.String() + p.Words()
}

// excerpt returns some of a text's passages, in the text's order, with their parents
// and with what they refer back to.
func excerpt(all, chosen []*Passage) string {
	kept := map[*Passage]bool{}
	for _, p := range chosen {
		kept[p] = true
	}
	for _, p := range slices.Backward(all) {
		if !kept[p] {
			continue
		}
		kept[p.parent] = true
		if p.kind != heading && (opensWith(referringWords, p.Words()) || opensWith(qualifyingWords, p.Words())) {
			kept[p.previous] = true
		}
	}
	var b strings.Builder
	spaced := false
	for _, p := range all {
		spaced = spaced || p.spaced
		if !kept[p] {
			continue
		}
		if spaced {
			b.WriteString("\n")
		}
		b.WriteString(p.Text + "\n")
		spaced = false
	}
	return strings.Trim(b.String(), "\n")
}
