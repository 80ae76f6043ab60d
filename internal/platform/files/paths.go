package files

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Abs returns the clean absolute path that a path means to a program which runs in dir.
func Abs(dir, path string) string {
	path = Native(path)
	switch {
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	case path != "" && os.IsPathSeparator(path[0]): // on Windows, the root of the drive
		return filepath.Clean(filepath.VolumeName(dir) + path)
	}
	return filepath.Join(dir, path)
}

// Rel returns a path as seen from dir, with slashes, and whether it is dir or
// lies below it. It compares the two as they are spelled, and follows no link.
func Rel(dir, path string) (string, bool) {
	// Rules ask about thousands of paths that are dir and a clean rest, for which filepath.Rel is slow.
	rest, ok := strings.CutPrefix(path, dir)
	if ok && dir != "" && len(rest) > 1 && os.IsPathSeparator(rest[0]) && isCleanAndLocal(rest[1:]) {
		return filepath.ToSlash(rest[1:]), true
	}
	rel, err := filepath.Rel(dir, path)
	if err != nil || rel == ".." || strings.HasPrefix(rel, ".."+string(filepath.Separator)) {
		return "", false
	}
	return filepath.ToSlash(rel), true
}

func isCleanAndLocal(rel string) bool {
	return !os.IsPathSeparator(rel[0]) && !strings.HasPrefix(rel, "..") && filepath.Clean(rel) == rel
}

// Within reports whether a path is dir or lies below it.
func Within(dir, path string) bool {
	_, inside := Rel(dir, path)
	return inside
}

// InWorkingTree reports whether a path lies within a project's root, and not in a .git there.
func InWorkingTree(root, path string) bool {
	rel, inside := Rel(root, path)
	return inside && !strings.Contains("/"+strings.ToLower(rel)+"/", "/.git/")
}

// Upwards yields a path and then each directory above it.
func Upwards(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(path) && filepath.Dir(path) != path {
			path = filepath.Dir(path)
		}
	}
}

// Resolved returns a path with its links followed. One that leads nowhere stays as it is.
func Resolved(path string) string {
	target, _ := filepath.EvalSymlinks(path)
	return cmp.Or(target, path)
}
