package ledger

import (
	"slices"

	"aireadme/internal/store/checkpoint"
)

const (
	maxFiles    = 500
	maxCommands = 64
	maxPrompts  = 4
)

// The records in this file serve the handlers that follow a turn to its end. Each
// stays empty unless its feature is switched on.

// Checks is the record of the commands that run at the end of a turn.
type Checks struct {
	// Waiting holds the absolute paths that those commands have yet to see.
	Waiting []string
}

// Await adds files for the commands to run on.
func (c *Checks) Await(paths ...string) {
	for _, path := range paths {
		remember(&c.Waiting, path, maxFiles)
	}
}

// TakeWaiting returns the files that wait, and forgets them.
func (c *Checks) TakeWaiting() []string {
	paths := c.Waiting
	c.Waiting = nil
	return paths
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

// AddPrompt keeps the first message of the user and the latest few.
func (m *Memory) AddPrompt(text string) {
	if len(m.Pending.Prompts) >= maxPrompts {
		m.Pending.Prompts = slices.Delete(m.Pending.Prompts, 1, 2)
	}
	m.Pending.Prompts = append(m.Pending.Prompts, text)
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
