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
	name, task, timestamp string
	roots                 []string
	prompt, answer        string
	version               string       // of the extension or of CLI 2's engine
	slug                  string       // the model's; the extension's SDK engine leaves it unknown
	toolUse               gjson.Result // with every parameter as a string

	// session is set for the extension's SDK engine, if its files of this task were found.
	session session

	// CLI 3 only.
	rootSession, parent, iteration string
	typedCall                      gjson.Result
}

func parse(text string) *payload {
	var p payload
	for key, value := range gjson.Parse(text).All() {
		switch key.Str {
		case "hookName":
			p.name = value.Str
		case "clineVersion":
			p.version = value.Str
		case "taskId":
			p.task = value.Str
		case "timestamp":
			p.timestamp = value.Str
		case "workspaceRoots":
			for _, root := range value.Array() {
				if root.Str != "" {
					p.roots = append(p.roots, wire.FromURI(root.Str))
				}
			}
		case "userPromptSubmit":
			p.prompt = value.Get("prompt").Str
		case "taskComplete":
			p.answer += value.Get("taskMetadata.result").Str
		case "turn":
			p.answer += value.Get("outputText").Str
		case "model":
			p.slug = value.Get("slug").Str
		case "preToolUse", "postToolUse":
			p.toolUse = value
		case "sessionContext":
			p.rootSession = value.Get("rootSessionId").Str
		case "parent_agent_id":
			p.parent = value.Str
		case "iteration":
			p.iteration = value.String()
		case "tool_call", "tool_result":
			p.typedCall = value
		}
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

// isSDKEngine reports whether the event is from the extension's newer engine.
func (p *payload) isSDKEngine() bool {
	return !isCLI3(p.name) && (p.slug == "unknown" || strings.HasPrefix(p.task, "conv_"))
}

// cwd returns the first workspace, or "" if the event names none.
func (p *payload) cwd() string {
	if len(p.roots) == 0 {
		return ""
	}
	return p.roots[0]
}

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
		out.Context = strings.TrimSuffix(r.Refusal+"\n\n"+r.Context, "\n\n")
		if ev.Kind == hookio.BeforeTool && ev.Can.Refuses() {
			out.Input = failingInput(ev)
		}
	case r.Commands != nil && ev.Can.Rewrite:
		out.Input = withCommands(ev.Input, r.Commands)
	case r.Context == "" && ev.Session != "" && !isCLI3(ev.Name):
		return []byte(nothingToSay + "\n")
	case r.Context == "":
		return nil
	}
	return wire.Marshal(out)
}
