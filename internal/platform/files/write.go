package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// A Write is a change to the disk that can still be taken back, even if the disk
// has filled up since. Call one of its two methods.
type Write struct {
	undo func() error
	// aside is where the file's earlier self waits, or "".
	aside string
}

// Undo puts back what was there.
func (w Write) Undo() error { return w.undo() }

// Keep makes the change final.
func (w Write) Keep() {
	if w.aside != "" {
		_ = os.Remove(w.aside)
	}
}

// setAside returns the Write that is undone by moving aside back to path.
func setAside(aside, path string) Write {
	return Write{aside: aside, undo: func() error { return os.Rename(aside, path) }}
}

// nameBeside returns a name in the file's directory that nothing has.
func nameBeside(path, purpose string) string {
	return path + ".aireadme-" + purpose + "-" + strconv.FormatInt(time.Now().UnixNano(), 36)
}

// Remove removes a file or a link.
func Remove(path string) (Write, error) {
	aside := nameBeside(path, "old")
	return setAside(aside, path), os.Rename(path, aside)
}

// Move gives a file a name that must be free.
func Move(from, to string) (Write, error) {
	if Exists(to) {
		return Write{}, &fs.PathError{Op: "move", Path: to, Err: fs.ErrExist}
	}
	return Write{undo: func() error { return os.Rename(to, from) }}, os.Rename(from, to)
}

// MakeExecutable lets all who may read a file run it.
func MakeExecutable(path string) (Write, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Write{}, err
	}
	mode := info.Mode()
	wanted := mode | mode&0o444>>2
	if wanted == mode { // only its owner may set a file's mode, even to what it is
		return Write{undo: func() error { return nil }}, nil
	}
	return Write{undo: func() error { return os.Chmod(path, mode) }}, os.Chmod(path, wanted)
}

// Create makes a file with all its content, and the directories above it. If it
// fails, as on a full disk, it leaves nothing behind.
func Create(path string, content []byte, mode fs.FileMode) (Write, error) {
	dir := filepath.Dir(path)
	existing := DeepestExisting(dir)
	removeDirs := func() {
		for made := dir; made != existing; made = filepath.Dir(made) {
			_ = os.Remove(made) // fails if somebody else has put a file there
		}
	}
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		err = writeNew(path, content, mode)
	}
	if err != nil {
		removeDirs()
		return Write{}, err
	}
	return Write{undo: func() error {
		defer removeDirs()
		return os.Remove(path)
	}}, nil
}

// writeNew writes a file that must not exist, and removes it if that fails.
func writeNew(path string, content []byte, mode fs.FileMode) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = f.Write(content)
	// Some file systems report a full disk only when the file is closed.
	err = errors.Join(err, f.Close())
	if err != nil {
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
func Replace(path string, content []byte) (Write, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return Write{}, err
	}
	fresh := nameBeside(path, "new")
	err = writeNew(fresh, content, 0o600)
	if err == nil {
		write, swapped := swap(fresh, path)
		if swapped {
			return write, nil
		}
		err = os.Remove(fresh)
	}
	if err != nil && !errors.Is(err, fs.ErrPermission) {
		return Write{}, err
	}

	old, err := os.ReadFile(path)
	if err != nil {
		return Write{}, err
	}
	write := Write{undo: func() error { return overwrite(path, old) }}
	err = overwrite(path, content)
	if err != nil {
		_ = write.Undo() // this needs no new blocks
	}
	return write, err
}

// swap puts the file fresh in the place of path, and reports whether it could.
func swap(fresh, path string) (Write, bool) {
	info, err := os.Stat(path)
	if err != nil || !canStandIn(fresh, info) || os.Chmod(fresh, info.Mode()) != nil {
		return Write{}, false
	}
	aside := nameBeside(path, "old")
	if os.Link(path, aside) != nil || os.Rename(fresh, path) != nil {
		_ = os.Remove(aside)
		return Write{}, false
	}
	return setAside(aside, path), true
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
	return errors.Join(err, f.Close())
}

// DeepestExisting returns path, or the nearest directory above it that exists.
func DeepestExisting(path string) string {
	for !Exists(path) && filepath.Dir(path) != path {
		path = filepath.Dir(path)
	}
	return path
}
