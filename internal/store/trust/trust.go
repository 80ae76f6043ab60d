// Package trust records which entries of a project's configuration the user
// has seen and allowed. Trust covers these entries, in this order, in this
// repository and its worktrees: an edit or a copy asks again.
package trust

import (
	"path/filepath"
	"slices"
	"time"

	"aireadme/internal/platform/git"
	"aireadme/internal/store"
	"aireadme/internal/walk"
)

// grants has all that the user has allowed in each repository. They add up, so
// that branches and worktrees may differ without asking at every switch.
var grants = store.Records[grant]{Folder: "trust", List: "grants"}

type grant struct {
	Root    string    `json:"root"`
	Time    time.Time `json:"time"`
	Entries []Entry   `json:"entries"`
}

func cover(given []grant, entries []Entry) bool {
	return slices.ContainsFunc(given, func(g grant) bool { return slices.EqualFunc(g.Entries, entries, Entry.Equal) })
}

// Trusted reports whether the user has allowed the project's entries as they
// now read. With an error, they are not trusted.
func Trusted(p *walk.Project) (bool, error) {
	given, err := grants.Load(identity(p))
	return cover(given, Entries(p.Config.Project)), err
}

// Allow trusts the entries that p was loaded with, whatever its file says now.
func Allow(p *walk.Project) error {
	return grants.Update(identity(p), func(given []grant) []grant {
		entries := Entries(p.Config.Project)
		if cover(given, entries) {
			return given
		}
		return append(given, grant{p.Root, time.Now().UTC().Truncate(time.Second), entries})
	})
}

// Revoke withdraws all trust from the repository and its worktrees, and reports
// whether there was any.
func Revoke(p *walk.Project) (had bool, err error) { return grants.Clear(identity(p)) }

// identity is the repository, if that really owns this checkout. Any directory
// can hold a .git file or link that points at a trusted one.
func identity(p *walk.Project) string {
	isOwn := p.Repository == filepath.Join(p.Root, ".git")
	if isOwn || (p.Repository != "" && git.IsWorktreeOf(p.Repository, p.Root)) {
		return p.Repository
	}
	return p.Root
}
