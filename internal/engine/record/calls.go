package record

import (
	"maps"
	"slices"
	"strings"
	"time"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/shell"
	"aireadme/internal/store"
)

// This file follows a call from its start to its result.

// A call is a use of a tool that may change files in a tree.
type call struct {
	Author string
	// These find the call again when its result arrives.
	ID, Tool, Input string
	Message         int

	// Began and Ended are in nanoseconds since 1970. Ended is 0 while it runs, and
	// Background says that it goes on although its result has come.
	Began      int64
	Ended      int64
	Background bool

	// Files has the files that it writes or names, by absolute path.
	Files map[string]write
	// NeedsLook says that only git's status shows all that it has done. FollowsLook says
	// that it began right after a look, so that whatever differs has changed since.
	NeedsLook   bool
	FollowsLook bool
	// Opaque says that it may change any file, and Commits that it runs "git commit".
	Opaque  bool
	Commits bool
	// UsesGit says that git may bring content, from Sources among other commits. Stages
	// says that it puts files from the disk in the index.
	UsesGit bool
	Sources []string
	Stages  bool
}

// longestCall is how long another agent's call without a result counts as running. A
// conversation that was killed leaves one behind.
const longestCall = 15 * time.Minute

// A write says what is known of a call's part in one file. The zero write only names it.
type write struct {
	// Certain says that the call writes the file, and ByHand that the agent gives the content.
	Certain bool
	ByHand  bool
	// From is the file that it is moved or copied from.
	From string
	// Answers says that a breach in the file is certain to be the call's. That is not so
	// if the call's own content was seen to break nothing.
	Answers bool
	// Unrefused says that the write breaks a rule, and the host could not refuse it.
	Unrefused bool
	// Agreed says that the write loosens a rule, and runs only if the user agrees. It is then as good as theirs.
	Agreed bool
	// Judged says that nothing is left to judge afterwards.
	Judged bool
}

// Prepare brings the record up to date before a call, so that the user's latest work is
// not taken for the call's. Before a commit, or a tool that ends the turn, it returns
// what has come to light of the earlier calls.
func (r *Record) Prepare(effects hook.Effects) News {
	if r.reply.Refused() {
		return News{}
	}
	if r.ctx.Call().Finishes {
		return r.AtEnd()
	}
	r.dropUnanswered(r.who.isSelf, r.ctx.Message().Number)
	commits, watched := r.Commits(effects), r.watcher.watchedRoots(effects)
	for _, commit := range commits {
		if root := commit.tree.root; slices.Contains(watched, root) || len(r.trees.tree(root).Changes) > 0 {
			r.watcher.look(root)
		}
	}
	for _, root := range watched {
		if r.watcher.looksBefore(root, len(watched)) {
			r.watcher.look(root)
		}
		if t := r.trees.tree(root); r.watcher.statuses[root] == nil {
			r.recorder.refresh(t, t.sortedChanges())
		}
	}
	if commits == nil || !r.reply.CanRefuse() {
		return News{}
	}
	return r.takeNews(r.who.inConversation)
}

// Expect notes a call that is about to run. It comes after every step that may stop the
// call. unrefused has what the call will break because the host could not refuse it,
// or the user agrees.
func (r *Record) Expect(effects hook.Effects, unrefused []enforce.Finding) {
	if r.reply.Refused() {
		return
	}
	calls := map[*tree]*call{}
	callIn := func(t *tree) *call {
		if calls[t] == nil {
			calls[t] = r.newCall(effects)
			// The same call again has taken the place of one that got no result.
			t.dropCalls(func(c *call) bool {
				return c.isRunning() && !c.NeedsLook && c.Author == calls[t].Author && c.Input == calls[t].Input
			})
			t.Calls = append(t.Calls, calls[t])
		}
		return calls[t]
	}
	roots := r.watcher.watchedRoots(effects)
	for _, commit := range r.Commits(effects) {
		roots = append(roots, commit.tree.root)
	}
	for _, root := range roots {
		t := r.trees.tree(root)
		c := callIn(t)
		c.NeedsLook = t.LookedAt != 0 && r.Files.hasGit(t.root)
		c.FollowsLook = r.watcher.statuses[root] != nil && !r.watcher.sawGap[root]
		if c.UsesGit && (c.Opaque || c.Commits || effects.ChangesFiles()) {
			c.Sources = r.sourcesOf(t, effects)
		}
	}
	for _, match := range effects.Matches {
		if root := r.Files.rootOf(r.ctx.Finder().Resolve(match.Command.Dir)); match.Value.Key.IsStep && root != "" {
			callIn(r.trees.tree(root)) // its result may meet the step for another conversation's changes
		}
	}
	for _, named := range r.namedFiles(effects, unrefused) {
		t := r.trees.treeOf(named.path)
		c := r.recorder.changeOf(t, named.path, named.via)
		if named.Unrefused && c.Is.Exists {
			if path, _ := r.Copies.keep(c, r.Files.wasUncommitted(c)); !c.Altered() {
				c.EarlierCopy = path
			}
		}
		callIn(t).Files[named.path] = named.write
	}
}

