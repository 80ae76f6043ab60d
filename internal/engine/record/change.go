package record

import (
	"maps"
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/platform/files"
)

// A Change is what has become of one file since an agent first touched it. It ends when
// anyone commits it, when it is taken back, or after seven days. If the user changes
// the file, the blame ends, and only what the change left to be done stays.
type Change struct {
	Path string
	// Via is the path as a call spelled it, if that leads through a link.
	Via     string
	Was, Is State
	// At is when the record last saw the file change, in nanoseconds since 1970.
	At int64

	// Authors has the agents that made the change, or may have. NewTo has those of them
	// that have yet to hear of its latest part.
	Authors []string
	NewTo   []string
	// Fresh says that the news is of new content, and not only of a commit.
	Fresh bool
	// Certain and ByHand say how the latest part is known, and whether the agent itself
	// wrote the content.
	Certain bool
	ByHand  bool
	// WrittenBy is the agent of the latest write that is known for certain, and WrittenAt its time.
	WrittenBy string
	WrittenAt int64

	// Blames has what the change was found to break. Whether that still stands is judged anew.
	Blames []*Blame
	// Steps has the digest of the content that each step last saw, by the step's ID,
	// or [awaitsPush].
	Steps map[string]string
	// Needs has the marks of the required lines and of the companions that it calls for.
	Needs []uint64

	// Committed says that a commit holds it. Commit is set if an agent made that commit
	// and has yet to hear of it.
	Committed bool
	Commit    *NewCommit
	// Ignored says whether git ignores the file, once git has been asked.
	Ignored *bool
	// EarlierCopy is the path of a copy that was made before a write which could not be refused.
	EarlierCopy string
}

// A NewCommit is a commit that was made during an agent's call.
type NewCommit struct {
	// Parent is the commit that it was made on.
	Parent string
	// Certain says that the call ran "git commit". Otherwise the commit may be the user's.
	Certain bool
}

// A State is a file at one moment, without its text. The zero State is no file.
type State struct {
	Exists bool
	Link   bool
	Stamp  files.Stamp
	// Recent says that the file had only just changed, so that it could change again
	// within the same tick of the clock and keep its stamp.
	Recent bool
	// Blob names git's version of a file that was clean. It takes the place of the summary.
	Blob string
	enforce.Summary
}

// digest is equal for equal content, and empty for a State that has only a blob.
func (s State) digest() string {
	if !s.Exists {
		return enforce.Version{}.Digest()
	}
	return s.Digest
}

func (s State) sameAs(other State) bool { return s.digest() != "" && s.digest() == other.digest() }

// A Blame says who caused one finding, how that is known, and what has been done about it.
type Blame struct {
	// ID is the same whenever the same line, or the file as a whole, breaks the same rule.
	ID      string
	Certain bool
	// Authors has the agents that caused it, or may have, and NewTo those that have yet to hear of it.
	Authors []string
	NewTo   []string
	// StoppedCommit and KeptTurnGoing say that it has done so once, and UserKnows that the user was told.
	StoppedCommit bool
	// StoppedIn names the model message whose commit was stopped.
	StoppedIn     string
	KeptTurnGoing bool
	UserKnows     bool
}

// Altered reports whether the file is other than it was, and no commit holds that yet.
func (c *Change) Altered() bool { return !c.Committed && !c.Was.sameAs(c.Is) }

// Owes reports whether a step has yet to see the file's present content.
func (c *Change) Owes(stepID string) bool {
	seen, callsFor := c.Steps[stepID]
	return callsFor && seen != c.Is.digest()
}

// OwesAnyStep reports whether any step has yet to see the file's present content.
func (c *Change) OwesAnyStep() bool {
	for id := range c.Steps {
		if c.Owes(id) {
			return true
		}
	}
	return false
}

// Meet notes that a step has seen the file's present content, or need not.
func (c *Change) Meet(stepID string) {
	if c.Owes(stepID) {
		c.Steps[stepID] = c.Is.digest()
	}
}

// awaitsPush stands in Steps for a step of before_push that a commit has left open. It equals
// no digest, so the step stays open whatever becomes of the file, until it passes.
const awaitsPush = "awaits a push"

// takeBack drops what the change called for, except what an earlier commit has left for the push.
func (c *Change) takeBack() {
	c.Steps, c.Needs = maps.Clone(c.Steps), nil // a shelved copy may share the map
	maps.DeleteFunc(c.Steps, func(_, seen string) bool { return seen != awaitsPush })
}

// become gives the file a new state that calls for no step: those that were met stay met.
func (c *Change) become(state State) {
	for id := range c.Steps {
		if !c.Owes(id) {
			c.Steps[id] = state.digest()
		}
	}
	c.Is = state
}

// isPending reports whether anything is still to be said or done about the change.
func (c *Change) isPending() bool {
	return len(c.NewTo)+len(c.Blames)+len(c.Needs) > 0 || c.Commit != nil || c.OwesAnyStep()
}

// withAll returns a list with those of the names added that it lacks.
func withAll(list, names []string) []string {
	for _, name := range names {
		if !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}
