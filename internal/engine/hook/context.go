// Package hook is what the engine's handlers have in common: the [Context] that a
// handler is given, the [Effects] of a call, and the [Reply] that it adds to.
//
// A handler cannot change the event. It hands its results to a later one by
// returning them, and to a later event through the ledger.
package hook

import (
	"strconv"
	"strings"
	"time"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/store/ledger"
	"aireadme/internal/walk"
)

// A Context is one event, the place where it happened, and the record of its
// conversation.
type Context struct {
	event   hookio.Event
	arrived time.Time
	place   Place
	ledger  *ledger.Ledger
	agent   *ledger.Agent
	// BeforeUnlock, if set, gives up the locks that are taken after the ledger's.
	BeforeUnlock func()
}

// NewContext returns the context of an event that arrived at the given time.
func NewContext(event hookio.Event, arrived time.Time, place Place, book *ledger.Ledger) *Context {
	event.Cwd = place.Cwd
	return &Context{event: event, arrived: arrived, place: place, ledger: book, agent: book.OpenAgent(event.Agent)}
}

// Event returns a copy of the event.
func (c *Context) Event() hookio.Event { return c.event }

// Kind returns the kind of the event.
func (c *Context) Kind() hookio.Kind { return c.event.Kind }

// Call returns a copy of the event's call.
func (c *Context) Call() hookio.Call { return c.event.Call }

// Host returns what the host can do on this event.
func (c *Context) Host() hookio.Abilities { return c.event.Can }

// InSubagent reports whether the event is a subagent's.
func (c *Context) InSubagent() bool { return c.event.Agent != "" }

// FromUser reports whether a prompt is the user's. A subagent's is not, and some
// hosts send our own words back as a prompt when they keep a turn going.
func (c *Context) FromUser() bool {
	return !c.InSubagent() && !strings.Contains(c.event.Text, identity)
}

// Replayed reports whether the event is only played through, as one of a past conversation is. A
// handler must then run nothing, write nothing but the ledger, and read files only by enforce.Read.
func (c *Context) Replayed() bool { return c.ledger.IsImaginary() }

// Arrived returns the time at which the hook was called.
func (c *Context) Arrived() time.Time { return c.arrived }

// Now returns the time. In a replay it stands still during an event.
func (c *Context) Now() time.Time {
	if c.Replayed() {
		return c.arrived
	}
	return time.Now()
}

// Finder returns the account of what applies where.
func (c *Context) Finder() *walk.Finder { return c.place.Finder }

// Project returns the project that the agent works in. A path that it touches
// may lie in another.
func (c *Context) Project() *walk.Project { return c.place.Project }

// Ledger returns the record of the conversation.
func (c *Context) Ledger() *ledger.Ledger { return c.ledger }

// Agent returns the whole record of the agent whose event this is. It is for the
// engine, which ends messages and contexts. A handler asks for the part that it needs.
func (c *Context) Agent() *ledger.Agent { return c.agent }

// Message returns the record of the agent's open message.
func (c *Context) Message() *ledger.Message { return &c.agent.Message }

// Size returns how far the agent's context has grown.
func (c *Context) Size() *ledger.ContextSize { return &c.agent.Size }

// Rules returns what the agent has been told of the rules.
func (c *Context) Rules() *ledger.Rules { return &c.agent.Rules }

// Outbox returns what waits to be said to the agent.
func (c *Context) Outbox() *ledger.Outbox { return &c.agent.Outbox }

// Retries returns the agent's held calls that have yet to come again.
func (c *Context) Retries() *ledger.Retries { return &c.agent.Retries }

// Abs returns a path of the event as a clean absolute one, spelled as on the disk.
func (c *Context) Abs(path string) string {
	return c.Finder().Spell(files.Abs(c.event.Cwd, path))
}

// WasRefused reports whether this very call has been here before and did not run.
func (c *Context) WasRefused() bool { return c.agent.Message.Refused.Has(c.event.Call.ID) }

// MessageName identifies the agent's open message within the conversation.
func (c *Context) MessageName() string {
	return c.event.Agent + "/" + strconv.Itoa(c.agent.Message.Number)
}

// Unlocked runs slow work while the conversation's other hooks go on. The work
// must not use the ledger, and entries fetched before it are stale after it.
func (c *Context) Unlocked(reply *Reply, work func()) {
	if c.BeforeUnlock != nil {
		c.BeforeUnlock()
	}
	// The same event from a second registration must see that this one is new.
	c.agent.LastEvent.Time = time.Now()
	reply.ReportLedgerError(c.ledger.Unlocked(work))
	c.agent = c.ledger.OpenAgent(c.event.Agent)
}

// entryBytes is ample for one entry of the ledger.
const entryBytes = 1 << 10

// ReserveLedger makes room in the stored ledger for that many more entries, and
// reports whether this event will be remembered. A handler must not hold a call or
// keep a turn going otherwise, since it would then do so for ever.
func (c *Context) ReserveLedger(reply *Reply, entries int) bool {
	reply.ReportLedgerError(c.ledger.Reserve(entries * entryBytes))
	return c.ledger.Stored()
}
