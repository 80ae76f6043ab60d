package ledger

import (
	"slices"

	"aireadme/internal/store"
)

// A Message is the model's latest message, and what has happened to its calls.
type Message struct {
	// Number counts the model's messages.
	Number int
	// Label is the host's name for the message, if it gives any.
	Label string
	// HasResults says that at least one call has a result.
	HasResults bool
	// Refused has the IDs of the calls that did not run, and HeldInputs a digest of the
	// input of each that was held.
	Refused    store.Set
	HeldInputs []string
	// Claims lists what is done once in a message: the answer to each event of a call, and each look.
	Claims store.Set
	// StartDirs has where the calls of the shell began. With a result, some hosts name the
	// directory in which it ended.
	StartDirs []StartDir
}

// A StartDir is the directory in which a call began.
type StartDir struct{ Call, Dir string }

// RecordStartDir notes the directory in which a call begins.
func (m *Message) RecordStartDir(call, dir string) {
	const most = 64
	m.StartDirs = appendBounded(m.StartDirs, StartDir{call, dir}, most)
}

// StartDir returns the directory in which a call began, or "" if none was noted.
func (m *Message) StartDir(call string) string {
	for _, start := range slices.Backward(m.StartDirs) {
		if start.Call == call {
			return start.Dir
		}
	}
	return ""
}

// A MessageCount counts the model messages in which something happened.
type MessageCount struct {
	Count int
	// Latest is the number of the last message that was counted.
	Latest int
}

// Includes reports whether the message is the latest that was counted.
func (t *MessageCount) Includes(message int) bool { return t.Count > 0 && t.Latest == message }

// Add counts a message, unless it has just been counted.
func (t *MessageCount) Add(message int) {
	if !t.Includes(message) {
		*t = MessageCount{Count: t.Count + 1, Latest: message}
	}
}
