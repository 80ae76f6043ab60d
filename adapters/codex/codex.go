// Package codex translates the hook protocol of Codex CLI. Codex discards a
// whole reply for one key that it does not expect on that event.
package codex

import (
	"os"
	"strings"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
)

// Codex cuts the middle out of context above 10,000 bytes, and out of a
// script's output, which a refusal becomes part of, above 40,000.
const (
	contextMax = 9_900
	refusalMax = 36_000
)

// Adapter is the [hookio.Adapter] for Codex CLI.
type Adapter struct{}

// Decode implements [hookio.Adapter].
//
// It never offers a rewrite, which Codex takes only together with an approval.
// Codex takes no question from a hook.
func (Adapter) Decode(text string) hookio.Event {
	p := wire.Open(text)
	ev := p.Event()
	ev.Can = hookio.Abilities{
		ContextMax: contextMax, RefusalMax: refusalMax, CountsBytes: true,
		RefusesPrompts: true, MessageEnd: hookio.EndSignalled, Notifies: p.Agent == "",
	}
	// cwd is that of one call. The hook runs where Codex was started.
	dir, err := os.Getwd()
	if err == nil {
		ev.Workspaces, ev.Loads = []string{dir}, loader{start: dir}.loads
		ev.TakesAnyContext = func() bool { return takesAnyContext(p.Transcript, dir) }
	}
	ev.AddedFolders = func() []string { return workspaceFolders(p.Transcript) }
	ev.Tokens = func() int { return tokens(p.Transcript) }
	ev.Proves = func(r hookio.NativeRule) hookio.Evidence { return r.EvidenceIn(loadedTexts(p.Transcript)...) }

	switch p.Name {
	case "SessionStart":
		ev.Kind, ev.Origin = hookio.Start, wire.Origin(p.Source)
	case "SubagentStart":
		if p.Agent != "" {
			ev.Kind = hookio.Start
		}
	case "UserPromptSubmit":
		ev.Kind, ev.Text = hookio.Prompt, p.Prompt
	case "PreModelRequest":
		ev.Can.ContextMax, ev.Can.Notifies = 0, false
		request := p.Fields["kind"].Str
		if request == "sampling" {
			ev.Kind = hookio.Boundary
		} else if p.Agent != "" && strings.HasSuffix(request, "compaction") {
			// No SessionStart follows the compaction of a subagent.
			ev.Kind, ev.Origin = hookio.Start, hookio.Compacted
		}
	case "PreToolUse":
		ev.Kind, ev.Call = hookio.BeforeTool, call(&p)
	case "PostToolUse":
		ev.Kind, ev.Call = hookio.AfterTool, call(&p)
		ev.Call.Output = wire.Text(p.Response)
		if ev.Call.Commands != nil {
			ev.Call.SetOutcome(outcome(p.Transcript, p.CallID))
		}
	case "Stop":
		ev.Kind, ev.Text = hookio.Stop, p.Answer
	case "SubagentStop":
		// This event names the parent's transcript.
		if p.Agent != "" {
			ev.Kind, ev.Text, ev.Tokens = hookio.Stop, p.Answer, func() int { return 0 }
		}
	}
	return wire.Complete(ev)
}

// call describes a call. A patch in a here-document reaches the hook twice: as
// a Bash call, which gets no PostToolUse, and then as a call of apply_patch.
// Only the first of the two can meet a rule that the model has not seen.
func call(p *wire.Envelope) hookio.Call {
	c := hookio.Call{ID: p.CallID, Tool: p.Tool}
	switch {
	case p.Fields["tool_target_is_remote"].Bool(): // its paths are another machine's
	case p.Tool == "Bash":
		c.Commands = wire.Shell(p.Input.Get("command").Str, "", wire.OnWindows)
	case p.Tool == "apply_patch":
		c.Files = patch.Parse(p.Input.Get("command").Str)
	default:
		wire.OtherTool(&c, p.Input, strings.HasPrefix(p.Tool, "mcp__"))
	}
	return c
}

// Encode implements [hookio.Adapter].
func (Adapter) Encode(ev hookio.Event, r hookio.Reply) []byte {
	out := wire.NewOutput(ev, r)
	out.BlockStop(ev)
	if ev.Kind == hookio.BeforeTool {
		out.Continue, out.StopReason = nil, ""
		moveReasonToContext(&out.Specific, ev, r.RefusedBefore)
	}
	return out.Marshal(ev.Name)
}
