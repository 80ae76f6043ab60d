package record

import (
	"slices"

	"aireadme/internal/shell"
)

// This file answers what package oblige asks of the record: what a run has seen, and what a push holds.

// WasSeen reports whether the call whose result the event brings has had a file's present
// content before it. It has not if another agent wrote the file meanwhile, or git may
// have taken the change away since the last look.
func (r *Record) WasSeen(c *Change) bool {
	if r.callBegan != 0 && c.WrittenAt > r.callBegan && !r.who.isSelf(c.WrittenBy) {
		return false
	}
	return !anyUsesGit(r.trees.treeOf(c.Path).Calls) || !r.Files.hasChanged(c)
}

// OwesAtHead reports whether a step has yet to see a file as HEAD has it. An edit since the
// commit is in no push.
func (r *Record) OwesAtHead(c *Change, stepID string) bool {
	return c.Committed || c.Steps[stepID] != r.Files.versionIn("HEAD", c.Path).Digest()
}

// Unpushed returns the changes in the tree of a command that stand in a commit which no
// remote has. Where git cannot tell, that is all that were committed.
func (r *Record) Unpushed(command shell.Command) []*Change {
	root := r.Files.rootOf(r.ctx.Finder().Resolve(command.Dir))
	if root == "" {
		return nil
	}
	t := r.trees.tree(root)
	changes := slices.DeleteFunc(t.sortedChanges(), func(c *Change) bool { return !c.OwesAnyStep() })
	if len(changes) > 0 && r.Files.hasGit(root) {
		if paths, err := repoAt(root).Unpushed(); err == nil {
			return slices.DeleteFunc(changes, func(c *Change) bool { return !slices.Contains(paths, c.Path) })
		}
	}
	return slices.DeleteFunc(changes, func(c *Change) bool { return !c.Committed })
}
