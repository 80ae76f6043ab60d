package check

import (
	"errors"
	"io/fs"
	"os"
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

// A changeSet is the files that really differ, with both their versions.
type changeSet struct {
	changes []enforce.Change
	// unreadable says, by its path, why a file could not be read.
	unreadable map[string]string
}

func newChangeSet() changeSet { return changeSet{unreadable: map[string]string{}} }

// load adds the wanted files, those of one repository at a time.
func (s *changeSet) load(differences []git.Difference, wanted func(path string) bool) error {
	differences = slices.DeleteFunc(slices.Clone(differences), func(d git.Difference) bool { return !wanted(d.Path) })
	for len(differences) > 0 {
		repo, size := differences[0].Repo, 1
		for size < len(differences) && differences[size].Repo.Root == repo.Root {
			size++
		}
		if err := s.loadBatch(repo, differences[:size]); err != nil {
			return err
		}
		differences = differences[size:]
	}
	return nil
}

func (s *changeSet) loadBatch(repo git.Repo, differences []git.Difference) error {
	var compared []string // the files whose blob is compared with the disk
	for _, d := range differences {
		if d.OnDisk && d.Old.Blob != "" && !d.Old.Link {
			compared = append(compared, d.Path)
		}
	}
	converted, err := repo.Converted(compared)
	if err != nil {
		return err
	}
	objects := repo.Objects()
	defer objects.Close()
	for _, d := range differences {
		change := enforce.Change{Path: d.Path}
		change.Old, err = readVersion(objects, d.Old)
		if err == nil && !d.OnDisk {
			change.New, err = readVersion(objects, d.New)
		}
		if err != nil {
			return err
		}
		if converted[d.Path] {
			data, err := d.OldAsCheckedOut()
			if err != nil {
				return err
			}
			change.Old = enforce.VersionOf(data)
		}
		if blob := []byte(change.Old.Text); git.IsPointerOrCiphertext(blob) {
			// Only whether the file has changed can be told, and not what it held.
			isStaged := objects.InIndex(d).Name != d.Old.Blob
			if !isStaged && d.OnDisk && !git.DiffersFromFiltered(d.Path, blob) {
				continue
			}
			change.Old = enforce.UnknownVersion()
		}
		if d.OnDisk {
			s.addFromDisk(change)
		} else if change.Old != change.New {
			s.changes = append(s.changes, change)
		}
	}
	return nil
}

// addFromDisk completes a change with the disk's version, and adds it if there is
// evidence that the two differ.
func (s *changeSet) addFromDisk(c enforce.Change) {
	c.New = enforce.OnDisk(c.Path)
	info, err := os.Lstat(c.Path)
	if err == nil && c.New.Unknown {
		_, err = files.ReadBytes(c.Path, enforce.MaxBytes)
	}
	denied := errors.Is(err, fs.ErrPermission)
	if denied || c.New.Unknown && err != nil {
		s.unreadable[c.Path] = files.Cause(err)
	}
	sameSize := errors.Is(err, files.ErrTooLarge) && info.Size() == int64(len(c.Old.Text))
	same := c.Old.Exists == c.New.Exists && c.Old.Text == c.New.Text && !c.New.Unknown
	if !denied && !sameSize && !same {
		s.changes = append(s.changes, c)
	}
}
