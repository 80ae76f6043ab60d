package check

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/git"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule"
	"aireadme/internal/walk"
	"aireadme/internal/walk/scan"
)

// A source says where a check finds the project's files. The zero source is the disk.
type source struct {
	repo git.Repo
	// versions has the files that count as they are in the index: those outside a
	// sparse checkout and, for a check of what is staged, all that differ from it.
	versions map[string]git.Version
	// dirs has the directories above those of them that exist.
	dirs map[string]bool
	// unfetched has the blobs that a partial clone lacks.
	unfetched map[string]bool
}

// open sets the source. Then it reads the rules and lists the files as that source has them.
func (c *checker) open() error {
	var err error
	switch {
	case c.project.Repository != "":
		c.source, err = sourceOf(c.Root, c.Staged)
	case c.Staged:
		err = diag.WithHint(errors.New("--staged needs a git repository"), "leave it out to check every file")
	case c.Since != "":
		err = diag.WithHint(errors.New("--since needs a git repository"), "leave it out to check every file")
	}
	if err != nil {
		return err
	}
	c.policy = enforce.Current(c.finder, c.project)
	overlay, err := c.source.overlay(c.policy.MayHoldPolicy)
	if err != nil {
		return err
	}
	if len(overlay) > 0 {
		c.project = c.finder.WithOverlay(c.project, overlay)
		c.policy = enforce.Current(c.finder, c.project)
	}
	listed := walk.Overlay{}
	for _, path := range c.source.paths(c.source.has) {
		listed[path] = walk.Version{Exists: true, IsLink: c.source.versions[path].Link}
	}
	c.tree = scan.ProjectWith(c.project, listed)
	return nil
}

func sourceOf(root string, staged bool) (source, error) {
	s := source{repo: git.Repo{Root: root}, dirs: map[string]bool{}}
	if staged {
		s.repo = s.repo.ForCommitHook()
	}
	var err error
	s.versions, err = s.repo.Index().OutsideSparseCheckout()
	if err == nil && len(s.versions) > 0 {
		s.unfetched, err = s.repo.Unfetched()
	}
	if err != nil {
		return s, fmt.Errorf("listing the files outside the sparse checkout: %w", err)
	}
	if staged {
		unstaged, err := s.repo.Index().Unstaged()
		if err != nil {
			return s, err
		}
		maps.Copy(s.versions, unstaged)
	}
	for path, version := range s.versions {
		if version.Blob != "" {
			addDirsAbove(s.dirs, path)
		}
	}
	return s, nil
}

// has reports whether a file or directory exists in the index, whatever the disk says.
func (s source) has(path string) bool { return s.versions[path].Blob != "" || s.dirs[path] }

// lacks reports whether a file's content is neither on the disk nor in the clone.
func (s source) lacks(path string) bool { return s.unfetched[s.versions[path].Blob] }

// paths returns the wanted ones of the files that count as they are in the index, sorted.
func (s source) paths(wanted func(path string) bool) []string {
	unwanted := func(path string) bool { return !wanted(path) }
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.versions)), unwanted)
}

// overlay returns the index's version of each file that may hold policy or lead to some.
func (s source) overlay(mayHoldPolicy func(path string) bool) (walk.Overlay, error) {
	paths := s.paths(func(path string) bool {
		return (mayHoldPolicy(path) || s.versions[path].Link) && !s.lacks(path)
	})
	overlay := walk.Overlay{}
	err := s.readEach(paths, func(path string, v enforce.Version) {
		overlay[path] = walk.Version{Exists: v.Exists, Text: v.Text, IsLink: v.Link}
	})
	return overlay, err
}

// readEach reads some of the files that count as they are in the index.
func (s source) readEach(paths []string, use func(path string, v enforce.Version)) error {
	objects := s.repo.Objects()
	defer objects.Close()
	for _, path := range paths {
		version, err := readVersion(objects, s.versions[path])
		if err != nil {
			return err
		}
		use(path, version)
	}
	return nil
}

// text returns the text of one regular file, or "" if there is none or it cannot be read.
func (s source) text(path string) string {
	var found enforce.Version
	_, inIndex := s.versions[path]
	if inIndex {
		_ = s.readEach([]string{path}, func(_ string, v enforce.Version) { found = v })
	} else {
		found = enforce.OnDisk(path)
	}
	if found.Link {
		return ""
	}
	return found.Text
}

// readVersion returns a file as git stores it.
func readVersion(objects *git.Objects, stored git.Version) (enforce.Version, error) {
	if stored.Blob == "" {
		return enforce.Version{}, nil
	}
	blob := objects.Read(stored.Blob, math.MaxInt)
	if !blob.IsFile {
		err := cmp.Or(objects.Err, fmt.Errorf("git does not have the object %s", stored.Blob))
		const hint = `if this is a partial clone, "git diff --merge-base REF >/dev/null" fetches what is missing`
		return enforce.Version{}, diag.WithHint(err, hint)
	}
	version := enforce.VersionOf(blob.Data)
	version.Link = stored.Link
	return version, nil
}

// targetIsInGit reports whether the file that a link misses on the disk is in git's index, as
// in a sparse checkout. Markdown that a partial clone has not fetched does not count: it may
// be an import, and the user must learn that its text was not checked.
func (c *checker) targetIsInGit(f Finding) bool {
	lostImport := c.source.lacks(f.target) && rule.IsMarkdown(f.target)
	return c.source.has(f.target) && !lostImport
}

// unfetchedRules returns the rule files that a partial clone lacks, of the directories that matter.
func (c *checker) unfetchedRules(matters func(dir string) bool) []string {
	return c.source.paths(func(path string) bool {
		place, isRule := c.project.PlaceOf(path)
		return isRule && c.source.lacks(path) && matters(place.Dir)
	})
}

// warnOfUnfetched makes one finding for all the files, since there may be very many.
func (c *checker) warnOfUnfetched(paths []string) {
	if len(paths) == 0 {
		return
	}
	message := "it was not checked: it lies outside the sparse checkout, and this partial clone has not fetched it"
	if len(paths) > 1 {
		message += ", nor " + term.Count(len(paths)-1, "other file")
	}
	c.warn(paths[0], 0, UnreadableFile, message, `run "git sparse-checkout add" on it, or name the paths to check`)
}
