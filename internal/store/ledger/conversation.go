package ledger

import "aireadme/internal/store"

// shared is what all agents of a conversation have in common.
type shared struct {
	// Agents has the agents' own records, the latest to have had an event last.
	Agents []storedAgent

	// SawMessageEnd is set once the host has signalled the end of a model message.
	SawMessageEnd bool
	// Notices holds a digest of each notice that the user has had.
	Notices store.Set
	// Delegates names the running subagents whose calls the host does not tell from the
	// main agent's, the innermost last.
	Delegates []string
	Folders   Folders
	// AddedFolders has those that the user added, and that the agent has been in.
	AddedFolders store.Set
	// SecretInHistory names a secret that an aborted prompt has left with the host.
	SecretInHistory string
	// LessonPause is how many turns must end before the model is asked for lessons again.
	LessonPause int
	// AwaitingStop has the absolute paths that the commands of the turn's end have yet to see.
	AwaitingStop store.Set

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

// Folders is where the agent of a conversation works, as far as evidence has
// shown, for a host whose word on that cannot be relied on.
type Folders struct {
	// Claim is a digest of the folders that the host named. The rest holds for as
	// long as it names the same ones.
	Claim string
	// Since is the time of the first event with that claim, in nanoseconds.
	Since int64
	// Paths are the folders, with the one that relative paths start from in front.
	Paths []string
	// Settled says that no more folders can be added.
	Settled bool
}
