package walk

import (
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

// An Index finds those of many rules that apply to a path without trying each.
// Its first few answers do try each, since building it costs as much as several
// of those, and the hook often asks only once.
type Index struct {
	rules []*rule.Rule
	asked int

	// byName has the positions of the rules that can apply only to a path with a
	// directory or file of that name, and anywhere has those of the others.
	byName   map[string][]int
	anywhere []int
}

// NewIndex returns an index of the rules, whose scopes must not change afterwards.
func NewIndex(rules []*rule.Rule) *Index { return &Index{rules: rules} }

// Applying returns the positions of the rules that apply to an absolute path, in order.
func (x *Index) Applying(path string, isDir bool) []int {
	const answersWithout = 3
	var applying []int
	if x.asked < answersWithout {
		x.asked++
		for i, r := range x.rules {
			if r.Applies(path, isDir) {
				applying = append(applying, i)
			}
		}
		return applying
	}
	if x.byName == nil {
		x.build()
	}
	applying = slices.Clone(x.anywhere)
	for name := range strings.SplitSeq(files.Composed(path), string(filepath.Separator)) {
		applying = append(applying, x.byName[name]...)
	}
	slices.Sort(applying)
	return slices.DeleteFunc(slices.Compact(applying), func(i int) bool { return !x.rules[i].Applies(path, isDir) })
}

func (x *Index) build() {
	x.byName = map[string][]int{}
	required := make([][][]string, len(x.rules))
	uses := map[string]int{}
	for i, r := range x.rules {
		required[i] = r.Paths.RequiredNames()
		for _, name := range slices.Concat(required[i]...) {
			uses[name]++
		}
	}
	for i, globs := range required {
		if globs == nil {
			x.anywhere = append(x.anywhere, i)
		}
		for _, names := range globs {
			rarest := slices.MinFunc(names, func(a, b string) int { return uses[a] - uses[b] })
			x.byName[rarest] = append(x.byName[rarest], i)
		}
	}
}
