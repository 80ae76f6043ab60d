package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// Create makes a file with all its content, and the directories above it. If it
// fails, as on a full disk, it leaves nothing behind.
func Create(path string, content []byte, mode fs.FileMode) error {
	dir := filepath.Dir(path)
	existing := DeepestExisting(dir)
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		err = writeNew(path, content, mode)
	}
	for made := dir; err != nil && made != existing; made = filepath.Dir(made) {
		_ = os.Remove(made) // fails if somebody else has put a file there
	}
	return err
}

// writeNew writes a file that must not exist, and removes it if that fails.
func writeNew(path string, content []byte, mode fs.FileMode) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if err = Fill(f, content); err != nil {
		_ = os.Remove(path)
	}
	return err
}

// Replace gives an existing file new content, and keeps its links, mode and owner.
// If it fails, as on a full disk, the file is as it was.
//
// The content is written beside the file, and then takes its place in one step.
// Where that would lose a hard link or the owner, or the file cannot be renamed
// over, the copy only shows that there is room, and the file is written in place.
func Replace(path string, content []byte) error {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	fresh := path + ".aireadme-new-" + strconv.FormatInt(time.Now().UnixNano(), 36)
	err = writeNew(fresh, content, 0o600)
	if err == nil {
		if swap(fresh, path) {
			return nil
		}
		err = os.Remove(fresh)
	}
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return err
	}

	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	err = overwrite(path, content)
	if err != nil {
		_ = overwrite(path, old) // this needs no new blocks
	}
	return err
}

// swap puts the file fresh in the place of path, and reports whether it could.
func swap(fresh, path string) bool {
	info, err := os.Stat(path)
	return err == nil && canStandIn(fresh, info) && os.Chmod(fresh, info.Mode()) == nil && os.Rename(fresh, path) == nil
}

func overwrite(path string, content []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return Fill(f, content)
}

// Fill makes content all that a newly opened file holds, and closes it. The file is
// cut to size afterwards: ext4 starts to flush one that was emptied first when it is closed.
func Fill(f *os.File, content []byte) error {
	_, err := f.Write(content)
	if err == nil {
		err = f.Truncate(int64(len(content)))
	}
	return errors.Join(err, f.Close()) // some file systems report a full disk only now
}

// DeepestExisting returns path, or the nearest directory above it that exists.
func DeepestExisting(path string) string {
	for !Exists(path) && filepath.Dir(path) != path {
		path = filepath.Dir(path)
	}
	return path
}
