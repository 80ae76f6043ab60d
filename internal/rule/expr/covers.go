package expr

import (
	"regexp/syntax"
	"slices"
	"strings"
)

// Covers reports whether every line that the narrow expression matches is certainly matched
// by one of the wide ones. It knows that an expression matches more when it gains an
// alternative, or loses its start or end. For any other rewording it answers no.
func Covers(wide []string, narrow string) bool {
	if slices.Contains(wide, narrow) {
		return true
	}
	var offered []string
	for _, text := range wide {
		offered = append(offered, alternativesIn(text)...)
	}
	isLeftOut := func(needed string) bool {
		return !slices.ContainsFunc(offered, func(part string) bool { return strings.Contains(needed, part) })
	}
	needed := alternativesIn(narrow)
	return needed != nil && !slices.ContainsFunc(needed, isLeftOut)
}

func alternativesIn(text string) []string {
	tree, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return nil
	}
	return alternatives(tree)
}

// alternatives multiplies an expression out: a(b|c) gives ab and ac. Each character or
// repetition in the results stands between two line breaks, so that it is compared whole.
func alternatives(tree *syntax.Regexp) (all []string) {
	const most = 256
	step := func(part *syntax.Regexp) string { return "\n" + part.String() + "\n" }
	character := func(c rune, flags syntax.Flags) string {
		return step(&syntax.Regexp{Op: syntax.OpLiteral, Rune: []rune{c}, Flags: flags & syntax.FoldCase})
	}
	switch tree.Op {
	case syntax.OpEmptyMatch:
		all = []string{""}
	case syntax.OpLiteral:
		var steps strings.Builder
		for _, c := range tree.Rune {
			steps.WriteString(character(c, tree.Flags))
		}
		all = []string{steps.String()}
	case syntax.OpCharClass: // the parser turns "a|b" into "[ab]"
		for span := range slices.Chunk(tree.Rune, 2) {
			for c := span[0]; c <= span[1] && len(all) <= most; c++ {
				all = append(all, character(c, 0))
			}
		}
	case syntax.OpAlternate, syntax.OpCapture:
		for _, choice := range tree.Sub {
			all = append(all, alternatives(choice)...)
		}
	case syntax.OpConcat:
		all = []string{""}
		for _, part := range tree.Sub {
			ends := alternatives(part)
			if len(all)*len(ends) > most {
				ends = []string{step(part)}
			}
			all = joined(all, ends)
		}
	}
	if len(all) == 0 || len(all) > most {
		return []string{step(tree)}
	}
	return all
}

// joined returns each start followed by each end.
func joined(starts, ends []string) (all []string) {
	for _, start := range starts {
		for _, end := range ends {
			all = append(all, start+end)
		}
	}
	return all
}
