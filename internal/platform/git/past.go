package git

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"aireadme/internal/platform/files"
)

// Before returns the last commit from before a moment, by the first parents from HEAD.
// If there is none, or git cannot tell, it returns false and a tree with no files.
func (c Commits) Before(moment time.Time) (string, bool) {
	latest := strconv.FormatInt(moment.Unix()-1, 10)
	commit, _ := c.repo.line("rev-list", "--first-parent", "--max-count=1", "--min-age="+latest, "HEAD", "--")
	name, _ := c.repo.orEmptyTree(commit)
	return name, commit != ""
}

// A Commit is what one commit changed from its first parent.
type Commit struct {
	Name, Subject string
	Differences   []Difference
}

// Latest returns up to so many commits, by the first parents from HEAD, and whether the clone is
// shallow. It leaves out the first commit of a history or of a shallow clone, which has no parent.
func (c Commits) Latest(count int) (commits []Commit, shallow bool, err error) {
	isShallow, err := c.repo.line("rev-parse", "--is-shallow-repository")
	if _, unborn := c.commit("HEAD"); err != nil || unborn != nil {
		return nil, false, err
	}
	listed, err := c.repo.line("rev-list", "--first-parent", "--min-parents=1", "--parents",
		"--max-count="+strconv.Itoa(count), "HEAD", "--")
	if err != nil {
		return nil, false, err
	}
	var pairs strings.Builder
	for line := range strings.Lines(listed) {
		pairs.WriteString(strings.Join(strings.Fields(line)[:2], " ") + "\n")
	}
	out, err := c.repo.run(pairs.String(), diffArgs("diff-tree", "--stdin", "-r", "--always", "--format=%H %s")...)
	items := strings.Split(string(out), "\x00")
	for i := 0; i+1 < len(items); i++ {
		about, isFile := strings.CutPrefix(strings.TrimPrefix(items[i], "\n"), ":")
		if !isFile {
			name, subject, _ := strings.Cut(about, " ")
			commits = append(commits, Commit{Name: name, Subject: subject})
			continue
		}
		i++
		if last, d := &commits[len(commits)-1], c.repo.difference(about, items[i]); d.Old != d.New {
			last.Differences = append(last.Differences, d)
		}
	}
	return commits, isShallow == "true", err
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
