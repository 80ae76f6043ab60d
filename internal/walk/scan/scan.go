// Package scan lists a project's directories, files and rule files.
//
// It enters submodules and nested clones. It leaves out the directories that git ignores,
// .git, worktrees inside the tree and what `exclude` names, and follows no link. Directories
// are read in parallel, and no file is examined.
package scan

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
	"aireadme/internal/rule"
	"aireadme/internal/walk"
)

// A Tree is a project's directories as they were when it was made.
type Tree struct {
	Project *walk.Project
	// Dirs has each directory right before those below it, sorted by name.
	Dirs []*Dir

	// byPath has Dirs by their absolute paths, once those are [files.Composed].
	byPath map[string]*Dir
	// ignored has the absolute paths that git ignores and does not track, as its keys.
	ignored sync.Map
	// gitTimeout bounds each question to git, unless it is 0.
	gitTimeout time.Duration
	readDir    func(dir string) ([]fs.DirEntry, error)
}

// A Dir is one directory that was not left out.
type Dir struct {
	Path string // absolute
	Rel  string // from the root, with slashes; "" for the root
	// Entries is all that it holds, ignored or not, sorted by name.
	Entries []fs.DirEntry
	// Err says why it could not be read.
	Err error
	// IgnoreErr says why git could not list what it ignores here. Nothing then counts as ignored.
	IgnoreErr error

	tree     *Tree
	below    []*Dir
	children []*Dir
	leftOut  bool
	hasRules bool
}

// Project lists a whole project.
func Project(p *walk.Project) *Tree { return ProjectWith(p, nil) }

// ProjectWith is Project, and also lists the files of an overlay, such as those
// outside a sparse checkout.
func ProjectWith(p *walk.Project, overlay walk.Overlay) *Tree {
	t := &Tree{Project: p, readDir: overlay.ReadDir()}
	t.fill(p.Root)
	return t
}

// Below lists one absolute directory, which may be an ignored one. It is for the hook too,
// and so does not wait long for git.
func Below(p *walk.Project, dir string) *Tree {
	t := &Tree{Project: p, readDir: os.ReadDir, gitTimeout: 10 * time.Second}
	t.fill(dir)
	return t
}

func (t *Tree) fill(dir string) {
	rel, inside := files.Rel(t.Project.Root, dir)
	if layout, _ := git.ReadLayout(dir); !inside || (rel != "." && layout.IsWorktree()) {
		return
	}
	top := &Dir{Path: dir, tree: t}
	if rel != "." {
		top.Rel = rel
	}
	// Git takes as long to walk a large tree as the scan does, so the two run side by side.
	// Until git has answered, the scan may enter directories that flatten then leaves out.
	r := reader{Tree: t, top: top, starts: t.Project.RuleStarts()}
	r.topAnswer.Go(func() { top.IgnoreErr = t.askGit(dir) })
	r.workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	r.read(top)
	_ = r.workers.Wait() // each directory keeps its own error
	r.topAnswer.Wait()
	t.byPath = map[string]*Dir{}
	t.flatten(top)
}

func (t *Tree) flatten(d *Dir) {
	first := len(t.Dirs)
	t.Dirs, t.byPath[files.Composed(d.Path)] = append(t.Dirs, d), d
	for _, child := range d.children {
		child.IgnoreErr = cmp.Or(child.IgnoreErr, d.IgnoreErr)
		if !child.leftOut && !t.isListed(child.Path) {
			t.flatten(child)
		}
	}
	d.below = slices.Clip(t.Dirs[first:])
}

// Dir returns the directory at an absolute path, or nil if it was not scanned.
func (t *Tree) Dir(path string) *Dir { return t.byPath[files.Composed(path)] }

// Below returns the directory, which may be nil, and those below it.
func (d *Dir) Below() []*Dir {
	if d == nil {
		return nil
	}
	return d.below
}

// A reader reads directories, on several workers.
type reader struct {
	*Tree
	top       *Dir
	starts    []string
	workers   errgroup.Group
	topAnswer sync.WaitGroup // git's, about the top
}

