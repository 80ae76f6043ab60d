package hookio

import "time"

// Kind is the moment in a conversation at which the hook is called.
type Kind int

// The kinds of event.
const (
	Ignored    Kind = iota // nothing to do
	Start                  // a conversation or subagent begins, or goes on after a compaction
	Prompt                 // the user sent a message
	BeforeTool             // a call is about to run
	AfterTool              // a call ran, well or badly
	Boundary               // a model message has ended, and the model is about to read its results
	Stop                   // the turn is ending
	JobEnded               // a command in the background has ended, and the host says so outside any call
)

// Origin says what a Start event follows.
type Origin int

// The origins of a start.
const (
	Fresh     Origin = iota // an empty or cleared context
	Resumed                 // the earlier context is still there
	Compacted               // the earlier context was replaced by a summary
)

// IsCall reports whether the event is about a call of a tool.
func (k Kind) IsCall() bool { return k == BeforeTool || k == AfterTool }

// An Event is one call of the hook. Only Kind, Session and Cwd are required.
type Event struct {
	Kind   Kind
	Origin Origin
	Can    Abilities

	// Host labels the event in the log. The engine never looks at it.
	Host string
	// Name and Input are the host's own event name and the call's input as raw
	// JSON, kept for Encode. The engine uses Input only to tell calls apart
	// and to measure them.
	Name, Input string

	// Session identifies the conversation and Agent a subagent within it.
	Session, Agent string
	// SearchOnly marks a subagent that cannot write.
	SearchOnly bool

	// Cwd is the absolute directory that relative paths start from.
	// Workspaces are the folders that the user opened; the default is Cwd.
	Cwd        string
	Workspaces []string
	// AddedFolders returns the directories that the user has added to the conversation.
	// It reads files. It is nil where Workspaces has them all.
	AddedFolders func() []string
	// Clues is set where Cwd and Workspaces may be missing or wrong.
	Clues *Clues
	// Registration is nil for a host that aireadme does not register with.
	Registration Registration
	// Lacks names what is missing from an event that is Ignored for that reason.
	Lacks string

	// Message identifies the model message that a call belongs to, where the
	// host tells. A change is a boundary.
	Message string
	// OpensTurn says that this message is the first of a turn, where the host
	// sends no Prompt.
	OpensTurn bool
	// Epoch changes when the context is compacted, where the host sends no
	// event for that. Empty means not compacted yet, or not known.
	Epoch string
	// Tokens returns the size of this agent's context, or 0 if it is not known
	// just now. It may read a file, so the engine calls it only when needed.
	// It is nil where the host never tells.
	Tokens func() int
	// Loads says when the host should put a rule file in the context by itself.
	// It is nil where the host loads none.
	Loads func(NativeRule) Loading
	// Proves looks in the host's transcript for a rule that Loads has announced.
	// It reads a file. It is nil where the host keeps no transcript, and Loads
	// must then announce only what is beyond doubt.
	Proves func(NativeRule) Evidence
	// TakesAnyContext is kept for Encode. It reports whether the host has been set up to
	// deliver more than Can.ContextMax beside a refusal. It reads files, and may be nil.
	TakesAnyContext func() bool

	// Call is set on BeforeTool and AfterTool.
	Call Call
	// LateResult is set where the host writes down how commands ended only after AfterTool.
	// It returns as one call all the commands of the model message that was being carried
	// out at a time, or false if their ends are not written yet. It reads a file.
	LateResult func(time.Time) (Call, bool)
	// Ended has the commands in the background whose end the event reports, and Running
	// has, on Stop, the commands and subagents that are still at work there.
	Ended, Running []Job
	// Results lists, on Boundary, what the model is shown for each call of its
	// last message, where the host tells.
	Results []Result
	// Text is the user's message on Prompt and the model's answer on Stop.
	Text string
	// Prolonged says, on Stop, that a hook has already kept this turn going.
	Prolonged bool
	// Mentions are the files that a Prompt puts in the context.
	Mentions []string
}

// Clues is what shows where the agent works, besides the folders that the host names.
type Clues struct {
	// ScriptOwner is the project whose own script has started the hook, if any.
	ScriptOwner string
	// StartDir is the directory in which the hook was started.
	StartDir string
	// MayBeStale says that Workspaces and StartDir may agree and yet be those of
	// another window.
	MayBeStale bool

	// EventIn returns the event as it would be if the host had named these folders.
	EventIn func(folders []string) Event
}

// A Job is a command or a subagent in the background.
type Job struct {
	// ID is the [Call.Job] of the call that started it.
	ID         string
	IsSubagent bool
	Outcome    Outcome
	Output     Text
}

// A Result is what the model is shown for one call.
type Result struct {
	ID   string
	Text Text
}

// Text is a value that may be large, and is decoded only if it is needed.
// The zero Text is empty.
type Text struct {
	Size   int // in bytes, roughly
	Decode func() string
	// IsCut says that this is only the start of a longer text.
	IsCut bool
}

// TextOf wraps a string that is at hand.
func TextOf(s string) Text {
	return Text{Size: len(s), Decode: func() string { return s }}
}

func (t Text) String() string {
	if t.Decode == nil {
		return ""
	}
	return t.Decode()
}
