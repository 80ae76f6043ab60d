package walk

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
)

// maxLinks is how many links one path may lead through, as on Linux.
const maxLinks = 40

// A disk is the file system as the loader sees it: the real one, with the
// versions of an overlay, if any, in place of the real files. Except in resolve,
// a path must have no link above its last name.
type disk struct {
	overlay Overlay
	// added has, for each directory, the entries that the overlay needs there.
	added map[string]map[string]fs.FileMode

	speller  *files.Speller // nil where a file has only one spelling
	resolved map[string]string
	cache    Cache // nil unless the metadata of rules is kept
}

// newDisk returns a disk that takes top, if that is given, to have no link in it.
func newDisk(overlay Overlay, top string) *disk {
	return &disk{overlay: overlay, added: overlay.entries(), resolved: map[string]string{top: top}}
}

// startSpelling is for a disk that ignores case. From now on, d returns each name in the
// case in which the disk has stored it, so that one file has one path.
func (d *disk) startSpelling() {
	d.speller = files.NewSpeller()
	clear(d.resolved)
}

// resolve returns an absolute path with its links followed, as far as it
// exists. One that is too long for any file to have is shortened.
func (d *disk) resolve(path string) string {
	linksLeft := maxLinks
	return d.follow(d.speller.Spell(Shortened(files.Clean(path))), &linksLeft)
}

// resolveParent is resolve for the directories above the path's last name.
func (d *disk) resolveParent(path string) string {
	return filepath.Join(d.resolve(filepath.Dir(path)), filepath.Base(path))
}

func (d *disk) follow(path string, linksLeft *int) string {
	known, ok := d.resolved[path]
	if ok {
		return known
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	parent = d.follow(parent, linksLeft)
	resolved := filepath.Join(parent, filepath.Base(path))
	target, isLink := d.readLink(resolved)
	if isLink && *linksLeft > 0 {
		*linksLeft--
		if !filepath.IsAbs(target) {
			target = filepath.Join(parent, target)
		}
		resolved = d.follow(d.speller.Spell(filepath.Clean(target)), linksLeft)
	}
	d.resolved[path] = resolved
	return resolved
}

func (d *disk) readLink(path string) (target string, isLink bool) {
	version, overlaid := d.overlay[path]
	if overlaid {
		return version.Text, version.IsLink
	}
	target, err := os.Readlink(path)
	return target, err == nil
}

// typeOf returns the type of what is at a path. It does not follow a link.
func (d *disk) typeOf(path string) (fs.FileMode, error) {
	version, overlaid := d.overlay[path]
	if overlaid {
		if !version.Exists {
			return 0, fs.ErrNotExist
		}
		return version.fileType(), nil
	}
	info, err := os.Lstat(path)
	if err == nil {
		return info.Mode().Type(), nil
	}
	if d.added[path] != nil {
		return fs.ModeDir, nil
	}
	return 0, err
}

// exists reports whether anything is at a path, be it only a dangling link.
// The path may have links in it.
func (d *disk) exists(path string) bool {
	_, err := d.typeOf(d.resolveParent(path))
	return err == nil
}

// leadsToDir reports whether a path, which may have links in it, ends at a directory.
func (d *disk) leadsToDir(path string) bool {
	if d.overlay == nil {
		return files.IsDir(path) // one system call
	}
	fileType, err := d.typeOf(d.resolve(path))
	return err == nil && fileType.IsDir()
}

// read returns the bytes of a regular file of at most limit bytes.
func (d *disk) read(path string, limit int) ([]byte, error) {
	version, overlaid := d.overlay[path]
	switch {
	case !overlaid:
		return files.ReadBytes(path, int64(limit))
	case !version.Exists:
		return nil, fs.ErrNotExist
	case version.IsLink:
		return nil, files.ErrNotRegular
	case len(version.Text) > limit:
		return nil, files.ErrTooLarge
	}
	return []byte(version.Text), nil
}

// An addedEntry is a file or directory that only an overlay has.
type addedEntry struct {
	name     string
	fileType fs.FileMode
}

func (e addedEntry) Name() string               { return e.name }
func (e addedEntry) IsDir() bool                { return e.fileType.IsDir() }
func (e addedEntry) Type() fs.FileMode          { return e.fileType }
func (e addedEntry) Info() (fs.FileInfo, error) { return nil, fs.ErrNotExist }

// list is [os.ReadDir] with the overlay. It is safe for concurrent use.
func (d *disk) list(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	if len(d.overlay) == 0 {
		return entries, err
	}
	added := d.added[dir]
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		_, isReplaced := added[e.Name()]
		return isReplaced || d.overlay.has(filepath.Join(dir, e.Name()))
	})
	for name, fileType := range added {
		entries, err = append(entries, addedEntry{name, fileType}), nil
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}
