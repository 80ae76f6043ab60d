package enforce

import (
	"os"
	"path/filepath"
	"slices"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/walk"
)

// A Call is what one use of a tool would do to files. It reads a file, and
// decodes an edit, only if something is enforced there. A nil Call has no targets.
type Call struct {
	// Landed says that the files have changed already. Conditions are then tried on the uncommitted changes.
	Landed bool

	finder   *walk.Finder
	home     *walk.Project
	policies map[*walk.Project]*Policy
	targets  []*Target
	byPath   map[string]*Target
	removed  []string // the directories that the call deletes
}

// NewCall lists the files that the accesses change, with directories expanded.
// Their paths must be absolute. The agent works in the project home.
func NewCall(finder *walk.Finder, home *walk.Project, accesses []hookio.Access) *Call {
	c := &Call{finder: finder, home: home, policies: map[*walk.Project]*Policy{}, byPath: map[string]*Target{}}
	for _, a := range accesses {
		switch {
		case a.Op == hookio.Delete:
			c.remove(a)
		case a.Op == hookio.Write && a.From != "" && isDir(a.From):
			deletesSource := func(other hookio.Access) bool { return other.Op == hookio.Delete && other.Path == a.From }
			c.copyDir(a, slices.ContainsFunc(accesses, deletesSource))
		case a.Op == hookio.Write && !a.Dir:
			path := finder.Resolve(a.Path)
			if !isDir(path) {
				c.add(path, a)
			}
		}
	}
	c.addMovedSources()
	return c
}

// addMovedSources lists as deleted each file that is copied out of a deleted
// directory. Its lines then count as moved, and not as new.
func (c *Call) addMovedSources() {
	for _, t := range c.targets {
		for _, a := range t.accesses {
			if a.From == "" || c.byPath[c.finder.Resolve(a.From)] != nil {
				continue
			}
			if c.removes(c.finder.Resolve(filepath.Dir(a.From))) {
				c.remove(hookio.Access{Op: hookio.Delete, Path: a.From})
			}
		}
	}
}

// removes reports whether the call deletes a directory, or one above it.
func (c *Call) removes(dir string) bool {
	return slices.ContainsFunc(c.removed, func(removed string) bool { return files.Within(removed, dir) })
}

// Targets returns the files that the call changes. Of a directory's files, it has
// those that some rule checks, and no more than about MaxTargets.
func (c *Call) Targets() []*Target {
	if c == nil {
		return nil
	}
	return c.targets
}

func isDir(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir()
}

func (c *Call) add(path string, a hookio.Access) {
	t := c.byPath[path]
	if t == nil {
		t = &Target{Path: path, Policy: c.policyAt(path)}
		c.byPath[path] = t
		c.targets = append(c.targets, t)
	}
	via := c.spelled(a.Path)
	if via != path && via != "" {
		t.Via = via
		if t.Policy == nil {
			t.Policy = c.policy(c.finder.Chain(via).Project)
		}
	}
	t.accesses = append(t.accesses, a)
}

// spelled returns a path as the call spelled it from the project's root onwards:
// links that lead to the root are resolved, and those below it are not. It
// returns "" for a path that does not pass through the root.
func (c *Call) spelled(path string) string {
	path = walk.Shortened(path)
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		root := c.finder.Resolve(dir)
		if root == c.home.Root {
			return root + path[len(dir):]
		}
	}
	return ""
}

// policyAt returns the policy over a file. If the file is a link, that is the
// policy over the link, since the link may be what is deleted.
func (c *Call) policyAt(path string) *Policy { return c.policy(c.finder.Project(filepath.Dir(path))) }

func (c *Call) policy(p *walk.Project) *Policy {
	if p != nil && c.policies[p] == nil {
		c.policies[p] = Current(c.finder, p)
	}
	return c.policies[p]
}

func (c *Call) remove(a hookio.Access) {
	path := filepath.Join(c.finder.Resolve(filepath.Dir(a.Path)), filepath.Base(a.Path))
	if !isDir(path) {
		c.add(path, a)
		return
	}
	c.removed = append(c.removed, path)
	for _, file := range c.filesAtStake(path) {
		c.add(file, hookio.Access{Op: hookio.Delete, Path: file})
	}
	// An earlier part of the call may have written there.
	for _, t := range c.targets {
		if files.Within(path, t.Path) {
			t.accesses = append(t.accesses, a)
		}
	}
}

// Judge returns what the call would breach.
func (c *Call) Judge(history *History) (found []Finding) {
	found = c.weakenedUserRules()
	var policies []*Policy
	for _, t := range c.targets {
		if filepath.Ext(t.Path) == ".toml" && slices.Contains(userFiles(c.finder), t.Path) {
			found = append(found, userConfig(t.change(c.finder))...)
		}
		if t.Policy != nil && !slices.Contains(policies, t.Policy) {
			policies = append(policies, t.Policy)
		}
	}
	for _, p := range policies {
		changes := c.Changes(func(t *Target) bool { return t.Policy == p && p.MayHoldPolicy(t.Path) })
		j := Judge{Before: p, After: p.With(changes), History: history, Gone: c.removes}
		code := c.Changes(func(t *Target) bool {
			return t.Policy == p && !p.MayHoldPolicy(t.Path) && j.Concerns(t.Path, t.Via)
		})
		found = append(found, j.Changes(append(changes, code...))...)
	}
	return found
}

// Changes returns what becomes of those of the call's files that are wanted.
func (c *Call) Changes(wanted func(*Target) bool) (changes []Change) {
	for _, t := range c.Targets() {
		if wanted(t) {
			changes = append(changes, t.change(c.finder))
		}
	}
	return changes
}
