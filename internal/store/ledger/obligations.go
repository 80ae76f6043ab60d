package ledger

import "slices"

const (
	maxSteps        = 64
	maxCauses       = 16
	maxChangedFiles = 256
	// maxSiblings is how many commits of one model message count as one attempt.
	maxSiblings = 4
)

// Obligations is the record of what changes have left to be done. All agents of a
// conversation share it, as they share the working tree.
type Obligations struct {
	KnownSteps   []Step
	ChangedFiles []ChangedFile
	// CompanionFiles has the changed files that changes_with may ask for.
	CompanionFiles []string

	// CommitStops counts the attempts to commit that were stopped since the last
	// commit. The latest was in the message StoppedIn, with the calls StoppedCalls.
	CommitStops  int
	StoppedIn    string
	StoppedCalls []string
	// FinishStops counts how often this turn was kept going.
	FinishStops int
	// Waivers counts how often obligations were let go.
	Waivers int
}

// A Step is a command that a rule wants to see pass after a change.
type Step struct {
	ID string
	// Key and Pattern are as in the rule's front matter. RuleFile is the rule's
	// name, Dir its directory, and Root that of the project.
	Key, Pattern        string
	RuleFile, Dir, Root string

	// File is the latest change that calls for the step, and is empty unless the
	// step is due. DueSince and PassedAt are times in nanoseconds.
	File               string
	DueSince, PassedAt int64
	// Causes has the first files that have changed, or were about to, since the step
	// was last closed.
	Causes []Cause
	// Unconfirmed is the run that has closed the step, until the host tells how it ended.
	Unconfirmed UnconfirmedRun
}

// An UnconfirmedRun has the file that called for a step, and the time of the run in nanoseconds.
type UnconfirmedRun struct {
	File  string
	RanAt int64
}

// A Cause is a file that calls for a step. Was is a digest of the file before its
// first change, and is empty if that is not known.
type Cause struct{ Path, Was string }

// HasAllCauses reports whether there has been room for every cause.
func (s Step) HasAllCauses() bool { return len(s.Causes) < maxCauses }

// NeedsCause reports whether a file is not among the causes, and could be added.
func (s Step) NeedsCause(path string) bool {
	return s.HasAllCauses() && !slices.ContainsFunc(s.Causes, func(c Cause) bool { return c.Path == path })
}

// A ChangedFile is a file under require or changes_with that the agent has changed
// or is about to change. The record holds none of its text.
type ChangedFile struct {
	Path string
	// Via is the path as it was spelled, if that leads through a link.
	Via string
	// Existed, Digest and Excused describe the file before the first change. Excused
	// has the marks of the required lines that it lacked even then.
	Existed bool
	Digest  string
	Excused []uint64

	// Changed says that a change has landed, and Debts has what that still owes.
	Changed bool
	Debts   []Debt
}

// A Debt is one thing that a changed file owes.
type Debt struct {
	Mark uint64
	// Since is the time in nanoseconds at which it arose.
	Since int64
	// RuleFile and Why are for the log.
	RuleFile, Why string
}

// Obligations returns the record of what is left to be done.
func (l *Ledger) Obligations() *Obligations { return &l.shared.Obligations }

// Steps returns a copy of the steps that the conversation has met with.
func (o *Obligations) Steps() []Step { return slices.Clone(o.KnownSteps) }

// KnowStep adds a step that is not due, unless it is known. It returns the step as
// it is on record.
func (o *Obligations) KnowStep(s Step) Step {
	known := o.step(s.ID)
	if known != nil {
		return *known
	}
	o.KnownSteps = appendBounded(o.KnownSteps, s, maxSteps)
	return s
}

func (o *Obligations) step(id string) *Step {
	i := slices.IndexFunc(o.KnownSteps, func(s Step) bool { return s.ID == id })
	if i >= 0 {
		return &o.KnownSteps[i]
	}
	return nil
}

// CallForStep makes a known step due because a file has changed.
func (o *Obligations) CallForStep(id, file string, at int64) {
	s := o.step(id)
	if s != nil {
		if s.File == "" {
			s.DueSince, s.Unconfirmed = at, UnconfirmedRun{}
		}
		s.File = file
	}
}

// AddCause notes a cause of a known step. What is first known of a file stays.
func (o *Obligations) AddCause(id string, cause Cause) {
	s := o.step(id)
	if s != nil && s.NeedsCause(cause.Path) {
		s.Causes = append(s.Causes, cause)
	}
}

// CloseStep notes that a step is due no longer.
func (o *Obligations) CloseStep(id string) {
	s := o.step(id)
	if s != nil {
		s.File, s.DueSince, s.Causes = "", 0, nil
	}
}

