package locate

import (
	"os"
	"path/filepath"
	"slices"

	"aireadme/internal/config"
	"aireadme/internal/platform/files"
	"aireadme/internal/store/ledger"
)

// couldBeProject is false for the home directory and the root of the disk. An editor
// with no open folder starts hooks there, and every repository below would have a say.
func couldBeProject(dir string) bool {
	home, _ := os.UserHomeDir()
	return filepath.IsAbs(dir) && dir != filepath.Dir(dir) && !isSame(dir, home)
}

func isProjectRoot(dir string) bool {
	marked := files.Exists(filepath.Join(dir, ".git")) || files.Exists(filepath.Join(dir, config.Name))
	return marked && couldBeProject(dir)
}

// projectAround returns the root of the project that a path lies in, or "". That
// is the outermost, since a clone or submodule inside a project is part of it.
func projectAround(path string) (root string) {
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if isProjectRoot(dir) {
			root = dir
		}
	}
	return root
}

// mayBeUsersProject tells the project that the user has opened from a repository
// that the agent has fetched, whose rules must have no say.
func mayBeUsersProject(root string, known ledger.Folders) bool {
	if madeAfter(root, known.Since) {
		return false
	}
	temporary := temporaryDirOf(root)
	if temporary == "" {
		return true
	}
	// A user whose last project was in that directory may have opened another there.
	worksThere := func(folder string) bool { return temporaryDirOf(folder) == temporary }
	return len(known.Paths) == 0 || slices.ContainsFunc(known.Paths, worksThere)
}

// madeAfter reports whether all that marks root as a project is newer than a time,
// given in nanoseconds. Git leaves some of its files alone once it has made them.
func madeAfter(root string, since int64) bool {
	marks := []string{filepath.Join(root, ".git"), filepath.Join(root, config.Name)}
	entries, _ := os.ReadDir(marks[0])
	for _, entry := range entries {
		marks = append(marks, filepath.Join(marks[0], entry.Name()))
	}
	return !slices.ContainsFunc(marks, func(mark string) bool {
		info, err := os.Lstat(mark)
		return err == nil && info.ModTime().UnixNano() <= since
	})
}

// temporaryDirOf returns the directory for temporary files that a path lies in, or
// "". The home directory is none, even if it lies in one.
func temporaryDirOf(path string) string {
	home, _ := os.UserHomeDir()
	innermost := ""
	for _, dir := range []string{os.TempDir(), "/tmp", "/var/tmp", home} {
		holds := files.Within(dir, path) || files.Within(files.Resolved(dir), path)
		if holds && len(dir) > len(innermost) {
			innermost = dir
		}
	}
	if innermost == home {
		return ""
	}
	return innermost
}
