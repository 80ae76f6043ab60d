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

// A message is what the plugin sends for one event.
type message struct {
	event, source             string
	version                   int64
	directory                 string
	session, agent, agentType string
	// label identifies the model's message, and tokens is the count after the one before.
	label  string
	tokens int
	// system holds the instruction files in the last request's system prompt, and
	// loaded those among its messages.
	system, loaded gjson.Result

	text             string
	files            gjson.Result
	tool, id, status string
	input, exit      gjson.Result
	// output is a call's result, or what OpenCode has attached to a prompt.
	output gjson.Result

	// mute says that nothing from this event can reach the model, and prunes that
	// the user lets OpenCode blank old results.
	failed, mute, prolonged, prunes bool
}

func parse(text string) *message {
	fields := gjson.Parse(text).Map()
	return &message{
		event:     fields["event"].Str,
		source:    fields["source"].Str,
		version:   fields["version"].Int(),
		directory: fields["directory"].Str,
		session:   fields["session"].Str,
		agent:     fields["agent"].Str,
		agentType: fields["agentType"].Str,
		label:     fields["message"].Str,
		tokens:    int(fields["tokens"].Int()),
		system:    fields["system"],
		loaded:    fields["loaded"],
		text:      fields["text"].Str,
		files:     fields["files"],
		tool:      fields["tool"].Str,
		id:        fields["id"].Str,
		status:    fields["status"].Str,
		input:     fields["input"],
		exit:      fields["exit"],
		output:    fields["output"],
		failed:    fields["failed"].Bool(),
		mute:      fields["mute"].Bool(),
		prolonged: fields["prolonged"].Bool(),
		prunes:    fields["prunes"].Bool(),
	}
}

// Decode implements [hookio.Adapter].
//
// No event has Asks. A plugin of OpenCode 2 can turn a permission into a question,
// but with --auto the client answers every question with yes.
func (Adapter) Decode(text string) hookio.Event {
	m := parse(text)
	ev := hookio.Event{
		Name: m.event, Input: m.input.Raw, Cwd: m.directory,
		Session: m.session, Agent: m.agent, SearchOnly: m.agent != "" && m.agentType == "explore",
		Tokens: func() int { return m.tokens },
		Loads:  m.loads, Proves: m.proves,
		Can: hookio.Abilities{
			ContextMax: textMax, RefusalMax: textMax, CountsBytes: true,
			RefusesPrompts: true, DropsOldText: m.prunes,
		},
	}
	m.describe(&ev)
	if ev.Kind.IsCall() {
		ev.Call, ev.Message = m.call(), m.label
	}
	if !ev.Kind.IsCall() || m.label != "" {
		ev.Can.MessageEnd = hookio.EndSignalled
	}
	if m.mute {
		ev.Can.ContextMax = 0
	}
	return wire.Complete(ev)
}

// describe fills in what depends on the kind of event.
func (m *message) describe(ev *hookio.Event) {
	switch m.event {
	case "start":
		ev.Kind, ev.Origin = hookio.Start, wire.Origin(m.source)
		if ev.Origin == hookio.Compacted {
			ev.Can.ContextMax = 0
		}
	case "prompt":
		ev.Kind = hookio.Prompt
		ev.Text, ev.Mentions = m.prompt()
		if m.agent != "" {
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
		ev.Kind, ev.Text, ev.Prolonged = hookio.Stop, m.text, m.prolonged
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
