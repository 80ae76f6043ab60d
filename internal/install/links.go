package install

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

// checkLinks returns an error if one of the paths is in the project and leads out of it, or
// into .git. A link can come with a clone, so only the user's own is followed: one in
// the home directory, or one that git ignores.
func (s Site) checkLinks(paths ...string) error {
	for _, path := range paths {
		inHome := files.Within(s.Home, path) && files.Within(s.Root, s.Home)
		target, leadsOut := s.leadsOut(path)
		if !files.Within(s.Root, path) || inHome || !leadsOut {
			continue
		}
		link := path
		for part := path; part != s.Root; part = filepath.Dir(part) {
			_, out := s.leadsOut(part)
			if out && isLink(part) {
				link = part
			}
		}
		if !s.isPrivate(link) {
			return &Error{
				Path:     link,
				Problem:  "this link leads to " + target + ", which is outside the project's files",
				Cure:     "remove the link, or use --global; if the link is your own, have git ignore it",
				LeadsOut: true,
			}
		}
	}
	return nil
}

// isPrivate reports whether git says that a file in the project did not come with it.
func (s Site) isPrivate(path string) bool {
	repo := git.Repo{Root: s.Root}
	ignored, _ := repo.Ignored([]string{path})
	if ignored == nil {
		return false
	}
	// On a disk that ignores case, a tracked file can stand under another spelling.
	tracked, err := repo.Index().TrackedNames()
	rel, _ := files.Rel(s.Root, path)
	return err == nil && !slices.ContainsFunc(tracked, func(name string) bool { return strings.EqualFold(name, rel) })
}

// leadsOut returns where the part of path that exists ends, and whether that is
// outside the project or in .git. A link to nothing leads nowhere.
func (s Site) leadsOut(path string) (string, bool) {
	target, err := filepath.EvalSymlinks(files.DeepestExisting(path))
	if err != nil {
		return "", false
	}
	return target, !files.InWorkingTree(s.Root, target)
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
