package record

import (
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/git"
	"aireadme/internal/rule"
	"aireadme/internal/walk"
)

// A watcher decides which trees a call is watched in, and looks at them with git's status.
// A model message gets one look before its calls and one after. A commit and the end of a
// turn always get the looks that are outstanding.
type watcher struct {
	*recorder
	trees *treeSet
	// statuses has what git said at this event's looks, by the tree's root, and nil where it failed.
	statuses map[string]*git.Status
	// sawGap has the trees in which a look has left a change to a later one.
	sawGap map[string]bool
}

const (
	// slowLook is the cost above which a tree is not looked at for every message. One
	// slow look may be a cold cache or a busy machine, so it takes two in a row.
	slowLook, slowInARow = 250 * time.Millisecond, 2
	// largeTree is the number of tracked files above which a tree counts as slow on any
	// machine. Two looks that are just under slowLook would still be felt in each message.
	largeTree = 50_000
	// manyTrees is the number of a call's trees, submodules included, above which all count as slow.
	manyTrees = 16
)

// watchedRoots returns the working trees in which a call may change files that it does not
// list: where it runs or names a file, and the submodules of those.
func (w *watcher) watchedRoots(effects hook.Effects) (roots []string) {
	if w.ctx.Replayed() || (!isOpaque(effects) && !effects.GitBrings && !commits(effects)) {
		return nil
	}
	dirs := []string{w.ctx.Event().Cwd, w.ctx.Project().Root}
	for _, command := range effects.Commands {
		dirs = append(dirs, command.Dir)
	}
	for _, touch := range effects.Touches[:min(len(effects.Touches), maxNamed)] {
		if touch.Op == hookio.Name || touch.Op.Changes() {
			dirs = append(dirs, filepath.Dir(touch.Chain.Path))
		}
	}
	var add func(root string)
	add = func(root string) {
		project := w.ctx.Finder().Project(root)
		isWanted := project != nil && project.Config.Rules.Observe && !project.InDependency(root)
		if isWanted && !slices.Contains(roots, root) && git.IsRepository(root) && w.hasRules(project) {
			roots = append(roots, root)
			for _, submodule := range git.Submodules(root) {
				add(submodule)
			}
		}
	}
	for _, dir := range slices.Compact(dirs) {
		if repo, ok := git.Around(w.ctx.Finder().Resolve(dir)); ok {
			add(repo.Root)
		}
	}
	return roots
}

// hasRules reports whether a look could matter in a project. Under a global hook, most
// have no rule at all. The answer takes a walk, and so holds until the turn ends.
func (w *watcher) hasRules(project *walk.Project) bool {
	c := project.Config
	isConfigured := c.Stubs || c.Memory.Checkpoint || c.Memory.AskLessons || !c.User.Empty() || !c.Project.Empty()
	if isConfigured || len(w.ctx.Rules().Entries) > 0 || len(w.ctx.Finder().Chain(project.Root).Along) > 0 {
		return true
	}
	turn := &w.ctx.Ledger().Turn
	if turn.Searched.Add(project.Root) && mayHaveRuleFile(project) {
		turn.WithRules.Add(project.Root)
	}
	return turn.WithRules.Has(project.Root)
}

// mayHaveRuleFile searches a project for a rule. In a large one it gives up and says yes.
func mayHaveRuleFile(project *walk.Project) (found bool) {
	dirsLeft := 5000
	_ = filepath.WalkDir(project.Root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // what cannot be read holds no rule that could be sent
		case entry.IsDir() && (entry.Name() == ".git" || project.InDependency(path)):
			return fs.SkipDir
		case entry.IsDir():
			dirsLeft--
			found = dirsLeft < 0
		case rule.IsMarkdown(path):
			_, found = project.PlaceOf(path)
		}
		if found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// looksBefore decides on a look before a call that is watched in so many trees. Even a
// slow tree gets one in each turn.
func (w *watcher) looksBefore(root string, trees int) bool {
	t := w.trees.tree(root)
	if trees > manyTrees {
		t.SlowLooks = slowInARow
	}
	isFirstOfTurn := w.ctx.Ledger().Turn.Looked.Add(root)
	isFirstOfMessage := w.ctx.Message().Claims.Add("look before " + root + w.ctx.MessageName())
	return isFirstOfTurn || (isFirstOfMessage && !t.isSlow())
}

// looksAfter decides on a look with a result. While the agent has another call under way, it waits for that.
func (w *watcher) looksAfter(t *tree) bool {
	waits, isDue := false, false
	for _, c := range t.Calls {
		if c.NeedsLook && w.who.isSelf(c.Author) {
			waits = waits || (c.isRunning() && !c.Background && c.Message == w.ctx.Message().Number)
			isDue = isDue || !c.isRunning()
			// A commit may have skipped something, which is of use to hear only now.
			if c.Commits && !c.isRunning() {
				return true
			}
		}
	}
	return isDue && !waits && !t.isSlow() && w.ctx.Message().Claims.Add("look after "+t.root+w.ctx.MessageName())
}

func (t *tree) isSlow() bool { return t.SlowLooks >= slowInARow }

// countLook notes what a look has cost.
func (t *tree) countLook(took time.Duration, err error) {
	layout, _ := git.ReadLayout(t.root)
	switch {
	case err != nil || layout.IndexEntries() > largeTree:
		t.SlowLooks = slowInARow
	case took > slowLook:
		t.SlowLooks++
	default:
		t.SlowLooks = 0
	}
}
