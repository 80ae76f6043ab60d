package install

import (
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"aireadme/internal/platform/files"
	"aireadme/internal/store"
)

// Lock waits until no other command is changing this user's or this project's files.
// Make the plans after it, so that the files do not change under them.
func Lock(s Site) (unlock func(), err error) {
	// The home directory stands for the global files, and for the list of excludes that worktrees share.
	unlockHome, err := store.LockDir(s.Home)
	if err != nil || files.Same(s.Home, s.Root) {
		return unlockHome, err
	}
	unlockRoot, err := store.LockDir(s.Root)
	if err != nil {
		unlockHome()
		return nil, err
	}
	return func() { unlockRoot(); unlockHome() }, nil
}

// Apply carries out the plan, all or nothing.
func (p Plan) Apply() error {
	// Ctrl-C must not leave the user's own hook moved aside with nothing in its place.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)

	var made []files.Write
	for _, c := range p.Changes {
		writes, err := c.apply()
		made = append(made, writes...)
		if err != nil {
			return takeBack(made, c.Path, err)
		}
	}
	for _, write := range made {
		write.Keep()
	}
	p.pruneDirs()
	return nil
}

// takeBack undoes the writes that came before a failure, and returns the error to show.
func takeBack(made []files.Write, path string, cause error) error {
	failure := unwritable(path, cause)
	switch {
	case errors.Is(cause, errChangedMeanwhile), errors.Is(cause, fs.ErrExist):
		failure.Cure = "try again"
	case !errors.Is(cause, fs.ErrPermission):
		failure.Cure = "this host's files are as they were; see that the disk has room, then try again"
	}
	for _, write := range slices.Backward(made) {
		if err := write.Undo(); err != nil {
			failure.Cure = "an earlier change could not be taken back (" + err.Error() + "); " +
				`mend that, then run "aireadme doctor"`
		}
	}
	return failure
}