// SetUnconfirmed notes the run that closes a step, or with the zero run that its end is known.
func (o *Obligations) SetUnconfirmed(id string, run UnconfirmedRun) {
	s := o.step(id)
	if s != nil {
		s.Unconfirmed = run
	}
}

// RecordPass notes that a step has seen every change up to this time.
func (o *Obligations) RecordPass(id string, at int64) {
	s := o.step(id)
	if s != nil {
		s.PassedAt = at
	}
}

// Files returns a copy of the files that are on record.
func (o *Obligations) Files() []ChangedFile { return slices.Clone(o.ChangedFiles) }

// File returns the record of a file, if it has one.
func (o *Obligations) File(path string) (ChangedFile, bool) {
	i := slices.IndexFunc(o.ChangedFiles, func(f ChangedFile) bool { return f.Path == path })
	if i >= 0 {
		return o.ChangedFiles[i], true
	}
	return ChangedFile{}, false
}

// SetFile records a file. If there are too many, the oldest without debts gives way.
func (o *Obligations) SetFile(file ChangedFile) {
	o.ForgetFile(file.Path)
	if len(o.ChangedFiles) >= maxChangedFiles {
		oldest := max(0, slices.IndexFunc(o.ChangedFiles, func(f ChangedFile) bool { return len(f.Debts) == 0 }))
		o.ChangedFiles = slices.Delete(o.ChangedFiles, oldest, oldest+1)
	}
	o.ChangedFiles = append(o.ChangedFiles, file)
}

// ForgetFile drops the record of a file, with its debts.
func (o *Obligations) ForgetFile(path string) {
	o.ChangedFiles = slices.DeleteFunc(o.ChangedFiles, func(f ChangedFile) bool { return f.Path == path })
}

// Companions returns the changed files that changes_with may ask for.
func (o *Obligations) Companions() []string { return slices.Clone(o.CompanionFiles) }

// AddCompanion notes such a file.
func (o *Obligations) AddCompanion(path string) { remember(&o.CompanionFiles, path, maxFiles) }

// StopCommit counts an attempt to commit, and reports whether it is among the first
// few. Other calls of the same message are the same attempt, since the model has
// not read the refusal yet.
func (o *Obligations) StopCommit(message, call string, most int) bool {
	isSibling := message == o.StoppedIn && !slices.Contains(o.StoppedCalls, call) && len(o.StoppedCalls) < maxSiblings
	if !isSibling {
		if o.CommitStops >= most {
			return false
		}
		o.CommitStops++
		o.StoppedIn, o.StoppedCalls = message, nil
	}
	o.StoppedCalls = append(o.StoppedCalls, call)
	return true
}

// RecordCommit notes that a commit has landed. The files that it settles, and that
// owe nothing, start afresh.
func (o *Obligations) RecordCommit(settles func(path string) bool) {
	o.ChangedFiles = slices.DeleteFunc(o.ChangedFiles, func(f ChangedFile) bool { return len(f.Debts) == 0 && settles(f.Path) })
	o.CompanionFiles = slices.DeleteFunc(o.CompanionFiles, settles)
	o.forgetCommitStops()
}

func (o *Obligations) forgetCommitStops() { o.CommitStops, o.StoppedIn, o.StoppedCalls = 0, "", nil }

// StopFinish counts an attempt to end the turn, and reports whether it is among the first few.
func (o *Obligations) StopFinish(most int) bool {
	o.FinishStops++
	return o.FinishStops <= most
}

// CountWaiver notes that obligations are let go, and returns how often that has happened.
func (o *Obligations) CountWaiver() int {
	o.Waivers++
	return o.Waivers
}

func (o *Obligations) endTurn() {
	o.FinishStops = 0
	o.forgetCommitStops()
}

// HeardOf reports whether the agent's context has been told of an obligation.
func (a *Agent) HeardOf(obligation string) bool { return slices.Contains(a.Heard, obligation) }

// RecordHeardOf notes that the agent's context has been told of an obligation.
func (a *Agent) RecordHeardOf(obligation string) { remember(&a.Heard, obligation, maxEntries) }

// AwaitChange notes a file that a call of the open message is about to change.
func (a *Agent) AwaitChange(path string) { remember(&a.Message.AwaitedChanges, path, maxClaims) }

// AwaitedChanges returns the files whose calls have no result yet.
func (a *Agent) AwaitedChanges() []string { return slices.Clone(a.Message.AwaitedChanges) }

// EndAwaitedChange notes that the call which was to change a file has its result.
func (a *Agent) EndAwaitedChange(path string) {
	isPath := func(awaited string) bool { return awaited == path }
	a.Message.AwaitedChanges = slices.DeleteFunc(a.Message.AwaitedChanges, isPath)
}
