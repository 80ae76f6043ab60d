package record

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
	"aireadme/internal/walk"
)

// Files reads files and git's blobs for one event. It turns them into states, and states
// into versions to judge.
type Files struct {
	ctx      *hook.Context
	policies map[*walk.Project]*enforce.Policy
	history  enforce.History
	// roots has the answers of rootOf so far.
	roots map[string]string
}

// maxFileBytes is the size above which a file is neither searched nor copied.
const maxFileBytes = hookio.MaxEditBytes

// Read returns a file as it is now.
func (f *Files) Read(path string) enforce.Version {
	if f.ctx.Replayed() {
		return enforce.Read(f.ctx.Finder(), path)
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
func (f *Files) read(c *Change) reading {
	const maxUnfollowedBytes = 256 << 10
	stamp := f.stampOf(c.Path)
	version := enforce.Version{Exists: true, Unknown: true}
	if stamp.Size <= maxUnfollowedBytes || f.follows(c.Path, c.Via, false) {
		version = f.Read(c.Path)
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
func (f *Files) searched(c *Change, now reading) State {
	state := now.state
	if state.Exists {
		state.Summary = f.Policy(c.Path).Summarize(c.Path, c.Via, now.version)
		state.Digest = now.state.Digest
	}
	return state
}

// stampOf returns a file's stamp. A replay has no disk to go by, so each event has its own.
func (f *Files) stampOf(path string) files.Stamp {
	if f.ctx.Replayed() {
		return files.Stamp{Modified: f.ctx.Arrived().UnixNano()}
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
func (f *Files) hasChanged(c *Change) bool {
	sameStamp := !c.Is.Recent && c.Is.Stamp == f.stampOf(c.Path)
	if sameStamp && (!c.Is.Exists || slices.Equal(c.Is.Checks, f.Policy(c.Path).Checks(c.Path, c.Via))) {
		return c.Is.Blob != ""
	}
	now := f.read(c)
	if !c.Is.sameAs(now.state) {
		return true
	}
	c.Is = f.searched(c, now)
	return false
}

// stateOfBlob returns the state of a file that git has in this version.
func stateOfBlob(v git.Version) State { return State{Exists: v.Blob != "", Link: v.Link, Blob: v.Blob} }

// versionIn returns a file as a commit has it.
func (f *Files) versionIn(commit, path string) enforce.Version {
	repo := repoAt(f.rootOf(filepath.Dir(path)))
	if !f.hasGit(repo.Root) {
		return enforce.Version{}
	}
	objects := f.history.Objects(repo)
	return enforce.VersionOfBlob(objects, path, objects.FileIn(commit, path, maxFileBytes), false)
}

// versionOf returns a state in the form that is judged. For a blob, that runs git.
func (f *Files) versionOf(path string, s State) enforce.Version {
	if s.Blob == "" {
		return enforce.Version{Exists: s.Exists, Link: s.Link, Summary: &s.Summary}
	}
	repo := repoAt(f.rootOf(filepath.Dir(path)))
	blob := f.history.Objects(repo).Read(s.Blob, maxFileBytes)
	blob.IsFile = true // if git cannot give it, its content is unknown
	return enforce.VersionOfBlob(f.history.Objects(repo), path, blob, s.Link)
}

func repoAt(root string) git.Repo { return git.Repo{Root: root, Timeout: enforce.GitTimeout} }

// hasGit reports whether git can be asked about the tree at a root.
func (f *Files) hasGit(root string) bool { return !f.ctx.Replayed() && git.IsRepository(root) }

// AskIgnored finds out, with one run of git for each tree, which of the changes are to
// files that git ignores. If git fails, none is.
func (f *Files) AskIgnored(changes []*Change) {
	unasked := map[string][]string{}
	for _, c := range changes {
		if root := f.rootOf(filepath.Dir(c.Path)); c.Ignored == nil && f.hasGit(root) {
			unasked[root] = append(unasked[root], c.Path)
		}
	}
	ignored := map[string]bool{}
	for root, paths := range unasked {
		found, _ := repoAt(root).Ignored(paths)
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

// rootOf returns the root of the git working tree that holds a directory or, without
// git, that of its project. It returns "" where rules have no say.
func (f *Files) rootOf(dir string) string {
	root, known := f.roots[dir]
	if !known {
		if project := f.ctx.Finder().Project(dir); project != nil {
			repo, _ := git.Around(dir)
			root = cmp.Or(repo.Root, project.Root)
		}
		f.roots[dir] = root
	}
	return root
}

// Policy returns what is enforced on a file, or nil where rules have no say. It does not
// follow the path's last link, which may be what has changed.
func (f *Files) Policy(path string) *enforce.Policy {
	project := f.ctx.Finder().Project(filepath.Dir(path))
	if project != nil && f.policies[project] == nil {
		f.policies[project] = enforce.Current(f.ctx.Finder(), project)
	}
	return f.policies[project]
}

// follows reports whether anything depends on what becomes of a file. Any Markdown file
// may hold a rule, which matters unless the change has been judged beforehand.
func (f *Files) follows(path, via string, isJudged bool) bool {
	policy := f.Policy(path)
	return policy != nil && (policy.Follows(path, via) || (!isJudged && policy.MayHoldPolicy(path)))
}

// exists reports whether there is a file at a path.
func (f *Files) exists(path string) bool {
	if f.ctx.Replayed() {
		return f.Read(path).Exists
	}
	return files.StampOf(path) != files.Stamp{}
}

// wasUncommitted reports whether a file held content that git lacks when an agent first changed it.
func (f *Files) wasUncommitted(c *Change) bool {
	return c.Was.Exists && c.Was.Blob == "" && c.Was.Digest != f.versionIn("HEAD", c.Path).Digest()
}
