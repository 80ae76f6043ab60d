package cline

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// Before a call, a refusal and the context beside it share one channel.
const (
	besideRefusalMax = 9_900
	refusalMax       = channelMax - besideRefusalMax - len("\n\n")
)

// describeCLI fills in an event of CLI 3. Only its tool hooks are waited for.
// agent_start comes on every turn and may arrive after the turn's first call,
// so it is ignored.
func (p *payload) describeCLI(ev *hookio.Event) {
	// The task's identifier changes when a conversation is resumed.
	ev.Session = cmp.Or(p.fields["sessionContext"].Get("rootSessionId").Str, p.task)
	if p.fields["parent_agent_id"].Str != "" {
		ev.Agent = p.task
	}
	ev.Cwd = startDir(p.cwd())
	ev.Can = hookio.Abilities{RefusalMax: refusalMax, MessageEnd: hookio.EndSignalled, Patience: 2 * time.Minute}
	ev.Loads = loader{root: p.cwd(), subagent: ev.Agent != "", sdk: true}.loads
	switch p.name {
	case "tool_call":
		ev.Kind = hookio.BeforeTool
		p.describeTypedCall(ev)
		ev.Can.ContextMax, ev.Can.Rewrite = besideRefusalMax, ev.Call.Commands != nil
	case "tool_result":
		ev.Kind = hookio.AfterTool
		p.describeTypedCall(ev)
		ev.Can.ContextMax = channelMax
	case "prompt_submit":
		// The host's own reminders and the context from hooks come this way too.
		if !wire.HasPrefix(p.prompt, "[SYSTEM]", "<hook_context") {
			ev.Kind, ev.Text = hookio.Prompt, p.prompt
		}
	case "agent_end":
		ev.Kind, ev.Text = hookio.Stop, p.fields["turn"].Get("outputText").Str
	}
	if ev.Agent == "" {
		ev.Epoch = session(ev.Session).compactionStamp()
	}
}

func (p *payload) describeTypedCall(ev *hookio.Event) {
	call := wire.Object(p.fields[p.name].Raw)
	tool, result := call["name"].Str, call["output"]
	ev.Input, ev.Call = call["input"].Raw, sdkCall(tool, call["input"])
	if iteration := p.fields["iteration"].String(); iteration != "" {
		ev.Message, ev.OpensTurn = p.task+"/"+iteration, iteration == "1"
	}
	if id := call["id"].Str; id != "" {
		// Some providers number the calls of each message from zero.
		ev.Call.ID = ev.Message + "/" + id
	}
	if ev.Kind == hookio.AfterTool {
		ev.Call.Output, ev.Call.Failed = sdkOutput(tool, result), call["error"].Str != "" || allFailed(result)
		setOutcomes(ev.Call.Commands, result)
	}
}

// startDir returns the directory that the CLI was started in. The payload names
// only the repository around it, but the hook runs there.
func startDir(root string) string {
	dir, err := os.Getwd()
	if err == nil && !files.Within(root, dir) {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil || !files.Within(root, dir) {
		return root
	}
	return dir
}
