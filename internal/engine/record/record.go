// Package record keeps the one account of what has changed in a working tree while
// agents worked there: what each file was, what it is, whose change that is, and how
// that is known. All conversations and subagents share it. File tools, parsed commands
// and looks at git's status feed it, and the steps that guard and oblige read it.
//
// A change is known in one of three ways:
//
//   - for certain, if a file tool or a parsed command wrote the file;
//   - by timing, if the file changed while an agent's opaque call ran. It may then be
//     the user's work all the same, so nobody may be ordered to undo it;
//   - as no agent's, if no such call ran, or git brought the content.
//
// The record holds no file's text. The only copies are those of [Record.keep], which
// makes sure that nothing is lost when a model does as it is told.
//
// Start with [Change], then calls.go for what happens around a call.
package record

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/step"
	"aireadme/internal/platform/git"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
	"aireadme/internal/walk"
)

// A Record is one event's access to the records of the working trees. It opens a tree
// when that is first needed, and other hooks wait for the tree until [Record.Close].
//
// A look at git's status closes the trees and opens them again. A *Change from before
// a method that may look is stale after it.
type Record struct {
	ctx   *step.Context
	reply *step.Reply
	trees Trees
	// roots names every tree that the event has opened.
	roots []string
	// statuses has what git said at this event's looks, by the tree's root.
	statuses map[string]*git.Status
	// sawGap has the trees in which a look has left a change to a later one.
	sawGap   map[string]bool
	policies map[*walk.Project]*enforce.Policy
	history  enforce.History
	// keptBytes is the size of the copies that this event has made.
	keptBytes int
}

// Trees holds the records of working trees, by their roots.
type Trees map[string]*tree

// New returns an event's access to the records. In a replay they live in imaginary,
// from one event to the next. Otherwise that is nil, and they live in the state directory.
func New(ctx *step.Context, reply *step.Reply, imaginary Trees) *Record {
	r := &Record{
		ctx: ctx, reply: reply, trees: imaginary,
		statuses: map[string]*git.Status{}, sawGap: map[string]bool{},
		policies: map[*walk.Project]*enforce.Policy{},
	}
	if imaginary == nil {
		r.trees = Trees{}
	}
	return r
}

// Close saves the trees that were opened, and lets other hooks at them. It notes in the
// ledger which of them concern the conversation, so that other events need open none.
func (r *Record) Close() {
	r.reportFailure(r.history.Close())
	roots := r.ctx.Ledger().Trees()
	for root, t := range r.trees {
		isInvolved, isBusy := t.concerns(r.inConversation)
		roots.Set(root, isInvolved, isBusy)
		if !r.ctx.Replayed() {
			r.reportFailure(t.close())
			delete(r.trees, root)
		}
	}
}

// tree returns the record of the working tree at a root. If that cannot be opened,
// the user is told, and it is an empty one that will not be saved.
func (r *Record) tree(root string) *tree {
	r.roots = withAll(r.roots, []string{root})
	if r.trees[root] == nil {
		t := newTree(root)
		if !r.ctx.Replayed() && r.ctx.Ledger().Stored() {
			r.reportFailure(t.open())
		}
		r.trees[root] = t
	}
	return r.trees[root]
}

// rootOf returns the root of the git working tree that holds a directory or, without
// git, that of its project. It returns "" where rules have no say.
func (r *Record) rootOf(dir string) string {
	project := r.ctx.Finder().Project(dir)
	if project == nil {
		return ""
	}
	if repo, ok := git.Around(dir); ok {
		return repo.Root
	}
	return project.Root
}

// Policy returns what is enforced on a file, or nil where rules have no say. It does not
// follow the path's last link, which may be what has changed.
func (r *Record) Policy(path string) *enforce.Policy {
	project := r.ctx.Finder().Project(filepath.Dir(path))
	if project != nil && r.policies[project] == nil {
		r.policies[project] = enforce.Current(r.ctx.Finder(), project)
	}
	return r.policies[project]
}

// self returns the name by which the record knows the event's agent.
func (r *Record) self() string { return r.conversation() + r.ctx.Event().Agent }

// conversation returns the name of the main agent, with which those of its subagents start.
func (r *Record) conversation() string { return store.Digest(r.ctx.Event().Session) + "/" }

func (r *Record) isSelf(agent string) bool { return agent == r.self() }

func (r *Record) inConversation(agent string) bool { return strings.HasPrefix(agent, r.conversation()) }

// InReach returns the changes of all agents in the trees that concern this conversation
// or this event.
func (r *Record) InReach() (changes []*Change) {
	r.roots = withAll(r.roots, r.ctx.Ledger().Trees().Involved)
	for _, t := range r.openTrees() {
		changes = append(changes, t.sortedChanges()...)
	}
	return changes
}

// Own returns the changes that the agents of this conversation have made.
func (r *Record) Own() []*Change {
	return slices.DeleteFunc(r.InReach(), func(c *Change) bool { return !slices.ContainsFunc(c.Authors, r.inConversation) })
}

// openTrees returns the trees that this event has opened, again if need be.
func (r *Record) openTrees() (trees []*tree) {
	for _, root := range r.roots {
		trees = append(trees, r.tree(root))
	}
	return trees
}

// reportFailure tells the user, the log and doctor that something may go unseen.
func (r *Record) reportFailure(err error) {
	if err == nil {
		return
	}
	cause := fmt.Sprintf("cannot see what commands change (%v)", err)
	if r.reply.NotifySoon(cause + ", so rules and guards may miss it. To do without, set rules.observe = false.") {
		r.reply.Log(journal.Act{Verb: journal.Warned, Why: cause})
		if !r.ctx.Replayed() {
			step.RecordMiss(r.ctx.Event().Host, r.ctx.Event().Name, r.ctx.Project().Root, "aireadme "+cause)
		}
	}
}
