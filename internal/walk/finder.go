// Package walk goes from a path to its project and its chain of rules. It is
// the one account of what applies where, shared by the hook, show and check.
//
// Its cost follows the depth of the path, never the size of the project, and
// it runs no program. Whatever links and configuration say, a rule is a regular
// Markdown file inside the root, outside .git, and no secret.
package walk

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"aireadme/internal/config"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

// A Finder answers for the paths in some workspaces, the repositories around
// them and their worktrees. It remembers what it has read, so make a new one
// to see changes. It is not safe for concurrent use.
type Finder struct {
	// User is the user's own configuration, which every project's lies over.
	User config.Config
	// Past is set while a past conversation is replayed. The rules stay today's.
	Past Past

	userRulesDir string // empty unless the user's own rules are wanted

	workspaces []string // as given
	// tops has, for each workspace, the highest directory whose rules count. That is its
	// root, or for a submodule the root of the repository around it.
	tops   []string
	opened []string // the root of each workspace
	// addedAround is nil unless there may be more workspaces.
	addedAround func(path string) string

	disk     *disk
	layouts  map[string]git.Layout
	projects map[projectKey]*Project
}

type projectKey struct{ root, top string }

// New returns a Finder for the workspaces, which are absolute directories.
func New(workspaces ...string) *Finder {
	f := &Finder{
		User:     config.LoadUser(),
		disk:     newDisk(nil, ""),
		layouts:  map[string]git.Layout{},
		projects: map[projectKey]*Project{},
	}
	if files.UsuallyIgnoresCase {
		f.disk.startSpelling()
	}
	for _, workspace := range workspaces {
		f.open(workspace)
	}
	return f
}

// open adds a workspace: a folder that the user has opened in the host.
func (f *Finder) open(workspace string) {
	root, top := f.around(f.Resolve(workspace))
	if f.disk.speller == nil && f.ignoresCase(root) {
		f.disk.startSpelling()
		clear(f.layouts)
		root, top = f.around(f.Resolve(workspace))
	}
	f.workspaces = append(f.workspaces, f.Spell(files.Clean(workspace)))
	f.opened = append(f.opened, root)
	f.tops = append(f.tops, top)
}

// ignoresCase reports whether a root lies on a disk that ignores case, as a Windows drive
// does under Linux. The disk may begin at the root, so a name inside it tells best.
func (f *Finder) ignoresCase(root string) bool {
	if f.layoutAt(root).CommonDir != "" {
		return files.IgnoresCase(filepath.Join(root, ".git"))
	}
	return files.IgnoresCase(root) || files.IgnoresCase(filepath.Join(root, config.Name))
}

// Spell returns a clean absolute path as the disk spells it, and follows no link. Every
// path from outside goes through here or through [Finder.Resolve].
func (f *Finder) Spell(path string) string { return f.disk.speller.Spell(path) }

// Resolve returns the absolute path with its links followed, as far as it
// exists. A dangling link leads to where a write through it would land.
func (f *Finder) Resolve(path string) string { return f.disk.resolve(path) }

// Project returns the project that an absolute path lies in, or nil if rules
// have no say there.
func (f *Finder) Project(path string) *Project {
	return f.projectOf(f.Resolve(path))
}

// projectOf is Project for a path whose links are resolved.
func (f *Finder) projectOf(path string) *Project {
	outermostRepo := ""
	for dir := range files.Upwards(path) {
		layout := f.layoutAt(dir)
		isRepo := layout.CommonDir != ""
		if isRepo {
			outermostRepo = dir
		}
		switch {
		case layout.IsWorktree() && (f.contains(dir) || f.sharesRepository(layout)):
			return f.project(dir, dir)
		case slices.Contains(f.opened, dir) || slices.Contains(f.tops, dir):
			top := dir
			i := slices.Index(f.opened, dir)
			if i >= 0 {
				top = f.tops[i]
			}
			// A plain folder of repositories leaves each its own configuration.
			if outermostRepo != "" && outermostRepo != dir && !hasConfig(dir) {
				return f.project(outermostRepo, top)
			}
			return f.project(dir, top)
		case isRepo && !f.contains(dir) && f.sharesRepository(layout):
			return f.project(dir, dir) // the main checkout, seen from a worktree
		}
	}
	if f.openAdded(path) {
		return f.projectOf(path)
	}
	return nil
}

