package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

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
	if e.Line > 0 {
		path = fmt.Sprintf("%s:%d", path, e.Line)
	}
	return path + ": " + e.Problem
}

// edit returns a Change that creates or updates path, with its present text. The caller sets New.
func edit(path string) (Change, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil && !files.Exists(path):
		return Change{Action: Create, Path: path}, nil
	case errors.Is(err, fs.ErrNotExist):
		return Change{}, &Error{Path: path, Problem: "the link leads nowhere",
			Cure: "create the file that it names, or remove the link"}
	case err == nil && !info.Mode().IsRegular():
		return Change{}, &Error{Path: path, Problem: "not a regular file", Cure: "move it away, then try again"}
	}
	old, err := os.ReadFile(path)
	return Change{Action: Update, Path: path, Old: string(old)}, err
}

// edit is like the function [edit], but starts from the text that h.pretend supplies, if any.
func (h Host) edit(path string) (Change, error) {
	if h.pretend != nil {
		if text, ok := h.pretend(path); ok {
			return Change{Action: Update, Path: path, Old: text}, nil
		}
	}
	return edit(path)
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

// errChangedMeanwhile says that a file is no longer as it was when the change was planned.
var errChangedMeanwhile = errors.New("another program changed it just now")

// apply makes the change. It returns the writes that were made, even if a later one failed.
func (c Change) apply() ([]files.Write, error) {
	if c.Action != Create && c.Action != Move {
		now, err := os.ReadFile(c.Path)
		if err != nil {
			return nil, err
		}
		if string(now) != c.Old {
			return nil, errChangedMeanwhile
		}
	}
	var writes []files.Write
	if c.Action != MakeExecutable {
		write, err := c.write()
		if err != nil {
			return nil, err
		}
		writes = append(writes, write)
	}
	if c.executable {
		write, err := files.MakeExecutable(c.Path)
		if err != nil {
			return writes, err
		}
		writes = append(writes, write)
	}
	return writes, nil
}

func (c Change) write() (files.Write, error) {
	switch c.Action {
	case Create:
		return files.Create(c.Path, []byte(c.New), 0o666)
	case Delete:
		return files.Remove(c.Path)
	case Move:
		return files.Move(c.Path, c.To)
	}
	return files.Replace(c.Path, []byte(c.New))
}
