// Package cursor translates the hook protocol of Cursor's editor and CLI.
//
// It was written from Cursor's documentation and from recordings that others
// have published, as were the payloads in testdata. It has not been run in
// Cursor. So any field may be missing, an event that cannot be used says what it
// lacked, and no text travels by a way that is only believed to work.
package cursor

import (
	"cmp"
	"os"
	"slices"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// Context above 10,000 characters is dropped whole. The limit of a refusal is
// not known, and is taken to be the same.
const textMax = 9_900

// Adapter is the [hookio.Adapter] for Cursor.
type Adapter struct{}

type payload struct{ wire.Envelope }

// Decode implements [hookio.Adapter]. A subagent's calls come as a conversation of
// their own. Nothing marks the end of a model message or counts the context.
func (Adapter) Decode(text string) hookio.Event {
	p := &payload{wire.Open(text)}
	p.Input, p.Response = wire.Unwrapped(p.Input), wire.Unwrapped(p.Fields["tool_output"])
	folders := p.folders()
	ev := p.eventIn(folders)
	if folders == nil && ev.Kind != hookio.Ignored {
		// A project's hooks start in its root, and the user's in ~/.cursor.
		start, _ := os.Getwd() // without it, the paths of the calls tell
		ev.Clues = &hookio.Clues{StartDir: start, MayBeStale: true, EventIn: p.eventIn}
	}
	ev = wire.Complete(ev)
	// Nothing can be told of a call of a known tool that lacks its main field.
	switch call := ev.Call; {
	case slices.Contains(fileTools, call.Tool) && call.Files == nil:
		ev.Lacks, ev.Call.Opaque = "the path of its file", true
	case call.Tool == "Shell" && call.Commands == nil:
		ev.Lacks, ev.Call.Opaque = "its command", true
	}
	return ev
}

// folders returns those that the user has opened, as far as Cursor tells.
func (p *payload) folders() (folders []string) {
	for _, root := range wire.Strings(p.Fields["workspace_roots"]) {
		folders = append(folders, wire.FromURI(root))
	}
	if folders == nil {
		return wire.ProjectDir("CURSOR_PROJECT_DIR")
	}
	return folders
}

func (p *payload) eventIn(folders []string) hookio.Event {
	ev := p.Event()
	ev.Session = cmp.Or(p.Fields["conversation_id"].Str, p.Session)
	ev.Cwd, ev.Workspaces = cmp.Or(folders...), folders
	ev.Can = hookio.Abilities{RefusalMax: textMax, RefusesPrompts: true, DropsOldText: true}
	p.describe(&ev)
	return ev
}

// describe fills in what depends on the kind of event. Text for the model goes
// only with a result, a refusal or the end of a turn: Cursor does not wait for the
// start, and documents no text at a prompt or before a call.
func (p *payload) describe(ev *hookio.Event) {
	switch p.Name {
	case "sessionStart":
		ev.Kind = hookio.Start
	case "preCompact":
		// No event follows a compaction.
		ev.Kind, ev.Origin = hookio.Start, hookio.Compacted
	case "beforeSubmitPrompt":
		ev.Kind, ev.Text, ev.Mentions = hookio.Prompt, p.Prompt, p.mentions(ev.Cwd)
	case "preToolUse":
		ev.Kind, ev.Call = hookio.BeforeTool, p.call()
	case "postToolUse":
		ev.Kind, ev.Call = hookio.AfterTool, p.call()
		ev.Can.ContextMax = textMax
		p.describeResult(ev)
	case "postToolUseFailure":
		ev.Kind, ev.Call = hookio.AfterTool, p.call()
		ev.Call.Output, ev.Call.Failed = wire.Text(p.Fields["error_message"]), true
		// A read that fails is mostly the hidden one before a file is created.
		if !p.Fields["is_interrupt"].Bool() && p.Tool != "Read" {
			ev.Can.ContextMax = textMax
		}
	case "stop":
		ev.Kind, ev.Prolonged = hookio.Stop, p.Fields["loop_count"].Int() > 0
		// A turn that the user has stopped must stay stopped.
		if p.Fields["status"].Str == "completed" {
			ev.Can.ContextMax = textMax
		}
	}
}

// mentions returns the files that the user attached to a prompt or named in it.
func (p *payload) mentions(dir string) []string {
	paths := wire.Mentions(p.Prompt, dir)
	for _, attachment := range p.Fields["attachments"].Array() {
		path := cmp.Or(attachment.Get("file_path").Str, attachment.Get("filePath").Str)
		if path != "" && attachment.Get("type").Str != "rule" {
			paths = append(paths, wire.Abs(dir, wire.FromURI(path)))
		}
	}
	return paths
}

type output struct {
	Context      string `json:"additional_context,omitempty"`
	Permission   string `json:"permission,omitempty"`
	Continue     *bool  `json:"continue,omitempty"`
	UserMessage  string `json:"user_message,omitempty"`
	AgentMessage string `json:"agent_message,omitempty"`
	FollowUp     string `json:"followup_message,omitempty"`
}

// Encode implements [hookio.Adapter]. Before a call it prints a refusal or nothing,
// since Cursor takes any answer that it does not understand for a refusal.
func (Adapter) Encode(ev hookio.Event, r hookio.Reply) []byte {
	var out output
	switch reason := wire.Refusal(r); {
	case ev.Kind == hookio.BeforeTool && reason != "":
		// By the documentation the model reads agent_message. In recordings it reads user_message.
		out = output{Permission: "deny", UserMessage: reason, AgentMessage: reason}
	case ev.Kind == hookio.Prompt && reason != "":
		out = output{Continue: new(false), UserMessage: reason}
	case ev.Kind == hookio.Stop:
		out.FollowUp = r.Context
	case ev.Kind == hookio.AfterTool:
		out.Context = r.Context
	}
	return wire.Marshal(out)
}
