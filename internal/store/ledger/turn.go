package ledger

import "slices"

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
	LetGo        []string

	// ChangedFiles and MetFriction together make the turn worth asking for lessons. Friction is a
	// refusal, a failed linter, or a success of the tool that failed last.
	ChangedFiles, MetFriction bool
	LastFailedTool            string

	// Looked has the working trees that have had a look before a call.
	Looked []string
	// WithRules and WithoutRules have the roots of the projects that were searched for any rule.
	WithRules, WithoutRules []string
}

// maxTrees bounds the working trees that a conversation remembers.
const maxTrees = 512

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

// RecordLetGo notes an obligation that the next commit may pass by.
func (t *Turn) RecordLetGo(id string) { remember(&t.LetGo, id, maxFiles) }

// RecordCommit notes that a commit has landed, so that the next is a new attempt.
func (t *Turn) RecordCommit() { t.CommitStops, t.StoppedIn, t.StoppedCalls, t.LetGo = 0, "", nil, nil }

// ClaimLook notes a look at a working tree, and reports whether it is the turn's first.
func (t *Turn) ClaimLook(root string) bool { return remember(&t.Looked, root, maxTrees) }

// HasRules reports whether a project has any rule. It calls search once in a turn.
func (t *Turn) HasRules(root string, search func() bool) bool {
	switch {
	case slices.Contains(t.WithoutRules, root):
		return false
	case slices.Contains(t.WithRules, root):
		return true
	case search():
		return remember(&t.WithRules, root, maxTrees)
	}
	remember(&t.WithoutRules, root, maxTrees)
	return false
}

// Trees names the working trees whose records concern a conversation, so that an event
// which has nothing to do there need not open them.
type Trees struct {
	// Involved has those with changes of its agents that are not settled, and Busy those
	// where they have calls under way or news waiting.
	Involved, Busy []string
}

// Set records how a working tree concerns the conversation.
func (t *Trees) Set(root string, isInvolved, isBusy bool) {
	set := func(list *[]string, isMember bool) {
		if isMember {
			remember(list, root, maxTrees)
		} else {
			*list = slices.DeleteFunc(slices.Clone(*list), func(other string) bool { return other == root })
		}
	}
	set(&t.Involved, isInvolved)
	set(&t.Busy, isBusy)
}
