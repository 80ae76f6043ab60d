package ledger

import (
	"slices"
	"strings"
)

// A conversation is what all of its agents share.
type conversation struct {
	// sawMessageEnd is set once the host has signalled the end of a model message.
	sawMessageEnd bool
	// notices holds a digest of each notice that the user has had.
	notices []string
	// delegates names the running subagents whose calls carry no identity, the
	// innermost last.
	delegates []string
	folders   Folders
	// addedFolders has those that the user added, and that the agent has been in.
	addedFolders []string
	// secretInHistory names a secret that an aborted prompt has left with the host.
	secretInHistory string

	checks      Checks
	lessons     Lessons
	memory      Memory
	observation Observation
	obligations Obligations
	consent     Consent
	wiring      Wiring
}

// SawMessageEnd reports whether the host has ever signalled the end of a message.
func (c *conversation) SawMessageEnd() bool { return c.sawMessageEnd }

// RecordMessageEnd notes that the host has signalled the end of a message.
func (c *conversation) RecordMessageEnd() { c.sawMessageEnd = true }

// ClaimNotice records the digest of a notice, and reports whether it is new.
func (c *conversation) ClaimNotice(digest string) bool {
	return remember(&c.notices, digest, maxNotices)
}

// Delegate returns the innermost running subagent that has no identity, or "".
func (c *conversation) Delegate() string {
	if len(c.delegates) == 0 {
		return ""
	}
	return c.delegates[len(c.delegates)-1]
}

// StartDelegate notes that such a subagent begins.
func (c *conversation) StartDelegate(name string) { c.delegates = append(c.delegates, name) }

// EndDelegates notes that those whose names have the prefix have ended.
func (c *conversation) EndDelegates(prefix string) {
	c.delegates = slices.DeleteFunc(c.delegates, func(name string) bool { return strings.HasPrefix(name, prefix) })
}

// Checks returns the record of the commands at the end of a turn.
func (c *conversation) Checks() *Checks { return &c.checks }

// Lessons returns the record of the requests for lessons.
func (c *conversation) Lessons() *Lessons { return &c.lessons }

// Memory returns the record of the checkpoint.
func (c *conversation) Memory() *Memory { return &c.memory }

// EndTurn forgets what holds for one turn only.
func (c *conversation) EndTurn() {
	c.obligations.endTurn()
	c.checks.retries = 0
	c.checks.failure = ""
	if c.lessons.turn.begun {
		c.lessons.endedTurns++
		c.lessons.turn = turnProgress{}
	}
}

// SecretInHistory returns the name of a secret that an aborted prompt has left in
// the conversation, or "".
func (c *conversation) SecretInHistory() string { return c.secretInHistory }

// RecordSecretInHistory notes that the host has kept a prompt with this secret in it.
func (c *conversation) RecordSecretInHistory(file string) { c.secretInHistory = file }
