package ledger

import "time"

// State is how far a rule has got on its way to the model.
//
//	         SendWhole              the message ends
//	Unseen ------------------> Sent ---------------> Seen <--+ SendRepeat
//	  ^  <------------------                          |  +---+
//	  |   the text was lost                           |
//	  +-----------------------------------------------+
//	    the file changed, or the context was compacted or cleared
type State int

// The states of a rule.
const (
	Unseen State = iota
	Sent         // in a reply that the model has not read yet
	Seen
)

// An Entry is what one agent has been told of one rule.
type Entry struct {
	Identity
	State     State
	LastTouch LastTouch
	Text      Text
	Sending   Sending
	Holds     Holds
	Reminders MessageCount
	Host      HostLoading
}

// An Identity tells one rule from another.
type Identity struct {
	// Path leads from Root to the rule's file.
	Root, Path string
	// Scope names the files that the rule applies to. A file that two directories
	// import is two rules, since the model has to learn of each place.
	Scope string
	Hash  uint64
}

// A LastTouch is where, and in which model message, the agent last worked under a
// rule. The rule is found again by that path.
type LastTouch struct {
	Path    string
	Message int
}

// Text describes the copy of a rule's text that the model has, or had.
type Text struct {
	// Latest is when the text or a reminder was last sent. WholeAt is how many tokens the context
	// had grown by when the whole text came, and WholeWith is the ID of the call that it came with.
	Latest    Stamp
	WholeAt   int
	WholeWith string
	// BeforePrompt says that the whole text stands before the first prompt,
	// where no rewind of the conversation can remove it.
	BeforePrompt bool
	// Gone says that the text may have left the context.
	Gone bool
	// CompactedAway says that a compaction dropped the text, which is to come back.
	CompactedAway bool
	// Outdated says that the model knows an older text of the rule.
	Outdated bool
	// OnlyListed says that the latest reminder came with a search or a listing, which tries no long text.
	OnlyListed bool
	// ReadUpTo is how many bytes the model has read of a text that comes in parts.
	ReadUpTo int
	// Originals has the hashes of other rules. Passages that repeat them were left out of this text.
	Originals []uint64
}

// Sending describes what was sent of a rule during the current model message, so that it can
// be taken back if it never reaches the model.
type Sending struct {
	// Call is the call that came with the text or reminder, and Finished says
	// that it ran to its end.
	Call     string
	Finished bool
	// InRefusal says that the text was in a refusal, which a host may not show.
	InRefusal bool
	// UpTo is the byte offset at which the part being sent ends, or 0 if no part is being sent.
	UpTo int
	// WasGone and WasOutdated keep Text.Gone and Text.Outdated as they were before the sending.
	WasGone, WasOutdated bool
}

// Holds counts the model messages in a row in which writes under a rule were held,
// that is, stopped so that the model reads a rule first.
type Holds struct {
	// Own counts the messages in which this rule held a write, and Any those in which any rule did.
	Own, Any MessageCount
	// GaveUp says that a write went through although the model did not know the rule.
	GaveUp bool
}

// HostLoading is what is known of a rule that the host (the coding agent) should load by itself.
type HostLoading struct {
	// Expected has the model message whose results should have brought the rule.
	Expected MessageCount
	// Requests has the message in which the model was asked to read the rule's
	// file, which keeps the host from loading it again.
	Requests MessageCount
	// MissedAt is when the host's transcript was first found to lack the rule.
	MissedAt time.Time
	// Failed says that the host has not loaded the rule, and is no longer expected to.
	Failed bool
}

// A Delivery says when and how a rule's text travels to the model.
type Delivery struct {
	At Stamp
	// Call is the call that the text comes with, if any.
	Call string
	// InRefusal says that the text is in that call's refusal.
	InRefusal bool
	// BeforePrompt says that the text opens an empty context.
	BeforePrompt bool
}

