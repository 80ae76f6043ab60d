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

// A Transaction carries out the plans of one command, all or nothing. Make the
// plans after [Begin], so that no other command changes the files under them.
type Transaction struct {
	// Aborted says that a write failed, and that all the plans were taken back.
	Aborted bool

	unlocks []func()
	signals chan os.Signal
	writes  []files.Write
	// cleanups are what cannot be undone, and so waits for the end.
	cleanups []func()
}

// Begin waits until no other command is changing this user's or this project's
// files. The caller must call End.
func Begin(s Site) (*Transaction, error) {
	// The home directory stands for the global files, and for the list of excludes
	// that worktrees share.
	dirs := []string{s.Home, s.Root}
	if files.Same(s.Home, s.Root) {
		dirs = dirs[1:]
	}
	t := &Transaction{signals: make(chan os.Signal, 1)}
	for _, dir := range dirs {
		unlock, err := store.LockDir(dir)
		if err != nil {
			t.End()
			return nil, err
		}
		t.unlocks = append(t.unlocks, unlock)
	}
	return t, nil
}

// Apply carries out a plan. If one of its files may not be written, only that plan
// is taken back. Any other failure, such as a full disk, aborts the transaction.
func (t *Transaction) Apply(p Plan) error {
	// From the first write on, Ctrl-C waits for the last.
	signal.Notify(t.signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)

	var cleanups []func()
	for _, path := range p.toMark {
		existing := files.DeepestExisting(path)
		cleanups = append(cleanups, func() { p.site.markExisting(path, existing) })
	}
	earlier := len(t.writes)
	for _, c := range p.Changes {
		writes, err := c.apply()
		t.writes = append(t.writes, writes...)
		if err != nil {
			return t.fail(c.Path, err, earlier)
		}
	}
	t.cleanups = append(append(t.cleanups, cleanups...), p.pruneDirs)
	return nil
}

// fail takes back what the failure of a write calls for. The plans before the
// present one made the first earlier writes.
func (t *Transaction) fail(path string, cause error, earlier int) error {
	failure := unwritable(path, cause)
	if !errors.Is(cause, fs.ErrPermission) {
		t.Aborted, t.cleanups, earlier = true, nil, 0
		failure.Cure = "nothing was changed; see that the disk has room, then try again"
	}
	if errors.Is(cause, errChangedMeanwhile) || errors.Is(cause, fs.ErrExist) {
		failure.Cure = "nothing was changed; try again"
	}
	for _, write := range slices.Backward(t.writes[earlier:]) {
		if err := write.Undo(); err != nil {
			failure.Cure = "an earlier change could not be taken back (" + err.Error() + "); " +
				`mend that, then run "aireadme doctor"`
		}
	}
	t.writes = t.writes[:earlier]
	return failure
}

// End keeps what was applied, and lets other commands go on.
func (t *Transaction) End() {
	for _, write := range t.writes {
		write.Keep()
	}
	for _, step := range slices.Concat(t.cleanups, t.unlocks) {
		step()
	}
	signal.Stop(t.signals)
}
