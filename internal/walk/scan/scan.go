// Package scan lists a project's directories, files and rule files.
//
// It reads ignore lists as git does, with or without git, and enters submodules
// and nested clones. It leaves out .git, worktrees inside the tree and what
// `exclude` names, and follows no link. Directories are read in parallel and no
// file is examined: one is matched against the ignore lists only when somebody asks.
package scan

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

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

	// repositories holds what git said about each, by its directory. It is nil
	// in a tree that runs no program.
	repositories *sync.Map
	readDir      func(dir string) ([]fs.DirEntry, error)
}

// A Dir is one directory that was not left out.
type Dir struct {
	Path string // absolute
	Rel  string // from the root, with slashes; "" for the root
	// Entries is all that it holds, ignored or not, sorted by name.
	Entries []fs.DirEntry
	// Err says why it could not be read.
	Err error

	scope    ignoreScope
	children []*Dir
	worktree bool
	hasRules bool
}

// Project lists a whole project. It asks git for the settings of each repository,
// and for the files that are tracked, which are never ignored.
func Project(p *walk.Project) *Tree { return ProjectWith(p, nil) }

// ProjectWith is Project, and also lists the files of an overlay, such as those
// outside a sparse checkout.
func ProjectWith(p *walk.Project, overlay walk.Overlay) *Tree {
	t := &Tree{Project: p, repositories: new(sync.Map), readDir: overlay.ReadDir()}
	t.fill(p.Root)
	return t
}

// Below lists one absolute directory, which may be an ignored one. It runs no
// program, and so goes by the ignore lists in the repository alone.
func Below(p *walk.Project, dir string) *Tree {
	t := &Tree{Project: p, readDir: os.ReadDir}
	t.fill(dir)
	return t
}

func (t *Tree) fill(dir string) {
	rel, inside := files.Rel(t.Project.Root, dir)
	if !inside {
		return
	}
	top := &Dir{Path: dir}
	if rel != "." {
		top.Rel = rel
		top.scope = t.scopeAround(rel)
		top.scope.covered = false // the caller wants this directory
	}
	r := reader{Tree: t, starts: t.Project.RuleStarts()}
	r.workers.SetLimit(2 * runtime.GOMAXPROCS(0))
	r.read(top)
	_ = r.workers.Wait() // each directory keeps its own error
	t.flatten(top)
}

func (t *Tree) flatten(d *Dir) {
	if d.worktree {
		return
	}
	t.Dirs = append(t.Dirs, d)
	for _, child := range d.children {
		t.flatten(child)
	}
}

// A reader reads directories, on several workers.
type reader struct {
	*Tree
	starts  []string
	workers errgroup.Group
}

func (r *reader) read(d *Dir) {
	d.Entries, d.Err = r.readDir(d.Path)
	var isRepo, hasList bool
	var subdirs []string
	for _, e := range d.Entries {
		name := e.Name()
		d.hasRules = d.hasRules || r.mayStartRules(name)
		switch {
		case name == ".git":
			isRepo = true
		case e.IsDir():
			subdirs = append(subdirs, name)
		case strings.EqualFold(name, ".gitignore"): // the disk may ignore case
			hasList = true
		}
	}
	d.worktree = isRepo && d.Rel != "" && isWorktree(d.Path)
	if d.worktree {
		return
	}
	d.scope = r.enter(d.scope, d.Path, d.Rel, isRepo, hasList)
	for _, name := range subdirs {
		child := &Dir{Path: filepath.Join(d.Path, name), Rel: dirPrefix(d.Rel) + name, scope: d.scope}
		child.scope.covered = d.scope.covers(child.Rel, true)
		if r.Project.Config.Rules.Exclude.Match(child.Rel) || child.scope.covered && !d.scope.repo.tracks(child.Rel) {
			continue
		}
		d.children = append(d.children, child)
		if !r.workers.TryGo(func() error { r.read(child); return nil }) {
			r.read(child)
		}
	}
}

// mayStartRules reports whether an entry of this name can be a rule or lead to one.
func (r *reader) mayStartRules(name string) bool {
	return slices.ContainsFunc(r.starts, func(start string) bool {
		return len(start) == len(name) && strings.EqualFold(start, name)
	})
}

// enter returns the scope inside a directory.
func (t *Tree) enter(scope ignoreScope, path, rel string, isRepo, hasList bool) ignoreScope {
	if isRepo {
		scope = inRepository(t.repositoryAt(path), path, rel)
	}
	if hasList {
		scope = scope.withGitignore(path, rel)
	}
	return scope
}

func (t *Tree) repositoryAt(dir string) repository {
	if t.repositories == nil {
		return repository{}
	}
	repo, known := t.repositories.Load(dir)
	if !known {
		repo, _ = t.repositories.LoadOrStore(dir, askGit(dir))
	}
	return repo.(repository)
}

func isWorktree(dir string) bool {
	layout, _ := git.ReadLayout(dir)
	return layout.IsWorktree()
}

// scopeAround reads the lists from the root down to the directory that holds a path.
func (t *Tree) scopeAround(rel string) ignoreScope {
	var scope ignoreScope
	dir := ""
	for name := range strings.SplitSeq(rel, "/") {
		path := filepath.Join(t.Project.Root, dir)
		// What lies in an ignored directory is ignored, even a clone.
		isRepo := files.Exists(filepath.Join(path, ".git")) && (!scope.covered || scope.repo.tracks(dir))
		scope = t.enter(scope, path, dir, isRepo, true)
		dir = dirPrefix(dir) + name
		if dir != rel {
			scope.covered = scope.covers(dir, true)
		}
	}
	return scope
}

// Ignored reports whether the ignore lists, as they are now, cover an absolute
// path or a directory above it. The path need not exist, and may be tracked.
func (t *Tree) Ignored(path string, isDir bool) bool {
	rel, inside := files.Rel(t.Project.Root, path)
	return inside && rel != "." && t.scopeAround(rel).covers(rel, isDir)
}

// IgnoredAndUntracked is Ignored for a file, unless git tracks it all the same.
func (t *Tree) IgnoredAndUntracked(file string) bool {
	rel, inside := files.Rel(t.Project.Root, file)
	return inside && t.scopeAround(rel).ignores(rel, false)
}

// Skips reports whether a scan would now leave out this absolute directory.
func (t *Tree) Skips(dir string) bool {
	rel, inside := files.Rel(t.Project.Root, dir)
	if !inside || rel == "." {
		return false
	}
	return !files.InWorkingTree(t.Project.Root, dir) || t.Project.InDependency(dir) ||
		t.scopeAround(rel).ignores(rel, true) || isWorktree(dir)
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
	return e.Name() == ".git" || d.scope.list != nil && d.scope.ignores(dirPrefix(d.Rel)+e.Name(), e.IsDir())
}

// TrackingErr says why git could not list the tracked files here. If it is not
// nil, some entries that count as ignored may be tracked.
func (d *Dir) TrackingErr() error {
	if d.scope.repo.tracked == nil {
		return nil
	}
	_, err := d.scope.repo.tracked()
	return err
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
