package secret

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
	"aireadme/internal/rule/glob"
	"aireadme/internal/walk"
)

// maxBytes is the size above which a secret is taken to match any pattern.
const maxBytes = 1 << 20

// A search is one search of a directory.
type search struct {
	query *hookio.Query
	root  string
	globs glob.Set
	aimed bool // its globs select files, and do not only leave some out
}

func newSearch(a hookio.Access, finder *walk.Finder) search {
	s := search{query: a.Query, root: finder.Resolve(a.Path), globs: globsOf(a.Glob)}
	s.aimed = slices.ContainsFunc(s.globs, func(g string) bool { return g[0] != '!' })
	return s
}

// shows reports whether the search would print a line of a file below its root.
// Where the pattern is not known, a glob that selects the file is enough.
func (s search) shows(path string) bool {
	rel, _ := files.Rel(s.root, path)
	if len(s.globs) > 0 && !s.globs.Match(rel) {
		return false
	}
	if s.query == nil {
		return true
	}
	if len(s.query.Patterns) == 0 || !s.reaches(path, rel) {
		return false
	}
	pattern, err := regexp.Compile("(?:" + strings.Join(s.query.Patterns, ")|(?:") + ")")
	if err != nil {
		return s.aimed
	}
	text, err := files.Read(path, maxBytes)
	for line := range strings.Lines(text) {
		if pattern.MatchString(strings.TrimSuffix(line, "\n")) != s.query.Inverted {
			return !s.ignores(path)
		}
	}
	return errors.Is(err, files.ErrTooLarge) && !s.ignores(path)
}

// reaches reports whether the search opens a file, whatever git ignores. rel is its path from
// the search's root.
func (s search) reaches(path, rel string) bool {
	q := s.query
	stat := os.Lstat
	if q.FollowsLinks {
		stat = os.Stat
	}
	info, err := stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular(), glob.Set(q.Skips).Match(rel):
		return false
	case s.aimed:
		return true
	case q.Types != nil:
		return slices.ContainsFunc(q.Types, func(kind string) bool { return isOfType(rel, kind) })
	}
	return !q.SkipsHidden || !strings.Contains("/"+rel, "/.")
}

// isOfType reports whether a file is of one of ripgrep's types, most of which are
// named after their extension.
func isOfType(name, kind string) bool {
	return strings.HasSuffix(name, "."+kind) || (kind == "yaml" && strings.HasSuffix(name, ".yml"))
}

// ignores reports whether the search skips a file because git ignores it. A search that is
// aimed at the file, or starts in an ignored directory, does not. It runs git, so ask it last.
func (s search) ignores(path string) bool {
	return s.query.SkipsIgnored && !s.aimed && git.IsIgnored(path, false) && !git.IsIgnored(s.root, true)
}
