package record

import (
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
)

// minRoom is ample for the words on the news.
const minRoom = 5000

// News is what has happened to files, and an agent has yet to hear of.
type News struct {
	// Touches are the files that have changed, as writes that have landed.
	Touches []hook.Touch
	// Breaches are new to the agent, and in no commit.
	Breaches []Breach
	// Committed has the changes that a commit of the agent's holds, and InCommit all that
	// stands in them. The handlers that have read them call [Record.EndCommitted].
	Committed []*Change
	InCommit  []Breach
}

// CommitIsCertain reports whether the agent is known to have made the commit in the news.
func (news News) CommitIsCertain() bool {
	return slices.ContainsFunc(news.Committed, func(c *Change) bool { return c.Commit.Certain })
}

// takeNews returns the news for some agents, once.
func (r *Record) takeNews(isFor func(agent string) bool) (news News) {
	for _, root := range r.ctx.Ledger().Trees.Busy {
		r.trees.tree(root)
	}
	var changed []*Change
	for _, t := range r.trees.openTrees() {
		for _, c := range t.sortedChanges() {
			if !slices.ContainsFunc(c.NewTo, isFor) {
				continue
			}
			c.NewTo = slices.DeleteFunc(c.NewTo, isFor)
			if c.Commit != nil {
				news.Committed = append(news.Committed, c)
			} else {
				changed = append(changed, c)
			}
			if c.Fresh {
				news.Touches = append(news.Touches, r.touchOf(c))
			}
			c.Fresh = c.Fresh && len(c.NewTo) > 0
		}
	}
	news.InCommit = r.Breaches.Standing(news.Committed)
	isNew := func(b *Blame) bool { return slices.ContainsFunc(b.NewTo, isFor) }
	changed = slices.DeleteFunc(changed, func(c *Change) bool { return !slices.ContainsFunc(c.Blames, isNew) })
	news.Breaches = slices.DeleteFunc(r.Breaches.Standing(changed), func(b Breach) bool { return !isNew(b.Blame) })
	for _, c := range changed {
		for _, b := range c.Blames {
			b.NewTo = slices.DeleteFunc(b.NewTo, isFor)
		}
	}
	return news
}

func (r *Record) touchOf(c *Change) hook.Touch {
	access := hookio.Access{Op: hookio.Write, Path: c.Path, ByProgram: !c.ByHand}
	if !c.Is.Exists {
		access.Op = hookio.Delete
	}
	return hook.Touch{Access: access, Chain: r.ctx.Finder().Chain(c.Path), Landed: true, Observed: !c.Certain}
}

// EndCommitted ends the changes that the news has shown to be committed.
func (r *Record) EndCommitted(news News) {
	for _, told := range news.Committed {
		if c := r.trees.treeOf(told.Path).Changes[told.Path]; c != nil {
			r.recorder.endCommitted(c)
		}
	}
}

// Reopen notes that a step has not seen some files after all.
func (r *Record) Reopen(stepID string, paths []string) {
	for _, c := range r.InReach() {
		if _, callsFor := c.Steps[stepID]; callsFor && slices.Contains(paths, c.Path) {
			c.Steps[stepID] = ""
		}
	}
}

// RecordPass notes that a step has seen every change in a tree so far, those that no
// look has found yet included.
func (r *Record) RecordPass(root, stepID string) {
	for _, t := range r.trees.openTrees() {
		if project := r.ctx.Finder().Project(t.root); len(t.Calls) > 0 && project != nil && project.Root == root {
			t.Passed[stepID] = r.ctx.Arrived().UnixNano()
		}
	}
}

// Reformatted records what the commands of [[run]] have made of the agent's files.
func (r *Record) Reformatted(paths []string) {
	for _, path := range paths {
		if c := r.trees.treeOf(path).Changes[path]; c != nil && r.Files.hasChanged(c) {
			r.recorder.recordProgramChange(c)
		}
	}
}
