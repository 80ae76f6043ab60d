package wire

import (
	"github.com/tidwall/gjson"

	"aireadme/internal/hookio"
)

// An Envelope holds the fields of Claude Code's payload that other hosts use too.
type Envelope struct {
	Name, Session, Transcript, Cwd string
	Agent, AgentType               string
	Source                         string // why a session starts
	Prompt, Answer                 string
	Tool, CallID                   string
	Input, Response                gjson.Result
	// Fields has all of the payload, by key. A missing key gives an empty value.
	Fields map[string]gjson.Result
}

// Open reads a payload in one pass.
func Open(payload string) Envelope {
	fields := Object(payload)
	return Envelope{
		Name:       fields["hook_event_name"].Str,
		Session:    fields["session_id"].Str,
		Transcript: fields["transcript_path"].Str,
		Cwd:        fields["cwd"].Str,
		Agent:      fields["agent_id"].Str,
		AgentType:  fields["agent_type"].Str,
		Source:     fields["source"].Str,
		Prompt:     fields["prompt"].Str,
		Answer:     fields["last_assistant_message"].Str,
		Tool:       fields["tool_name"].Str,
		CallID:     fields["tool_use_id"].Str,
		Input:      fields["tool_input"],
		Response:   fields["tool_response"],
		Fields:     fields,
	}
}

// Event returns what every event of the host has in common.
func (e *Envelope) Event() hookio.Event {
	return hookio.Event{
		Name:      e.Name,
		Input:     e.Input.Raw,
		Session:   e.Session,
		Agent:     e.Agent,
		Cwd:       e.Cwd,
		Prolonged: e.Fields["stop_hook_active"].Bool(),
	}
}

// Origin translates the source of a start. A fork keeps its parent's context.
func Origin(source string) hookio.Origin {
	switch source {
	case "resume", "fork":
		return hookio.Resumed
	case "compact":
		return hookio.Compacted
	}
	return hookio.Fresh
}

// Complete returns the event if it has all that the engine requires. Otherwise it
// returns one that is ignored, and that says what was lacking.
func Complete(ev hookio.Event) hookio.Event {
	ignored := hookio.Event{Name: ev.Name, Can: ev.Can}
	switch {
	case ev.Name == "":
		ignored.Lacks = "a name that aireadme knows"
	case ev.Kind == hookio.Ignored:
	case ev.Session == "":
		ignored.Lacks = "the identifier of its conversation"
	case ev.Cwd == "" && ev.Clues == nil:
		ignored.Lacks = "a working directory"
	case ev.Kind.IsCall() && ev.Call.Tool == "":
		ignored.Lacks = "the name of its tool"
	default:
		return ev
	}
	return ignored
}
