package git

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"aireadme/internal/platform/files"
)

// A Timeline is the commits that HEAD's branch went through, the latest first.
type Timeline struct {
	names []string
	times []int64
	// empty names a tree with no files.
	empty string
}

// Timeline follows the first parents from HEAD. It has no commit if git cannot tell.
func (c Commits) Timeline() (t Timeline) {
	t.empty, _ = c.repo.orEmptyTree("")
	out, _ := c.repo.line("rev-list", "--first-parent", "--timestamp", "HEAD")
	for line := range strings.Lines(out) {
		stamp, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		seconds, _ := strconv.ParseInt(stamp, 10, 64)
		t.names, t.times = append(t.names, name), append(t.times, seconds)
	}
	return t
}

// Before returns the last commit from before a moment, or else false and an empty tree.
func (t Timeline) Before(moment time.Time) (string, bool) {
	i := slices.IndexFunc(t.times, func(seconds int64) bool { return seconds < moment.Unix() })
	if i < 0 {
		return t.empty, false
	}
	return t.names[i], true
}

// Worktrees returns the roots of a repository's working trees, the main one among
// them. The repository is named by its common git directory. It runs nothing.
func Worktrees(commonDir string) (roots []string) {
	if filepath.Base(commonDir) == ".git" {
		roots = append(roots, filepath.Dir(commonDir))
	}
	linked := filepath.Join(commonDir, "worktrees")
	entries, _ := os.ReadDir(linked)
	for _, entry := range entries {
		dotGit := readPointer(filepath.Join(linked, entry.Name(), "gitdir"))
		if dotGit != "" {
			roots = append(roots, files.Resolved(filepath.Dir(dotGit)))
		}
	}
	return roots
}
