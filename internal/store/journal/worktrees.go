package journal

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"

	"aireadme/internal/platform/files"
	"aireadme/internal/store"
)

// Each repository has a list of the roots that have a log, a quoted one on each line.
// Git forgets a worktree that is removed, and agents remove theirs often.

func worktreesPath(repository string) (string, error) { return store.Path("log", repository, ".trees") }

func addWorktree(repository, root string) error {
	if repository == "" {
		return nil
	}
	path, err := worktreesPath(repository)
	if err != nil {
		return err
	}
	f, err := store.OpenFile(path, os.O_WRONLY|os.O_APPEND)
	if err != nil {
		return err
	}
	_, err = f.WriteString(strconv.Quote(root) + "\n")
	return errors.Join(err, f.Close())
}

// Worktrees returns the roots of a repository's working trees in which the hook has
// lately begun a log. The repository is named by its git directory.
func Worktrees(repository string) (roots []string) {
	path, _ := worktreesPath(repository)
	text, _ := files.Read(path, maxSize) // without the list, git still knows the trees that exist
	for line := range strings.Lines(text) {
		root, err := strconv.Unquote(strings.TrimSpace(line))
		if err == nil && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots
}
