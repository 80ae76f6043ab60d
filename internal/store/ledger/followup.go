package ledger

import (
	"slices"

	"aireadme/internal/store/checkpoint"
)

const (
	maxFiles    = 500
	maxCommands = 64
	maxPrompts  = 32
)

// AwaitStop adds files for the commands of the turn's end to run on.
func (l *Ledger) AwaitStop(paths ...string) {
	for _, path := range paths {
		remember(&l.AwaitingStop, path, maxFiles)
	}
}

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
	m.Pending.Prompts = appendBounded(m.Pending.Prompts, text, maxPrompts)
}

// AddFile notes a file that was changed.
func (m *Memory) AddFile(path string) { remember(&m.Pending.Files, path, maxFiles) }

// AddCommand notes how a command last ended.
func (m *Memory) AddCommand(command string, failed bool) {
	to, from := &m.Pending.Passed, &m.Pending.Failed
	if failed {
		to, from = from, to
	}
	*from = slices.DeleteFunc(*from, func(c string) bool { return c == command })
	remember(to, command, maxCommands)
}

// MarkNotGiven notes that the context of this epoch lacks the checkpoint.
func (m *Memory) MarkNotGiven(epoch string) {
	m.IsGiven = false
	m.GivenEpoch = epoch
}
