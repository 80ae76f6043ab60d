// Package copilot translates the native hook protocol of GitHub Copilot CLI,
// that of the files in .github/hooks.
package copilot

import (
	"cmp"
	"encoding/json"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// Context after a tool is cut at 10 KiB, with no notice. Before a tool it is not.
const (
	contextMax    = 10_000
	beforeToolMax = 60_000
)

// Adapter is the [hookio.Adapter] for Copilot CLI.
type Adapter struct{}

// A payload is an event's fields, by key. It has no name, so they also tell which event it is.
type payload map[string]gjson.Result

// args returns the input of a call, which older versions send as JSON text.
func (p payload) args() gjson.Result { return wire.Unwrapped(p["toolArgs"]) }

// Decode implements [hookio.Adapter].
//
// Nothing signals the end of a model message: there is no such event, and the
// session's log is written seconds late.
func (Adapter) Decode(text string) hookio.Event {
	p := payload(wire.Object(text))
	ev := hookio.Event{
		Input: p.args().Raw, Cwd: p["cwd"].Str,
		Session: cmp.Or(p["parentAgentId"].Str, p["sessionId"].Str), Agent: p["agentId"].Str,
		SearchOnly: p["agentId"].Str != "" && p["agentType"].Str == "explore",
		Workspaces: wire.ProjectDir("COPILOT_PROJECT_DIR"),
		Can: hookio.Abilities{
			ContextMax: contextMax, RefusalMax: beforeToolMax,
			CountsBytes: true, SendsEveryPrompt: true, CompactsInBackground: true,
			MessageEnd: hookio.EndAfterBatch, RecordLag: logLag,
		},
	}
	p.describe(&ev)
	ev.AddedFolders = func() []string { return addedFolders(ev.Session) }
	ev.Tokens = func() int { return tokens(ev.Session, ev.Agent) }
	native := loader{ev: ev, timestamp: p["timestamp"].Raw}
	ev.Loads, ev.Proves = native.loads, native.proves
	return wire.Complete(ev)
}

// describe fills in what depends on the kind of event.
func (p payload) describe(ev *hookio.Event) {
	tool, hasAgentName, hasStopReason := p["toolName"].Str, p["agentName"].Exists(), p["stopReason"].Exists()
	switch {
	case p["hookName"].Exists(), p["transformedPrompt"].Exists():
		ev.Name = "other"
	case tool != "" && p["toolResult"].Exists():
		ev.Name, ev.Kind, ev.Call = "postToolUse", hookio.AfterTool, p.call()
		ev.Call.Output = wire.Field(p["toolResult"], "textResultForLlm")
		resultType := p["toolResult"].Get("resultType").Str
		ev.Call.Failed = resultType != "" && resultType != "success"
		switch {
		case ev.Call.Commands != nil:
			job := jobOf(ev.Call.Output)
			ev.Call.Job, ev.Call.Commands[0].Outcome = job.ID, job.Outcome
		case tool == "read_bash" || tool == "read_powershell":
			if job := jobOf(ev.Call.Output); job.Outcome == hookio.Passed || job.Outcome == hookio.Failed {
				ev.Ended = []hookio.Job{job}
			}
		}
	case tool != "" && p["error"].Exists():
		ev.Name, ev.Kind, ev.Call = "postToolUseFailure", hookio.AfterTool, p.call()
		ev.Call.Output, ev.Call.Failed = wire.Text(p["error"]), true
	case tool != "":
		ev.Name, ev.Kind, ev.Call = "preToolUse", hookio.BeforeTool, p.call()
		ev.Can.ContextMax, ev.Can.Rewrite = beforeToolMax, tool == "bash"
		ev.Can.Asks = true
	case hasAgentName && hasStopReason:
		ev.Name = "subagentStop" // ignored: the subagent has already sent its own agentStop
	case hasAgentName && p["agentId"].Str != "":
		ev.Name, ev.Kind = "subagentStart", hookio.Start
	case hasStopReason:
		ev.Name, ev.Kind, ev.Prolonged = "agentStop", hookio.Stop, p["stop_hook_active"].Bool()
	case p["trigger"].Exists():
		// What is sent from now on outlives the compaction. No event follows it.
		ev.Name, ev.Kind, ev.Origin, ev.Can.ContextMax = "preCompact", hookio.Start, hookio.Compacted, 0
	case p["prompt"].Exists():
		ev.Name, ev.Kind, ev.Text = "userPromptSubmitted", hookio.Prompt, p["prompt"].Str
		ev.Mentions = wire.Mentions(ev.Text, p["cwd"].Str)
	case p["source"].Exists():
		ev.Name, ev.Kind, ev.Origin = "sessionStart", hookio.Start, wire.Origin(p["source"].Str)
	}
}

type output struct {
	Context    string          `json:"additionalContext,omitempty"`
	Permission string          `json:"permissionDecision,omitempty"`
	Refusal    string          `json:"permissionDecisionReason,omitempty"`
	Args       json.RawMessage `json:"modifiedArgs,omitempty"`
	Decision   string          `json:"decision,omitempty"`
	Reason     string          `json:"reason,omitempty"`
}

// Encode implements [hookio.Adapter]. A hook can neither end the task nor tell
// the user anything, so Abort only refuses the call, and the engine sends
// notices as context.
func (Adapter) Encode(ev hookio.Event, r hookio.Reply) []byte {
	out := output{Context: r.Context, Args: wire.WithCommand(ev, r)}
	switch reason := wire.Refusal(r); {
	case ev.Kind == hookio.BeforeTool && reason != "":
		out.Permission, out.Refusal = "deny", reason
	case r.Question != "" && ev.Can.Asks:
		out.Permission, out.Refusal = "ask", r.Question
	case ev.Kind == hookio.Stop && r.Context != "":
		out = output{Decision: "block", Reason: r.Context}
	}
	return wire.Marshal(out)
}
