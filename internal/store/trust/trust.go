// Package trust records which entries of a project's configuration the user
// has seen and allowed. Trust covers these entries, in this order, in this
// repository and its worktrees: an edit or a copy asks again.
package trust

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"time"

	"aireadme/internal/platform/git"
	"aireadme/internal/store"
	"aireadme/internal/walk"
)

const folder = "trust"

// file is all that the user has allowed in one repository. Grants add up, so
// that branches and worktrees may differ without asking at every switch.
type file struct {
	store.Header
	Grants []grant `json:"grants"` // oldest first
}

type grant struct {
	Root    string    `json:"root"`
	Time    time.Time `json:"time"`
	Entries []Entry   `json:"entries"`
}

// Merge implements [store.Record].
func (f *file) Merge(stored []byte) error {
	var other file
	err := json.Unmarshal(stored, &other)
	f.Grants = append(f.Grants, other.Grants...)
	slices.SortStableFunc(f.Grants, func(a, b grant) int { return a.Time.Compare(b.Time) })
	return err
}

func (f *file) allows(entries []Entry) bool {
	return slices.ContainsFunc(f.Grants, func(g grant) bool {
		return slices.EqualFunc(g.Entries, entries, Entry.Equal)
	})
}

// Trusted reports whether the user has allowed the project's entries as they
// now read. With an error, they are not trusted.
func Trusted(p *walk.Project) (bool, error) {
	var f file
	err := store.Load(folder, identity(p), &f)
	return err == nil && f.allows(Entries(p.Config.Project)), err
}

// Allow trusts the entries that p was loaded with, whatever its file says now.
func Allow(p *walk.Project) error {
	var f file
	return store.Update(folder, identity(p), &f, func() {
		entries := Entries(p.Config.Project)
		if !f.allows(entries) {
			f.Grants = append(f.Grants, grant{p.Root, time.Now().UTC().Truncate(time.Second), entries})
		}
	})
}

// Revoke withdraws all trust from the repository and its worktrees, and reports
// whether there was any.
func Revoke(p *walk.Project) (had bool, err error) {
	var f file
	err = store.Update(folder, identity(p), &f, func() {
		had, f.Grants = len(f.Grants) > 0, []grant{}
	})
	return had, err
}

// identity is the repository, if that really owns this checkout. Any directory
// can hold a .git file or link that points at a trusted one.
func identity(p *walk.Project) string {
	if p.Repository == filepath.Join(p.Root, ".git") || (p.Repository != "" && isWorktree(p)) {
		return p.Repository
	}
	return p.Root
}

// isWorktree reports whether the repository points back at the checkout.
func isWorktree(p *walk.Project) bool {
	claimed, _ := git.ReadLayout(p.Root)
	// The entry is looked up in the repository whose trust is at stake.
	entry := filepath.Join(p.Repository, "worktrees", filepath.Base(claimed.GitDir))
	return git.Layout{GitDir: entry, CommonDir: p.Repository}.PointsBackAt(p.Root)
}
