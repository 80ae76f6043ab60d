package git

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
)

// A Version is a file as git stores it. The zero Version is no file.
type Version struct {
	Blob string
	Link bool
}

// versionOf returns the file with a mode and a blob, as git prints them.
func versionOf(mode, blob string) Version {
	if mode == "000000" || mode == submoduleMode {
		return Version{}
	}
	return Version{Blob: blob, Link: mode == "120000"}
}

const submoduleMode = "160000"

// A Difference is a file that may not be as it was in a commit. Git reports one
// whose time alone has changed, too.
type Difference struct {
	Path string // absolute
	Repo Repo   // the repository that has the versions
	Old  Version
	// OnDisk says that the present version must be read from the disk. Otherwise New names it.
	OnDisk bool
	New    Version

	name     string // as git has it
	unmerged bool
}

// diffArgs returns the command line for one of git's plumbing commands that compare.
func diffArgs(command string, args ...string) []string {
	// Git would look into a submodule by running itself under that one's configuration.
	options := []string{command, "-z", "--raw", "--no-renames", "--ignore-submodules=all", "--ita-invisible-in-index"}
	return slices.Concat(options, args, []string{"--"})
}

func (r Repo) diff(command string, args ...string) ([]Difference, error) {
	r = r.spelledAsOnDisk()
	raw, err := r.list(diffArgs(command, args...)...)
	var all []Difference
	places := map[string]int{}
	for i := 0; i+1 < len(raw); i += 2 {
		d := r.difference(raw[i], raw[i+1])
		if at, isListed := places[d.Path]; isListed && all[at].name != d.name {
			// Its name has changed only in its case, which git takes for a deletion and an addition.
			all[at].Old, all[at].New = cmp.Or(all[at].Old, d.Old), cmp.Or(all[at].New, d.New)
			continue
		}
		places[d.Path], all = len(all), append(all, d)
	}
	return all, err
}

// difference reads what git says of one file: ":old-mode new-mode old-blob new-blob status".
func (r Repo) difference(about, name string) Difference {
	fields := strings.Fields(strings.TrimPrefix(about, ":"))
	return Difference{
		Path:     r.abs(name),
		Repo:     r,
		Old:      versionOf(fields[0], fields[2]),
		New:      versionOf(fields[1], fields[3]),
		name:     name,
		unmerged: fields[4] == "U",
	}
}

// orEmptyTree returns the commit or, for "", a tree with no files.
func (r Repo) orEmptyTree(commit string) (string, error) {
	if commit != "" {
		return commit, nil
	}
	return r.line("hash-object", "-t", "tree", "--stdin")
}

// Since returns how the working tree differs from a commit, untracked files,
// submodules and nested clones included. A file outside a sparse checkout counts
// as it is in the index. It does not enter a nested repository that skip names.
func (r Repo) Since(commit string, skip func(dir string) bool) ([]Difference, error) {
	r, err := r.spelledAsOnDisk().withoutFilters()
	if err != nil {
		return nil, err
	}
	commit, treeErr := r.orEmptyTree(commit)
	all, diffErr := r.diff("diff-index", commit)
	untracked, listErr := r.list("ls-files", "-z", "--others", "--exclude-standard")
	nested, submodulesErr := r.submodules(commit)
	if err := cmp.Or(treeErr, diffErr, listErr, submodulesErr); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for i, d := range all {
		// Git prints the new blob only if it assumes that the file matches the index, and zeros otherwise.
		inIndex := strings.Trim(d.New.Blob, "0") != ""
		all[i].OnDisk = !inIndex || files.Exists(d.Path)
		seen[d.Path] = true
	}
	for _, name := range untracked {
		if strings.HasSuffix(name, "/") { // a nested clone stands for all its files
			nested[r.abs(name)] = "HEAD"
		} else if !seen[r.abs(name)] {
			all = append(all, Difference{Path: r.abs(name), Repo: r, OnDisk: true})
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(nested)) {
		if skip(dir) || !files.Exists(filepath.Join(dir, ".git")) {
			continue
		}
		inner := Repo{Root: dir}
		base, err := inner.Commits().commit(nested[dir])
		if err != nil {
			base, _ = inner.Commits().commit("HEAD") // it is new, or was fetched without its earlier commit
		}
		differences, err := inner.Since(base, skip)
		if err != nil {
			return nil, err
		}
		all = append(all, differences...)
	}
	return all, nil
}

// submodules returns the commit of each submodule as of the given one, by its directory.
func (r Repo) submodules(commit string) (map[string]string, error) {
	found := map[string]string{}
	if !files.Exists(r.abs(".gitmodules")) {
		return found, nil
	}
	entries, err := r.list("ls-files", "-z", "--stage")
	for _, entry := range entries {
		if about, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(about, submoduleMode) {
			found[r.abs(name)], _ = r.line("rev-parse", "--verify", "--quiet", commit+":"+name)
		}
	}
	return found, err
}

// Converted returns those of some absolute paths that git itself rewrites between
// a blob and the disk, by the attributes working-tree-encoding and ident.
func (r Repo) Converted(paths []string) (map[string]bool, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	out, err := r.run(strings.Join(paths, "\x00"), "check-attr", "-z", "--stdin", "working-tree-encoding", "ident")
	converted := map[string]bool{}
	fields := strings.Split(string(out), "\x00") // a path, an attribute and its value, again and again
	for i := 0; i+2 < len(fields); i += 3 {
		value := fields[i+2]
		if value != "unspecified" && value != "unset" {
			converted[fields[i]] = true
		}
	}
	return converted, err
}

// OldAsCheckedOut returns the bytes that git would put on the disk for the old
// version, if it ran no filter. The difference must come from [Repo.Since].
func (d Difference) OldAsCheckedOut() ([]byte, error) {
	return d.Repo.run("", "cat-file", "--filters", "--path="+d.name, d.Old.Blob)
}
