package record

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"time"

	"aireadme/internal/platform/codec"
	"aireadme/internal/store"
)

const (
	// version goes into the names of the files, so that two releases do not share them.
	// Raise it with any change to the fields that are stored.
	version = "changes 6 "
	// lifetime is how long a change and a copy last.
	lifetime = 7 * 24 * time.Hour
)

var records = store.Cache{Folder: "changes", Lifetime: lifetime}

// A tree is the record of one working tree. It is a cache: one that is missing or
// damaged starts empty, and then nothing that has changed so far is any agent's.
type tree struct {
	stored
	root string
	// dirty has each uncommitted file as the last look saw it. There may be thousands,
	// so they have a file of their own, which most events do not read.
	dirty           map[string]State
	file, dirtyFile stateFile
	unlock          func()
	hadBreaches     bool
}

// stored is the part of a tree that is in its main file.
type stored struct {
	// Changes has the files that an agent has changed, or is about to, by absolute path.
	Changes map[string]*Change
	// Shelved has what git has taken out of the tree during an agent's call, as in a
	// stash. If that content comes back, it is whoever's it was.
	Shelved map[string][]*Change
	// Copies has the latest copy of each file that a model has heard of a breach in.
	Copies map[string]fileCopy
	// Calls has the calls that are running, and those that still wait for a look.
	Calls []*call
	// Passed has the time of each step's last pass, for the changes that a later look finds.
	Passed map[string]int64
	// LastCommitted has the files of the latest commits that an agent made.
	LastCommitted []string

	// Head is the commit at the last look, and LookedAt the time at which that began.
	Head     string
	LookedAt int64
	// SlowLooks counts the latest looks that took too long, or failed.
	SlowLooks int
}

func newTree(root string) *tree {
	return &tree{root: root, stored: stored{
		Changes: map[string]*Change{}, Shelved: map[string][]*Change{}, Copies: map[string]fileCopy{},
		Passed: map[string]int64{},
	}}
}

// open locks and reads the stored record.
func (t *tree) open() (err error) {
	if t.unlock, err = store.LockKey("changes-locks", t.root, store.HookWait); err != nil {
		return err
	}
	t.file.key, t.dirtyFile.key = version+t.root, version+"dirty "+t.root
	if found := codec.Unmarshal[stored](t.file.read()); found.Changes != nil {
		t.stored = *found
	}
	t.hadBreaches = t.hasBreaches()
	oldest := time.Now().Add(-lifetime).UnixNano()
	maps.DeleteFunc(t.Changes, func(_ string, c *Change) bool { return c.At < oldest })
	maps.DeleteFunc(t.Shelved, func(_ string, shelf []*Change) bool {
		return len(shelf) == 0 || shelf[len(shelf)-1].At < oldest
	})
	maps.DeleteFunc(t.Copies, func(_ string, c fileCopy) bool { return c.ToldAt < oldest })
	t.dropCalls(func(c *call) bool { return c.Began < oldest })
	return nil
}

// close saves the record, if it has changed, and unlocks it.
func (t *tree) close() error {
	if t.unlock == nil {
		return nil
	}
	defer t.unlock()
	err := t.file.write(&t.stored)
	if t.dirty != nil {
		err = errors.Join(err, t.dirtyFile.write(&t.dirty))
	}
	if hasBreaches := t.hasBreaches(); hasBreaches || t.hadBreaches {
		err = errors.Join(err, records.Save(breachesKey+t.root, strconv.FormatBool(hasBreaches)))
	}
	return err
}

// breachesKey names a text beside the record, which says whether that has a breach or a
// copy. So an event can tell without the lock.
const breachesKey = version + "breaches "

func hasBreachesOnRecord(root string) bool { return records.Load(breachesKey+root) == "true" }

func (t *tree) hasBreaches() bool {
	for _, c := range t.Changes {
		if len(c.Blames) > 0 {
			return true
		}
	}
	return len(t.Copies) > 0
}

// lastSeen returns the uncommitted files as the last look saw them.
func (t *tree) lastSeen() map[string]State {
	if t.dirty == nil {
		t.dirty = *codec.Unmarshal[map[string]State](t.dirtyFile.read())
	}
	if t.dirty == nil {
		// Without them, the next look can only start afresh.
		t.dirty, t.LookedAt = map[string]State{}, 0
	}
	return t.dirty
}

func (t *tree) sortedChanges() (changes []*Change) {
	for _, path := range slices.Sorted(maps.Keys(t.Changes)) {
		changes = append(changes, t.Changes[path])
	}
	return changes
}

// concerns reports whether some agents have changes in the tree, and whether they have
// calls under way there or news waiting.
func (t *tree) concerns(isAmong func(agent string) bool) (isInvolved, isBusy bool) {
	for _, c := range t.Changes {
		isInvolved = isInvolved || (slices.ContainsFunc(c.Authors, isAmong) && (c.isPending() || len(c.Steps) > 0))
		isBusy = isBusy || slices.ContainsFunc(c.NewTo, isAmong)
	}
	return isInvolved, isBusy || slices.ContainsFunc(t.Calls, func(c *call) bool { return isAmong(c.Author) })
}

func (t *tree) dropCalls(unwanted func(*call) bool) { t.Calls = slices.DeleteFunc(t.Calls, unwanted) }

// A stateFile is a part of the record that is saved only if it has changed.
type stateFile struct{ key, body string }

func (f *stateFile) read() string {
	f.body = records.Load(f.key)
	return f.body
}

func (f *stateFile) write(record any) error {
	if body := codec.Marshal(record); body != f.body {
		return records.Save(f.key, body)
	}
	return nil
}
