package install

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
)

// This file checks and makes one change of a [Plan], such as an edit of a host's settings.

// An Action is what a [Change] does to its file.
type Action int

// The actions.
const (
	Create Action = iota
	Update
	Delete
	Move           // to Change.To
	MakeExecutable // with the content unchanged
)

// A Change is one step on one file.
type Change struct {
	Action   Action
	Path     string
	To       string
	Old, New string

	executable bool
}

// An Error is a file that stands in the way, with what to do about it.
type Error struct {
	Path    string
	Line    int // 0 if no line is at fault
	Problem string
	Cure    string
	// LeadsOut says that Path is a link that leads out of the project.
	LeadsOut bool
}

func (e *Error) Error() string { return e.At(e.Path) }

// At returns the error's text with another spelling of its path.
func (e *Error) At(path string) string {
	return diag.Problem{Line: e.Line}.Place(path) + ": " + e.Problem
}

// edit returns a Change that creates or updates path, with its present text. The caller sets New.
// If s.pretend supplies a text, it starts from that, so that an edit can be judged before it is made.
func (s Site) edit(path string) (Change, error) {
	if s.pretend != nil {
		if text, ok := s.pretend(path); ok {
			return Change{Action: Update, Path: path, Old: text}, nil
		}
	}
	old, err := files.ReadBytes(path, 1<<24)
	switch {
	case err != nil && !files.Exists(path):
		return Change{Action: Create, Path: path}, nil
	case errors.Is(err, fs.ErrNotExist):
		return Change{}, &Error{Path: path, Problem: "the link leads nowhere",
			Cure: "create the file that it names, or remove the link"}
	case errors.Is(err, files.ErrNotRegular):
		return Change{}, &Error{Path: path, Problem: "not a regular file", Cure: "move it away, then try again"}
	}
	return Change{Action: Update, Path: path, Old: string(old)}, err
}

// check finds, before anything is written, what would stop the change.
func (c Change) check() error {
	switch c.Action {
	case Create:
		dir := files.DeepestExisting(filepath.Dir(c.Path))
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return &Error{Path: dir, Problem: "the hooks need a directory of this name",
				Cure: "make it a directory and move the file into it, or use --global"}
		}
	case Update:
		f, err := os.OpenFile(c.Path, os.O_WRONLY, 0)
		if err != nil {
			return unwritable(c.Path, err)
		}
		return f.Close()
	}
	return nil
}

func unwritable(path string, err error) *Error {
	return &Error{Path: path, Problem: files.Cause(err),
		Cure: "see that the file and its directory can be written, or choose another scope"}
}

var errChangedMeanwhile = errors.New("another program changed it just now")

// apply makes the change, unless the file is no longer as it was when the change was planned.
func (c Change) apply() error {
	switch {
	case c.Action == Create && c.executable:
		return files.Create(c.Path, []byte(c.New), 0o777)
	case c.Action == Create:
		return files.Create(c.Path, []byte(c.New), 0o666)
	case c.Action == Move && files.Exists(c.To):
		return errChangedMeanwhile
	case c.Action == Move:
		return os.Rename(c.Path, c.To)
	}
	now, err := os.ReadFile(c.Path)
	switch {
	case err != nil:
		return err
	case string(now) != c.Old:
		return errChangedMeanwhile
	case c.Action == Delete:
		return os.Remove(c.Path)
	case c.executable && !isExecutable(c.Path):
		err = makeExecutable(c.Path)
	}
	if err != nil || c.New == c.Old {
		return err
	}
	return files.Replace(c.Path, []byte(c.New))
}

// makeExecutable lets all who may read a file run it.
func makeExecutable(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	return os.Chmod(path, info.Mode()|info.Mode()&0o444>>2)
}

// inverse returns the change that gives the file its earlier name and text back.
func (c Change) inverse() Change {
	switch c.Action {
	case Create:
		return Change{Action: Delete, Path: c.Path, Old: c.New}
	case Delete:
		return Change{Action: Create, Path: c.Path, New: c.Old, executable: strings.HasPrefix(c.Old, shebang)}
	case Move:
		return Change{Action: Move, Path: c.To, To: c.Path}
	}
	return Change{Action: Update, Path: c.Path, Old: c.New, New: c.Old}
}
