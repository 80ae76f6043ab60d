package observe

import (
	"path/filepath"
	"slices"
	"time"

	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
	"aireadme/internal/shell"
	"aireadme/internal/store"
	"aireadme/internal/store/snapshot"
)

// This file follows a watched call from its start to its end.

const (
	// maxNamed is how many of the files that a call names are compared at once.
	maxNamed = 200
	// maxCalls bounds the calls that wait for a look.
	maxCalls = 500
	// maxTrees bounds the working trees of one call, submodules included.
	maxTrees = 16
	// clockTick is how far the clock that dates files may lag behind ours.
	clockTick = 10 * time.Millisecond
	// hostDelay is ample for the time between a call's end and the hook's start.
	hostDelay = time.Second
)

// begin starts to watch the event's call.
func (o *observer) begin(effects step.Effects) {
	agent, message := o.ctx.Event().Agent, o.ctx.Message().Number
	// A call of an earlier message that has had no result was rejected, or interrupted.
	dropCalls(o.snapshot, func(c snapshot.Call) bool {
		return c.Ended == 0 && c.Agent == agent && c.Message != message
	})

	named := namedFiles(effects)
	var roots []string
	if needsLook(effects) {
		roots = rootsOf(o.ctx, effects, named)
	}
	due := o.schedule().dueBefore(roots)
	o.look(due, 0)
	for _, path := range named {
		if culpritOf(o.snapshot, path, false, 0) == nil {
			o.record(path, rootOf(path))
		}
	}

	call := snapshot.Call{
		Key: time.Now().UnixNano(), Agent: agent, Message: message,
		ID: o.ctx.Call().ID, Tool: o.ctx.Call().Tool, Input: store.Digest(o.ctx.Event().Input),
		Began:       time.Now().UnixNano(),
		FollowsLook: len(due) == len(roots),
		UsesGit:     effects.GitBrings,
		UsesStash:   gitBringsWith(effects, "stash"),
		GitStages:   gitStages(effects),
		Roots:       slices.DeleteFunc(roots, func(root string) bool { return o.snapshot.Trees[root].Failed }),
		Named:       named,
	}
	if len(call.Roots)+len(call.Named) > 0 {
		o.snapshot.Calls = append(o.snapshot.Calls, call)
		o.snapshot.Calls = o.snapshot.Calls[max(0, len(o.snapshot.Calls)-maxCalls):]
	}
}

// gitBringsWith reports whether a command by which git brings content has any of these words.
func gitBringsWith(effects step.Effects, words ...string) bool {
	return slices.ContainsFunc(effects.Commands, func(c shell.Command) bool {
		has := func(word string) bool { return slices.Contains(c.Words, word) }
		return c.GitBrings && slices.ContainsFunc(words, has)
	})
}

// gitStages reports whether git may put content in the index without a record of where it came from.
func gitStages(effects step.Effects) bool {
	takesFiles := func(c shell.Command) bool { return c.GitBrings && len(c.Changes) > 0 }
	return slices.ContainsFunc(effects.Commands, takesFiles) ||
		gitBringsWith(effects, "-n", "--no-commit", "--squash")
}

// namedFiles returns the files in a project that a call names and may change.
func namedFiles(effects step.Effects) (named []string) {
	for _, touch := range effects.Touches {
		chain := touch.Chain
		mayChange := touch.Op == hookio.Name || touch.Op.Changes()
		if mayChange && chain.Project != nil && !chain.IsDir && !slices.Contains(named, chain.Path) {
			named = append(named, chain.Path)
		}
		if len(named) == maxNamed {
			break
		}
	}
	return named
}

// rootsOf returns the git working trees in which a call runs or names a file,
// with their submodules.
func rootsOf(ctx *step.Context, effects step.Effects, named []string) (roots []string) {
	dirs := []string{ctx.Event().Cwd, ctx.Project().Root}
	for _, command := range effects.Commands {
		dirs = append(dirs, command.Dir)
	}
	for _, path := range named {
		dirs = append(dirs, filepath.Dir(path))
	}
	var add func(repo git.Repo)
	add = func(repo git.Repo) {
		project := ctx.Finder().Project(repo.Root)
		wanted := project != nil && project.Config.Rules.Observe && !project.InDependency(repo.Root)
		if !wanted || len(roots) == maxTrees || slices.Contains(roots, repo.Root) || !repo.HasObjects() {
			return
		}
		roots = append(roots, repo.Root)
		for _, submodule := range repo.Submodules() {
			add(submodule)
		}
	}
	for _, dir := range slices.Compact(dirs) {
		repo, ok := git.Around(ctx.Finder().Resolve(dir))
		if ok {
			add(repo)
		}
	}
	return roots
}

