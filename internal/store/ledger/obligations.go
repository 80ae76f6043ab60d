package ledger

import (
	"slices"
	"strconv"
)

// Obligations is what a conversation knows of the obligations that its changes have
// raised. The changes themselves are in the working tree's record.
type Obligations struct {
	// Open has those that were open when the record was last read for them, and
	// Unreviewed says that something has happened since.
	Open       []Obligation
	Unreviewed bool
	// Runs has the runs of steps whose outcome the host has yet to write down.
	Runs []Run
	// Waivers counts how often obligations were let go.
	Waivers int
}

// An Obligation is a step that is due, or what one changed file still needs.
type Obligation struct {
	ID string
	// Since is the time in nanoseconds at which it arose.
	Since int64
	// Rule, File and Why are for the log.
	Rule, File, Why string
}

// Occurrence differs each time that an obligation arises anew.
func (o Obligation) Occurrence() string { return o.ID + "/" + strconv.FormatInt(o.Since, 36) }

// A Run is a run of a step at a time in nanoseconds, with the changed files that it saw.
type Run struct {
	Step  string
	At    int64
	Files []string
}

// Obligations returns what the conversation knows of its obligations.
func (l *Ledger) Obligations() *Obligations { return &l.shared.Obligations }

// Find returns an open obligation, or the zero one.
func (o *Obligations) Find(id string) Obligation {
	if i := slices.IndexFunc(o.Open, func(open Obligation) bool { return open.ID == id }); i >= 0 {
		return o.Open[i]
	}
	return Obligation{}
}

// Drop forgets an open obligation.
func (o *Obligations) Drop(id string) {
	o.Open = slices.DeleteFunc(o.Open, func(open Obligation) bool { return open.ID == id })
}

// AwaitConfirmation notes a run whose outcome the host has yet to write down.
func (o *Obligations) AwaitConfirmation(run Run) {
	const mostRuns = 16
	run.Files = run.Files[:min(len(run.Files), maxFiles)]
	o.Runs = appendBounded(o.Runs, run, mostRuns)
}

// HeardOf reports whether the agent's context has been told of something that is said once.
func (a *Agent) HeardOf(id string) bool { return slices.Contains(a.Heard, id) }

// RecordHeardOf notes that the agent's context has been told of it.
func (a *Agent) RecordHeardOf(id string) { remember(&a.Heard, id, maxEntries) }
