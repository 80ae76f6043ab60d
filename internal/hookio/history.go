package hookio

import (
	"iter"
	"time"

	"github.com/tidwall/gjson"
)

// A TranscriptReader is an [Adapter] that can read its host's transcripts.
type TranscriptReader interface {
	// Archive says where the host keeps them.
	Archive() Archive

	// ReadTranscript turns the lines of a transcript, each a JSON object, into the events
	// that the hook would have had. The first is a Start. It passes over what it
	// does not know, and so yields nothing for another host's transcript.
	ReadTranscript(path string, lines iter.Seq[string]) iter.Seq[PastEvent]
}

// An Archive is where a host keeps its transcripts.
type Archive struct {
	// Dirs hold the transcripts of all projects, as *.jsonl files at any depth.
	Dirs []string
	// Worktrees is the folder of a project, with slashes, in which the host makes
	// worktrees of it and removes them again. It may be empty.
	Worktrees string
}

// A PastEvent is an event as a transcript shows it. A call and its result are one
// PastEvent, whose Event is the BeforeTool.
type PastEvent struct {
	Event
	Time time.Time

	// Result is the AfterTool of a call that ran.
	Result *Event
	// Original is the call's one file as it was before, if the host wrote that down.
	Original *Original
	// Unanswered marks a call of which the transcript has no result.
	Unanswered bool
	// Incomplete marks a call that does more than the transcript shows.
	Incomplete bool
}

// An Original is a file before a call changed it.
type Original struct {
	Exists bool
	Text   string
}

// IsObject reports whether a line is one JSON object, and not nested too deeply to read.
func IsObject(line []byte) bool {
	object, _ := new(scanner).scan(line)
	return object != nil && gjson.ValidBytes(line)
}