// rootOf returns the git working tree that holds a file, or "".
func rootOf(path string) string {
	repo, _ := git.Around(filepath.Dir(path))
	return repo.Root
}

// end stops watching the event's call, if it was watched, and makes the looks that are due.
func (o *observer) end(looksWatched bool) {
	call := o.findRunning(looksWatched)
	if call == nil {
		o.look(o.schedule().dueLate(), 0)
		return
	}
	call.Ended = o.ctx.Arrived().UnixNano()
	// The host may have waited for the user's approval, and the user may have worked meanwhile.
	took := o.ctx.Call().Took
	if took > 0 {
		ranFrom := o.ctx.Arrived().Add(-took - hostDelay).UnixNano()
		if ranFrom > call.Began {
			call.Began = ranFrom
			call.FollowsLook = false
		}
	}
	ended := *call
	looked := o.schedule().dueAfter(ended.Roots)
	o.compareNamed(ended, looked)
	o.look(looked, ended.Key)
	dropSettledCalls(o.snapshot)
}

// findRunning returns the watched call whose result the event brings. Some hosts
// give no ID that lasts from a call to its result, and may change its input.
func (o *observer) findRunning(looksWatched bool) *snapshot.Call {
	ev := o.ctx.Event()
	input := store.Digest(ev.Input)
	tests := []func(snapshot.Call) bool{
		func(c snapshot.Call) bool { return c.ID != "" && c.ID == ev.Call.ID },
		func(c snapshot.Call) bool { return c.Input == input },
		func(snapshot.Call) bool { return looksWatched },
	}
	for _, isSame := range tests {
		i := slices.IndexFunc(o.snapshot.Calls, func(c snapshot.Call) bool {
			return c.Ended == 0 && c.Agent == ev.Agent && c.Tool == ev.Call.Tool && isSame(c)
		})
		if i >= 0 {
			return &o.snapshot.Calls[i]
		}
	}
	return nil
}

func (o *observer) abandon() {
	ev := o.ctx.Event()
	input := store.Digest(ev.Input)
	dropCalls(o.snapshot, func(c snapshot.Call) bool {
		return c.Ended == 0 && c.Agent == ev.Agent && c.ID == ev.Call.ID && c.Input == input
	})
}

// yieldToGit settles what is the agent's before git changes the tree, and has the
// next watched call start from a fresh look.
func (o *observer) yieldToGit() {
	o.look(unsettledRoots(o.snapshot), 0)
	for root, tree := range o.snapshot.Trees {
		tree.Stale = true
		o.snapshot.Trees[root] = tree
	}
}

// claimBeforeOverwriting notes which of the files that a call is about to change
// were changed by a call that has had no look yet. Afterwards their times would not tell.
func claimBeforeOverwriting(snap *snapshot.Snapshot, effects step.Effects) {
	for _, touch := range effects.Touches {
		if !touch.Op.Changes() || !files.Exists(touch.Chain.Path) {
			continue
		}
		culprit := culpritOf(snap, touch.Chain.Path, false, 0)
		if culprit != nil && culprit.Ended != 0 && !slices.Contains(culprit.Claimed, touch.Chain.Path) {
			culprit.Claimed = append(culprit.Claimed, touch.Chain.Path)
		}
	}
}

// subagentIsRunning reports whether a subagent in the background has a call under way.
func (o *observer) subagentIsRunning() bool {
	const longestCall = 10 * time.Minute
	return slices.ContainsFunc(o.snapshot.Calls, func(c snapshot.Call) bool {
		return c.Ended == 0 && c.Agent != "" && o.ctx.Arrived().Sub(time.Unix(0, c.Began)) < longestCall
	})
}

// unsettledRoots returns the trees in which a call has ended since the last look.
func unsettledRoots(snap *snapshot.Snapshot) (roots []string) {
	for _, call := range snap.Calls {
		if call.Ended != 0 {
			roots = append(roots, call.Roots...)
		}
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

func dropSettledCalls(snap *snapshot.Snapshot) {
	dropCalls(snap, func(c snapshot.Call) bool { return c.Ended != 0 && len(c.Roots) == 0 })
}

func dropCalls(snap *snapshot.Snapshot, unwanted func(snapshot.Call) bool) {
	snap.Calls = slices.DeleteFunc(snap.Calls, unwanted)
}
