// Package checkpoint keeps the state of the work in one worktree between
// conversations. Each conversation has an entry of its own, so two at once
// lose nothing of each other's.
//
// A checkpoint holds no file content and no tool output. Callers pass what
// people and models wrote through [Scrub], and commands through [Brief].
package checkpoint

import (
	"cmp"
	"slices"
	"time"

	"aireadme/internal/store"
)

var checkpoints = store.Records[Entry]{Folder: "checkpoints", List: "conversations"}

// Bounds on one checkpoint.
const (
	maxEntries = 20
	maxFiles   = 100
	maxFailing = 10
)

// A Checkpoint is the saved work of one worktree.
type Checkpoint struct {
	Entries []Entry // newest first
}

// An Entry is what one conversation did.
type Entry struct {
	Session string    `json:"session"`
	Started time.Time `json:"started"`
	Saved   time.Time `json:"saved"`
	// Task is the user's first message and Request the latest, if there are more.
	Task    string   `json:"task,omitempty"`
	Request string   `json:"request,omitempty"`
	Files   []string `json:"files,omitempty"`   // from the root, newest first
	Failing []string `json:"failing,omitempty"` // newest first
	Answer  string   `json:"answer,omitempty"`
	// Notes are a lighter model's account of the work.
	Notes string `json:"notes,omitempty"`
}

// News is what has happened in a conversation since it was last saved.
type News struct {
	Session string
	Prompts []string
	Files   store.Set
	// Failed and Passed are commands, by how they last ended.
	Failed, Passed store.Set
	Answer, Notes  string
}

// newestFirst orders stored entries. Of two for one conversation, which a project may
// have under two spellings of its path, the later stays.
func newestFirst(stored []Entry) *Checkpoint {
	slices.SortStableFunc(stored, func(a, b Entry) int { return b.Saved.Compare(a.Saved) })
	c := &Checkpoint{}
	for _, entry := range stored {
		if c.index(entry.Session) < 0 {
			c.Entries = append(c.Entries, entry)
		}
	}
	return c
}

// Load returns the checkpoint of the worktree at root, which may be empty.
func Load(root string) (*Checkpoint, error) {
	stored, err := checkpoints.Load(root)
	return newestFirst(stored), err
}

// Save adds news to its conversation's entry. Saving it twice does no harm.
func Save(root string, news News, now time.Time) error {
	now = now.UTC().Truncate(time.Second)
	return checkpoints.Update(root, func(stored []Entry) []Entry {
		entries := newestFirst(stored).ownFirst(news.Session)
		if len(entries) == 0 || entries[0].Session != news.Session {
			entries = slices.Insert(entries, 0, Entry{Session: news.Session, Started: now})
		}
		entries[0].add(news)
		entries[0].Saved = now
		return entries[:min(len(entries), maxEntries)]
	})
}

// Clear drops the checkpoint of the worktree at root, and reports whether there
// was one.
func Clear(root string) (had bool, err error) { return checkpoints.Clear(root) }

// Notes returns the notes that a conversation's next ones build on: its own, or
// else the newest.
func (c *Checkpoint) Notes(session string) string {
	for _, e := range c.ownFirst(session) {
		if e.Notes != "" {
			return e.Notes
		}
	}
	return ""
}

func (c *Checkpoint) index(session string) int {
	return slices.IndexFunc(c.Entries, func(e Entry) bool { return e.Session == session })
}

// ownFirst returns the entries as one conversation sees them: with its own first.
func (c *Checkpoint) ownFirst(session string) []Entry {
	i := c.index(session)
	if i < 0 {
		return c.Entries
	}
	return slices.Concat(c.Entries[i:i+1], c.Entries[:i], c.Entries[i+1:])
}

func (e *Entry) add(news News) {
	for _, prompt := range news.Prompts {
		if e.Task == "" {
			e.Task = prompt
		} else if prompt != e.Task {
			e.Request = prompt
		}
	}
	e.Files = movedToFront(e.Files, news.Files, maxFiles)
	e.Failing = slices.DeleteFunc(e.Failing, func(command string) bool { return slices.Contains(news.Passed, command) })
	e.Failing = movedToFront(e.Failing, news.Failed, maxFailing)
	e.Answer, e.Notes = cmp.Or(news.Answer, e.Answer), cmp.Or(news.Notes, e.Notes)
}

// movedToFront moves one item after another to the front of a bounded list.
func movedToFront(list, items []string, limit int) []string {
	for _, item := range items {
		list = slices.DeleteFunc(list, func(have string) bool { return have == item })
		list = slices.Insert(list[:min(len(list), limit-1)], 0, item)
	}
	return list
}
