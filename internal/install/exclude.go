package install

import (
	"path/filepath"
	"regexp"
	"strings"

	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

const excludeFile = "info/exclude"

func inGit(root string) bool { return files.Exists(filepath.Join(root, ".git")) }

func hostLabel(host string) string { return "aireadme init --local --host " + host }

// excluding returns the change to the repository's info/exclude that writes paths into the
// block with this label. Without paths the block goes, and without git nothing changes.
func (s Site) excluding(label string, paths ...string) (Change, error) {
	layout, ok := git.ReadLayout(s.Root)
	if !ok {
		return Change{}, nil
	}
	// Worktrees share the file, and each takes back its own lines.
	if layout.IsWorktree() {
		label += " (worktree " + strings.ToValidUTF8(filepath.Base(layout.GitDir), "?") + ")"
	}
	c, err := s.edit(filepath.Join(layout.CommonDir, excludeFile))
	var block string
	for _, file := range paths {
		rel, _ := files.Rel(s.Root, file)
		block += "/" + rel + "\n"
	}
	if block != "" {
		block = "# " + label + "\n" + block + "# end of " + label + "\n"
	}
	if strings.Contains(c.Old, "\r\n") {
		block = strings.ReplaceAll(block, "\n", "\r\n")
	}
	// A new block goes at the top, which is right whether or not the file ends in a newline.
	top := len(c.Old) - len(strings.TrimPrefix(c.Old, byteOrderMark))
	labelled := regexp.QuoteMeta(label) + `\r?\n`
	at := regexp.MustCompile(`(?s)# ` + labelled + `.*?# end of ` + labelled).FindStringIndex(c.Old)
	if at == nil {
		at = []int{top, top}
	}
	c.New = c.Old[:at[0]] + block + c.Old[at[1]:]
	return c, err
}

// excludes reports whether info/exclude has a block with this label.
func (s Site) excludes(label string) bool {
	removal, _ := s.excluding(label) // a file that cannot be read has none
	return removal.New != removal.Old
}

// tracked returns those of the files that git tracks.
func tracked(root string, files ...string) (found []string) {
	if len(files) > 0 {
		found, _ = git.Repo{Root: root}.Index().Tracked(files...) // without git or a repository, nothing is tracked
	}
	return found
}

// Repository returns the git directory that root shares with its worktrees, or "".
func Repository(root string) string {
	layout, _ := git.ReadLayout(root)
	return layout.CommonDir
}
