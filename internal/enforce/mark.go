package enforce

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// hash is FNV-1a, written out because hash/fnv would copy a file's text.
func hash(parts ...string) uint64 {
	const offset, prime = 14695981039346656037, 1099511628211
	h := uint64(offset)
	for _, part := range parts {
		for i := range len(part) {
			h = (h ^ uint64(part[i])) * prime
		}
		h *= prime // so that the borders of the parts count
	}
	return h
}

// A Mark recognises an offending line in a later version, and holds none of its text.
type Mark struct {
	Check   uint64 // the expression that found it
	Line    uint64 // that and its text, however it is indented
	Setting uint64 // the same with its neighbours, to tell equal lines apart
	// Words has a one-character hash of each word of the line, and Around the same
	// with the words before and after it. They outlast a formatter.
	Words, Around string
}

const (
	// wordsAround is how many words on each side of a line may come to stand in it.
	wordsAround = 40
	// maxWorded is how many findings of one file get their words, which takes time.
	maxWorded = 1000
)

// setWords fills in the words of the line that stands between two offsets of a text.
func (m *Mark) setWords(text string, start, end int) {
	const reach = 32 * wordsAround // bytes that hold that many words, in nearly any file
	before, after := wordsOf(text[max(0, start-reach):start]), wordsOf(text[end:min(len(text), end+reach)])
	m.Words = string(wordsOf(text[start:end]))
	m.Around = string(before[max(0, len(before)-wordsAround):]) + m.Words + string(after[:min(len(after), wordsAround)])
}

// wordsOf hashes each run of letters and digits to one character.
func wordsOf(text string) (hashes []rune) {
	const first, count = 0x4E00, 20_000 // a range in which every character is valid
	isBetweenWords := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	for word := range strings.FieldsFuncSeq(text, isBetweenWords) {
		hashes = append(hashes, rune(first+hash(word)%count))
	}
	return hashes
}

// reformats reports whether a line is an old one with other quotes, blanks, punctuation
// or line breaks. The words of each then stand in or around the other.
func (m Mark) reformats(old Mark) bool {
	if m.Check != old.Check || m.Around == "" || (m.Words == "") != (old.Words == "") {
		return false
	}
	return strings.Contains(old.Around, m.Words) && strings.Contains(m.Around, old.Words)
}

// A comparison tells the findings that are new from those of an earlier version.
type comparison struct {
	before []Mark
	// inPlace counts by Setting, and anywhere by Line, the earlier marks that no finding has claimed.
	inPlace, anywhere map[uint64]int
	// displaced has the findings whose neighbours have changed, or that are new.
	// With room of them, at least maxAdded are new.
	displaced []Finding
	room      int
}

func newComparison(before []Mark) *comparison {
	c := &comparison{before: before, inPlace: map[uint64]int{}, anywhere: map[uint64]int{}}
	c.room = len(before) + maxAdded
	for _, m := range before {
		c.inPlace[m.Setting]++
		c.anywhere[m.Line]++
	}
	return c
}

func (c *comparison) take(f Finding) {
	switch {
	case c.inPlace[f.Mark.Setting] > 0:
		c.inPlace[f.Mark.Setting]--
		c.anywhere[f.Mark.Line]--
	case len(c.displaced) < c.room:
		c.displaced = append(c.displaced, f)
	}
}

// added ends the comparison.
func (c *comparison) added() (added []Finding) {
	for _, f := range c.displaced {
		c.anywhere[f.Mark.Line]--
		if c.anywhere[f.Mark.Line] < 0 {
			added = append(added, f)
		}
	}
	if added == nil {
		return nil
	}
	var removed []Mark
	for _, m := range c.before {
		if c.anywhere[m.Line] > 0 && m.Around != "" {
			c.anywhere[m.Line]--
			removed = append(removed, m)
		}
	}
	return withoutReformatted(removed, added)
}

// withoutReformatted leaves out the findings that are removed lines in another form.
// One old line may have become several, but each of its words accounts for one word only.
func withoutReformatted(removed []Mark, added []Finding) []Finding {
	wordsLeft := make([]int, len(removed))
	for i, old := range removed {
		wordsLeft[i] = max(1, utf8.RuneCountInString(old.Words))
	}
	return slices.DeleteFunc(added, func(f Finding) bool {
		words := max(1, utf8.RuneCountInString(f.Mark.Words))
		for i, old := range removed {
			isWhole := strings.Contains(f.Mark.Words, old.Words)
			if f.Mark.reformats(old) && (wordsLeft[i] >= words || (isWhole && wordsLeft[i] > 0)) {
				wordsLeft[i] -= words
				return true
			}
		}
		return false
	})
}

// withoutMoved leaves out the findings that have come from a deleted file with these marks.
func withoutMoved(moved []Mark, added []Finding) []Finding {
	compared := newComparison(moved)
	compared.room = len(added)
	for _, f := range added {
		compared.take(f)
	}
	return compared.added()
}
