package git

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
)

// ForCommitHook returns r with the index that the running commit is made from.
// "git commit --all" and "git commit PATH" make a temporary one, and name it to
// their hooks. That name holds only for the repository that the process is in.
func (r Repo) ForCommitHook() Repo {
	dir, _ := os.Getwd()
	dir, _ = filepath.EvalSymlinks(dir)
	current, ok := Around(dir)
	if ok && current.Root == r.Root {
		r.indexFile = os.Getenv("GIT_INDEX_FILE")
	}
	return r
}

// An Index answers the questions about what is tracked and staged.
type Index struct{ repo Repo }

// Index returns the working tree's index.
func (r Repo) Index() Index { return Index{r} }

// Staged returns how the index differs from a commit. Submodules do not count.
func (x Index) Staged(commit string) ([]Difference, error) {
	commit, err := x.repo.orEmptyTree(commit)
	if err != nil {
		return nil, err
	}
	all, err := x.repo.diff("diff-index", "--cached", commit)
	for _, d := range all {
		if d.unmerged {
			name, _ := files.Rel(x.repo.Root, d.Path)
			return nil, diag.WithHint(fmt.Errorf("%s has a conflict", name), `resolve it, and run "git add" on it`)
		}
	}
	return all, err
}

// Unstaged returns the index's version of each file that may differ on the disk,
// by its absolute path. An untracked file has the zero Version.
func (x Index) Unstaged() (map[string]Version, error) {
	r, err := x.repo.withoutFilters()
	if err != nil {
		return nil, err
	}
	status, err := r.Status()
	versions := map[string]Version{}
	for path, dirty := range status.Dirty {
		if dirty.Unstaged {
			versions[path] = dirty.Staged
		}
	}
	return versions, err
}

// OutsideSparseCheckout returns the index's version of each file that a sparse
// checkout keeps off the disk, by its absolute path. In a full one it runs nothing.
func (x Index) OutsideSparseCheckout() (map[string]Version, error) {
	versions := map[string]Version{}
	layout, ok := ReadLayout(x.repo.Root)
	if !ok || !files.Exists(filepath.Join(layout.GitDir, "info", "sparse-checkout")) {
		return versions, nil
	}
	entries, err := x.repo.list("ls-files", "-z", "-t", "--stage")
	for _, entry := range entries {
		about, name, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(about) // tag mode blob stage
		if fields[0] == "S" && fields[1] != submoduleMode && !files.Exists(x.repo.abs(name)) {
			versions[x.repo.abs(name)] = versionOf(fields[1], fields[2])
		}
	}
	return versions, err
}

// Unfetched returns the objects of HEAD that a partial clone has not fetched.
func (r Repo) Unfetched() (map[string]bool, error) {
	out, err := r.line("rev-list", "--objects", "--no-walk", "--quiet", "--missing=print", "HEAD")
	unfetched := map[string]bool{}
	for _, line := range strings.Fields(out) {
		unfetched[strings.TrimPrefix(line, "?")] = true
	}
	return unfetched, err
}

// An Addition is what a "git add" was asked for.
type Addition struct {
	Dir       string // where the pathspecs start
	Pathspecs []string
	// TrackedOnly leaves new files out, and Force takes ignored ones too.
	TrackedOnly, Force bool
}

// WouldAdd returns the new, changed and deleted files that an addition would stage.
func (x Index) WouldAdd(a Addition) ([]string, error) {
	r, err := x.repo.withoutFilters()
	if err != nil {
		return nil, err
	}
	r.settings = append(r.settings, "--no-literal-pathspecs", "-C", a.Dir)
	args := []string{"ls-files", "-z", "--full-name", "--modified"}
	if !a.TrackedOnly {
		args = append(args, "--others")
	}
	if !a.Force {
		args = append(args, "--exclude-standard")
	}
	return r.paths(append(append(args, "--"), a.Pathspecs...)...)
}

// Tracked returns the files in the index at or below some absolute paths.
func (x Index) Tracked(paths ...string) ([]string, error) {
	return x.repo.paths(append([]string{"ls-files", "-z", "--"}, paths...)...)
}

// TrackedNames returns the whole index, as sorted paths from the root with slashes.
func (x Index) TrackedNames() ([]string, error) { return x.repo.list("ls-files", "-z") }
