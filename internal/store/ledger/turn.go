package ledger

import (
	"slices"

	"aireadme/internal/store"
)

// A Turn is what holds from a message of the user to the model's final answer.
type Turn struct {
	// Continued counts how often the turn was kept going, for any reason, and FinishStops
	// how often for an obligation. LastFailure is a digest of the output with which the
	// commands of the turn's end last failed.
	Continued, FinishStops int
	LastFailure            string

	// CommitStops counts the attempts to commit that were stopped since the last commit.
	// The latest was in the message StoppedIn, with the calls StoppedCalls. LetGo has the
	// obligations that the next commit may pass by.
	CommitStops  int
	StoppedIn    string
	StoppedCalls []string
	LetGo        store.Set

	// ChangedFiles and MetFriction together make the turn worth asking for lessons. Friction is a
	// refusal, a failed linter, or a success of the tool that failed last.
	ChangedFiles, MetFriction bool
	LastFailedTool            string

	// Looked has the working trees that have had a look before a call.
	Looked store.Set
	// Searched has the roots of the projects that were searched for any rule, and WithRules those that have one.
	Searched, WithRules store.Set
}

// StopCommit counts an attempt to commit, and reports whether it is among the first
// few. Other calls of the same message are the same attempt, since the model has
// not read the refusal yet.
func (t *Turn) StopCommit(message, call string, most int) bool {
	const mostSiblings = 4
	isSibling := message == t.StoppedIn && !slices.Contains(t.StoppedCalls, call) && len(t.StoppedCalls) < mostSiblings
	if !isSibling {
		if t.CommitStops >= most {
			return false
		}
		t.CommitStops++
		t.StoppedIn, t.StoppedCalls = message, nil
	}
	t.StoppedCalls = append(t.StoppedCalls, call)
	return true
}

// RecordCommit notes that a commit has landed, so that the next is a new attempt.
func (t *Turn) RecordCommit() { t.CommitStops, t.StoppedIn, t.StoppedCalls, t.LetGo = 0, "", nil, nil }

// Trees names the working trees whose records concern a conversation, so that an event
// which has nothing to do there need not open them.
type Trees struct {
	// Involved has those with changes of its agents that are not settled, and Busy those
	// where they have calls under way or news waiting.
	Involved, Busy store.Set
}

// Set records how a working tree concerns the conversation.
func (t *Trees) Set(root string, isInvolved, isBusy bool) {
	setMember(&t.Involved, root, isInvolved)
	setMember(&t.Busy, root, isBusy)
}

func setMember(set *store.Set, key string, isMember bool) {
	if isMember {
		set.Add(key)
	} else {
		set.Remove(key)
	}
}
