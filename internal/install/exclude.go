package install

import (
	"os"
	"path/filepath"
	"strings"

	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

// excludes is one host's block of lines in a repository's info/exclude.
type excludes struct {
	root        string
	file        Place
	open, close string
}

func inGit(root string) bool { return files.Exists(filepath.Join(root, ".git")) }

func hostLabel(host string) string { return "aireadme init --local --host " + host }

// excludesOf returns the block with this label, or false without git.
func excludesOf(root, label string) (excludes, bool) {
	layout, ok := git.ReadLayout(root)
	if !ok {
		return excludes{}, false
	}
	// Worktrees share the file, and each takes back its own lines.
	if layout.IsWorktree() {
		label += " (worktree " + filepath.Base(layout.GitDir) + ")"
	}
	file := Place{Base: layout.CommonDir, Rel: "info/exclude"}
	return excludes{root, file, "# " + label + "\n", "# end of " + label + "\n"}, true
}

func (x excludes) has() bool {
	content, _ := os.ReadFile(x.file.Path())
	_, _, ok := x.cut(string(content))
	return ok
}

// cut returns the text around the block, or around the place for one: the top,
// which is right whether or not the last line has an end.
func (x excludes) cut(text string) (before, after string, found bool) {
	for _, newline := range []string{"\n", "\r\n"} {
		before, rest, _ := strings.Cut(text, strings.ReplaceAll(x.open, "\n", newline))
		_, after, ok := strings.Cut(rest, strings.ReplaceAll(x.close, "\n", newline))
		if ok {
			return before, after, true
		}
	}
	after = strings.TrimPrefix(text, byteOrderMark)
	return text[:len(text)-len(after)], after, false
}

// set returns the change that makes the block list paths, or removes it.
func (x excludes) set(paths []string) (Change, error) {
	c, err := edit(x.file.Path())
	var block string
	for _, file := range paths {
		rel, _ := files.Rel(x.root, file)
		block += "/" + rel + "\n"
	}
	if block != "" {
		block = x.open + block + x.close
	}
	if strings.Contains(c.Old, "\r\n") {
		block = strings.ReplaceAll(block, "\n", "\r\n")
	}
	before, after, _ := x.cut(c.Old)
	c.New = before + block + after
	return c, err
}

// tracked returns one of files that git tracks, or "".
func tracked(root string, files []string) string {
	if len(files) == 0 {
		return ""
	}
	found, _ := git.Repo{Root: root}.Index().Tracked(files...) // without git or a repository, nothing is tracked
	if found == nil {
		return ""
	}
	return found[0]
}

// Repository returns the git directory that root shares with its worktrees.
func Repository(root string) string {
	layout, _ := git.ReadLayout(root)
	return layout.CommonDir
}
