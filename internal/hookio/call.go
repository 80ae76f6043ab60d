package hookio

import "time"

// A Call is one use of a tool.
type Call struct {
	// ID is the same when one call reaches the hook twice, and differs between
	// calls. It is empty where the host gives nothing to make one from.
	ID   string
	Tool string // the host's name for it

	// Files is what a file tool touches, and Commands is what a shell tool runs.
	Files    []Access
	Commands []Command

	// Opaque marks a tool of unknown meaning that may change any file.
	Opaque bool
	// ByHost marks a call that the host makes to fill in a text for the model. It can
	// be refused, but nobody would retry it after a hold, and no AfterTool follows.
	ByHost bool
	// Finishes marks a tool by which the model ends its turn.
	Finishes bool
	// Delegates marks a tool that runs a subagent whose calls carry no
	// identity: those between its BeforeTool and AfterTool are the subagent's.
	Delegates bool

	// HiddenCall is the ID of a call that the host may have made by itself to prepare
	// this one. The model may never see what was sent with that call.
	HiddenCall string

	// Output is, on AfterTool, as much of the result as the model is shown.
	Output Text
	Failed bool
	// Job is the host's name for a command that goes on in the background, if it will report its end.
	Job string
	// Took is, on AfterTool, how long the tool itself ran, where the host tells.
	// It leaves out any wait for the user's approval.
	Took time.Duration
}

// A Command is a line of shell, to be parsed and never run.
type Command struct {
	Text string
	Dir  string // where it starts, if not in Event.Cwd
	// PowerShell says that the host gives the line to PowerShell, and not to bash or zsh.
	PowerShell bool
	// Outcome is, on AfterTool, how the line ended. It is Failed, whatever it says
	// here, if the call has failed.
	Outcome Outcome
}

// An Outcome is how a line of shell ended.
type Outcome int

// The outcomes.
const (
	Untold     Outcome = iota // the host does not say
	Passed                    // its exit code was 0
	Failed                    // it had another, or was cut off
	Unfinished                // it goes on in the background
)

// SetOutcome says how all of the call's lines ended.
func (c *Call) SetOutcome(outcome Outcome) {
	for i := range c.Commands {
		c.Commands[i].Outcome = outcome
	}
}

// Op is what a call does to a path.
type Op int

// The operations, from the weakest to the strongest.
const (
	None   Op = iota
	Name      // names the path and may do anything or nothing to it
	List      // shows names or other metadata, and no content
	Search    // shows matching content of the file, or of files below the directory
	Read      // shows the content
	Write     // creates or changes it
	Delete    // removes it or moves it away, with all below it
)

// Changes reports whether the operation certainly alters the path.
func (o Op) Changes() bool { return o >= Write }

func (o Op) String() string {
	return [...]string{"", "name", "list", "search", "read", "write", "delete"}[o]
}

// An Access is one operation on one path. A move is a Delete of the old path
// and a Write of the new one, with From set.
type Access struct {
	Op   Op
	Path string // absolute, or relative to Event.Cwd; it need not exist

	// Glob limits a Search to the files that match it.
	Glob string
	// Query says which lines a Search of a directory shows, if that is known.
	Query *Query
	// From is the file whose content a Write starts from, in a copy or move.
	From string
	// Edits turn the old content into the new, in order. A Write without Edits
	// or From has a result that cannot be known beforehand.
	Edits []Edit
	// Sourced says that a Read is the shell's own, as with "source", and shows nothing by itself.
	Sourced bool
	// Dir says that a Write makes a directory, or changes only a directory's metadata.
	Dir bool
	// ByProgram says that a change is a program's work, as with "generate > f", cp
	// or rm. Otherwise it is by hand: by a file tool, a patch, a redirection of
	// literal text, sed -i or an inline script.
	ByProgram bool
}

// A Query is what a search looks for, and which files it passes over.
type Query struct {
	// Patterns are regular expressions in Go's syntax. A line is shown if one
	// matches it or, when Inverted, if none does.
	Patterns []string
	Inverted bool

	// Skips are globs of files that are left out.
	Skips []string
	// Types, if any, are the kinds of file that are searched, as ripgrep names them.
	Types []string
	// SkipsHidden and SkipsIgnored do not hold for a file that Access.Glob matches.
	SkipsHidden, SkipsIgnored bool
	FollowsLinks              bool
}

// EditKind is how an Edit places its text.
type EditKind int

// The kinds of edit.
const (
	Overwrite  EditKind = iota // New is the whole file
	Replace                    // New takes the place of the first Old
	ReplaceAll                 // New takes the place of every Old
	Append                     // New goes at the end
	Insert                     // New goes before line Line, counted from 1
	Fragment                   // New takes the place of Old somewhere, in some encoding: a notebook's cell
)

// An Edit is one change to a file's content.
type Edit struct {
	Kind     EditKind
	Old, New Text
	Line     int
	// FromDisk says that New is worked out from files as they are now, as with sed -i.
	FromDisk bool

	// Hunk marks a Replace from a patch: Old is whole lines, sought below the
	// previous hunk and below the line Anchor, if that is set.
	Hunk   bool
	Anchor string
}

// MaxEditBytes is the size above which an edit is not decoded, since to work with
// it takes several times as much memory.
const MaxEditBytes = 8 << 20

// TooLarge reports whether one of the edit's texts is over MaxEditBytes.
func (e Edit) TooLarge() bool { return max(e.Old.Size, e.New.Size) > MaxEditBytes }
