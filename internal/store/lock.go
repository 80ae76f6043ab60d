package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"aireadme/internal/platform/diag"
)

// HookWait is how long to wait for a lock in code that a hook may run.
const HookWait = 5 * time.Second

// LockDir waits until no other command of ours is changing the user's files in a
// directory. It locks the directory itself, which needs neither disk space nor a state
// directory. Where the system cannot do that, it uses a file in the state directory.
// Where that fails too, the caller goes on without a lock.
func LockDir(dir string) (unlock func(), err error) {
	unlock, err = Lock(flock.New(dir, flock.SetFlag(os.O_RDONLY)), time.Minute)
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		unlock, err = LockKey("locks", dir, time.Minute)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, diag.WithHint(fmt.Errorf("another program holds a lock on %s", dir), "try again when it has ended")
	case err != nil:
		return func() {}, nil
	}
	return unlock, nil
}

// LockKey waits until no other process holds the lock of key in a folder of the
// state directory.
func LockKey(folder, key string, timeout time.Duration) (unlock func(), err error) {
	path, err := Path(folder, key, ".lock")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), DirMode); err != nil {
		return nil, err
	}
	return Lock(flock.New(path, flock.SetPermissions(FileMode)), timeout)
}

// Lock waits for a lock. After the timeout its error is [context.DeadlineExceeded].
func Lock(lock *flock.Flock, timeout time.Duration) (unlock func(), err error) {
	locked, err := lock.TryLock() // the usual case needs no timer
	if !locked && err == nil {
		ctx, cancel := context.WithTimeout(context.Background(), timeout)
		defer cancel()
		_, err = lock.TryLockContext(ctx, 2*time.Millisecond)
	}
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	return func() { _ = lock.Unlock() }, nil
}
