package record

import (
	"maps"
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
	"aireadme/internal/shell"
)

// A Commit is a "git commit" among a call's commands. It is judged by what it will hold.
type Commit struct {
	shell.Command
	// Index is its place among the call's commands.
	Index int

	record  *Record
	tree    *tree
	effects hook.Effects
}

// Commits returns the commits that a call is about to make in projects. Call it after [Record.Prepare].
func (r *Record) Commits(effects hook.Effects) (commits []Commit) {
	for i, command := range effects.Commands {
		if !command.Commits {
			continue
		}
		if root := r.Files.rootOf(r.ctx.Finder().Resolve(command.Dir)); root != "" {
			commits = append(commits, Commit{command, i, r, r.trees.tree(root), effects})
		}
	}
	return commits
}

// Changes returns the changes of all agents that the commit will hold.
func (c Commit) Changes() []*Change {
	return slices.DeleteFunc(c.tree.sortedChanges(), func(change *Change) bool {
		return change.Committed || !c.Holds(change.Path, false)
	})
}

// Holds reports whether the commit will hold a change to a file. isComing says that the
// file has yet to change, before the commit.
func (c Commit) Holds(path string, isComing bool) bool {
	if c.record.Files.Policy(path) == nil || c.record.trees.treeOf(path) != c.tree {
		return false
	}
	dirty, isDirty := c.dirty(path)
	isStaged := dirty.Staged != dirty.Committed && !c.takesOnlyNamed() && !c.followsUnstaging()
	return isStaged || ((isDirty || isComing) && c.stagesAnew(path, isDirty && dirty.Staged.Blob == ""))
}

// dirty returns how a file differs from HEAD. Where git could not be asked, every file is staged.
func (c Commit) dirty(path string) (git.Dirty, bool) {
	status := c.record.watcher.statuses[c.tree.root]
	if status == nil {
		return git.Dirty{Staged: git.Version{Blob: "unknown"}}, true
	}
	dirty, isDirty := status.Dirty[path]
	return dirty, isDirty
}

// takesOnlyNamed reports whether the commit leaves the index alone, as "git commit FILE" does.
func (c Commit) takesOnlyNamed() bool {
	has := func(flag string) bool { return slices.Contains(c.Words, flag) }
	return c.Stages != nil && !c.Stages.Unknown && !slices.Contains(c.Stages.Pathspecs, ":/") &&
		!has("-i") && !has("--include")
}

// followsUnstaging reports whether an earlier command of the call may take files out of the
// index. What the commit then holds is known only afterwards.
func (c Commit) followsUnstaging() bool {
	unstages := func(word string) bool {
		return word == "reset" || word == "restore" || word == "stash" || word == "--cached"
	}
	return slices.ContainsFunc(c.effects.Commands[:c.Index], func(command shell.Command) bool {
		return command.Words[0] == "git" && slices.ContainsFunc(command.Words, unstages)
	})
}

// stagesAnew reports whether the call takes a file from the disk into the commit.
func (c Commit) stagesAnew(path string, isUntracked bool) bool {
	covers := func(s *shell.Staging) bool { return s != nil && (s.Unknown || s.Covers(path)) }
	if c.takesOnlyNamed() {
		return covers(c.Stages)
	}
	return slices.ContainsFunc(c.effects.Commands[:c.Index+1], func(command shell.Command) bool {
		// "git rm" and "git mv" stage what they do.
		byGit := command.Words[0] == "git" && slices.ContainsFunc(command.Changes, func(changed string) bool {
			return files.Within(changed, path)
		})
		return byGit || (covers(command.Stages) && (!isUntracked || !command.Stages.TrackedOnly))
	})
}

// Version returns a file as the commit will hold it, as far as that can be foreseen.
func (c Commit) Version(path string) enforce.Version {
	dirty, _ := c.dirty(path)
	if dirty.Unstaged && !c.stagesAnew(path, dirty.Staged.Blob == "") {
		return c.record.Files.versionOf(path, stateOfBlob(dirty.Staged))
	}
	for _, coming := range c.effects.Changes.Changes(func(t *enforce.Target) bool { return t.Path == path }) {
		if !coming.New.Unknown {
			return coming.New
		}
	}
	return c.record.Files.Read(path)
}

// Breaches returns the breaches of all agents that the commit would hold.
func (c Commit) Breaches() []Breach {
	asCommitted := func(change *Change) enforce.Version { return c.Version(change.Path) }
	return c.record.Breaches.standing(c.Changes(), asCommitted)
}

// Amended returns the files of the commit that this one replaces, if it does.
func (c Commit) Amended() (paths []string) {
	if !c.Amends || !c.record.Files.hasGit(c.tree.root) {
		return nil
	}
	parent := c.record.Files.history.Objects(repoAt(c.tree.root)).Read("HEAD^", 0).Name
	// If git fails, none counts.
	differences, _ := repoAt(c.tree.root).Commits().Changed(git.Move{From: parent, To: "HEAD"})
	for _, d := range differences {
		paths = append(paths, d.Path)
	}
	return paths
}

// Companions returns the files that count as changed beside some changes: what agents
// have changed, what git lists, and what was committed along with them.
func (r *Record) Companions(changes []*Change) (paths []string) {
	for _, t := range r.trees.openTrees() {
		for _, c := range t.Changes {
			if c.Altered() {
				paths = append(paths, c.Path)
			}
		}
		if status := r.watcher.statuses[t.root]; status != nil {
			paths = slices.AppendSeq(paths, maps.Keys(status.Dirty))
		}
		if slices.ContainsFunc(changes, func(c *Change) bool { return c.Commit != nil }) {
			paths = append(paths, t.LastCommitted...)
		}
	}
	return paths
}

// recordUnseenCommits takes the word of a command for its commit, where git cannot be asked.
func (r *Record) recordUnseenCommits(effects hook.Effects) {
	for _, commit := range r.Commits(effects) {
		if r.Files.hasGit(commit.tree.root) || effects.OutcomeOf(r.ctx.Call(), commit.Index) == hookio.Failed {
			continue
		}
		commit.tree.LastCommitted = nil
		for _, c := range commit.Changes() {
			c.Committed, c.Commit, c.NewTo = true, &NewCommit{Certain: true}, withAll(c.NewTo, []string{r.who.self})
			commit.tree.LastCommitted = append(commit.tree.LastCommitted, c.Path)
		}
	}
}
