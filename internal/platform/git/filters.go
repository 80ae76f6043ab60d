package git

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
)

// A filter is a program that git runs between a file and its blob, as Git LFS and
// git-crypt do. This package runs none that a repository defines. The blob of such
// a file is a pointer or a ciphertext, and must not be taken for the file's content.

// withoutFilters switches off every filter: git runs them to compare a file
// that is as young as the index.
func (r Repo) withoutFilters() (Repo, error) {
	keys, err := r.list("config", "-z", "--list", "--name-only")
	for _, key := range keys {
		if !strings.HasPrefix(key, "filter.") {
			continue
		}
		if strings.Contains(key, "=") {
			err := fmt.Errorf("the git setting %q cannot be switched off", key)
			return r, diag.WithHint(err, `rename the filter without "="`)
		}
		r.settings = append(r.settings, "-c", key+"=")
	}
	return r, err
}

// withoutOwnFilters is withoutFilters for the hook, which cannot afford to ask git
// each time. It leaves the user's own filters on, but for that of Git LFS, which
// would store a copy of each changed file.
func (r Repo) withoutOwnFilters() (Repo, error) {
	if r.mayDefineFilters() {
		return r.withoutFilters()
	}
	for _, key := range []string{"clean", "process", "required"} {
		r.settings = append(r.settings, "-c", "filter.lfs."+key+"=")
	}
	return r, nil
}

// mayDefineFilters is false only if the repository's own configuration certainly has no filter.
func (r Repo) mayDefineFilters() bool {
	const maxBytes = 1 << 20
	layout, _ := ReadLayout(r.Root)
	commonDir := cmp.Or(readPointer(filepath.Join(layout.GitDir, "commondir")), layout.GitDir)
	text, err := files.Read(filepath.Join(commonDir, "config"), maxBytes)
	has := func(word string) bool { return strings.Contains(strings.ToLower(text), word) }
	return err != nil || has("[filter") || has("[include") || has("worktreeconfig")
}

const (
	lfsPointerStart = "version https://git-lfs.github.com/spec/"
	gitCryptStart   = "\x00GITCRYPT\x00"
	// gitCryptOverhead is how much longer than the file its ciphertext is.
	gitCryptOverhead = 22
)

// IsPointerOrCiphertext reports whether a blob is the work of Git LFS or git-crypt.
func IsPointerOrCiphertext(blob []byte) bool {
	return bytes.HasPrefix(blob, []byte(lfsPointerStart)) || bytes.HasPrefix(blob, []byte(gitCryptStart))
}

// IsFiltered reports whether the blob of the file at an absolute path is a filter's work.
func (o *Objects) IsFiltered(path string, blob []byte) bool {
	if o.filtered == nil {
		o.filtered = map[string]bool{}
		if r := o.repo; r.mayDefineFilters() {
			r.settings = append(r.settings, "--no-literal-pathspecs")
			paths, _ := r.paths("ls-files", "-z", "--", ":(exclude,attr:!filter)") // if git fails, the blobs must tell
			for _, filtered := range paths {
				o.filtered[filtered] = true
			}
		}
	}
	return o.filtered[path] || IsPointerOrCiphertext(blob)
}

// DiffersFromFiltered reports whether the file at a path is certainly not the one that a
// filter's blob stands for. A pointer of Git LFS and a ciphertext of git-crypt show the
// file's size. The pointer has its hash too, but to link SHA-256 would slow every event.
func DiffersFromFiltered(path string, blob []byte) bool {
	size := files.StampOf(path).Size
	if data, err := files.ReadBytes(path, int64(len(blob))); err == nil && bytes.Equal(data, blob) {
		return false // where the filter is not set up, the file is the blob itself
	}
	switch {
	case !files.Exists(path):
		return true
	case bytes.HasPrefix(blob, []byte(gitCryptStart)):
		return size != int64(len(blob)-gitCryptOverhead)
	case bytes.HasPrefix(blob, []byte(lfsPointerStart)):
		return !bytes.Contains(blob, fmt.Appendf(nil, "\nsize %d\n", size))
	}
	return false
}
