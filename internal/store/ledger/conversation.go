package ledger

import "slices"

// shared is what all agents of a conversation have in common.
type shared struct {
	// Agents has the agents' own records, the latest to have had an event last.
	Agents []storedAgent

	// SawMessageEnd is set once the host has signalled the end of a model message.
	SawMessageEnd bool
	// Notices holds a digest of each notice that the user has had.
	Notices []string
	// Delegates names the running subagents whose calls the host does not tell from the
	// main agent's, the innermost last.
	Delegates []string
	Folders   Folders
	// AddedFolders has those that the user added, and that the agent has been in.
	AddedFolders []string
	// SecretInHistory names a secret that an aborted prompt has left with the host.
	SecretInHistory string
	// LessonPause is how many turns must end before the model is asked for lessons again.
	LessonPause int
	// AwaitingStop has the absolute paths that the commands of the turn's end have yet to see.
	AwaitingStop []string

	Memory            Memory
	Turn              Turn
	Trees             Trees
	Obligations       Obligations
	Consent           Consent
	RegistrationCheck RegistrationCheck
}

// RegistrationCheck is what kept the host from calling the hook, when that was last checked.
type RegistrationCheck struct {
	// Stamp changes with the files that the faults were read from. It is empty before the first check.
	Stamp  string
	Faults []string
}

// ClaimNotice records the digest of a notice, and reports whether it is new.
func (l *Ledger) ClaimNotice(digest string) bool {
	return remember(&l.Notices, digest, maxNotices)
}

// ForgetNotice lets a notice be given again.
func (l *Ledger) ForgetNotice(digest string) {
	l.Notices = slices.DeleteFunc(l.Notices, func(other string) bool { return other == digest })
}
