package record

import (
	"fmt"
	"path/filepath"

	"aireadme/internal/engine/hook"
	"aireadme/internal/store/journal"
)

// Trees holds the records of working trees, by their roots.
type Trees map[string]*tree

// A treeSet is the trees that one event has opened. Other hooks wait for a tree while it is open.
type treeSet struct {
	ctx   *hook.Context
	reply *hook.Reply
	Files *Files
	open  Trees
	// roots names every tree that the event has opened, also those that it has closed since.
	roots []string
}

// close saves the open trees, and lets other hooks at them. It notes in the ledger which
// of them concern a conversation, so that its other events need open none.
func (s *treeSet) close(who identity) {
	for root, t := range s.open {
		isInvolved, isBusy := t.concerns(who.inConversation)
		s.ctx.Ledger().Trees.Set(root, isInvolved, isBusy)
		if !s.ctx.Replayed() {
			s.reportFailure(t.close())
			delete(s.open, root)
		}
	}
}

// tree returns the record of the working tree at a root. If that cannot be opened,
// the user is told, and it is an empty one that will not be saved.
func (s *treeSet) tree(root string) *tree {
	s.roots = withAll(s.roots, []string{root})
	if s.open[root] == nil {
		t := newTree(root)
		if !s.ctx.Replayed() && s.ctx.Ledger().Stored() {
			s.reportFailure(t.open())
		}
		s.open[root] = t
	}
	return s.open[root]
}

// treeOf returns the record of the working tree that holds a file in a project.
func (s *treeSet) treeOf(path string) *tree { return s.tree(s.Files.rootOf(filepath.Dir(path))) }

// openTrees returns the trees that this event has opened, again if need be.
func (s *treeSet) openTrees() (trees []*tree) {
	for _, root := range s.roots {
		trees = append(trees, s.tree(root))
	}
	return trees
}

// reportFailure tells the user, the log and doctor that something may go unseen.
func (s *treeSet) reportFailure(err error) {
	if err == nil {
		return
	}
	cause := fmt.Sprintf("cannot see what commands change (%v)", err)
	if s.reply.NotifySoon(cause + ", so rules and guards may miss it. To do without, set rules.observe = false.") {
		s.reply.Log(journal.Act{Verb: journal.Warned, Why: cause})
		if !s.ctx.Replayed() {
			hook.RecordMiss(s.ctx.Event().Host, s.ctx.Event().Name, s.ctx.Project().Root, "aireadme "+cause)
		}
	}
}