func (r *reader) read(d *Dir) {
	for dir := d.Path; len(dir) > len(r.top.Path); dir = filepath.Dir(dir) {
		if r.isListed(dir) {
			return // git has answered since the scan entered that directory
		}
	}
	d.Entries, d.Err = r.readDir(d.Path)
	if d != r.top && d.Has(".git") {
		r.topAnswer.Wait()
		layout, _ := git.ReadLayout(d.Path)
		isIgnored := r.Ignored(d.Path, true) && !r.Ignored(r.top.Path, true)
		if d.leftOut = layout.IsWorktree() || isIgnored; d.leftOut {
			return
		}
		d.IgnoreErr = r.askGit(d.Path)
	}
	for _, e := range d.Entries {
		d.hasRules = d.hasRules || r.mayStartRules(e.Name())
		if !e.IsDir() || d.Ignores(e) {
			continue
		}
		child := &Dir{Path: filepath.Join(d.Path, e.Name()), Rel: path.Join(d.Rel, e.Name()), tree: d.tree}
		if r.Project.Config.Rules.Exclude.Match(child.Rel) {
			continue
		}
		d.children = append(d.children, child)
		if !r.workers.TryGo(func() error { r.read(child); return nil }) {
			r.read(child)
		}
	}
}

// askGit notes what the repository around a directory ignores below it.
func (t *Tree) askGit(dir string) error {
	repo, _ := git.Around(dir)
	if repo.Root == "" || !git.IsRepository(repo.Root) {
		return nil
	}
	repo.Timeout = t.gitTimeout
	ignored, err := repo.IgnoredBelow(dir)
	for i, path := range ignored {
		// Git also lists a directory in which all is ignored, ahead of what it holds.
		if i+1 == len(ignored) || !files.Within(path, ignored[i+1]) {
			t.ignored.Store(path, true)
		}
	}
	return err
}

// isListed reports whether git has named this very path as one that it ignores.
func (t *Tree) isListed(path string) bool {
	_, isListed := t.ignored.Load(path)
	return isListed
}

// mayStartRules reports whether an entry of this name can be a rule or lead to one.
func (r *reader) mayStartRules(name string) bool {
	return slices.ContainsFunc(r.starts, func(start string) bool {
		return len(start) == len(name) && strings.EqualFold(start, name)
	})
}

// Ignored reports whether git ignores an absolute path, which need not exist, or a
// directory above it. What git tracks is never ignored.
func (t *Tree) Ignored(path string, isDir bool) bool {
	for above := range files.Upwards(path) {
		if t.isListed(above) {
			return true
		}
	}
	return !files.Exists(path) && files.Within(t.Project.Root, path) && git.IsIgnored(path, isDir)
}

// Skips reports whether the scan leaves out an absolute directory below the root.
func (t *Tree) Skips(dir string) bool {
	layout, _ := git.ReadLayout(dir)
	return layout.IsWorktree() || t.Project.InDependency(dir) || t.Ignored(dir, true)
}

// Has reports whether the directory has an entry of this name.
func (d *Dir) Has(name string) bool {
	_, found := slices.BinarySearchFunc(d.Entries, name, func(e fs.DirEntry, name string) int {
		return strings.Compare(e.Name(), name)
	})
	return found
}

// Ignores reports whether git ignores one of the directory's entries.
func (d *Dir) Ignores(e fs.DirEntry) bool {
	return e.Name() == ".git" || d.tree.isListed(filepath.Join(d.Path, e.Name()))
}

// Rules returns the rules of all the directories, in their order, with the
// problems of their files. Empty ones are included, and so are ignored files,
// since the hook delivers those.
func (t *Tree) Rules() (rules []*rule.Rule, problems []diag.Problem) {
	for _, d := range t.Dirs {
		if !d.hasRules {
			continue
		}
		found, faults := t.Project.RulesIn(d.Path)
		for _, r := range found {
			// ".claude/CLAUDE.md" is its project's rule, not also the folder's.
			place, ok := t.Project.PlaceOf(r.File)
			if !ok || place.Dir == r.Dir || r.Importers != nil {
				rules = append(rules, r)
			}
		}
		problems = append(problems, faults...)
	}
	return rules, problems
}
