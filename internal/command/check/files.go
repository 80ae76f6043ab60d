package check

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
	"aireadme/internal/rule/glob"
)

// This file finds the files of the scanned project, for the lint that asks whether a
// glob, link or name leads anywhere.

// firstMatch returns a file below dir that a glob matches, or "". A glob that points into
// a directory which was not scanned, or at what git would ignore, gets the benefit of the doubt.
func (c *run) firstMatch(dir, g string) string {
	set, top := glob.Set{g}, dir
	base, _ := doublestar.SplitPattern(strings.TrimLeft(g, "/"))
	if !strings.Contains(g, `\`) {
		top = filepath.Join(dir, base)
	}
	if !files.Within(dir, top) {
		return ""
	}
	if c.tree.Dir(top) == nil && (files.Exists(top) || c.tree.Ignored(top, true)) {
		return top
	}
	if c.project.InDependency(filepath.Join(top, "x")) {
		return top // as vendor/ is: all the directories in it are left out
	}
	matches := func(file string) bool {
		rel, _ := files.Rel(dir, file)
		return set.MatchFile(rel)
	}
	literal := glob.Literal(strings.ReplaceAll(files.Composed(g), `\`, "/"))
	for _, d := range c.tree.Dir(top).Below() {
		onPath := strings.Contains(files.Composed(d.Rel), literal)
		for _, e := range d.Entries {
			if !onPath && !strings.Contains(files.Composed(e.Name()), literal) {
				continue
			}
			file := filepath.Join(d.Path, e.Name())
			isScanned := c.tree.Dir(file) != nil
			if (!isScanned && matches(file)) || (e.IsDir() && matches(filepath.Join(file, "x"))) {
				return file
			}
		}
	}
	return c.ignoredMatch(top, glob.Example(g), matches)
}

// ignoredMatch returns a match that does not exist and that git would ignore, as a generated
// file in a fresh checkout. It tries the ends of an example path in each directory below top.
func (c *run) ignoredMatch(top, example string, matches func(file string) bool) string {
	const mostDirs = 2000
	repo, _ := git.Around(top)
	names, dirs := strings.Split(example, "/"), c.tree.Dir(top).Below()
	var imagined []string
	for _, d := range dirs[:min(len(dirs), mostDirs)] {
		if holder, _ := git.Around(d.Path); holder.Root != repo.Root {
			continue // git answers for no submodule
		}
		for i := range names {
			if file := filepath.Join(d.Path, path.Join(names[i:]...)); matches(file) {
				imagined = append(imagined, filepath.Join(file, "x"), filepath.Join(d.Path, "x"))
			}
		}
	}
	ignored, _ := repo.Ignored(imagined)
	for pair := range slices.Chunk(imagined, 2) {
		// The second tells of a directory in which git ignores all, where any "*.ext" would pass.
		if slices.Contains(ignored, pair[0]) && (filepath.Dir(pair[1]) == top || !slices.Contains(ignored, pair[1])) {
			return filepath.Dir(pair[0])
		}
	}
	return ""
}

// occurrences returns the absolute paths at which some directory has a relative one.
func (c *run) occurrences(rel string) []string {
	first, _, _ := strings.Cut(rel, "/")
	var found []string
	for _, d := range c.tree.Dirs {
		if d.Has(first) && files.Exists(filepath.Join(d.Path, rel)) {
			found = append(found, filepath.Join(d.Path, rel))
		}
	}
	return found
}

// pathEndingIn returns a path from the root that the name is short for, or "".
func (c *run) pathEndingIn(name string) string {
	dir, base := path.Split(path.Clean(name))
	for _, d := range c.tree.Dirs {
		if strings.HasSuffix(d.Rel, strings.TrimSuffix(dir, "/")) && d.Has(base) {
			return path.Join(d.Rel, base)
		}
	}
	return ""
}