// SendWhole notes that the rule's whole text is on its way.
func (e *Entry) SendWhole(how Delivery) {
	e.SendRepeat(how)
	e.Text = Text{
		Latest: how.At, WholeAt: how.At.Growth, WholeWith: how.Call,
		BeforePrompt: e.Text.BeforePrompt || how.BeforePrompt,
	}
	e.Sending.UpTo = 0
	e.Reminders = MessageCount{}
	e.Host = HostLoading{Requests: e.Host.Requests}
}

// IsRemainder reports whether the rule was last sent without what other rules say.
func (e *Entry) IsRemainder() bool { return e.State != Unseen && len(e.Text.Originals) > 0 }

// SendPart notes that a part of the text, which ends at the offset upTo, is on its way.
// For the last part, call SendWhole instead.
func (e *Entry) SendPart(upTo int, how Delivery) {
	e.State = Unseen
	e.Sending.UpTo = upTo
	e.noteDelivery(how)
}

// SendRepeat notes that a shorter form of the rule is on its way.
func (e *Entry) SendRepeat(how Delivery) {
	if e.State == Unseen {
		e.State = Sent
	}
	e.Sending.WasGone = e.Sending.WasGone || e.Text.Gone
	e.Sending.WasOutdated = e.Sending.WasOutdated || e.Text.Outdated
	e.noteDelivery(how)
}

// SendSameAs notes that the model is told that the rule has the same text as
// another. The rule takes over that one's state of delivery.
func (e *Entry) SendSameAs(same *Entry) {
	e.State = same.State
	e.Text.Latest = same.Text.Latest
	e.Text.WholeAt = same.Text.WholeAt
	e.Text.WholeWith = same.Text.WholeWith
	e.Text.Originals = nil
	e.Sending.Call = same.Sending.Call
	e.Sending.Finished = same.Sending.Finished
}

// Remind notes that the model is told the rule's name in a message, and not its text.
func (e *Entry) Remind(message int, how Delivery) {
	e.State = Unseen
	e.Text.Gone, e.Text.OnlyListed = false, false
	e.Reminders.Add(message)
	e.noteDelivery(Delivery{At: how.At, Call: how.Call, InRefusal: e.Sending.InRefusal})
}

// Credit notes that the whole text came into the context without our sending it,
// as when the host loads it. Text.Latest must already say when.
func (e *Entry) Credit() {
	e.State = Seen
	e.Text.WholeAt = e.Text.Latest.Growth
	e.Text.Originals = nil
	e.Host = HostLoading{Requests: e.Host.Requests}
}

func (e *Entry) noteDelivery(how Delivery) {
	e.Text.Latest = how.At
	e.Sending.Call = how.Call
	e.Sending.Finished = false
	e.Sending.InRefusal = how.InRefusal
}

// markGone notes that the text, or the parts of it so far, may have left the context.
func (e *Entry) markGone() {
	e.Text.Gone = true
	e.Text.ReadUpTo = 0
	e.Sending.UpTo = 0
	// The host's transcript would still show a text that it was expected to load.
	e.Host.Failed = e.Host.Failed || e.Host.Expected.Count > 0
}

// unsend takes back what was sent during the current model message.
func (e *Entry) unsend(message int) {
	const longAgo = -1 << 27 // so far back that the rule counts as faded, and is due to be repeated
	switch {
	case e.State == Sent:
		e.State = Unseen
		e.Text.Outdated = e.Sending.WasOutdated
	case e.State == Seen:
		e.Text.Latest = Stamp{Growth: longAgo}
		e.Text.Gone = e.Text.Gone || e.Sending.WasGone
	case e.Host.Requests.Includes(message):
		e.Host.Requests = MessageCount{}
	case e.Sending.UpTo == 0 && e.Reminders.Includes(message):
		e.Reminders = MessageCount{Count: e.Reminders.Count - 1, Latest: -1}
	}
	e.Sending = Sending{}
}
