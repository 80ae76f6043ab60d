package pattern

import "slices"

// Covers reports whether the pattern certainly matches every command that another does. It knows that
// a pattern matches more when a word gains an alternative, or its last words go.
func (p Pattern) Covers(other Pattern) bool {
	starts := func(wide, narrow []word) bool {
		return len(wide) <= len(narrow) && slices.EqualFunc(wide, narrow[:len(wide)], word.covers)
	}
	return p.program.covers(other.program) && starts(p.variables, other.variables) &&
		starts(p.arguments, other.arguments)
}

func (w word) covers(other word) bool {
	if w.negated {
		w, other = other, w // the fewer words must be missing, the more commands match
	}
	isLeftOut := func(alternative string) bool { return !w.match(alternative, false, matchText) }
	return w.negated == other.negated && !slices.ContainsFunc(other.alternatives, isLeftOut)
}
