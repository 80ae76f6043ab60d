// Package gemini translates the hook protocol of Gemini CLI.
package gemini

import (
	"strings"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

const (
	// Context is appended to a tool's result, of which the last 32,000
	// characters are sure to be kept. The rest is room for Gemini's escaping,
	// which makes four characters of each angle bracket.
	contextMax = 24_000
	refusalMax = 60_000
)

// Adapter is the [hookio.Adapter] for Gemini CLI.
type Adapter struct{}

// Decode implements [hookio.Adapter].
//
// It never offers a question. Gemini takes one from a hook, but then asks also
// about a call that the user's policy denies.
func (Adapter) Decode(text string) hookio.Event {
	p := wire.Open(text)
	ev := p.Event()
	ev.Workspaces = wire.ProjectDir("GEMINI_PROJECT_DIR")
	// Gemini shortens old results with no event.
	ev.Can = hookio.Abilities{
		ContextMax: contextMax, RefusalMax: refusalMax,
		RefusesPrompts: true, MessageEnd: hookio.EndSignalled, DropsOldText: true, Notifies: true,
	}
	ev.AddedFolders = func() []string { return workspaceFolders(p.Transcript) }
	ev.Tokens = func() int { return tokens(p.Transcript) }

	switch p.Name {
	case "SessionStart":
		ev.Kind, ev.Origin = hookio.Start, wire.Origin(p.Source)
	case "BeforeAgent":
		ev.Kind, ev.Text = hookio.Prompt, typedPrompt(p.Prompt)
		ev.Mentions = wire.Mentions(ev.Text, p.Cwd)
	case "PreCompress":
		// Despite its name, it comes before every request to the model.
		ev.Kind, ev.Can.ContextMax, ev.Can.Notifies = hookio.Boundary, 0, false
	case "BeforeTool":
		ev.Kind, ev.Call = hookio.BeforeTool, call(&p)
		ev.Can.ContextMax, ev.Can.Rewrite = 0, ev.Call.Commands != nil
	case "AfterTool":
		ev.Kind, ev.Call = hookio.AfterTool, call(&p)
		ev.Call.Output, ev.Call.Failed = result(p.Tool, p.Response)
		if ev.Call.Commands != nil {
			ev.Call.SetOutcome(outcome(p.Response.Get("llmContent").Str))
		}
		// Nobody reads the result of a subagent's last call.
		if ev.Call.Failed || p.Tool == "complete_task" {
			ev.Can.ContextMax = 0
		}
	case "AfterAgent":
		ev.Kind, ev.Text = hookio.Stop, p.Fields["prompt_response"].Str
	}
	if ev.Kind == hookio.BeforeTool || ev.Kind == hookio.Stop { // one of them follows every response
		ev.Epoch = compaction(p.Transcript)
	}
	ev.Loads = loader{cwd: p.Cwd, output: ev.Call.Output}.loads
	ev.Proves = func(r hookio.NativeRule) hookio.Evidence { return r.EvidenceIn(sessionContext(p.Transcript)) }
	return wire.Complete(ev)
}

// typedPrompt takes off the start hook's context, which Gemini puts in front of
// the first prompt, and the mentioned files, which it puts behind any.
func typedPrompt(prompt string) string {
	prompt, _, _ = strings.Cut(prompt, "\n--- Content from referenced files ---")
	_, typed, ok := strings.Cut(prompt, "</hook_context>")
	if ok && strings.HasPrefix(prompt, "<hook_context>") {
		return strings.TrimSpace(typed)
	}
	return prompt
}

// Encode implements [hookio.Adapter]. Gemini's policy judges a rewritten
// command, since hooks run before it.
func (Adapter) Encode(ev hookio.Event, r hookio.Reply) []byte {
	if ev.Kind == hookio.Start {
		// This text becomes part of the first prompt, where @name would load a file.
		r.Context = strings.ReplaceAll(r.Context, "@", `\@`)
	}
	out := wire.NewOutput(ev, r)
	out.BlockStop(ev)
	s := &out.Specific
	if s.Permission != "" {
		out.Decision, out.Reason = s.Permission, s.Reason
		s.Permission, s.Reason = "", ""
	}
	out.Specific.ToolInput = wire.WithCommand(ev, r)
	return out.Marshal(ev.Name)
}