// NewWithRules returns a Finder in which a project has other settings for its rules.
func NewWithRules(p *Project, rules config.Rules) *Finder {
	other := New(p.Root)
	settings := p.Config
	settings.Rules = rules
	changed := newProject(p.Root, p.top, settings, other.disk)
	changed.Repository = p.Repository
	other.projects[projectKey{p.Root, p.top}] = changed
	return other
}

func (f *Finder) project(root, top string) *Project {
	key := projectKey{root, top}
	if f.projects[key] == nil {
		p := newProject(root, top, f.User.WithProject(root), f.disk)
		p.Repository = f.layoutAt(root).CommonDir
		p.userRulesDir = f.userRulesDir
		f.projects[key] = p
	}
	return f.projects[key]
}

func (f *Finder) contains(path string) bool {
	return slices.ContainsFunc(f.tops, func(top string) bool { return files.Within(top, path) })
}

func (f *Finder) sharesRepository(layout git.Layout) bool {
	return slices.ContainsFunc(f.tops, func(top string) bool { return f.layoutAt(top).CommonDir == layout.CommonDir })
}

// around returns the root of the nearest repository around a workspace, and the
// top at which its chains end. The two differ if that repository is a submodule:
// the top is then its superproject. Without git both are the workspace.
func (f *Finder) around(workspace string) (root, top string) {
	for dir := range files.Upwards(workspace) {
		layout := f.layoutAt(dir)
		if layout.CommonDir == "" {
			continue
		}
		root = cmp.Or(root, dir)
		top = dir
		if !layout.IsSubmodule {
			break
		}
	}
	if root != "" && root != workspace && f.isHome(root) {
		root = rootWithinHome(workspace, root)
	}
	return cmp.Or(root, workspace), cmp.Or(top, workspace)
}

func (f *Finder) isHome(dir string) bool {
	home, err := os.UserHomeDir()
	return err == nil && f.Resolve(home) == dir
}

// rootWithinHome returns the root of a workspace whose nearest repository is the
// home directory. Such a repository keeps the user's dotfiles, and the projects
// without git that lie below it are no part of it.
func rootWithinHome(workspace, home string) string {
	for dir := range files.Upwards(workspace) {
		if hasConfig(dir) {
			return dir
		}
		if dir == home {
			break
		}
	}
	return workspace
}

func hasConfig(dir string) bool { return files.Exists(filepath.Join(dir, config.Name)) }

// layoutAt returns what a directory's .git says, which is zero if it has none.
func (f *Finder) layoutAt(dir string) git.Layout {
	layout, known := f.layouts[dir]
	if !known {
		layout, _ = git.ReadLayoutResolving(dir, f.Resolve)
		f.layouts[dir] = layout
	}
	return layout
}

// AskForAdded gives f a way to learn of workspaces that it was not made with. The
// function returns the one that holds a path, or "". It may be slow, so it is asked
// only about a path that lies outside, and in what looks like a project.
func (f *Finder) AskForAdded(folderAround func(path string) string) { f.addedAround = folderAround }

// openAdded makes the added folder around a path a workspace, and reports whether it did.
func (f *Finder) openAdded(path string) bool {
	if f.addedAround == nil || !f.looksLikeProject(path) {
		return false
	}
	folder := f.addedAround(path)
	if folder == "" || slices.Contains(f.workspaces, f.Spell(files.Clean(folder))) {
		return false
	}
	f.open(folder)
	return true
}

func (f *Finder) looksLikeProject(path string) bool {
	ruleNames := slices.Concat(f.User.Rules.Hard, f.User.Rules.Soft)
	for dir := range files.Upwards(path) {
		isThere := func(name string) bool { return files.Exists(filepath.Join(dir, name)) }
		if f.layoutAt(dir).CommonDir != "" || hasConfig(dir) || slices.ContainsFunc(ruleNames, isThere) {
			return true
		}
	}
	return false
}
