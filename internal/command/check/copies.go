package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"aireadme/internal/rule"
)

// Two rules are near copies if each has this share of its text, and this many bytes, in
// sentences that the other has too.
const (
	nearPercent = 80
	leastShared = 100
)

// copies reports each rule that repeats an earlier one.
func (l *linter) copies(rules []*rule.Rule) {
	first := map[string]*rule.Rule{}
	index := sentenceIndex{}
	for _, r := range rules {
		if r.Text() == "" {
			continue
		}
		same := strings.Join(slices.Concat(r.Paths, strings.Fields(r.Whole())), " ")
		original := first[same]
		if original != nil {
			if !l.forDifferentTools(r, original) {
				l.warn(r.Real, 0, DuplicateRule, "it has the same text as "+original.Path,
					"keep one, and link to it or move it to a directory above both")
			}
			continue
		}
		first[same] = r
		like, percent := index.add(r)
		if percent >= nearPercent && !l.forDifferentTools(r, like) {
			l.warn(r.Real, 0, NearCopy, fmt.Sprintf("%d%% of it is also in %s", percent, like.Path),
				"keep what they share in one file, so that they cannot drift apart")
		}
	}
}

// forDifferentTools reports whether one directory keeps two rules for the sake of two
// other tools. Each tool needs its own file, and the hook sends what they share once.
func (l *linter) forDifferentTools(a, b *rule.Rule) bool {
	source := func(r *rule.Rule) string {
		place, _ := l.project.PlaceOf(r.File)
		return cmp.Or(place.Folder, r.File)
	}
	return a.Dir == b.Dir && !isOurs(a) && !isOurs(b) && source(a) != source(b)
}

// A sentenceIndex has, for each sentence, the latest few rules that hold it. To keep
// only a few keeps the work in proportion to the text.
type sentenceIndex map[string][]*holder

// A holder is a rule, and the bytes of all its sentences.
type holder struct {
	rule *rule.Rule
	size int
}

// add enters a rule, and returns the earlier one that is most like it. It goes by the passages
// that the hook compares, but sentence by sentence, so that it sees a paragraph that has drifted.
func (x sentenceIndex) add(r *rule.Rule) (like *rule.Rule, percent int) {
	const few = 4
	self := &holder{rule: r}
	shared := map[*holder]int{}
	for _, p := range r.Content().Passages() {
		for sentence := range strings.SplitSeq(p.Key, ". ") {
			holders := x[sentence]
			if slices.Contains(holders, self) {
				continue
			}
			for _, other := range holders {
				shared[other] += len(sentence)
			}
			x[sentence] = append(holders[max(0, len(holders)+1-few):], self)
			self.size += len(sentence)
		}
	}
	byPath := func(a, b *holder) int { return cmp.Compare(a.rule.Path, b.rule.Path) }
	for _, other := range slices.SortedFunc(maps.Keys(shared), byPath) {
		share := 100 * shared[other] / max(self.size, other.size, 1)
		if shared[other] >= leastShared && share > percent {
			like, percent = other.rule, share
		}
	}
	return like, percent
}
