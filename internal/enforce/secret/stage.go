package secret

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

// Staged returns a secret that a "git add" or a "git commit" would put in the
// index, or "". written has the files that the same call writes first and that
// the pathspecs select, since git cannot know of those yet.
func (g *Guard) Staged(addition git.Addition, written []string) (string, error) {
	repo, inRepo := git.Around(g.Finder.Resolve(addition.Dir))
	if !inRepo || !g.active(addition.Dir) {
		return "", nil
	}
	candidates := slices.DeleteFunc(slices.Clone(written), func(path string) bool {
		return addition.TrackedOnly || g.firstSecret([]string{path}) == "" ||
			(!addition.Force && git.IsIgnored(path, false))
	})
	// A secret that is named counts even if git has nothing to add of it as yet. Git
	// also stages the removal of a file that is gone, which gives nothing away.
	for _, pathspec := range addition.Pathspecs {
		path := filepath.Join(addition.Dir, pathspec)
		if !strings.HasPrefix(pathspec, ":") && isFile(path) {
			candidates = append(candidates, path)
		}
	}
	secret := g.firstSecret(candidates)
	if secret != "" {
		return secret, nil
	}
	repo.Timeout = 5 * time.Second
	added, err := repo.Index().WouldAdd(addition)
	return g.firstSecret(slices.DeleteFunc(added, func(path string) bool { return !files.Exists(path) })), err
}

// firstSecret does not follow a path's last link, of which git stores only the target's name.
func (g *Guard) firstSecret(paths []string) string {
	for _, path := range paths {
		dir := g.Finder.Resolve(filepath.Dir(path))
		file := filepath.Join(dir, filepath.Base(path))
		if g.coveredBy(g.Finder.Project(dir), file, false) {
			return file
		}
	}
	return ""
}

func isFile(path string) bool { return files.Exists(path) && !files.IsDir(path) }
