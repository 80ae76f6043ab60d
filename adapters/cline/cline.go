// Package cline translates the hook protocols of Cline. There are three:
//
//   - the classic one, of the editor extension and CLI 2;
//   - the same envelope with the tools of Cline's SDK, of the extension's newer engine;
//   - that of CLI 3, which has typed inputs and call identifiers, and is the
//     only one in which a call can be refused.
package cline

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// channelMax is a little under the 50,000 characters at which a hook's context
// is cut.
const channelMax = 49_900

// nothingToSay is the reply to the editor and CLI 2 where other hosts get silence.
// After a reply without any text, the classic engine shows the hook as running for ever
// and offers no button to approve a patch. A blank would not do, since the replies
// of two hooks are trimmed. Without cancel, both engines ignore the errorMessage.
const nothingToSay = `{"cancel":false,"errorMessage":"none"}`

// Adapter is the [hookio.Adapter] for Cline.
type Adapter struct{}

type payload struct {
	// fields has all of the payload, by key.
	fields map[string]gjson.Result

	name, task, prompt string
	roots              []string
	toolUse            gjson.Result // with every parameter as a string

	// session is set for the extension's SDK engine, if its files of this task were found.
	session session
}

func parse(text string) *payload {
	fields := wire.Object(text)
	p := payload{fields: fields, name: fields["hookName"].Str, task: fields["taskId"].Str}
	p.toolUse = fields["preToolUse"]
	if !p.toolUse.Exists() {
		p.toolUse = fields["postToolUse"]
	}
	p.prompt = fields["userPromptSubmit"].Get("prompt").Str
	for _, root := range wire.Strings(fields["workspaceRoots"]) {
		p.roots = append(p.roots, wire.FromURI(root))
	}
	return &p
}

// Decode implements [hookio.Adapter].
func (Adapter) Decode(text string) hookio.Event {
	p := parse(text)
	if p.isSDKEngine() {
		p.findSession()
	}
	ev := p.event()
	if ev.Kind != hookio.Ignored && p.needsClues() {
		ev.Clues = p.clues()
	}
	ev = wire.Complete(ev)
	ev.Session = cmp.Or(ev.Session, p.task) // Encode answers even an ignored event, if it has a task
	return ev
}

func (p *payload) event() hookio.Event {
	ev := hookio.Event{Host: "cline", Name: p.name, Session: p.task, Workspaces: p.roots}
	if isCLI3(p.name) {
		p.describeCLI(&ev)
	} else {
		p.describeExtension(&ev)
	}
	return ev
}

// isCLI3 tells CLI 3 by the name of its event, such as tool_call for PreToolUse.
func isCLI3(eventName string) bool { return strings.Contains(eventName, "_") }

// isSDKEngine reports whether the event is from the extension's newer engine, which
// does not know its model's name.
func (p *payload) isSDKEngine() bool {
	return !isCLI3(p.name) && (p.fields["model"].Get("slug").Str == "unknown" || strings.HasPrefix(p.task, "conv_"))
}

// cwd returns the first workspace, or "" if the event names none.
func (p *payload) cwd() string { return cmp.Or(p.roots...) }

type output struct {
	Cancel  bool            `json:"cancel"`
	Context string          `json:"contextModification,omitempty"`
	Error   string          `json:"errorMessage,omitempty"`
	Input   json.RawMessage `json:"overrideInput,omitempty"`
}

// Encode implements [hookio.Adapter]. Cline has no way to tell the user
// something short of ending the task, so a Notice is dropped.
func (Adapter) Encode(ev hookio.Event, r hookio.Reply) []byte {
	out := output{Context: r.Context}
	switch {
	case r.Abort != "":
		out = output{Cancel: true, Error: r.Abort}
	case r.Refusal != "":
		if r.RefusedBefore { // the model gets the text of both registrations
			r.Refusal = "aireadme: this call did not run, for the reason given with it."
		}
		out.Context = strings.TrimSuffix(r.Refusal+"\n\n"+r.Context, "\n\n")
		if ev.Kind == hookio.BeforeTool && ev.Can.Refuses() {
			out.Input = failingInput(ev)
		}
	case r.Commands != nil && ev.Can.Rewrite:
		out.Input = withCommands(ev.Input, r.Commands)
	case r.Context == "" && ev.Session != "" && !isCLI3(ev.Name):
		return []byte(nothingToSay + "\n")
	}
	return wire.Marshal(out)
}
