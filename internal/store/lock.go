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

const (
	// recordTimeout is short, since a hook may be the one that waits.
	recordTimeout = 5 * time.Second
	dirTimeout    = time.Minute
)

// LockDir waits until no other command of ours is changing the user's files in a
// directory. It locks the directory itself, which needs neither space nor a state
// directory. Where the system cannot do that, it uses a file in the state directory.
// Where that fails too, the caller goes on without a lock.
func LockDir(dir string) (unlock func(), err error) {
	unlock, err = holdLock(flock.New(dir, flock.SetFlag(os.O_RDONLY)), dirTimeout)
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		unlock, err = lockKey("locks", dir, dirTimeout)
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, diag.WithHint(fmt.Errorf("another program holds a lock on %s", dir), "try again when it has ended")
	case err != nil:
		return func() {}, nil
	}
	return unlock, nil
}

// LockKey is lockKey for a hook, which must not wait long.
func LockKey(folder, key string) (unlock func(), err error) {
	return lockKey(folder, key, recordTimeout)
}

// lockKey waits until no other process holds the lock of key in a folder of the
// state directory.
func lockKey(folder, key string, timeout time.Duration) (unlock func(), err error) {
	path, err := Path(folder, key, ".lock")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), DirMode); err != nil {
		return nil, err
	}
	return holdLock(flock.New(path, flock.SetPermissions(FileMode)), timeout)
}

func holdLock(lock *flock.Flock, timeout time.Duration) (unlock func(), err error) {
	if err := Lock(lock, timeout); err != nil {
		return nil, fmt.Errorf("locking %s: %w", lock.Path(), err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// Lock waits for a lock. After the timeout it returns [context.DeadlineExceeded].
func Lock(lock *flock.Flock, timeout time.Duration) error {
	if locked, err := lock.TryLock(); locked || err != nil {
		return err // the usual case, which needs no timer
	}
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	_, err := lock.TryLockContext(ctx, 2*time.Millisecond)
	return err
}
