package cline

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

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
	ev.Session = cmp.Or(p.rootSession, p.task)
	if p.parent != "" {
		ev.Agent = p.task
	}
	ev.Cwd = startDir(p.cwd())
	ev.Can = hookio.Abilities{
		RefusalMax: refusalMax, JoinsRefusals: true, MessageEnd: hookio.EndSignalled, Patience: 2 * time.Minute,
	}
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
		if !strings.HasPrefix(p.prompt, "[SYSTEM]") && !strings.HasPrefix(p.prompt, "<hook_context") {
			ev.Kind, ev.Text = hookio.Prompt, p.prompt
		}
	case "agent_end":
		ev.Kind, ev.Text = hookio.Stop, p.answer
	}
	if ev.Agent == "" {
		ev.Epoch = session(ev.Session).compactionStamp()
	}
}

func (p *payload) describeTypedCall(ev *hookio.Event) {
	var id, tool string
	var input, result gjson.Result
	var thrown bool
	for key, value := range p.typedCall.All() {
		switch key.Str {
		case "id":
			id = value.Str
		case "name":
			tool = value.Str
		case "input":
			input = value
		case "output":
			result = value
		case "error":
			thrown = value.Str != ""
		}
	}
	ev.Input, ev.Call = input.Raw, sdkCall(tool, input)
	if p.iteration != "" {
		ev.Message, ev.OpensTurn = p.task+"/"+p.iteration, p.iteration == "1"
	}
	if id != "" {
		// Some providers number the calls of each message from zero.
		ev.Call.ID = ev.Message + "/" + id
	}
	if ev.Kind == hookio.AfterTool {
		ev.Call.Output, ev.Call.Failed = sdkOutput(tool, result), thrown || allFailed(result)
		setOutcomes(ev.Call.Commands, result)
	}
}

// startDir returns the directory that the CLI was started in. The payload names
// only the repository around it, but the hook runs there.
func startDir(root string) string {
	if root == "" {
		return ""
	}
	dir, err := os.Getwd()
	if err == nil && !files.Within(root, dir) {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil || !files.Within(root, dir) {
		return root
	}
	return dir
}
