package git

import (
	"cmp"
	"encoding/binary"
	"io"
	"path/filepath"
	"strings"

	"aireadme/internal/platform/files"
)

// A Status is how a working tree differs from its commit at one moment.
type Status struct {
	// Head is the commit, and "" before the first one.
	Head string
	// Dirty has the files that differ from it, by absolute path. Ignored files
	// and those of submodules and nested clones are not among them.
	Dirty map[string]Dirty
}

// Dirty says how one file differs from the commit.
type Dirty struct {
	// Committed and Staged are the file in the commit and in the index.
	Committed, Staged Version
	// Unstaged says that the file differs from the index, or is not in it.
	Unstaged bool
	// Conflicted says that a merge has left the file to be resolved.
	Conflicted bool
}

// Status asks git what has changed in the working tree. That takes one process,
// and one more in a repository that defines filters.
func (r Repo) Status() (Status, error) {
	r, err := r.spelledAsOnDisk().withoutOwnFilters()
	if err != nil {
		return Status{}, err
	}
	entries, err := r.list("status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--no-renames",
		"--untracked-files=all", "--ignore-submodules=all")
	if err != nil {
		return Status{}, err
	}
	status := Status{Dirty: map[string]Dirty{}}
	for _, entry := range entries {
		status.add(r, entry)
	}
	return status, nil
}

// add reads one entry of the format that git-status(1) calls "porcelain v2".
func (s *Status) add(r Repo, entry string) {
	switch kind, rest, _ := strings.Cut(entry, " "); kind {
	case "#":
		head, ok := strings.CutPrefix(rest, "branch.oid ")
		if ok && head != "(initial)" {
			s.Head = head
		}
	case "?":
		if !strings.HasSuffix(rest, "/") { // which would be a nested clone
			dirty := s.Dirty[r.abs(rest)] // a file that was taken out of the index is listed twice
			dirty.Unstaged = true
			s.Dirty[r.abs(rest)] = dirty
		}
	case "1":
		// states, submodule, three modes (commit, index, disk), two blobs (commit, index), path
		f := strings.SplitN(rest, " ", 8)
		if len(f) == 8 {
			other := s.Dirty[r.abs(f[7])] // a file whose name has changed only in its case is listed twice
			s.Dirty[r.abs(f[7])] = Dirty{
				Committed: cmp.Or(versionOf(f[2], f[5]), other.Committed),
				Staged:    cmp.Or(versionOf(f[3], f[6]), other.Staged),
				Unstaged:  other.Unstaged || !strings.HasSuffix(f[0], "."),
			}
		}
	case "u":
		// states, submodule, four modes (base, ours, theirs, disk), three blobs (base, ours, theirs), path
		f := strings.SplitN(rest, " ", 10)
		if len(f) == 10 {
			s.Dirty[r.abs(f[9])] = Dirty{Committed: versionOf(f[3], f[7]), Unstaged: true, Conflicted: true}
		}
	}
}

// IsRepository tells a working tree from a directory with no .git or a stray one, which marks a root and no more.
func IsRepository(root string) bool {
	layout, ok := ReadLayout(root)
	return ok && files.IsDir(filepath.Join(layout.CommonDir, "objects"))
}

// IndexEntries returns the number of entries that the index states in its header,
// or 0. A split or sparse index has fewer than there are tracked files.
func (l Layout) IndexEntries() int {
	f, _, err := files.Open(filepath.Join(l.GitDir, "index"))
	if err != nil {
		return 0
	}
	defer f.Close()
	var header [12]byte // a signature, a version and the count
	if _, err := io.ReadFull(f, header[:]); err != nil {
		return 0
	}
	return int(binary.BigEndian.Uint32(header[8:]))
}

// Submodules returns the roots of a working tree's submodules that are checked out.
func Submodules(root string) (roots []string) {
	const maxBytes = 1 << 20
	text, _ := files.Read(filepath.Join(root, ".gitmodules"), maxBytes)
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(line, "=")
		name := strings.Trim(strings.TrimSpace(value), `"`)
		isPath := strings.TrimSpace(key) == "path" && filepath.IsLocal(name)
		if isPath && files.Exists(filepath.Join(root, name, ".git")) {
			roots = append(roots, filepath.Join(root, name))
		}
	}
	return roots
}
