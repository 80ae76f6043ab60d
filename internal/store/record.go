package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/natefinch/atomic"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/term"
)

// Version is the format that this release reads and writes. A release that
// adds a field which an older one must not drop raises it.
const Version = 1

const maxBytes = 16 << 20

// Records is a folder of the state directory that holds the user's data. Each project has
// a JSON file there, with a list of items. The file carries a format version, is replaced
// atomically, and is never overwritten when it is unreadable or comes from a newer release.
type Records[T any] struct {
	Folder string
	// List is the key of the items in the file.
	List string
}

// A header is what a record says of itself. Its file's name is only a digest of the project.
type header struct {
	Version int
	Project string
}

// Load returns a project's items, those under other spellings of its path included.
func (r Records[T]) Load(project string) (all []T, err error) {
	for _, spelling := range append(otherSpellings(r.Folder, project), project) {
		items, err := r.read(spelling)
		if err != nil {
			return nil, err
		}
		all = append(all, items...)
	}
	return all, nil
}

// read returns the items of one file. A missing file has none.
func (r Records[T]) read(project string) (items []T, err error) {
	path, err := Path(r.Folder, project, ".json")
	if err != nil {
		return nil, err
	}
	data, err := ReadFile(path, maxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	data = []byte(files.Decode(data)) // it may have been repaired in an editor
	var have header
	var fields map[string]json.RawMessage
	err = cmp.Or(err, json.Unmarshal(data, &have), json.Unmarshal(data, &fields))
	switch want := (header{Version, string([]rune(project))}); { // as JSON keeps a name that is not UTF-8
	case have.Version > Version:
		return nil, diag.WithHint(fmt.Errorf("%s has format %d, from a newer aireadme", path, have.Version),
			"upgrade aireadme")
	case err == nil && have != want:
		err = fmt.Errorf("it is not the record of %s", project)
	case err == nil && fields[r.List] != nil:
		err = json.Unmarshal(fields[r.List], &items)
	}
	if err != nil {
		return nil, diag.WithHint(fmt.Errorf("%s cannot be read: %s", path, files.Cause(err)),
			"repair it, or move it away to start afresh")
	}
	return items, nil
}

// Update replaces a project's items by what change makes of them, while no other process can do the same.
func (r Records[T]) Update(project string, change func([]T) []T) error {
	unlock, err := LockKey(r.Folder, project, HookWait)
	if err != nil {
		return err
	}
	defer unlock()
	items, err := r.Load(project)
	if err != nil {
		return err
	}
	var data bytes.Buffer
	record := map[string]any{"version": Version, "project": project, r.List: change(items)}
	if err := term.JSON(&data, record); err != nil {
		return err
	}
	// The last step is our own, since only its error says whether a reader was in the way.
	path, _ := Path(r.Folder, project, ".json") // the lock lies beside it
	if err := atomic.WriteFile(path+".new", &data); err != nil {
		return err
	}
	err = retry(func() error { return os.Rename(path+".new", path) })
	if err == nil && otherSpellings(r.Folder, project) != nil {
		return markMerged(path)
	}
	return err
}

// Clear drops a project's items, and reports whether there were any.
func (r Records[T]) Clear(project string) (had bool, err error) {
	err = r.Update(project, func(items []T) []T {
		had = len(items) > 0
		return []T{}
	})
	return had, err
}
