package ledger

import (
	"strings"
	"time"

	"aireadme/internal/store"
)

// An Agent is the record of one context: the main agent's or a subagent's. Each
// part has its own owner in the engine. The methods here are the few changes
// that concern several parts at once.
type Agent struct {
	Message   Message
	Size      ContextSize
	Rules     Rules
	Outbox    Outbox
	Retries   Retries
	LastEvent LastEvent
	// Epoch is the host's mark of the latest compaction, if it gives any.
	Epoch string

	// Heard lists the texts that were sent and are sent only once in a context, such as an obligation.
	Heard store.Set
}

// An Outbox holds what waits to be said to the model.
type Outbox struct {
	// Postponed is text that waits for a reply with room for it.
	Postponed string
	// Mentions has the files of the last prompt whose rules have yet to be sent.
	Mentions []string
	// Cues has the rules that a prompt or a write has called for, and that have yet to be sent.
	Cues []Cue
}

// A Cue names a rule, and a path in whose chain it is.
type Cue struct{ Rule, Path string }

// Postpone adds a paragraph to the text that waits.
func (o *Outbox) Postpone(text string) {
	o.Postponed = strings.TrimPrefix(o.Postponed+"\n\n"+text, "\n\n")
}

// LastEvent describes the agent's latest event.
type LastEvent struct {
	// Digest identifies an event to which the host gave no ID. It is empty for the others.
	Digest string
	// Time is when the hook last worked on an event.
	Time time.Time
}

// EndMessage notes that the model has read what was sent, and opens its next message.
func (a *Agent) EndMessage() {
	a.Rules.markRead()
	a.Message = Message{Number: a.Message.Number + 1, Label: a.Message.Label}
}

// EndMessageEarly is EndMessage for a reply that the model is sure to read
// before it acts again. The event may still arrive a second time, so it stays
// marked as handled.
func (a *Agent) EndMessageEarly() {
	claims := a.Message.Claims
	a.EndMessage()
	a.Message.Claims = claims
}

// Clear notes that the context was emptied.
func (a *Agent) Clear() {
	a.Rules.Entries = nil
	a.Size = ContextSize{}
	a.Heard = nil
	a.EndMessage()
}

// Compact notes that the context was replaced by a summary. The rules that the
// model had are marked to come back. staleCount is the host's old count of tokens,
// which it may go on reporting for a while.
func (a *Agent) Compact(staleCount int) {
	rules := a.Rules.afterCompaction()
	a.Clear()
	a.Rules = rules
	a.Size.StaleCount = staleCount
}
