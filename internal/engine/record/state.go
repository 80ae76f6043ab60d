package record

import (
	"fmt"
	"slices"
	"time"

	"aireadme/internal/enforce"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

// This file turns files and git's blobs into states, and states into versions to judge.

// maxFileBytes is the size above which a file is neither searched nor copied.
const maxFileBytes = hookio.MaxEditBytes

// Read returns a file as it is now.
func (r *Record) Read(path string) enforce.Version {
	if r.ctx.Replayed() {
		return enforce.Read(r.ctx.Finder(), path)
	}
	return enforce.OnDiskUpTo(path, maxFileBytes)
}

// A reading is a file's state with the version that it was made from.
type reading struct {
	state   State
	version enforce.Version
}

// read returns the file of a change as it is now. Its state has a digest, and is not yet
// searched. A file that is too large to be worth reading has its stamp for a digest.
func (r *Record) read(c *Change) reading {
	const maxUnfollowedBytes = 256 << 10
	stamp := r.stampOf(c.Path)
	version := enforce.Version{Exists: true, Unknown: true}
	if stamp.Size <= maxUnfollowedBytes || r.follows(c.Path, c.Via, false) {
		version = r.Read(c.Path)
	}
	if !version.Exists {
		return reading{}
	}
	state := State{Exists: true, Link: version.Link, Stamp: stamp}
	state.Digest = version.Digest()
	if version.Unknown {
		state.Digest = fmt.Sprint(stamp.Size, "@", stamp.Modified)
	} else {
		state.Recent = time.Since(time.Unix(0, stamp.Changed)) < clockTick(stamp.Changed)
	}
	return reading{state, version}
}

// searched returns the state with the marks that a later version is compared with.
func (r *Record) searched(c *Change, now reading) State {
	state := now.state
	if state.Exists {
		state.Summary = r.Policy(c.Path).Summarize(c.Path, c.Via, now.version)
		state.Digest = now.state.Digest
	}
	return state
}

// stampOf returns a file's stamp. A replay has no disk to go by, so each event has its own.
func (r *Record) stampOf(path string) files.Stamp {
	if r.ctx.Replayed() {
		return files.Stamp{Modified: r.ctx.Arrived().UnixNano()}
	}
	return files.StampOf(path)
}

// clockTick returns how far the clock that gave a file a time may lag behind ours. A
// file system that keeps no fractions counts in steps of up to two seconds.
func clockTick(fileTime int64) time.Duration {
	if fileTime%int64(time.Second) == 0 {
		return 2 * time.Second
	}
	return 10 * time.Millisecond
}

// hasChanged reports whether a file is no longer as the record has it. If it is the
// same, its state is brought up to date with its stamp and with today's rules.
func (r *Record) hasChanged(c *Change) bool {
	sameStamp := !c.Is.Recent && c.Is.Stamp == r.stampOf(c.Path)
	if sameStamp && (!c.Is.Exists || slices.Equal(c.Is.Checks, r.Policy(c.Path).Checks(c.Path, c.Via))) {
		return c.Is.Blob != ""
	}
	now := r.read(c)
	if !c.Is.sameAs(now.state) {
		return true
	}
	c.Is = r.searched(c, now)
	return false
}

// stateOfBlob returns the state of a file that git has in this version.
func stateOfBlob(v git.Version) State { return State{Exists: v.Blob != "", Link: v.Link, Blob: v.Blob} }

// versionIn returns a file as a commit has it.
func (r *Record) versionIn(commit, path string) enforce.Version {
	t := r.treeOf(path)
	if !r.hasGit(t) {
		return enforce.Version{}
	}
	return enforce.VersionOfBlob(t.repo(), path, r.history.Objects(t.repo()).FileIn(commit, path, maxFileBytes), false)
}

// versionOf returns a state in the form that is judged. For a blob, that runs git.
func (r *Record) versionOf(path string, s State) enforce.Version {
	if s.Blob == "" {
		return enforce.Version{Exists: s.Exists, Link: s.Link, Summary: &s.Summary}
	}
	t := r.treeOf(path)
	blob := r.history.Objects(t.repo()).Read(s.Blob, maxFileBytes)
	blob.IsFile = true // if git cannot give it, its content is unknown
	return enforce.VersionOfBlob(t.repo(), path, blob, s.Link)
}

func (t *tree) repo() git.Repo { return git.Repo{Root: t.root, Timeout: enforce.GitTimeout} }

// hasGit reports whether git can be asked about a tree.
func (r *Record) hasGit(t *tree) bool { return !r.ctx.Replayed() && isRepository(t.root) }

func isRepository(root string) bool {
	layout, ok := git.ReadLayout(root)
	return ok && layout.HasObjects()
}

// AskIgnored finds out, with one run of git for each tree, which of the changes are to
// files that git ignores. If git fails, none is.
func (r *Record) AskIgnored(changes []*Change) {
	unasked := map[*tree][]string{}
	for _, c := range changes {
		if t := r.treeOf(c.Path); c.Ignored == nil && r.hasGit(t) {
			unasked[t] = append(unasked[t], c.Path)
		}
	}
	ignored := map[string]bool{}
	for t, paths := range unasked {
		found, _ := t.repo().Ignored(paths)
		for _, path := range found {
			ignored[path] = true
		}
	}
	for _, c := range changes {
		if c.Ignored == nil {
			c.Ignored = new(ignored[c.Path])
		}
	}
}

// IsIgnored reports whether git is known to ignore the file.
func (c *Change) IsIgnored() bool { return c.Ignored != nil && *c.Ignored }
