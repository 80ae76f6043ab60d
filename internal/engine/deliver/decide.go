package deliver

import "aireadme/internal/store/ledger"

// This file decides what to send of a rule and when to hold a write, from plain facts. The rest of the
// package gathers the facts and acts on the answers.

const (
	// usualHolds is how many model messages in a row a rule may hold if its whole
	// chain fits in the reply of one hold, and mostHolds is the limit for any chain.
	usualHolds = 3
	mostHolds  = 16
	// maxReminders is how many model messages that write are reminded of a rule.
	maxReminders = 3
)

// due is what the model should get of one rule.
type due int

const (
	nothing  due = iota
	whole        // its whole text
	repeat       // the form that refreshes a text which is still in the context
	sameAs       // the name of a rule with the same text, which the model has
	reminder     // its name and summary
	nameOnly     // its name, and that its text comes when it is needed
	request      // the name of a file that it is to read by itself
)

// facts is all that the decisions know of one rule at one event.
type facts struct {
	// hard says that the rule is hard, for an agent that can write.
	hard bool
	// inFull says that the model is to get the rule's text, and not only its name and summary.
	inFull bool
	// fitsContext says that the text fits beside a result. Otherwise only a refusal has
	// room for it, or with inParts no single reply at all.
	fitsContext bool
	inParts     bool
	// long says that the text is too long to be repeated whole.
	long bool
	// lacksOriginal says that the rule was sent without the passages that it shares
	// with another, and that the model has not read that other rule.
	lacksOriginal bool

	// onlyBrowses says that the call only searches, lists or names files under the
	// rule, and that a later write can be held.
	onlyBrowses bool
	// writes says that the call changes a file under the rule.
	writes bool
	// readsRule says that the call reads the rule's own file, and resultFollows
	// that it is about to run, so that its result may hold the text.
	readsRule     bool
	resultFollows bool

	state ledger.State
	// coming says that the host should load the rule by itself, or that the model is being
	// asked to read its file. partComing says that a part of the text is on its way.
	coming     bool
	partComing bool
	// loadedAgain says that the host would load the text a second time if a hold carried
	// it. requested says that the model has already been asked to read the file instead.
	loadedAgain bool
	requested   bool
	// faded says that the context has grown by refresh_tokens since the latest text or reminder.
	faded bool
	// repeatsAlways says that the user wants the rule with every call.
	repeatsAlways bool
	// gone says that the text has probably left the context, and mayBeGone that
	// it is old on a host that drops old text without telling.
	gone      bool
	mayBeGone bool
	// A duplicate is another rule with the very same text. hasFreshDuplicate says that one
	// was sent and has not faded, and hasSeenDuplicate that the model has read one.
	hasFreshDuplicate bool
	hasSeenDuplicate  bool

	// These count model messages: holds those in a row that this rule has held, anyHolds
	// those in which any rule held a write under it, and reminders those that were told its
	// name. heldNow and remindedNow say that the open message is already counted.
	holds, anyHolds, reminders int
	heldNow, remindedNow       bool
}

// whatIsDue decides what the model should get of a rule.
func whatIsDue(f facts) due {
	if f.coming || f.partComing || (f.readsRule && f.resultFollows) {
		return nothing
	}
	if f.onlyBrowses && f.long && f.inFull && !f.hasFreshDuplicate {
		if f.state == ledger.Unseen && reminderIsDue(f) {
			return nameOnly
		}
		return nothing
	}
	if f.state != ledger.Unseen {
		if !f.faded || stillToBeRead(f) {
			return nothing
		}
		if f.hard && stillInContext(f) {
			return repeat
		}
	}
	switch {
	case !f.inFull && !f.readsRule && reminderIsDue(f):
		return reminder
	case !f.inFull:
		return nothing
	case f.state == ledger.Unseen && f.hasFreshDuplicate:
		return sameAs
	case f.state == ledger.Unseen && f.loadedAgain && !f.requested:
		return request
	}
	return whole
}

// servesAsOriginal reports whether another rule may be sent without the passages that it
// shares with this one. The model must have this rule's text already, or be about to get it.
// awaitedToo says that every write which waits for the other rule waits for this one too.
func servesAsOriginal(f facts, awaitedToo bool) bool {
	if f.state == ledger.Unseen {
		return f.coming && f.inFull && awaitedToo
	}
	return !f.gone && !f.mayBeGone && (awaitedToo || !f.lacksOriginal)
}

// stillToBeRead reports whether the text is on its way. It cannot have faded
// then, however large the results beside it.
func stillToBeRead(f facts) bool { return f.state == ledger.Sent && !f.repeatsAlways && !f.gone }

// stillInContext reports whether a repetition may refer to the earlier text. A text
// that the host may have dropped is sent whole again, unless that would take a hold.
func stillInContext(f facts) bool {
	if f.mayBeGone && f.inFull && f.fitsContext {
		return false
	}
	return !f.gone
}

// reminderIsDue is true once for a read, and once a message for a few messages
// that write. It starts afresh when the rule has faded.
func reminderIsDue(f facts) bool {
	if f.faded || f.reminders == 0 {
		return true
	}
	return f.writes && f.reminders < maxReminders && !f.remindedNow
}

// knowsRule reports whether the model has read the rule, or a copy of it.
func knowsRule(f facts) bool {
	return f.state == ledger.Seen || (f.state == ledger.Unseen && f.hasSeenDuplicate)
}

// mustWait decides whether a write is held for a rule. After maxHolds model messages in a
// row the rule gives up, so that no write waits for ever.
func mustWait(f facts, maxHolds int) bool {
	mayHold := f.heldNow || (f.holds < maxHolds && f.anyHolds < mostHolds)
	return f.writes && f.inFull && !knowsRule(f) && mayHold
}

// leftForNextHold reports whether a rule that a write waits for found no room in this
// hold, so that the retry will be held too.
func leftForNextHold(f facts) bool { return f.state == ledger.Unseen && !f.coming }

// holdsAllowed returns how many messages in a row may be held for rules of a total size,
// if one refusal has so much room. Rules are not cut to fill a refusal, which may stay
// half empty, so each roomful of them gets two more holds.
func holdsAllowed(size, room int) int {
	return min(usualHolds+2*(size/max(room, 1)), mostHolds)
}

// needsHoldAgain reports whether a text has left the context and only the reply
// of a hold has room for it. The rule must then hold a write once more.
func needsHoldAgain(f facts) bool { return f.state == ledger.Seen && f.gone && !f.fitsContext }
