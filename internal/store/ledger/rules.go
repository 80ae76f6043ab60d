package ledger

import (
	"cmp"
	"slices"
)

// Rules is what one agent has been told of the rules that it has met.
type Rules struct {
	Entries []*Entry
}

// Track returns the entry of a rule in the given model message, and starts a new
// one if the rule or its content is new. Worktrees share an entry as long as they
// agree on the content.
func (r *Rules) Track(id Identity, message int) *Entry {
	older, knowsOlderText := -1, false
	for i, e := range r.Entries {
		if e.Path != id.Path {
			continue
		}
		if e.Hash == id.Hash && e.Scope == id.Scope {
			return e
		}
		if e.Root == id.Root && e.Hash != id.Hash {
			knowsOlderText = knowsOlderText || e.State != Unseen || e.Text.Outdated
			if e.Scope == id.Scope {
				older = i
			}
		}
	}
	e := &Entry{Identity: id, LastTouch: LastTouch{Message: message}, Text: Text{Outdated: knowsOlderText}}
	if older >= 0 {
		// The holds go on counting, or a rule that keeps changing would hold for ever.
		e.Holds = Holds{Own: r.Entries[older].Holds.Own, Any: r.Entries[older].Holds.Any}
		r.Entries[older] = e
		return e
	}
	r.forgetIdlest(message)
	r.Entries = append(r.Entries, e)
	return e
}

// forgetIdlest makes room for one more entry. It spares the rules of the open
// message however many they are, or a call under all of them would be held for ever.
func (r *Rules) forgetIdlest(message int) {
	if len(r.Entries) < maxEntries {
		return
	}
	idlest := slices.MinFunc(r.Entries, byLastTouch)
	if idlest.LastTouch.Message < message {
		r.Entries = slices.DeleteFunc(r.Entries, func(e *Entry) bool { return e == idlest })
	}
}

func byLastTouch(x, y *Entry) int { return cmp.Compare(x.LastTouch.Message, y.LastTouch.Message) }

// SameText returns the entry of another rule with the same text, if the model is
// sure to have that text.
func (r *Rules) SameText(e *Entry) *Entry {
	for _, other := range r.Entries {
		isSure := other.State != Unseen && !other.Text.Gone && !other.Sending.InRefusal && !other.IsRemainder()
		if other != e && other.Hash == e.Hash && isSure {
			return other
		}
	}
	return nil
}

// IsOriginal reports whether another rule was sent without what this one says.
func (r *Rules) IsOriginal(e *Entry) bool {
	return slices.ContainsFunc(r.Entries, func(other *Entry) bool {
		return other.IsRemainder() && slices.Contains(other.Text.Originals, e.Hash)
	})
}

// MissingOriginals returns the hashes of the rules whose passages were left out of
// this rule's text, or out of theirs in turn, and that the model has not read.
func (r *Rules) MissingOriginals(e *Entry) []uint64 { return r.missingBehind([]*Entry{e}) }

// missingBehind follows the originals of the last of some entries, each of which is an
// original of the one before.
func (r *Rules) missingBehind(trail []*Entry) (missing []uint64) {
	for _, hash := range trail[len(trail)-1].Text.Originals {
		i := slices.IndexFunc(r.Entries, func(e *Entry) bool {
			return e.Hash == hash && e.State == Seen && !e.Text.Gone && !slices.Contains(trail, e)
		})
		if i < 0 {
			missing = append(missing, hash)
		} else {
			missing = append(missing, r.missingBehind(append(trail, r.Entries[i]))...)
		}
	}
	return missing
}

// SentInRefusal reports whether a refusal in the open message carried a rule.
func (r *Rules) SentInRefusal() bool {
	return slices.ContainsFunc(r.Entries, func(e *Entry) bool { return e.Sending.InRefusal })
}

