// Package opencode serves OpenCode 1 and 2, and Kilo. Their hooks are JavaScript
// callbacks, so init writes plugin/aireadme.js, which turns them into the messages
// that are read here. That file is committed in users' repositories and meets
// other releases of the binary: a field may be added, but must keep its meaning.
package opencode

import (
	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// OpenCode cuts some results at 50 KB or 2,000 lines after the plugin has had
// them. Other text arrives whole at 200 KB.
const (
	resultMax = 30_000
	textMax   = 60_000
)

// Adapter is the [hookio.Adapter] for OpenCode.
type Adapter struct{}

// A message is what the plugin sends for one event, by key. The less obvious keys:
//
//	message  identifies the model's message; tokens is the count after the one before
//	system   the instruction files in the last request's system prompt
//	loaded   the instruction files among that request's messages
//	output   a call's result, or what OpenCode has attached to a prompt
//	mute     nothing from this event can reach the model
//	prunes   the user lets OpenCode blank old results
type message map[string]gjson.Result

// Decode implements [hookio.Adapter].
//
// No event has Asks. A plugin of OpenCode 2 can turn a permission into a question,
// but with --auto the client answers every question with yes.
func (Adapter) Decode(text string) hookio.Event {
	m := message(wire.Object(text))
	ev := hookio.Event{
		Name: m["event"].Str, Input: m["input"].Raw, Cwd: m["directory"].Str,
		Session: m["session"].Str, Agent: m["agent"].Str,
		SearchOnly: m["agent"].Str != "" && m["agentType"].Str == "explore",
		Tokens:     func() int { return int(m["tokens"].Int()) },
		Loads:      m.loads, Proves: m.proves,
		Can: hookio.Abilities{
			ContextMax: textMax, RefusalMax: textMax, CountsBytes: true,
			RefusesPrompts: true, DropsOldText: m["prunes"].Bool(),
		},
	}
	m.describe(&ev)
	if ev.Kind.IsCall() {
		ev.Call, ev.Message = m.call(), m["message"].Str
	}
	if !ev.Kind.IsCall() || m["message"].Str != "" {
		ev.Can.MessageEnd = hookio.EndSignalled
	}
	if m["mute"].Bool() {
		ev.Can.ContextMax = 0
	}
	return wire.Complete(ev)
}

// describe fills in what depends on the kind of event.
func (m message) describe(ev *hookio.Event) {
	switch m["event"].Str {
	case "start":
		ev.Kind, ev.Origin = hookio.Start, wire.Origin(m["source"].Str)
		if ev.Origin == hookio.Compacted {
			ev.Can.ContextMax = 0
		}
	case "prompt":
		ev.Kind = hookio.Prompt
		ev.Text, ev.Mentions = m.prompt()
		if m["agent"].Str != "" {
			// A model wrote it, so it is no consent of the user's. But OpenCode attaches the files that it names.
			ev.Text = ""
			if ev.Mentions == nil {
				ev.Kind = hookio.Ignored
			}
		}
	case "before":
		ev.Kind, ev.Can.ContextMax, ev.Can.Rewrite = hookio.BeforeTool, 0, m.isShell()
	case "after":
		ev.Kind, ev.Can.ContextMax = hookio.AfterTool, resultMax
	case "stop":
		ev.Kind, ev.Text, ev.Prolonged = hookio.Stop, m["text"].Str, m["prolonged"].Bool()
	}
}

type answer struct {
	Context string `json:"context,omitempty"`
	// Refusal, for a prompt, is sent in its place: OpenCode shows no reason for a prompt that was stopped.
	Refusal string `json:"refusal,omitempty"`
	Command string `json:"command,omitempty"`
	// Notice is only for a failure of the hook. The engine sends its own as context.
	Notice string `json:"notice,omitempty"`
}

// Encode implements [hookio.Adapter]. A plugin cannot end the task, so Abort only refuses.
func (Adapter) Encode(ev hookio.Event, r hookio.Reply) []byte {
	out := answer{Context: r.Context, Refusal: wire.Refusal(r), Notice: r.Notice}
	if ev.Can.Rewrite && len(r.Commands) == 1 && out.Refusal == "" {
		out.Command = r.Commands[0]
	}
	return wire.Marshal(out)
}
