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
// The record holds no file's text. The only copies are those of [Copies], which
// makes sure that nothing is lost when a model does as it is told.
//
// Start with [Change], then calls.go for what happens around a call.
package record

import (
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/platform/git"
	"aireadme/internal/store"
	"aireadme/internal/walk"
)

// A Record is one event's access to the records of the working trees. It opens a tree
// when that is first needed, and other hooks wait for the tree until [Record.Close].
//
// A look at git's status closes the trees and opens them again. A *Change from before
// a method that may look is stale after it.
type Record struct {
	ctx   *hook.Context
	reply *hook.Reply
	who   identity

	// Each of these parts uses only those above it.
	Files    *Files
	trees    *treeSet
	Copies   *Copies
	Breaches *Breaches
	recorder *recorder
	watcher  *watcher

	// callBegan is when the call began whose result the event brings, if that is known.
	callBegan int64
}

// New returns an event's access to the records. In a replay they live in imaginary,
// from one event to the next. Otherwise that is nil, and they live in the state directory.
func New(ctx *hook.Context, reply *hook.Reply, imaginary Trees) *Record {
	conversation := store.Digest(ctx.Event().Session) + "/"
	r := &Record{ctx: ctx, reply: reply, who: identity{conversation, conversation + ctx.Event().Agent}}
	r.Files = &Files{ctx: ctx, policies: map[*walk.Project]*enforce.Policy{}, roots: map[string]string{}}
	r.trees = &treeSet{ctx: ctx, reply: reply, Files: r.Files, open: imaginary}
	if imaginary == nil {
		r.trees.open = Trees{}
	}
	r.Copies = &Copies{ctx: ctx, reply: reply, Files: r.Files, trees: r.trees}
	r.Breaches = &Breaches{Files: r.Files, trees: r.trees}
	r.recorder = &recorder{ctx, reply, r.who, r.Files, r.Copies, r.Breaches}
	r.watcher = &watcher{r.recorder, r.trees, map[string]*git.Status{}, map[string]bool{}}
	return r
}

// Close saves what the event has recorded.
func (r *Record) Close() {
	r.trees.reportFailure(r.Files.history.Close())
	r.trees.close(r.who)
}

// An identity has the names by which the record knows an event's agent, and the main
// agent of its conversation. The names of that one's subagents start with its own.
type identity struct{ conversation, self string }

func (i identity) isSelf(agent string) bool { return agent == i.self }

func (i identity) inConversation(agent string) bool { return strings.HasPrefix(agent, i.conversation) }

// InReach returns the changes of all agents in the trees that concern this conversation
// or this event.
func (r *Record) InReach() (changes []*Change) {
	r.trees.roots = withAll(r.trees.roots, r.ctx.Ledger().Trees.Involved)
	for _, t := range r.trees.openTrees() {
		changes = append(changes, t.sortedChanges()...)
	}
	return changes
}

// Own returns the changes that the agents of this conversation have made.
func (r *Record) Own() []*Change {
	isOthers := func(c *Change) bool { return !slices.ContainsFunc(c.Authors, r.who.inConversation) }
	return slices.DeleteFunc(r.InReach(), isOthers)
}
