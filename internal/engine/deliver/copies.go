package deliver

import (
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// A near copy is a rule that shares passages with other rules, its originals, as one host's
// file often does with AGENTS.md. Only its remainder is sent: the passages that they lack.

// mostCompared is how many of an event's rules are compared, each with every other.
const mostCompared = 100

// remainderOf returns what a rule says beyond the others of the event, if it is a
// near copy of them.
func (s sender) remainderOf(n *neededRule) (rule.Remainder, bool) {
	if s.ctx.Rules().IsOriginal(n.entry) || n.rule.Line > 0 {
		return rule.Remainder{}, false // or two rules might each leave a passage to the other
	}
	nearest := s.needs[:min(len(s.needs), mostCompared)]
	if len(s.needs) > mostCompared && !slices.Contains(nearest, n) {
		return rule.Remainder{}, false
	}
	var others []*rule.Rule
	for _, other := range nearest {
		if other.entry != n.entry && other.rule.Line == 0 && other.appliesWherever(n) &&
			!hasRuleBetween(s.ctx, other.rule, n.rule) &&
			servesAsOriginal(factsOf(s.ctx, other), other.holdsSameWrites(n)) {
			others = append(others, other.rule)
		}
	}
	return n.rule.Remainder(others)
}

// hasRuleBetween reports whether a rule lies below an original and above its near copy. That one
// wins a conflict with the original and loses it with the copy, so the copy must say all itself.
func hasRuleBetween(ctx *hook.Context, original, nearCopy *rule.Rule) bool {
	if original.Dir == nearCopy.Dir {
		return false
	}
	return slices.ContainsFunc(ctx.Finder().Chain(nearCopy.Dir).Along, func(r *rule.Rule) bool {
		return r.Dir != original.Dir && r.Dir != nearCopy.Dir && files.Within(original.Dir, r.Dir) &&
			r.Inherit && !r.Manual && !r.OnlyEnforces()
	})
}

// sendRemainder sends a near copy without what its originals say.
func (s sender) sendRemainder(n *neededRule, rest rule.Remainder, verb journal.Verb, why string) bool {
	var names []string
	var hashes []uint64
	for _, original := range rest.Originals {
		names = append(names, s.builder.nameOf(original))
		hashes = append(hashes, original.Hash())
	}
	note, text := remainderWords(wholeNote(n.entry), names, rest.Text)
	if !s.builder.addRule(n.rule, note, text) {
		return false
	}
	n.entry.SendWhole(deliveryOf(s.ctx, s.builder.isRefusal))
	n.entry.Text.Originals = hashes
	s.log(verb, n, why)
	return true
}

// appliesWherever reports whether n applies to every file that other applies to. The model
// is told that an original "applies here too", without learning which passages are meant, so
// an original must not be a narrower rule or one of another directory. Two sets of globs count
// as equal if both match the file at hand, since each tool has its own way to write them.
func (n *neededRule) appliesWherever(other *neededRule) bool {
	wide, narrow := n.rule, other.rule
	if wide.Root != narrow.Root || !files.Within(wide.Dir, narrow.Dir) || (narrow.Inherit && !wide.Inherit) {
		return false
	}
	if len(wide.Paths) == 0 || (wide.Dir == narrow.Dir && slices.Equal(wide.Paths, narrow.Paths)) {
		return true
	}
	return (len(narrow.Paths) > 0 || wide.Dir != narrow.Dir) && slices.Contains(other.chain, wide)
}

// holdsSameWrites reports whether n holds every write of this event that other holds.
func (n *neededRule) holdsSameWrites(other *neededRule) bool {
	return n.rule.Kind == rule.Hard && n.settings.Hold == other.settings.Hold && (n.op.Changes() || !other.op.Changes())
}

// forgetOrphanedCopies marks a near copy over a write as unseen, so that it is sent anew,
// if the model has lost one of its originals and the write does not wait for that original.
func forgetOrphanedCopies(ctx *hook.Context, needs []*neededRule) {
	for _, n := range needs {
		if !n.op.Changes() || n.entry.State == ledger.Unseen {
			continue
		}
		for _, hash := range ctx.Rules().MissingOriginals(n.entry) {
			bringsIt := func(other *neededRule) bool { return other.rule.Hash() == hash && other.holdsSameWrites(n) }
			if !slices.ContainsFunc(needs, bringsIt) {
				n.entry.State = ledger.Unseen
			}
		}
	}
}