func (r *Record) newCall(effects hook.Effects) *call {
	ev := r.ctx.Event()
	return &call{
		Author: r.who.self, ID: ev.Call.ID, Tool: ev.Call.Tool, Input: store.Digest(ev.Input),
		Message: r.ctx.Message().Number, Began: r.ctx.Now().UnixNano(), Files: map[string]write{},
		Opaque: isOpaque(effects), UsesGit: effects.GitBrings,
		Commits: commits(effects),
		Stages:  slices.ContainsFunc(effects.Commands, func(c shell.Command) bool { return c.Stages != nil }),
	}
}

func commits(effects hook.Effects) bool {
	return slices.ContainsFunc(effects.Commands, func(c shell.Command) bool { return c.Commits })
}

// isOpaque reports whether a call may change files that cannot all be listed.
func isOpaque(effects hook.Effects) bool {
	return effects.Opaque || (effects.Changes != nil && len(effects.Changes.Targets()) >= enforce.MaxTargets)
}

// sourcesOf returns the commits that a call's git commands name, such as a branch or the
// latest stash. Afterwards the names may mean others.
func (r *Record) sourcesOf(t *tree, effects hook.Effects) (commits []string) {
	for _, command := range effects.Commands {
		for _, word := range command.Words[1:] {
			if !command.GitBrings || strings.HasPrefix(word, "-") || !r.Files.hasGit(t.root) {
				continue
			}
			// The third parent of a stash has its untracked files.
			for _, revision := range []string{word + "^{commit}", word + "^3"} {
				if name := r.Files.history.Objects(repoAt(t.root)).Read(revision, 0).Name; name != "" {
					commits = withAll(commits, []string{name})
				}
			}
		}
	}
	return commits
}

// After records what a call has done. It returns what the agent has yet to hear of, if
// it can be told now.
func (r *Record) After(effects hook.Effects) News {
	var foreseen []string
	wasExpected := false
	for _, root := range r.ctx.Ledger().Trees.Busy {
		t := r.trees.tree(root)
		if c := r.findRunning(t, effects); c != nil {
			foreseen, wasExpected = append(foreseen, r.end(t, c, effects)...), true
		}
	}
	if took := r.ctx.Call().Took; !wasExpected && effects.Opaque && took > 0 {
		for _, root := range r.watcher.watchedRoots(effects) {
			c := r.newCall(effects)
			c.Began, c.Ended, c.NeedsLook = r.ctx.Arrived().Add(-took).UnixNano(), r.ctx.Arrived().UnixNano(), true
			r.trees.tree(root).Calls = append(r.trees.tree(root).Calls, c)
		}
	}
	r.landUnforeseen(effects, foreseen)
	for _, root := range slices.Clone(r.trees.roots) {
		if r.watcher.looksAfter(r.trees.tree(root)) {
			r.watcher.look(root)
		}
	}
	r.recordUnseenCommits(effects)
	if r.reply.Room() < minRoom {
		return News{}
	}
	return r.takeNews(r.who.isSelf)
}

// findRunning returns the call whose result the event brings. Some hosts give no ID
// that lasts from a call to its result, and may change its input.
func (r *Record) findRunning(t *tree, effects hook.Effects) *call {
	ev := r.ctx.Event()
	input := store.Digest(ev.Input)
	tests := []func(*call) bool{
		func(c *call) bool { return c.ID != "" && c.ID == ev.Call.ID },
		func(c *call) bool { return c.Input == input },
		func(c *call) bool {
			isNamed := func(touch hook.Touch) bool { return c.Files[touch.Chain.Path].Certain }
			return (c.Opaque && effects.Opaque) || slices.ContainsFunc(effects.Touches, isNamed)
		},
	}
	for _, isSame := range tests {
		for _, c := range t.Calls {
			if c.isRunning() && !c.Background && r.who.isSelf(c.Author) && c.Tool == ev.Call.Tool && isSame(c) {
				return c
			}
		}
	}
	return nil
}

func (c *call) isRunning() bool { return c.Ended == 0 }

