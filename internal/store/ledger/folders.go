package ledger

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

// RecordAddedFolder notes a folder that the user has added, once the agent has been in it.
func (l *Ledger) RecordAddedFolder(folder string) {
	const maxAdded = 32
	remember(&l.AddedFolders, folder, maxAdded)
}
