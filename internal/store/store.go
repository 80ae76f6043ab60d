// Package store says where aireadme keeps what it remembers: outside every
// project, and readable by its owner only.
package store

import (
	"errors"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"aireadme/internal/platform/files"
)

// The modes of everything in the state directory.
const (
	DirMode  = 0o700
	FileMode = 0o600
)

// Dir returns the state directory, which may not exist yet.
func Dir() (string, error) {
	dir := os.Getenv("AIREADME_STATE_DIR")
	if dir != "" {
		return filepath.Abs(dir)
	}
	dir = os.Getenv("XDG_STATE_HOME")
	if filepath.IsAbs(dir) {
		return filepath.Join(dir, "aireadme"), nil
	}
	var base string
	var err error
	switch runtime.GOOS {
	case "windows":
		base, err = os.UserCacheDir() // %LocalAppData%
	case "darwin":
		base, err = os.UserConfigDir() // ~/Library/Application Support
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "state")
	}
	return filepath.Join(base, "aireadme"), err
}

// Path returns the place, in one folder of the state directory, of the file
// that belongs to key. The key may be any text, such as a project's root.
// Trust and checkpoints are found by this name, so it must never change.
func Path(folder, key, extension string) (string, error) {
	dir, err := Dir()
	return filepath.Join(dir, folder, Digest(key)+extension), err
}

// Digest returns a short name for a text. It is no defence against forgery.
func Digest(parts ...string) string {
	h := fnv.New64a()
	for _, part := range parts {
		_, _ = io.WriteString(h, part)
		_, _ = h.Write([]byte{0})
	}
	return strconv.FormatUint(h.Sum64(), 36)
}

// OpenFile opens a file of the state directory, making it and its folder if
// they are missing.
func OpenFile(path string, flag int) (f *os.File, err error) {
	flag |= os.O_CREATE | syscall.O_NONBLOCK // a pipe in its place must not hang the hook
	open := func() error {
		f, err = os.OpenFile(path, flag, FileMode)
		return err
	}
	if errors.Is(retry(open), fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(path), DirMode); err == nil {
			err = retry(open)
		}
	}
	return f, err
}

// ReadFile returns a file of the state directory that has at most limit bytes.
func ReadFile(path string, limit int64) (data []byte, err error) {
	err = retry(func() error {
		data, err = files.ReadBytes(path, limit)
		return err
	})
	return data, err
}

// Prune removes the files of a folder of caches that have not been written for
// maxAge. It does the work at most once a day, and failing is harmless.
func Prune(dir string, maxAge time.Duration) {
	stamp := filepath.Join(dir, ".pruned")
	info, err := os.Stat(stamp)
	if err == nil && time.Since(info.ModTime()) < 24*time.Hour {
		return
	}
	if os.WriteFile(stamp, nil, FileMode) != nil {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil && time.Since(info.ModTime()) > maxAge {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}

// Once reports whether this is the first call with the key. It is for what must
// not be repeated when the state directory itself has failed, so it leaves an
// empty file in the system's temporary directory. If it cannot, it says yes.
func Once(key ...string) bool {
	dir, _ := Dir()
	name := filepath.Join(os.TempDir(), "aireadme-once-"+Digest(append(key, dir)...))
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, FileMode)
	if err == nil {
		f.Close()
	}
	return !errors.Is(err, fs.ErrExist)
}
