package hookio

import (
	"time"
	"unicode/utf16"
)

// Abilities is all that the engine knows of a host.
type Abilities struct {
	// ContextMax is the most context that arrives uncut from this event. It is
	// 0 on an event whose context the host drops or may drop.
	ContextMax int
	// RefusalMax is the same for a refusal's reason, and is set on every event.
	// It is 0 where one call cannot be refused with the task going on.
	RefusalMax int
	// CountsBytes says that the limits are in bytes, not UTF-16 code units.
	CountsBytes bool

	// RefusesPrompts says that a Refusal on Prompt keeps the prompt back.
	RefusesPrompts bool
	// SendsEveryPrompt says that not even an Abort does.
	SendsEveryPrompt bool
	// Rewrite says that the commands of this call can be replaced without
	// approving it, so that the user's permissions judge the new ones.
	Rewrite bool
	// Asks says that a Question on this event keeps the call from running unless
	// the user agrees, in every mode, and that the user's deny rules still win.
	Asks bool
	// MessageEnd says how the end of a model message can be told.
	MessageEnd MessageEnd
	// DropsOldText says that old text may leave the context with no signal, so
	// that a repetition cannot point back to it.
	DropsOldText bool
	// CompactsInBackground says that the host goes on with the old context for a while
	// after it has announced a compaction, and that no event tells when that ends.
	CompactsInBackground bool
	// Notifies says that a Notice from this event reaches the user.
	Notifies bool

	// WritesEarly says that a file tool's edit may be on the disk before BeforeTool.
	WritesEarly bool
	// AfterAbort tells the user, in whole sentences, how to go on after an Abort
	// of this event. It is empty where the host does not end the task.
	AfterAbort string
	// KeepsAbortedPrompt says that a prompt stays in the conversation after an
	// Abort, so that the next one would send it to the model.
	KeepsAbortedPrompt bool

	// RecordLag is how late the host may write down what it has loaded.
	RecordLag time.Duration
	// Patience is how long the host waits for the hook, if less than ten minutes.
	Patience time.Duration
}

// MessageEnd is a way in which a host shows that a model message has ended. One
// message can make several calls, and the model reads nothing between them.
type MessageEnd int

// The ways in which a message ends.
const (
	// EndNotPromised is for a host that may or may not send a signal.
	EndNotPromised MessageEnd = iota
	// EndSignalled promises a Boundary event, or a change of Event.Message.
	EndSignalled
	// EndAfterBatch says that every BeforeTool of a message comes before its
	// first AfterTool, so that a BeforeTool after an AfterTool opens a new one.
	EndAfterBatch
	// EndWithEachResult is for a host that cannot hold a call, where nothing
	// depends on whether the model has read a text yet.
	EndWithEachResult
)

// Refuses reports whether one call can be refused with the task going on.
func (a Abilities) Refuses() bool { return a.RefusalMax > 0 }

// Fits reports whether s is no larger than a limit.
func (a Abilities) Fits(s string, limit int) bool {
	// No text has more UTF-16 units than bytes, so most texts need no counting.
	return len(s) <= limit || a.Measure(s) <= limit
}

// Measure returns the size of s in the unit of the limits.
func (a Abilities) Measure(s string) int {
	if a.CountsBytes {
		return len(s)
	}
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}