// end records a call's result, and compares the files that it named. It returns their paths.
func (r *Record) end(t *tree, c *call, effects hook.Effects) (named []string) {
	result := r.ctx.Call()
	c.Background = c.NeedsLook && slices.ContainsFunc(result.Commands, func(line hookio.Command) bool {
		return line.Outcome == hookio.Unfinished
	})
	if !c.Background {
		c.Ended = r.ctx.Arrived().UnixNano()
	}
	// The host may have waited for the user's approval, and the user may have worked meanwhile.
	const hostDelay = time.Second // ample for the time between a call's end and the hook's start
	if ranFrom := r.ctx.Arrived().Add(-result.Took - hostDelay).UnixNano(); result.Took > 0 && ranFrom > c.Began {
		c.Began, c.FollowsLook = ranFrom, false
	}
	r.callBegan = c.Began

	var agentChanges []agentChange
	// A file tool that fails has written nothing. Where it breaks a rule, only the disk is believed.
	wroteNothing := func(w write) bool { return result.Failed && result.Commands == nil && !w.Unrefused }
	// Only a look can tell the call's own work from what git has brought beside it.
	bringsMore := func(command shell.Command) bool { return command.GitBrings && len(command.Changes) == 0 }
	awaitsLook := c.NeedsLook && slices.ContainsFunc(effects.Commands, bringsMore)
	head := ""
	if c.FollowsLook {
		head = t.Head // the call may have made a commit
	}
	named = slices.Sorted(maps.Keys(c.Files))
	for _, path := range named {
		change, w := t.Changes[path], c.Files[path]
		if change != nil && w.Agreed {
			r.recorder.recordUserChange(t, change)
		} else if change != nil && !wroteNothing(w) && !awaitsLook && (w.Certain || !c.UsesGit) {
			made := agentChange{change: change, authors: []string{c.Author}, write: w, head: head}
			agentChanges = append(agentChanges, made)
		}
	}
	r.recorder.recordAgentChanges(t, agentChanges)
	if !c.NeedsLook {
		t.dropCalls(func(other *call) bool { return other == c })
	}
	return named
}

// dropUnanswered forgets some agents' calls from before a message. They have had no
// result, so the host or the user has turned them down.
func (r *Record) dropUnanswered(isWhose func(agent string) bool, message int) {
	for _, root := range r.ctx.Ledger().Trees.Busy {
		r.trees.tree(root).dropCalls(func(c *call) bool {
			return c.isRunning() && !c.Background && isWhose(c.Author) && c.Message < message
		})
	}
}

// AtEnd records all that the turn has left, as it is about to end, and returns the news.
func (r *Record) AtEnd() News {
	if r.ctx.InSubagent() {
		return News{}
	}
	r.dropUnanswered(r.who.isSelf, r.ctx.Message().Number)
	r.endCalls(func(c *call) bool { return c.Background && r.who.inConversation(c.Author) })
	return r.takeNews(r.who.inConversation)
}

// Prompt begins a turn. A call of the last one that has had no result was interrupted,
// and what it changed is told with the first result.
func (r *Record) Prompt() {
	if !r.ctx.FromUser() {
		return
	}
	// A subagent in the background may be at work still. Its call is then taken up again with its result.
	r.endCalls(func(c *call) bool { return r.who.inConversation(c.Author) })
}

// endCalls ends the wanted calls now, and looks at every tree that waits for a look.
func (r *Record) endCalls(wanted func(*call) bool) {
	for _, root := range r.ctx.Ledger().Trees.Busy {
		t := r.trees.tree(root)
		for _, c := range t.Calls {
			if c.isRunning() && wanted(c) {
				c.Ended = r.ctx.Arrived().UnixNano()
			}
		}
		t.dropCalls(func(c *call) bool { return !c.isRunning() && !c.NeedsLook })
		if slices.ContainsFunc(t.Calls, func(c *call) bool { return !c.isRunning() }) {
			r.watcher.look(root)
		}
	}
}

// writerOf returns a call that writes a file and has no result yet, or nil.
func (t *tree) writerOf(path string) *call {
	for _, c := range t.Calls {
		if c.isRunning() && !c.Background && c.Files[path].Certain && time.Since(time.Unix(0, c.Began)) < longestCall {
			return c
		}
	}
	return nil
}

// BeingWritten returns the files that this agent's calls without a result are about to change.
// Some hosts announce a commit before the results of the earlier calls of its message.
func (r *Record) BeingWritten() (paths []string) {
	for _, t := range r.trees.openTrees() {
		for _, c := range t.Calls {
			for path, w := range c.Files {
				if c.isRunning() && r.who.isSelf(c.Author) && w.Certain {
					paths = append(paths, path)
				}
			}
		}
	}
	slices.Sort(paths)
	return paths
}

// Verify brings the conversation's changes up to date before they keep a turn going. The
// user, or git, may have taken one back or committed it.
func (r *Record) Verify() {
	for _, root := range r.ctx.Ledger().Trees.Involved {
		r.watcher.look(root)
		if t := r.trees.tree(root); r.watcher.statuses[root] == nil {
			r.recorder.refresh(t, t.sortedChanges())
		}
	}
}
