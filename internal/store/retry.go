package store

import (
	"errors"
	"runtime"
	"syscall"
	"time"
)

// On Windows a file cannot be opened while another process renames it, nor be
// replaced while another has it open. Both are over in a moment.
const (
	errAccessDenied     syscall.Errno = 5
	errSharingViolation syscall.Errno = 32
	errDeletePending    syscall.Errno = 303

	busyLimit = 2 * time.Second
)

// retry calls use, which opens or replaces a file of the state directory, until
// no other process is in its way. Outside Windows that is once.
func retry(use func() error) error {
	err := use()
	if runtime.GOOS != "windows" {
		return err
	}
	for start := time.Now(); isBusy(err) && time.Since(start) < busyLimit; {
		time.Sleep(time.Millisecond)
		err = use()
	}
	return err
}

func isBusy(err error) bool {
	return errors.Is(err, errSharingViolation) || errors.Is(err, errAccessDenied) || errors.Is(err, errDeletePending)
}
