package enforce

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"aireadme/internal/platform/git"
)

// GitTimeout is how long the hook waits for git. It is well under the time after
// which any host gives up on the hook.
const GitTimeout = 10 * time.Second

// History tells the hook what is committed. It runs one git process for each
// repository, however many files it is asked about. Its zero value is ready, and
// the caller must Close it.
type History struct {
	// Head, if set, is the commit to take for HEAD.
	Head string
	// Earlier, if set, returns other versions that a file has lately had. To bring
	// back one of them, or a line of one, breaks no rule.
	Earlier func(path string) []Version

	baseErr error
	objects map[string]*git.Objects // by the repository's root
	bases   map[string]string       // where HEAD left `[guard] base`, by the project's root
}

// Close ends git's processes. It returns git's first failure, in words for the user.
func (h *History) Close() error {
	err := h.baseErr
	for _, objects := range h.objects {
		objects.Close()
		if objects.Err != nil {
			err = fmt.Errorf("cannot tell what is committed (%w), so protect is not enforced", objects.Err)
		}
	}
	h.objects, h.baseErr = nil, nil
	return err
}

// Objects returns the reader of a repository's objects.
func (h *History) Objects(repo git.Repo) *git.Objects {
	if h.objects == nil {
		h.objects = map[string]*git.Objects{}
	}
	if h.objects[repo.Root] == nil {
		repo.Timeout = GitTimeout
		h.objects[repo.Root] = repo.Objects()
	}
	return h.objects[repo.Root]
}

// committed returns a file as the commit has it that changes are judged against:
// HEAD, or where HEAD left `[guard] base`. If git fails, nothing is committed.
func (h *History) committed(p *Policy, path string, maxBytes int) git.Object {
	repo, ok := git.Around(filepath.Dir(path))
	if !ok {
		return git.Object{}
	}
	commit := cmp.Or(h.Head, "HEAD")
	// A submodule has branches of its own, which the project's base does not name.
	own, _ := git.Around(p.Root)
	if p.finder.Past != nil {
		commit = p.finder.Past.Head(repo)
	} else if p.Config.Base != "" && own.Root == repo.Root {
		commit = cmp.Or(h.base(p, repo), commit)
	}
	return h.Objects(repo).FileIn(commit, path, maxBytes)
}

func (h *History) base(p *Policy, repo git.Repo) string {
	base, known := h.bases[p.Root]
	if known {
		return base
	}
	repo.Timeout = GitTimeout
	base, err := repo.Commits().MergeBase(p.Config.Base)
	if err != nil {
		h.baseErr = fmt.Errorf("cannot use guard.base (%w), so files are judged against HEAD", err)
	}
	if h.bases == nil {
		h.bases = map[string]string{}
	}
	h.bases[p.Root] = base
	return base
}

// version returns a file as it is committed.
func (h *History) version(p *Policy, path string) Version {
	repo, _ := git.Around(filepath.Dir(path))
	return VersionOfBlob(h.Objects(repo), path, h.committed(p, path, MaxBytes), false)
}

// has reports whether a file is committed.
func (h *History) has(p *Policy, path string) bool {
	object := h.committed(p, path, 0)
	return object.IsFile
}

// restores reports whether a change gives a committed file its committed text.
func (h *History) restores(p *Policy, change Change) bool {
	if !change.New.Exists || change.New.Unknown {
		return false
	}
	// No encoding takes more than four bytes for each one of the decoded text.
	object := h.committed(p, change.Path, 4*len(change.New.Text)+4)
	return object.Data != nil && VersionOf(object.Data).Text == change.New.Text
}

// UnknownVersion returns a file of which nothing is known but that it exists. No line of
// a later version counts as added.
func UnknownVersion() Version { return Version{Exists: true, Unknown: true, Summary: &Summary{}} }

// VersionOfBlob returns the file at a path as one of git's objects has it. A filter's
// blob says nothing of the file's text, and at best whether the disk has the same.
func VersionOfBlob(objects *git.Objects, path string, blob git.Object, isLink bool) Version {
	unreadable := UnknownVersion()
	switch {
	case !blob.IsFile:
		return Version{}
	case blob.Data == nil:
		return unreadable
	case isLink:
		return Version{Exists: true, Link: true, Text: string(blob.Data)}
	case !objects.IsFiltered(path, blob.Data):
		return VersionOf(blob.Data)
	}
	unreadable.Summary.SameAsDisk = !git.DiffersFromFiltered(path, blob.Data)
	return unreadable
}