// RecordFinished notes that a call's result, and so any rule sent beside it, is
// in the context.
func (r *Rules) RecordFinished(call string) {
	for _, e := range r.Entries {
		if call != "" && e.Sending.Call == call {
			e.Sending.Finished = true
		}
	}
}

// Unsend takes back the texts and reminders of the open message that were lost on
// their way to the model.
func (r *Rules) Unsend(message int, lost func(*Entry) bool) {
	for _, e := range r.Entries {
		if e.Sending.Call != "" && lost(e) {
			e.unsend(message)
		}
	}
}

// UnsendHiddenCall takes back what was sent with a call that the host made by itself,
// and that the model never saw. The call may lie in an earlier message.
func (r *Rules) UnsendHiddenCall(message int, call string) {
	r.Unsend(message, func(e *Entry) bool { return e.Sending.Call == call })
	for _, e := range r.Entries {
		if e.Text.WholeWith == call {
			e.State = Unseen
			e.Text.WholeWith = ""
		}
	}
}

// MarkAllGone notes that any text may have left the context.
func (r *Rules) MarkAllGone() {
	for _, e := range r.Entries {
		e.markGone()
	}
}

// TakeCompacted returns the rules that a compaction dropped, the most recently
// touched first. It returns each of them only once.
func (r *Rules) TakeCompacted() (dropped []*Entry) {
	for _, e := range r.Entries {
		if e.Text.CompactedAway {
			e.Text.CompactedAway = false
			dropped = append(dropped, e)
		}
	}
	slices.SortStableFunc(dropped, func(x, y *Entry) int { return byLastTouch(y, x) })
	return dropped
}

// markRead notes that the model has read all that was sent.
func (r *Rules) markRead() {
	for _, e := range r.Entries {
		if e.State == Sent {
			e.State = Seen
		}
		e.Text.ReadUpTo = max(e.Text.ReadUpTo, e.Sending.UpTo)
		e.Sending = Sending{}
	}
}

// afterCompaction returns what is still worth knowing once the context is a summary.
func (r *Rules) afterCompaction() (kept Rules) {
	for _, e := range r.Entries {
		next := &Entry{Identity: e.Identity, LastTouch: e.LastTouch}
		next.Text.CompactedAway = e.State != Unseen || e.Text.CompactedAway
		if !e.Holds.GaveUp {
			// Rules that fill the context by themselves would otherwise hold for ever.
			next.Holds = e.Holds
		}
		if next.Text.CompactedAway || next.Holds.Any.Count > 0 {
			kept.Entries = append(kept.Entries, next)
		}
	}
	return kept
}

// rewindSlack allows for the prompt and answer that take the place of those
// that a rewind removed, and for a stamp that is one answer old.
const rewindSlack = 2000

// redate applies a new count of the context. What was sent before the first count
// dates from it, and what was sent beyond a smaller count is gone.
func (r *Rules) redate(now Stamp, isFirst, hasFallen bool) {
	for _, e := range r.Entries {
		text := &e.Text
		if isFirst {
			text.Latest = now
			text.WholeAt = now.Growth
		}
		text.Latest.Growth = min(text.Latest.Growth, now.Growth) // the estimate may have run ahead
		rewound := hasFallen && !text.BeforePrompt && text.Latest.Count+rewindSlack > now.Count
		switch {
		case text.Latest.Count <= now.Count && !rewound:
		case e.State == Seen && text.wholeStands(now):
			// Only a repetition is lost, so the rule dates from its whole text again.
			since := max(now.Growth-text.WholeAt, 0)
			text.Latest = Stamp{Growth: now.Growth - since, Count: now.Count - since}
		default:
			e.markGone()
		}
	}
}

// wholeStands reports whether the whole text came early enough to be in a context that has shrunk.
func (t *Text) wholeStands(now Stamp) bool {
	if t.BeforePrompt {
		return t.WholeAt <= now.Count
	}
	return t.WholeAt+rewindSlack <= now.Growth
}
