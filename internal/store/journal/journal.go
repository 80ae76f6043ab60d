// Package journal stores what the hook did, one log for each project.
//
// A log is a bounded cache. It holds names and counts, never a file's content
// or a command's arguments.
package journal

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"aireadme/internal/platform/diag"
	"aireadme/internal/store"
)

// A Verb says what the hook did. The values appear in "aireadme log --json".
type Verb string

// The things that the hook does.
const (
	Delivered Verb = "delivered" // sent a rule's text
	Repeated  Verb = "repeated"  // sent it again, since it had faded
	Reminded  Verb = "reminded"  // named a rule for the agent to read
	Held      Verb = "held"      // put off a write until a rule had been seen
	Refused   Verb = "refused"   // turned down a call that breaks a rule or guard
	Ended     Verb = "ended"     // ended the task, since the host could not refuse a call
	Rewrote   Verb = "rewrote"   // changed a shell command
	Ran       Verb = "ran"       // ran a configured command
	Reported  Verb = "reported"  // told the model of a fault in what it wrote
	Warned    Verb = "warned"    // told the user of a problem
	Asked     Verb = "asked"     // asked the model for lessons, or the user for consent
	Credited  Verb = "credited"  // counted a rule that came by another way as seen
	Obliged   Verb = "obliged"   // noted that a change has left something to be done
	Met       Verb = "met"       // saw that done
	Prolonged Verb = "prolonged" // kept a turn going for it
	Waived    Verb = "waived"    // let it go undone, and told the user
)

// The things that the hook only takes note of, for "aireadme stats".
const (
	Committed Verb = "committed" // the agent made a commit
	Unruled   Verb = "unruled"   // it wrote in a directory, File, that has no rule of its own
	Insisted  Verb = "insisted"  // it repeated a held call as it was
	Amended   Verb = "amended"   // it repeated a held call with a change
)

// Value returns the Why of an act about one value of a rule's front matter, as
// "key: value". The text is the rule's own, and holds nothing of the call.
func Value(key, text string) string { return key + ": " + text }

// An Act is one thing that the hook did. Rule and File are slash-separated
// paths from the root, and either may be empty. Why is a short phrase of our
// own: never a file's content or a command's arguments.
type Act struct {
	Verb Verb   `json:"verb"`
	Rule string `json:"rule,omitempty"`
	File string `json:"file,omitempty"`
	Why  string `json:"why,omitempty"`
	// Value is the value of the rule that was broken, where Why is only a code. See [Value].
	Value string `json:"-"`
	// Line is the number of the offending line of File, or 0.
	Line int `json:"line,omitempty"`
	// Cause is what a replay knows of why a stop came about. It is empty in the hook.
	Cause string `json:"-"`
	// Tokens is the part of the record's that is this rule's own text.
	Tokens int `json:"-"`
}

// Place returns the file, with its line if the act has one.
func (a Act) Place() string { return diag.Problem{Line: a.Line}.Place(a.File) }

// A Record is one call of the hook. Tokens is what it added to the context.
// Agent and Tool are not kept for a silent record without notes.
type Record struct {
	Time    time.Time     `json:"time"`
	Took    time.Duration `json:"-"`
	Host    string        `json:"-"`
	Session string        `json:"-"`
	Agent   string        `json:"agent,omitempty"`
	Tool    string        `json:"tool,omitempty"`
	Tokens  int           `json:"tokens"`
	Acts    []Act         `json:"acts"`
	// Notes say what the agent did. They are counted, and never shown one by one.
	Notes []Act `json:"-"`
}

// Silent reports whether the hook had nothing to say or do.
func (r Record) Silent() bool { return r.Tokens == 0 && len(r.Acts) == 0 }

const (
	// maxSize is the size at which a log replaces its older half.
	maxSize = 2 << 20
	// maxAge is how long the log of an idle project is kept.
	maxAge = 30 * 24 * time.Hour

	olderSuffix = ".1"
	// version goes into the name of a log. Raise it with any change to the fields of a record or an act.
	version = "log 2 "
)

// NoProject stands for the root in the log of the events that went by without rules or guards,
// because the hook could not read them or could not tell their project. Each record there has
// the host's name for the event as its Tool, and one act, with the place and the cause.
const NoProject = "no project"

// Path returns the file that the project's next record goes to.
func Path(root string) (string, error) { return store.Path("log", version+root, ".log") }

// Append adds a record to the log of a project. Hooks that run at the same time need no lock,
// since each record is one appending write. If the git directory of the project's repository
// is given, [Worktrees] will find the log even when the working tree has been removed.
func Append(repository, root string, r Record) error {
	path, err := Path(root)
	if err != nil {
		return err
	}
	f, err := store.OpenFile(path, os.O_WRONLY|os.O_APPEND)
	if err != nil {
		return err
	}
	n, writeErr := f.Write(encode(r))
	end, seekErr := f.Seek(0, io.SeekCurrent)
	if err := errors.Join(writeErr, seekErr, f.Close()); err != nil {
		return err
	}
	switch {
	case end == int64(n):
		store.Prune(filepath.Dir(path), maxAge)
		if repository != "" {
			return Append("", repository, Record{Time: r.Time, Acts: []Act{{File: root}}})
		}
	case end >= maxSize:
		rotate(path)
	}
	return nil
}

// rotate makes a full log the older half. If it fails, as on Windows while
// another hook has the file open, the next record tries again.
func rotate(path string) {
	unlock, err := store.LockKey("locks", "the rotation of a log", 0)
	if err != nil {
		return
	}
	defer unlock()
	// Another hook may have rotated since this one opened the log.
	info, err := os.Stat(path)
	if err == nil && info.Size() >= maxSize {
		_ = os.Rename(path, path+olderSuffix)
	}
}
