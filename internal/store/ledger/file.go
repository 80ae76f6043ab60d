package ledger

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"aireadme/internal/platform/codec"
	"aireadme/internal/store"
)

// On disk a ledger is its sealed body, and room to grow. The file is overwritten in
// place, since replacing it would cost more than the rest of an event.
const (
	// start skips the first byte, which on Windows the lock makes unreadable.
	start     = 1
	maxBytes  = 8 << 20
	blockSize = 4 << 10
	maxIdle   = 30 * 24 * time.Hour
	// lockWait is far above what a crowd of hooks needs, and far below the
	// time after which a host gives up on one.
	lockWait = 3 * time.Second
)

// version goes into the name of a ledger's file. Two releases may serve one
// conversation, the user's own and a project's copy. If they shared a file, each
// would wipe the other's note that a write was held back to deliver its rules,
// and would hold back the agent's retry too.
// Raise it with any change to the fields of a record, or to what they mean.
const version = "ledger 15"

// ErrBusy means that another hook of the conversation kept the ledger too long.
var ErrBusy = errors.New("another aireadme process is holding its record of this conversation")

type file struct {
	*os.File
	lock *flock.Flock
	body string
}

// Open locks and reads the ledger of a conversation. With an error it returns
// an empty ledger that lives only in memory, so that work can go on.
func Open(session string) (*Ledger, error) {
	l := &Ledger{opened: map[string]*Agent{}}
	path, err := store.Path("conversations", version+" "+session, "")
	if err != nil {
		return l, err
	}
	f, err := store.OpenFile(path, os.O_RDWR)
	if err != nil {
		return l, err
	}
	l.file = &file{File: f, lock: flock.New(path, flock.SetFlag(os.O_RDWR))}
	if err := l.load(); err != nil {
		return l, err
	}
	if l.file.body == "" {
		store.Prune(filepath.Dir(path), maxIdle)
		return l, l.Reserve(0)
	}
	return l, nil
}

func (l *Ledger) load() error {
	_, err := store.Lock(l.file.lock, lockWait)
	if errors.Is(err, context.DeadlineExceeded) {
		err = ErrBusy
	}
	if err == nil {
		err = l.file.read()
	}
	if err != nil {
		l.Close()
		return err
	}
	l.shared = *codec.Unmarshal[shared](l.file.body)
	clear(l.opened)
	return nil
}

func (f *file) read() error {
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	f.body = ""
	if size > maxBytes {
		return f.Truncate(0)
	}
	data := make([]byte, max(size-start, 0))
	_, err = f.ReadAt(data, start)
	f.body = store.Unseal(data)
	return err
}

// Reserve takes room on the disk, so that the ledger can be saved after growing by
// extra bytes. On failure the file is closed, and [Ledger.Stored] reports false.
//
// The hook saves only after it has printed its reply, so that being killed
// never leaves a record of text that was not sent. Reserve lets it know
// beforehand that it can remember having held a write back.
func (l *Ledger) Reserve(extra int) error {
	if l.file == nil {
		return nil
	}
	data := store.Seal(l.file.body)
	room := make([]byte, ((len(data)+extra)/blockSize+1)*blockSize)
	copy(room, data)
	if _, err := l.file.WriteAt(room, start); err != nil {
		l.Close()
		return err
	}
	return nil
}

// Save writes the ledger if it has changed.
func (l *Ledger) Save() error {
	if l.file == nil {
		return nil
	}
	body := l.encode()
	if body == l.file.body {
		return nil
	}
	if _, err := l.file.WriteAt(store.Seal(body), start); err != nil {
		return fmt.Errorf("saving the ledger: %w", err)
	}
	l.file.body = body
	return nil
}

// Unlocked saves the ledger, lets other hooks at it while slow work runs, and
// reads it anew. Records fetched before the call must be fetched again.
func (l *Ledger) Unlocked(work func()) error {
	if l.file == nil {
		work()
		return nil
	}
	saved := l.Save()
	_ = l.file.lock.Unlock() // if it fails, others wait and then go on without
	work()
	return errors.Join(saved, l.load())
}

// Close releases the ledger without saving it.
func (l *Ledger) Close() {
	if l.file != nil {
		_ = l.file.lock.Unlock() // the lock ends with the process in any case
		l.file.Close()
		l.file = nil
	}
}
