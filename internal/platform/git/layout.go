package git

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"aireadme/internal/platform/files"
)

// A Layout says where git keeps the data of one working tree. It is what the
// tree's own .git claims, and any directory can hold such a claim: see [IsWorktreeOf].
type Layout struct {
	// GitDir holds what belongs to this working tree alone, such as its index.
	GitDir string
	// CommonDir holds what all worktrees of the repository share. It differs
	// from GitDir only in a linked worktree.
	CommonDir string
	// IsSubmodule says that the working tree is a submodule of one above it.
	IsSubmodule bool
}

// ReadLayout reads the .git directory or file in an absolute directory, and
// reports whether there is one. It runs no program.
func ReadLayout(dir string) (Layout, bool) {
	return ReadLayoutResolving(dir, filepath.Clean)
}

// ReadLayoutResolving is ReadLayout for a caller that wants the links in the
// result followed by its own resolve function.
func ReadLayoutResolving(dir string, resolve func(path string) string) (Layout, bool) {
	dotGit := filepath.Join(dir, ".git")
	info, err := os.Stat(dotGit)
	if err != nil {
		return Layout{}, false
	}
	if info.IsDir() {
		gitDir := resolve(dotGit)
		return Layout{GitDir: gitDir, CommonDir: gitDir}, true
	}
	gitDir := resolve(cmp.Or(readPointer(dotGit), dir))
	// Git keeps the data of a linked worktree in COMMON/worktrees/NAME.
	parent := filepath.Dir(gitDir)
	if filepath.Base(parent) == "worktrees" {
		return Layout{GitDir: gitDir, CommonDir: filepath.Dir(parent)}, true
	}
	// And that of a submodule below the superproject's "modules".
	isSubmodule := strings.Contains(filepath.ToSlash(gitDir), "/modules/")
	return Layout{GitDir: gitDir, CommonDir: gitDir, IsSubmodule: isSubmodule}, true
}

// IsWorktree reports whether the working tree was added with "git worktree".
func (l Layout) IsWorktree() bool { return l.GitDir != l.CommonDir }

// IsWorktreeOf reports whether a repository, named by its common git directory, agrees
// that a directory is one of its linked worktrees.
func IsWorktreeOf(commonDir, dir string) bool {
	claimed, _ := ReadLayout(dir)
	dotGit := readPointer(filepath.Join(commonDir, "worktrees", filepath.Base(claimed.GitDir), "gitdir"))
	return dotGit != "" && files.Same(filepath.Dir(dotGit), dir)
}

// readPointer returns the absolute path that one of git's one-line files
// holds, or "" if the file holds none.
func readPointer(file string) string {
	const maxBytes = 8 << 10
	text, _ := files.Read(file, maxBytes)
	path := strings.TrimSpace(strings.TrimPrefix(text, "gitdir:"))
	if path == "" {
		return ""
	}
	return files.Abs(filepath.Dir(file), path)
}
