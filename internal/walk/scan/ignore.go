package scan

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

// maxIgnoreBytes is the size above which git, too, passes over an ignore list.
const maxIgnoreBytes = 100 << 20

// An ignoreScope is what decides which entries of one directory git ignores.
// The zero scope ignores nothing.
type ignoreScope struct {
	repo repository
	list *ignoreList
	// covered says that the lists name this directory or one above it, and so
	// all that it holds.
	covered bool
}

// A repository is what git knows about ignoring, beyond the lists in the tree.
type repository struct {
	prefix string // its root from the project's, as dirPrefix gives it
	git.IgnoreSettings
	// tracked returns the sorted names in its index, folded. It is nil where git is not asked.
	tracked func() ([]string, error)
}

// An ignoreList is one file in the format of .gitignore, over those that it overrides.
type ignoreList struct {
	prefix   string // its directory from the project's root, as dirPrefix gives it
	patterns []pattern
	outer    *ignoreList
}

// askGit returns the repository at a directory. It reads the index only once
// a list has matched something, since that can take as long as the scan.
func askGit(dir string) repository {
	source := git.Repo{Root: dir}
	repo := repository{IgnoreSettings: source.IgnoreSettings()}
	repo.tracked = sync.OnceValues(func() ([]string, error) {
		names, err := source.Index().TrackedNames()
		for i, name := range names {
			names[i] = repo.folded(name)
		}
		slices.Sort(names)
		return names, err
	})
	return repo
}

// inRepository returns the scope at a repository's root, where nothing above counts.
func inRepository(repo repository, dir, rel string) ignoreScope {
	repo.prefix = dirPrefix(rel)
	scope := ignoreScope{repo: repo}.with(repo.ExcludesFile, rel)
	layout, ok := git.ReadLayout(dir)
	if ok {
		scope = scope.with(filepath.Join(layout.CommonDir, "info", "exclude"), rel)
	}
	return scope
}

// withGitignore adds a directory's own list. Git follows no link to one.
func (s ignoreScope) withGitignore(dir, rel string) ignoreScope {
	file := filepath.Join(dir, ".gitignore")
	info, err := os.Lstat(file)
	if err != nil || !info.Mode().IsRegular() {
		return s
	}
	return s.with(file, rel)
}

// with adds a list that holds in the directory rel. One that cannot be read changes nothing.
func (s ignoreScope) with(file, rel string) ignoreScope {
	if file == "" {
		return s
	}
	// Git takes the bytes as they are: a lone carriage return ends no line.
	data, _ := files.ReadBytes(file, maxIgnoreBytes)
	list := &ignoreList{prefix: dirPrefix(rel), outer: s.list}
	for line := range strings.SplitSeq(strings.TrimPrefix(string(data), "\ufeff"), "\n") {
		if p, ok := s.repo.parsePattern(line); ok {
			list.patterns = append(list.patterns, p)
		}
	}
	if list.patterns != nil {
		s.list = list
	}
	return s
}

// covers reports whether the lists cover an entry of the scope's directory,
// given by its path from the project's root.
func (s ignoreScope) covers(rel string, isDir bool) bool {
	if s.covered || s.list == nil {
		return s.covered
	}
	for list := s.list; list != nil; list = list.outer {
		path := s.repo.folded(rel[len(list.prefix):])
		for i := len(list.patterns) - 1; i >= 0; i-- {
			if list.patterns[i].matches(path, isDir) {
				return !list.patterns[i].negated
			}
		}
	}
	return false
}

// ignores is covers, except for what git tracks.
func (s ignoreScope) ignores(rel string, isDir bool) bool {
	return s.covers(rel, isDir) && !s.repo.tracks(rel)
}

// tracks reports whether the index has a path, or anything below it.
func (r repository) tracks(rel string) bool {
	if r.tracked == nil {
		return false
	}
	tracked, _ := r.tracked() // Dir.TrackingErr tells of a failure
	name := r.folded(rel[len(r.prefix):])
	_, found := slices.BinarySearch(tracked, name)
	if found {
		return true
	}
	next, _ := slices.BinarySearch(tracked, name+"/")
	return next < len(tracked) && strings.HasPrefix(tracked[next], name+"/")
}

// folded returns a path or a glob as the repository compares it. Git goes by bytes,
// so each becomes a character of its own, and it ignores the case of ASCII letters only.
func (r repository) folded(text string) string {
	if !r.IgnoreCase && utf8.RuneCountInString(text) == len(text) && utf8.ValidString(text) {
		return text // it is ASCII
	}
	folded := make([]byte, 0, 256)
	for _, char := range []byte(text) {
		if r.IgnoreCase && 'A' <= char && char <= 'Z' {
			char += 'a' - 'A'
		}
		folded = utf8.AppendRune(folded, rune(char))
	}
	return string(folded)
}

// dirPrefix returns what the paths in a directory start with: "" in the root, and else "dir/".
func dirPrefix(dir string) string { return strings.TrimPrefix(dir+"/", "/") }
