package ledger

import "aireadme/internal/store"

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
	// Claims lists the events answered and the looks made in this message, so that none runs twice.
	Claims store.Set
	// StartDirs has where each call of the shell began, by its ID. With a result, some hosts
	// name the directory in which it ended.
	StartDirs map[string]string
}

// RecordStartDir notes the directory in which a call begins.
func (m *Message) RecordStartDir(call, dir string) {
	if m.StartDirs == nil {
		m.StartDirs = map[string]string{}
	}
	m.StartDirs[call] = dir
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
