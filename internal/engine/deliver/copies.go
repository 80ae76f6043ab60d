package deliver

import (
	"slices"

	"aireadme/internal/engine/step"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// This file keeps a text from reaching the model twice. A near copy comes without
// what its originals say, and a file that the host would load again is not sent but
// asked for.

// leastRequested is the size in bytes below which a second copy of a text costs
// about as much as a call that reads it.
const leastRequested = 500

// mostCompared is how many of an event's rules are compared, each with every other.
const mostCompared = 100

// keepWorthwhileRequests leaves readAs set only if the model would otherwise get
// a long text twice, which is worth one more model message.
func keepWorthwhileRequests(needs []*need) {
	size := 0
	for _, n := range needs {
		if n.readAs != "" && len(n.rule.Text()) >= leastRequested && n.rule.Kind == rule.Hard {
			size += len(n.rule.Text())
		} else {
			n.readAs = ""
		}
	}
	if size > rule.RepeatMax {
		return
	}
	for _, n := range needs {
		n.readAs = ""
	}
}

// sendRequest asks the model to read a rule's file.
func (s sender) sendRequest(n *need) {
	if s.parcel.addRequest(n.rule, n.readAs) {
		n.entry.Host.Requests.Add(s.ctx.Message().Number)
		n.entry.Sending.Call = s.ctx.Call().ID
		s.log(journal.Reminded, n, "the agent is to read it")
	}
}

// remainderOf returns what a rule says beyond the others of the event, if it is a
// near copy of them.
func (s sender) remainderOf(n *need) (rule.Remainder, bool) {
	if s.ctx.Rules().IsOriginal(n.entry) {
		return rule.Remainder{}, false // or two rules might each leave a passage to the other
	}
	nearest := s.needs[:min(len(s.needs), mostCompared)]
	if len(s.needs) > mostCompared && !slices.Contains(nearest, n) {
		return rule.Remainder{}, false
	}
	var others []*rule.Rule
	for _, other := range nearest {
		if other.entry != n.entry && other.covers(n) && servesAsOriginal(factsOf(s.ctx, other), other.standsFor(n)) {
			others = append(others, other.rule)
		}
	}
	return n.rule.Remainder(others)
}

// sendRemainder sends a near copy without what its originals say.
func (s sender) sendRemainder(n *need, rest rule.Remainder) bool {
	var names []string
	var hashes []uint64
	for _, original := range rest.Originals {
		names = append(names, s.parcel.nameOf(original))
		hashes = append(hashes, original.Hash())
	}
	note, text := remainderWords(wholeNote(n.entry), names, rest.Text)
	if !s.parcel.addRule(n.rule, note, text) {
		return false
	}
	n.entry.SendRemainder(hashes, deliveryOf(s.ctx, s.parcel.isRefusal))
	return true
}

// covers reports whether the model may be told that this rule applies wherever another
// does. It cannot know which passages two rules share, so it would carry a neighbour's
// or a narrower rule to places that it is not meant for. Two sets of globs count as
// alike if they meet in the file at hand, since each tool has its own way to write them.
func (n *need) covers(other *need) bool {
	wide, narrow := n.rule, other.rule
	if wide.Root != narrow.Root || !files.Within(wide.Dir, narrow.Dir) || (narrow.Inherit && !wide.Inherit) {
		return false
	}
	if len(wide.Paths) == 0 || (wide.Dir == narrow.Dir && slices.Equal(wide.Paths, narrow.Paths)) {
		return true
	}
	return (len(narrow.Paths) > 0 || wide.Dir != narrow.Dir) && slices.Contains(other.chain, wide)
}

// standsFor reports whether whatever waits for another rule at this event waits for this one too.
func (n *need) standsFor(other *need) bool {
	return n.rule.Kind == rule.Hard && n.settings.Hold == other.settings.Hold && (n.op.Changes() || !other.op.Changes())
}

// forgetOrphanedCopies takes back each near copy that a write is under, if the model
// lacks one of its originals and the write does not bring that either.
func forgetOrphanedCopies(ctx *step.Context, needs []*need) {
	for _, n := range needs {
		if !n.op.Changes() || n.entry.State == ledger.Unseen {
			continue
		}
		for _, hash := range ctx.Rules().MissingOriginals(n.entry) {
			bringsIt := func(other *need) bool { return other.rule.Hash() == hash && other.standsFor(n) }
			if !slices.ContainsFunc(needs, bringsIt) {
				n.entry.State = ledger.Unseen
			}
		}
	}
}
