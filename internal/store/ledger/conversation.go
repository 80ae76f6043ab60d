package ledger

import (
	"slices"
	"strings"
)

// A conversation is what all of its agents share.
type conversation struct {
	// SawMessageEnd is set once the host has signalled the end of a model message.
	SawMessageEnd bool
	// Notices holds a digest of each notice that the user has had.
	Notices []string
	// Delegates names the running subagents whose calls carry no identity, the
	// innermost last.
	Delegates []string
	Folders   Folders
	// AddedFolders has those that the user added, and that the agent has been in.
	AddedFolders []string
	// SecretInHistory names a secret that an aborted prompt has left with the host.
	SecretInHistory string

	Checks      Checks
	Lessons     Lessons
	Memory      Memory
	Observation Observation
	Obligations Obligations
	Consent     Consent
	Wiring      Wiring
}

// SawMessageEnd reports whether the host has ever signalled the end of a message.
func (l *Ledger) SawMessageEnd() bool { return l.shared.SawMessageEnd }

// RecordMessageEnd notes that the host has signalled the end of a message.
func (l *Ledger) RecordMessageEnd() { l.shared.SawMessageEnd = true }

// ClaimNotice records the digest of a notice, and reports whether it is new.
func (l *Ledger) ClaimNotice(digest string) bool {
	return remember(&l.shared.Notices, digest, maxNotices)
}

// Delegate returns the innermost running subagent that has no identity, or "".
func (l *Ledger) Delegate() string {
	if len(l.shared.Delegates) == 0 {
		return ""
	}
	return l.shared.Delegates[len(l.shared.Delegates)-1]
}

// StartDelegate notes that such a subagent begins.
func (l *Ledger) StartDelegate(name string) { l.shared.Delegates = append(l.shared.Delegates, name) }

// EndDelegates notes that those whose names have the prefix have ended.
func (l *Ledger) EndDelegates(prefix string) {
	l.shared.Delegates = slices.DeleteFunc(l.shared.Delegates, func(name string) bool { return strings.HasPrefix(name, prefix) })
}

// Checks returns the record of the commands at the end of a turn.
func (l *Ledger) Checks() *Checks { return &l.shared.Checks }

// Lessons returns the record of the requests for lessons.
func (l *Ledger) Lessons() *Lessons { return &l.shared.Lessons }

// Memory returns the record of the checkpoint.
func (l *Ledger) Memory() *Memory { return &l.shared.Memory }

// EndTurn forgets what holds for one turn only.
func (l *Ledger) EndTurn() {
	l.shared.Obligations.endTurn()
	l.shared.Checks.RetryCount = 0
	l.shared.Checks.Failure = ""
	if l.shared.Lessons.Turn.Begun {
		l.shared.Lessons.EndedTurns++
		l.shared.Lessons.Turn = turnProgress{}
	}
}

// SecretInHistory returns the name of a secret that an aborted prompt has left in
// the conversation, or "".
func (l *Ledger) SecretInHistory() string { return l.shared.SecretInHistory }

// RecordSecretInHistory notes that the host has kept a prompt with this secret in it.
func (l *Ledger) RecordSecretInHistory(file string) { l.shared.SecretInHistory = file }
