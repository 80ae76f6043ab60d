package store

import (
	"bytes"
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

// A Header is embedded in every record.
type Header struct {
	Version int `json:"version"`
	// Project is what the file belongs to. Its name is only a digest of that.
	Project string `json:"project"`
}

func (h *Header) header() *Header { return h }

// A Record is the user's data in the state directory: a JSON file that carries a
// format version, is replaced atomically, and is never overwritten when it is
// unreadable or comes from a newer release. In Go it is a pointer to a struct
// that embeds Header.
type Record interface {
	header() *Header
	// Merge adds what another stored record of the same project holds.
	Merge(stored []byte) error
}

// Load reads the project's record in a folder of the state directory. A
// missing file is an empty record.
func Load(folder, project string, into Record) error {
	path, err := Path(folder, project, ".json")
	if err == nil {
		_, err = load(path, project, into)
	}
	return err
}

// load also reports whether the record has taken in others, which are yet to be saved with it.
func load(path, project string, into Record) (merged bool, err error) {
	if err := read(path, project, into); err != nil {
		return false, err
	}
	return mergeOtherSpellings(path, project, into)
}

func read(path, project string, into Record) error {
	want := Header{Version, string([]rune(project))} // as JSON keeps a name that is not UTF-8
	var text string
	err := Retry(func() (err error) {
		text, err = files.Read(path, maxBytes)
		return err
	})
	data := []byte(text)
	if errors.Is(err, fs.ErrNotExist) {
		*into.header() = want
		return nil
	}
	var have Header
	if err == nil {
		err = json.Unmarshal(data, &have)
	}
	switch {
	case have.Version > Version:
		return diag.WithHint(fmt.Errorf("%s has format %d, from a newer aireadme", path, have.Version),
			"upgrade aireadme")
	case err == nil && have != want:
		err = fmt.Errorf("it is not the record of %s", project)
	case err == nil:
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return unreadable(path, err)
	}
	return nil
}

func unreadable(path string, err error) error {
	return diag.WithHint(fmt.Errorf("%s cannot be read: %s", path, files.Cause(err)),
		"repair it, or move it away to start afresh")
}

// Update loads the record, calls change and saves the result, while no other
// process can do the same.
func Update(folder, project string, r Record, change func()) error {
	path, err := Path(folder, project, ".json")
	if err != nil {
		return err
	}
	unlock, err := lockKey(folder, project, recordTimeout)
	if err != nil {
		return err
	}
	defer unlock()
	merged, err := load(path, project, r)
	if err != nil {
		return err
	}
	change()
	var data bytes.Buffer
	if err := term.JSON(&data, r); err != nil {
		return err
	}
	// The last step is our own, since only its error says whether a reader was in the way.
	fresh := path + ".new"
	if err := atomic.WriteFile(fresh, &data); err != nil {
		return err
	}
	if err := Retry(func() error { return os.Rename(fresh, path) }); err != nil || !merged {
		return err
	}
	return markMerged(path)
}
