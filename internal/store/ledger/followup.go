package ledger

import "aireadme/internal/store/checkpoint"

// Memory is the record of what the conversation and the checkpoint have yet to
// tell each other.
type Memory struct {
	// Pending is what the checkpoint has yet to hear. It holds no secret, since its
	// texts are scrubbed as a checkpoint's are.
	Pending checkpoint.News
	// IsGiven says that the main agent's context has had the checkpoint, and GivenEpoch
	// tells which of its contexts that is.
	IsGiven    bool
	GivenEpoch string
}

// AddPrompt notes a message of the user.
func (m *Memory) AddPrompt(text string) {
	const most = 32
	m.Pending.Prompts = appendBounded(m.Pending.Prompts, text, most)
}

// AddCommand notes how a command last ended.
func (m *Memory) AddCommand(command string, failed bool) {
	to, from := &m.Pending.Passed, &m.Pending.Failed
	if failed {
		to, from = from, to
	}
	from.Remove(command)
	to.Add(command)
}
