package ledger

import "slices"

// A Message is the model's latest message, and what has happened to its calls.
type Message struct {
	// Number counts the model's messages.
	Number int
	// Label is the host's name for the message, if it gives any.
	Label string
	// HasResults says that at least one call has a result.
	HasResults bool
	Refusals   []Refusal
	// Claims lists what is done once in a message: the answer to each event of a call, and each look.
	Claims []string
	// StartDirs has where the calls of the shell began. With a result, some hosts name the
	// directory in which it ended.
	StartDirs []StartDir
}

// A Refusal is a call that did not run.
type Refusal struct {
	Call string
	// HeldInput is a digest of a held call's input, and empty for other refusals.
	HeldInput string
}

// A StartDir is the directory in which a call began.
type StartDir struct{ Call, Dir string }

// Claim records a key, and reports whether it is new.
func (m *Message) Claim(key string) bool { return remember(&m.Claims, key, maxClaims) }

// RecordRefusal notes a call that did not run. For a hold, which a retry will
// pass, heldInput is a digest of the call's input.
func (m *Message) RecordRefusal(call, heldInput string) {
	m.Refusals = appendBounded(m.Refusals, Refusal{Call: call, HeldInput: heldInput}, maxRefusals)
}

// WasRefused reports whether this very call has been here and did not run.
func (m *Message) WasRefused(call string) bool {
	return call != "" && slices.ContainsFunc(m.Refusals, func(r Refusal) bool { return r.Call == call })
}

// HeldInputs returns the input digests of the calls that were held.
func (m *Message) HeldInputs() (inputs []string) {
	for _, r := range m.Refusals {
		if r.HeldInput != "" {
			inputs = append(inputs, r.HeldInput)
		}
	}
	return inputs
}

// RecordStartDir notes the directory in which a call begins.
func (m *Message) RecordStartDir(call, dir string) {
	m.StartDirs = appendBounded(m.StartDirs, StartDir{call, dir}, maxClaims)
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
