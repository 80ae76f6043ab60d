package ledger

import (
	"strconv"

	"aireadme/internal/store/journal"
)

// Obligations is what a conversation knows of the obligations that its changes have
// raised. The changes themselves are in the working tree's record.
type Obligations struct {
	// Open has those that were open when the record was last read for them, by their IDs.
	// Unreviewed says that something has happened since.
	Open       map[string]Obligation
	Unreviewed bool
	// Runs has the runs of steps whose outcome is yet to come: they go on in the background,
	// or the host writes it down late.
	Runs []Run
}

// An Obligation is a step that is due, or what one changed file still needs.
type Obligation struct {
	ID string
	// Since is the time in nanoseconds at which it arose.
	Since int64
	// The rest is for the log.
	Act   journal.Act
	Warns bool
}

// Occurrence differs each time that an obligation arises anew.
func (o Obligation) Occurrence() string { return o.ID + "/" + strconv.FormatInt(o.Since, 36) }

// A Run is a run of a step at a time in nanoseconds, with the changed files that it saw.
type Run struct {
	Step  string
	At    int64
	Files []string
	// Job is the host's name for a run in the background, and View is for judging its end.
	Job  string
	View View
}

// A View says what the result of a line of shell shows of one of its commands.
type View struct {
	// HasStatus says that the line succeeds only if the command does, and LosesStatus that
	// a pipe takes the command's exit status away, so that the line fails for other reasons.
	HasStatus, LosesStatus bool
	// Echo is a line that is printed only if the command has passed, or that has U+FFFD
	// in the place of its exit status.
	Echo string
	// IsHidden says that the command's output is thrown away or filtered.
	IsHidden bool
	// HeadLines is the number of lines after which its output is cut, or 0.
	HeadLines int
}

// Await notes a run whose outcome is yet to come.
func (o *Obligations) Await(run Run) {
	const mostRuns, maxFiles = 16, 500
	run.Files = run.Files[:min(len(run.Files), maxFiles)]
	o.Runs = appendBounded(o.Runs, run, mostRuns)
}
