package git

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
)

// Commits answers the questions about a repository's commits and how HEAD moves among them.
type Commits struct{ repo Repo }

// Commits returns the repository's commits.
func (r Repo) Commits() Commits { return Commits{r} }

// MergeBase returns the commit at which HEAD left ref, as it would be after any merge with
// some commits. Before the first commit, that of HEAD itself is "": nothing.
func (c Commits) MergeBase(ref string, merging ...string) (string, error) {
	shallow, err := c.repo.line("rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", err
	}
	const deepen = `this clone is shallow: run "git fetch --unshallow", or check out with fetch-depth: 0`
	commit, err := c.commit(ref)
	switch {
	case err != nil && ref == "HEAD":
		return "", nil
	case err != nil:
		err := fmt.Errorf("git does not know the commit %q", ref)
		return "", diag.WithHint(err, c.fetchHint(ref, shallow == "true"))
	}
	base, err := c.repo.line(append([]string{"merge-base", commit, "HEAD"}, merging...)...)
	if err == nil {
		return base, nil
	}
	err = fmt.Errorf("HEAD and %s have no commit in common here", ref)
	if shallow == "true" {
		return "", diag.WithHint(err, deepen)
	}
	return "", diag.WithHint(err, "name the branch that this one started from")
}

// CommonAncestor returns the commit at which two others parted.
func (c Commits) CommonAncestor(one, other string) (string, error) {
	return c.repo.line("merge-base", one, other)
}

func (c Commits) commit(ref string) (string, error) {
	if strings.HasPrefix(ref, "-") {
		return "", errors.New("not a commit")
	}
	return c.repo.line("rev-parse", "--verify", "--quiet", ref+"^{commit}")
}

func (c Commits) fetchHint(ref string, shallow bool) string {
	if _, err := c.commit("origin/" + ref); err == nil {
		return "use --since origin/" + ref
	}
	fetch, branch := "git fetch", strings.TrimPrefix(ref, "origin/")
	if shallow {
		fetch += " --unshallow"
	}
	if strings.ContainsAny(ref, "~^") || (len(ref) >= 7 && strings.Trim(ref, "0123456789abcdef") == "") {
		return fmt.Sprintf("check the name, or run %q", fetch)
	}
	return fmt.Sprintf(`check the name, or run "%s origin %s:refs/remotes/origin/%[2]s" and use --since origin/%[2]s`,
		fetch, branch)
}

// Merging returns the commits that are being merged into HEAD, if any.
func (c Commits) Merging() []string {
	layout, _ := ReadLayout(c.repo.Root)
	listed, err := os.ReadFile(filepath.Join(layout.GitDir, "MERGE_HEAD"))
	if err == nil {
		return strings.Fields(string(listed))
	}
	// While the hook pre-merge-commit runs, they stand only in the environment.
	var heads []string
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if head, ok := strings.CutPrefix(name, "GITHEAD_"); ok {
			if commit, err := c.commit(head); err == nil {
				heads = append(heads, commit)
			}
		}
	}
	return heads
}

// A Comparison returns how the working tree or the index differs from a commit.
type Comparison func(commit string) ([]Difference, error)

// ChangesSince returns what has changed since HEAD left ref. Normally that is one
// list of differences.
//
// In a merge, what the other side brings is no change, and there may be one list
// for each parent. A file that only one side changed is compared with that
// side's version in all the lists. One that several sides changed is compared
// with each, so something is new in it only if all the lists show it.
func (c Commits) ChangesSince(ref string, compare Comparison) ([][]Difference, error) {
	merging := c.Merging()
	base, err := c.MergeBase(ref, merging...)
	if err != nil {
		return nil, err
	}
	own, err := compare(base)
	if err != nil || merging == nil {
		return [][]Difference{own}, err
	}
	if head, _ := c.commit("HEAD"); base != head {
		return [][]Difference{own}, nil // the merge is a part of what changed since the base
	}

	parents := [][]Difference{own}
	for _, commit := range merging {
		differences, err := compare(commit)
		if err != nil {
			return nil, err
		}
		parents = append(parents, differences)
	}
	// Without a common ancestor, every file is a change from nothing.
	ancestor, _ := c.repo.line(slices.Concat([]string{"merge-base", "--octopus", base}, merging)...)
	fromAncestor, err := compare(ancestor)
	return againstChangedSides(fromAncestor, parents), err
}

// againstChangedSides replaces a parent's difference in each file that this parent
// left as the ancestor had it, by that of a parent which changed the file.
func againstChangedSides(fromAncestor []Difference, parents [][]Difference) [][]Difference {
	ancestor, anySide := byPath(fromAncestor), byPath(slices.Concat(parents...))
	var sides []map[string]Difference
	for _, differences := range parents {
		sides = append(sides, byPath(differences))
	}
	lists := make([][]Difference, len(parents))
	for _, path := range slices.Sorted(maps.Keys(anySide)) {
		// A commit with no difference has the present version, and no path in its entry.
		changedIt := func(side map[string]Difference) bool {
			return side[path].Path != ancestor[path].Path || side[path].Old != ancestor[path].Old
		}
		changer := slices.IndexFunc(sides, changedIt)
		for i, side := range sides {
			if !changedIt(side) && changer >= 0 {
				side = sides[changer]
			}
			if d, differs := side[path]; differs {
				lists[i] = append(lists[i], d)
			}
		}
	}
	return lists
}

func byPath(differences []Difference) map[string]Difference {
	index := make(map[string]Difference, len(differences))
	for _, d := range differences {
		index[d.Path] = d
	}
	return index
}
