package record

import (
	"fmt"
	"maps"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

// This file runs "git status" and compares the result with the record of a working tree,
// to find the changes that no tool call has announced. One such comparison is a "look".

const (
	// maxDirty is how many uncommitted files a tree may have, outside dependencies.
	maxDirty = 20_000
	// memoryGoal is a soft limit, so that Go frees one large file before the next is read.
	memoryGoal = 48 << 20
)

// A look is one comparison of a tree with git's status.
type look struct {
	*watcher
	tree   *tree
	status git.Status
	began  int64
	// headMoved says that HEAD is at another commit than at the last look.
	headMoved bool
	// gitChangedFiles says that HEAD was moved by something other than a commit, such as
	// a checkout or a pull, which may have rewritten files.
	gitChangedFiles bool
	// committed has the files of the commits that agents have made since the last look.
	committed map[string]committedFile
	// movers has the agents whose calls have moved HEAD, in whichever way.
	movers []string
	// sameIgnores says that no .gitignore has changed. Only then is it certain that a file
	// which git lists now, and did not at the last look, has changed in between.
	sameIgnores bool
}

// A committedFile is a file that an agent's commit holds.
type committedFile struct {
	// was is its version in parent, the commit before the agent's.
	was    git.Version
	parent string
	// merged names the second parent, which exists only if the agent's commit is a merge.
	merged  string
	authors []string
	// isCertain says that one of their calls ran "git commit".
	isCertain bool
}

// look asks git for a tree's status, at most once for an event, and records all that has changed.
func (w *watcher) look(root string) {
	if _, asked := w.statuses[root]; asked || !w.Files.hasGit(root) || !w.ctx.Ledger().Stored() {
		return
	}
	debug.SetMemoryLimit(memoryGoal)
	l := look{watcher: w, committed: map[string]committedFile{}}
	repo := repoAt(root)
	var err error
	var took time.Duration
	w.ctx.Unlocked(w.reply, func() {
		start := time.Now()
		l.status, err = repo.Status()
		l.began, took = start.UnixNano(), time.Since(start)
	})
	t := w.trees.tree(root)
	l.tree, w.statuses[root] = t, nil
	if err == nil && t.LookedAt < l.began { // or else another hook has made a later look meanwhile
		err = l.compare()
	}
	t.dropCalls(func(c *call) bool { return !c.isRunning() && c.Ended < l.began })
	t.countLook(took, err)
	w.trees.reportFailure(err)
	if err == nil {
		w.statuses[root] = &l.status
	}
}

// compare finds the files that have changed since the last look, and records whose work each is.
func (l *look) compare() error {
	t := l.tree
	lastSeen := t.lastSeen()
	if err := l.followHead(); err != nil {
		return err
	}
	changes := l.candidates()
	if len(changes) > maxDirty {
		return fmt.Errorf("%s has over %d uncommitted files that git does not ignore", t.root, maxDirty)
	}
	changed := slices.DeleteFunc(slices.Clone(changes), func(c *Change) bool { return !l.Files.hasChanged(c) })
	// A file that git only newly lists may be an old one that was ignored until now.
	l.sameIgnores = !slices.ContainsFunc(changed, func(c *Change) bool { return filepath.Base(c.Path) == ".gitignore" })
	l.Files.AskIgnored(l.mayBeIgnored(changes, changed))

	var agentChanges []agentChange
	skipped := map[*Change]bool{}
	for _, c := range changed {
		found, isSettled := l.attribute(c)
		skipped[c] = !isSettled
		l.sawGap[t.root] = l.sawGap[t.root] || !isSettled
		if found.authors != nil {
			found.head = l.committed[c.Path].parent
			agentChanges = append(agentChanges, found)
		}
	}
	l.recordAgentChanges(t, agentChanges)

	for _, c := range changes {
		if _, isDirty := l.status.Dirty[c.Path]; skipped[c] {
			continue
		} else if isDirty {
			lastSeen[c.Path] = c.Is
		} else {
			delete(lastSeen, c.Path)
			l.settleClean(c)
		}
		if !c.isPending() && (!c.Altered() || !l.Files.follows(c.Path, c.Via, true)) && !t.isNamed(c.Path) {
			delete(t.Changes, c.Path)
		}
	}
	t.Head, t.LookedAt = l.status.Head, l.began
	return nil
}

// followHead finds the commits that agents have made since the last look.
func (l *look) followHead() error {
	t := l.tree
	l.headMoved = t.LookedAt != 0 && t.Head != l.status.Head
	if !l.headMoved || !slices.ContainsFunc(t.Calls, func(c *call) bool { return c.NeedsLook }) {
		return nil
	}
	var moves []git.Move
	if l.status.Head != "" {
		expectsCommits := slices.ContainsFunc(t.Calls, func(c *call) bool { return c.Commits })
		var err error
		moves, err = repoAt(t.root).Commits().MovesSince(t.Head, time.Unix(0, t.LookedAt), expectsCommits)
		if err != nil {
			return err
		}
	}
	if len(moves) == 0 {
		moves = []git.Move{{From: t.Head, To: l.status.Head}} // at a time that git has not recorded
	}
	t.LastCommitted = nil
	for _, move := range moves {
		l.gitChangedFiles = l.gitChangedFiles || !move.Commits
		var authors []string
		isCertain := false
		for _, c := range l.callsDuring(t, move.At.UnixNano(), true) {
			isCertain = isCertain || c.Commits
			l.movers = withAll(l.movers, []string{c.Author})
			if c.Opaque || c.Commits {
				authors = withAll(authors, []string{c.Author})
			}
		}
		if !move.Commits || authors == nil {
			continue
		}
		differences, err := repoAt(t.root).Commits().Changed(move)
		if err != nil {
			return err
		}
		for _, d := range differences {
			if _, earlier := l.committed[d.Path]; !earlier {
				l.committed[d.Path] = committedFile{
					was: d.Old, parent: move.From, merged: move.To + "^2", authors: authors, isCertain: isCertain,
				}
			}
		}
		t.LastCommitted = slices.Sorted(maps.Keys(l.committed))
	}
	return nil
}

// candidates returns the files that may have changed since the last look, each as the
// record last knew it. For a file that is not on record it makes a Change, but does not store it.
func (l *look) candidates() (changes []*Change) {
	t := l.tree
	states := map[string]State{}
	for path, dirty := range l.status.Dirty {
		states[path] = stateOfBlob(dirty.Committed)
	}
	for path, file := range l.committed {
		states[path] = stateOfBlob(file.was)
	}
	maps.Copy(states, t.lastSeen())
	for path := range t.Changes {
		states[path] = State{}
	}
	for _, path := range slices.Sorted(maps.Keys(states)) {
		c, policy := t.Changes[path], l.Files.Policy(path)
		switch {
		case policy == nil:
		case c != nil:
			changes = append(changes, c)
		case states[path].Exists || !policy.InDependency(filepath.Dir(path)):
			// Where git does not ignore them, installed packages would swamp the look.
			changes = append(changes, &Change{Path: path, Was: states[path], Is: states[path], At: l.began})
		}
	}
	return changes
}

// mayBeIgnored returns the changed files that git does not list, perhaps because it ignores
// them, and marks the others as not ignored. If HEAD has moved, it goes through all candidates.
func (l *look) mayBeIgnored(changes, changed []*Change) (unlisted []*Change) {
	if l.headMoved {
		changed = changes
	}
	for _, c := range changed {
		_, isDirty := l.status.Dirty[c.Path]
		_, isCommitted := l.committed[c.Path]
		_, wasDirty := l.tree.lastSeen()[c.Path]
		if isDirty || isCommitted || wasDirty {
			c.Ignored = new(false)
		} else {
			unlisted = append(unlisted, c)
		}
	}
	return unlisted
}

// attribute finds out who has changed a file. If an agent may have, it returns the change
// with its authors, for the caller to record. The user's or git's change it records itself.
// isSettled is false if only a later look can tell, as while a call is still writing the file.
func (l *look) attribute(c *Change) (found agentChange, isSettled bool) {
	t := l.tree
	at := files.LastChange(c.Path)
	calls := l.callsDuring(t, at, l.sameIgnores)
	if t.LookedAt == 0 {
		calls = nil
	}
	hasEnded := func(during *call) bool { return !during.isRunning() || during.Background }
	if t.writerOf(c.Path) != nil || (calls != nil && !slices.ContainsFunc(calls, hasEnded)) {
		return agentChange{}, false
	}
	found = attributeTo(c, calls)
	file, isCommitted := l.committed[c.Path]
	if isCommitted {
		found.sources = append(found.sources, file.merged)
	}
	isClean := l.isBackToGits(c, calls)
	if isClean && at > l.began {
		return agentChange{}, false // it has changed since git was asked
	}
	if l.gitChangedFiles {
		found.sources = append(found.sources, t.Head, "FETCH_HEAD")
	}
	switch {
	case isClean && calls == nil:
		l.Copies.renew(c)
		l.end(t, c)
	case isClean:
		l.shelve(t, c)
	case calls == nil:
		l.recordUserChange(t, c)
	case found.authors == nil || l.isGitsWork(found, calls):
		if shelf := t.Shelved[c.Path]; len(shelf) > 0 && (t.Changes[c.Path] == nil || c.Committed) {
			l.unshelve(t, c, shelf[len(shelf)-1].Is) // a stash has come back, if not quite as it went
		}
		l.recordProgramChange(c)
	default:
		if l.gitChangedFiles && !isCommitted {
			found.sources = append(found.sources, l.status.Head)
		}
		return found, true
	}
	return agentChange{}, true
}

// isBackToGits reports whether a file that changed during some calls has only gone back to
// what HEAD has, as in a checkout or a stash.
func (l *look) isBackToGits(c *Change, calls []*call) bool {
	_, isDirty := l.status.Dirty[c.Path]
	_, isCommitted := l.committed[c.Path]
	if isDirty || isCommitted || c.IsIgnored() {
		return false
	}
	// Git does not list an untracked file that is gone either, and a script may have deleted that.
	mayBeDeletedByScript := !l.Files.exists(c.Path) && calls != nil && !anyUsesGit(calls) && !l.gitChangedFiles
	return !mayBeDeletedByScript
}

func anyUsesGit(calls []*call) bool {
	return slices.ContainsFunc(calls, func(c *call) bool { return c.UsesGit })
}

// isGitsWork reports whether a file that changed during some calls is git's work: it
// is in conflict, or git has staged it, or it equals its version in a commit that git took files from.
func (l *look) isGitsWork(found agentChange, calls []*call) bool {
	c := found.change
	if _, isCommitted := l.committed[c.Path]; !isCommitted && !c.IsIgnored() {
		onlyGitStages := func(during *call) bool { return during.UsesGit && !during.Stages }
		_, wasDirty := l.tree.lastSeen()[c.Path]
		dirty := l.status.Dirty[c.Path]
		isNewConflict := dirty.Conflicted && (anyUsesGit(calls) || !wasDirty)
		if isNewConflict || (!dirty.Unstaged && slices.ContainsFunc(calls, onlyGitStages)) {
			return true
		}
	}
	if len(found.sources) == 0 {
		return false
	}
	now := l.Files.Read(c.Path)
	for _, commit := range found.sources {
		v := l.Files.versionIn(commit, c.Path)
		if v == now && !now.Unknown && (now.Exists || l.deletedBy(commit, c)) {
			return true
		}
	}
	return false
}

// deletedBy reports whether a commit which lacks a file has deleted it: the file was in
// the common ancestor of that commit and the last look's HEAD.
func (l *look) deletedBy(commit string, c *Change) bool {
	base, err := repoAt(l.tree.root).Commits().CommonAncestor(l.tree.Head, commit)
	return err == nil && l.Files.versionIn(base, c.Path).Exists
}

// settleClean ends the change of a file that git does not list: a commit holds it, or it
// has been taken back.
func (l *look) settleClean(c *Change) {
	file, byAgent := l.committed[c.Path]
	if !byAgent && l.movers != nil && c.Altered() && c.Is.Exists {
		// It has gone into a commit that git made on the way, as at the end of a merge.
		file, byAgent = committedFile{parent: l.tree.Head, authors: l.movers}, true
		l.tree.LastCommitted = append(l.tree.LastCommitted, c.Path)
	}
	switch {
	case l.tree.Changes[c.Path] == nil || c.IsIgnored() || c.Commit != nil:
	case byAgent:
		// The agent is yet to hear what its commit holds.
		c.Committed, c.Commit = true, &NewCommit{Parent: file.parent, Certain: file.isCertain}
		c.NewTo = withAll(c.NewTo, file.authors)
	case l.headMoved && c.Altered():
		l.endCommitted(c) // the user has committed it
	case c.Was.Blob != "" && !c.Committed:
		// It was clean before the agent's change, and is so again.
		c.Was, c.Blames = c.Is, nil
		c.takeBack()
	case !c.Altered():
		c.Blames = nil // the index does not hold the breach either
	}
}

// isNamed reports whether a call that is still running names a file.
func (t *tree) isNamed(path string) bool {
	return slices.ContainsFunc(t.Calls, func(c *call) bool {
		_, named := c.Files[path]
		return named && c.isRunning()
	})
}
