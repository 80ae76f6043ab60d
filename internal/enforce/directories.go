package enforce

import (
	"io/fs"
	"path/filepath"
	"slices"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/walk/scan"
)

// filesAtStake returns the files that matter when a directory is deleted: those
// that may hold rules or configuration, those that a key keeps from changing, and the
// first of those that anything else depends on.
func (c *Call) filesAtStake(dir string) (atStake []string) {
	for _, user := range c.ownFiles() {
		if files.Within(dir, user) {
			atStake = append(atStake, user)
		}
	}
	if files.Within(dir, c.home.Root) {
		dir = c.home.Root
	}
	p := c.policy(c.finder.Project(dir))
	if p == nil || (dir == p.Root && p.Project != c.home) {
		return atStake // to remove another worktree takes nothing from the project
	}
	keep := func(file string) {
		if p.MayHoldPolicy(file) || p.Protects(file, "") || (len(atStake) < MaxTargets && p.Follows(file, "")) {
			atStake = append(atStake, file)
		}
	}
	tree := scan.Below(p.Project, dir)
	for _, d := range tree.Dirs {
		for _, e := range d.Entries {
			path := filepath.Join(d.Path, e.Name())
			if !e.IsDir() {
				keep(path)
			} else if !d.Ignores(e) && p.startsDependency(path) && p.protectsAnyIn(d.Path) {
				eachFile(path, keep) // the scan does not enter dependencies
			}
		}
	}
	// Nor does it list a folder of imported rules that git ignores.
	rules, _ := tree.Rules()
	for _, r := range rules {
		if files.Within(dir, r.File) && enforces(r) {
			atStake = append(atStake, r.File)
		}
	}
	return atStake
}

func (p *Policy) startsDependency(dir string) bool {
	return p.inDependency(dir) && !p.inDependency(filepath.Dir(dir))
}

func (p *Policy) protectsAnyIn(dir string) bool {
	return slices.ContainsFunc(p.Over(dir), func(r *rule.Rule) bool { return r.Enforced.AboutChanges() })
}

// eachFile visits the files below a directory. It passes over what it cannot
// read, as the command itself would.
func eachFile(dir string, visit func(file string)) {
	_ = filepath.WalkDir(dir, func(path string, e fs.DirEntry, err error) error {
		if err == nil && e.Name() == ".git" && e.IsDir() {
			return fs.SkipDir
		}
		if err == nil && !e.IsDir() {
			visit(path)
		}
		return nil
	})
}

// MaxTargets is how many files of copied and deleted directories are judged by their lines.
const MaxTargets = 1000

// copyDir lists the files of a copied directory that matter where they land. If
// the directory moves, its rule files always matter, since they move with it.
func (c *Call) copyDir(a hookio.Access, moves bool) {
	to := c.finder.Resolve(a.Path)
	p := c.policy(c.finder.Project(to))
	if p == nil {
		return
	}
	merges := isDir(to) // with files and rules that are there already
	enforced := len(p.Over(to)) > 0 || p.Config.Stubs || p.Follows(to, "") || merges
	if !enforced && !moves {
		return
	}
	eachFile(a.From, func(file string) {
		path := to + file[len(a.From):]
		changesPolicy := p.MayHoldPolicy(path) && (merges || p.isRuleFile(path))
		hasRoom := enforced && len(c.targets) < MaxTargets
		if changesPolicy || hasRoom || (enforced && p.Protects(path, "")) {
			c.add(c.finder.Resolve(path), hookio.Access{Op: hookio.Write, Path: path, From: file, ByProgram: true})
		}
	})
}
