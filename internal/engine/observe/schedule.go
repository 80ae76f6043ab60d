package observe

import (
	"slices"
	"time"

	"aireadme/internal/store/snapshot"
)

// This file decides when a working tree is looked at. A commit and the end of a
// turn always get the looks that are outstanding.

const (
	// slowLook is the cost above which a tree is not looked at for every message.
	slowLook = 250 * time.Millisecond
	// largeTree is the number of tracked files above which a tree counts as slow on any
	// machine. Two looks that are just under slowLook would still be felt in each message.
	largeTree = 50_000
	// spareTime is how long a message's looks may have taken for it to get more
	// than one on each side of its calls.
	spareTime = 50 * time.Millisecond
)

// looksBefore decides on a look before a call, which sets the user's latest work
// apart from the call's. Even a slow tree gets one in each turn.
func looksBefore(tree snapshot.Tree, known bool, looks snapshot.Looks) bool {
	if !known || (tree.Stale && !tree.Failed) {
		return true
	}
	return isFast(tree) && (!looks.Before || looks.Spent < spareTime)
}

// looksAfter decides on a look with a call's result.
func looksAfter(tree snapshot.Tree, looks snapshot.Looks) bool {
	return isFast(tree) && (!looks.After || looks.Spent < spareTime)
}

func isFast(tree snapshot.Tree) bool { return !tree.Slow && !tree.Failed }

// A schedule hands out the looks of one model message.
type schedule struct{ *snapshot.Snapshot }

// dueBefore returns the trees to look at before a call, and counts that look.
func (s schedule) dueBefore(roots []string) []string {
	due := slices.DeleteFunc(slices.Clone(roots), func(root string) bool {
		tree, known := s.Trees[root]
		return !looksBefore(tree, known, s.Looks)
	})
	s.Looks.Before = s.Looks.Before || len(due) > 0
	return due
}

// dueAfter returns the trees to look at after a call, and counts that look.
func (s schedule) dueAfter(roots []string) []string {
	due := slices.DeleteFunc(slices.Clone(roots), func(root string) bool {
		return !looksAfter(s.Trees[root], s.Looks)
	})
	s.Looks.After = s.Looks.After || len(due) > 0
	return due
}

// dueLate returns the trees whose look an earlier message had no time for.
func (s schedule) dueLate() []string { return s.dueAfter(unsettledRoots(s.Snapshot)) }

func fastRoots(snap *snapshot.Snapshot, roots []string) []string {
	return slices.DeleteFunc(roots, func(root string) bool { return !isFast(snap.Trees[root]) })
}

// schedule returns the schedule of the open model message, which it starts if need be.
func (o *observer) schedule() schedule {
	looks := &o.snapshot.Looks
	agent, message := o.ctx.Event().Agent, o.ctx.Message().Number
	if looks.Agent != agent || looks.Message != message {
		*looks = snapshot.Looks{Agent: agent, Message: message}
	}
	return schedule{o.snapshot}
}
