package install

import (
	"errors"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// Apply carries out the plan, all or nothing.
func (p Plan) Apply() error {
	// Ctrl-C must not leave the user's own hook moved aside with nothing in its place.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(signals)

	for i, c := range p.Changes {
		if err := c.apply(); err != nil {
			return p.takeBack(i, err)
		}
	}
	p.pruneDirs(p.Changes...)
	return nil
}

// takeBack undoes the changes before the one that failed, and returns the error to show.
func (p Plan) takeBack(failed int, cause error) error {
	failure := unwritable(p.Changes[failed].Path, cause)
	switch {
	case errors.Is(cause, errChangedMeanwhile), errors.Is(cause, fs.ErrExist):
		failure.Cure = "try again"
	case !errors.Is(cause, fs.ErrPermission):
		failure.Cure = "this host's files are as they were; see that the disk has room, then try again"
	}
	for _, c := range slices.Backward(p.Changes[:failed]) {
		if err := c.inverse().apply(); err != nil {
			failure.Cure = "an earlier change could not be taken back (" + err.Error() + "); " +
				`mend that, then run "aireadme doctor"`
		}
		p.pruneDirs(c.inverse())
	}
	return failure
}
