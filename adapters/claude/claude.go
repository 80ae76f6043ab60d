// Package claude translates the hook protocol of Claude Code.
package claude

import (
	"os"
	"strings"

	"golang.org/x/mod/semver"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// Above 10,000 UTF-16 units of context, and 50,000 of a refusal, the model gets
// a preview. The rest is room for the host's prefix and escaping.
const (
	contextMax = 9_900
	refusalMax = 49_500
)

// Adapter is the [hookio.Adapter] for Claude Code.
type Adapter struct{}

type payload struct{ wire.Envelope }

// Decode implements [hookio.Adapter].
func (Adapter) Decode(text string) hookio.Event {
	p := &payload{wire.Open(text)}
	if p.fromOtherHost() {
		return hookio.Event{}
	}
	ev := p.Event()
	ev.Workspaces = wire.ProjectDir("CLAUDE_PROJECT_DIR") // cwd follows the agent's cd
	ev.SearchOnly = p.Agent != "" && (p.AgentType == "Explore" || p.AgentType == "Plan")
	ev.Can = hookio.Abilities{
		ContextMax: contextMax, RefusalMax: refusalMax,
		RefusesPrompts: true, Notifies: p.Agent == "", RecordLag: transcriptLag,
	}
	if p.hasPromptID() {
		ev.Can.MessageEnd = hookio.EndSignalled
	}
	p.describe(&ev)
	ev.AddedFolders = func() []string { return addedFolders(p.Transcript, append(ev.Workspaces, p.Cwd)[0]) }
	ev.Tokens = p.tokens
	ev.Loads, ev.Proves = loader{ev}.loads, p.proves
	return wire.Complete(ev)
}

// describe fills in what depends on the kind of event.
func (p *payload) describe(ev *hookio.Event) {
	switch p.Name {
	case "SessionStart":
		ev.Kind, ev.Origin = hookio.Start, wire.Origin(p.Source)
		if p.Source == "fork" {
			ev.Can.ContextMax = 0
		}
	case "SubagentStart":
		if p.Agent != "" {
			ev.Kind = hookio.Start
		}
	case "UserPromptSubmit":
		if Relayed(p.Prompt) {
			if ev.Ended = endedJobs(p.Prompt); ev.Ended != nil {
				ev.Kind, ev.Can.ContextMax, ev.Can.Notifies = hookio.JobEnded, 0, false
			}
			return
		}
		ev.Kind, ev.Text = hookio.Prompt, p.Prompt
		ev.Mentions = wire.Mentions(p.Prompt, p.Cwd)
	case "PreToolUse":
		ev.Kind, ev.Call = hookio.BeforeTool, p.call()
		ev.Can.Rewrite = ev.Call.Commands != nil && p.Tool != "PowerShell"
		ev.Can.Asks = p.keepsQuestions()
	case "PreSkillShellCommand":
		// This is a !`command` in a skill or a command file. A refusal takes the place of its
		// output. The host drops context here, and takes a question for a refusal.
		ev.Kind, ev.Call = hookio.BeforeTool, p.call()
		ev.Call.ByHost, ev.Can.ContextMax, ev.Can.Notifies = true, 0, false
	case "PostToolUse":
		ev.Kind, ev.Call = hookio.AfterTool, p.call()
		ev.Call.Output = p.output()
		if ev.Call.Commands != nil {
			ev.Call.SetOutcome(p.outcome())
			ev.Call.Job = p.Response.Get("backgroundTaskId").Str
		}
	case "PostToolUseFailure":
		ev.Kind, ev.Call = hookio.AfterTool, p.call()
		ev.Call.Output, ev.Call.Failed = wire.Text(p.Fields["error"]), true
		if p.Fields["is_interrupt"].Bool() {
			ev.Can.ContextMax = 0
		}
	case "PostToolBatch":
		ev.Kind, ev.Results = hookio.Boundary, results(p.Fields["tool_calls"])
		ev.Can.ContextMax, ev.Can.Notifies = 0, false
	case "Stop":
		ev.Kind, ev.Text, ev.Running = hookio.Stop, p.Answer, p.runningJobs()
	case "SubagentStop":
		// The agent that writes a compaction's summary has no type, and no start.
		if p.Agent != "" && p.AgentType != "" {
			ev.Kind, ev.Text = hookio.Stop, p.Answer
		}
	}
}

// Relayed reports whether Claude Code wrote a message in the user's place, to
// pass on the output of a background task, another agent or a local command.
func Relayed(message string) bool {
	return wire.HasPrefix(message, "<task-notification", "<teammate-message", "<bash-std", "<local-command-std")
}

// hasPromptID reports whether the payload has a field that came in 2.1.196. Every
// release since then sends PostToolBatch, which only some of the earlier ones do.
func (p *payload) hasPromptID() bool { return p.Fields["prompt_id"].Exists() }

// keepsQuestions reports whether a hook's question is sure to reach the user or stop
// the call. Before 2.1.101 it lifted deny rules, and before 2.1.211 auto mode could
// answer it. So old releases are not trusted in a mode that approves by itself.
func (p *payload) keepsQuestions() bool {
	mode := p.Fields["permission_mode"].Str
	approvesByItself := mode == "auto" || mode == "bypassPermissions"
	return p.hasPromptID() && (!approvesByItself || !isOldRelease())
}

// Encode implements [hookio.Adapter]. A rewrite comes with no decision, so the
// user's permissions judge the new command.
func (Adapter) Encode(ev hookio.Event, r hookio.Reply) []byte {
	out := wire.NewOutput(ev, r)
	out.Specific.UpdatedInput = wire.WithCommand(ev, r)
	return out.Marshal(ev.Name)
}

// isOldRelease reports whether the release is known to be 2.1.220 or older.
func isOldRelease() bool {
	const lastKnown = "v2.1.220"
	numbers, _, _ := strings.Cut(strings.TrimPrefix(os.Getenv("AI_AGENT"), "claude-code_"), "_")
	release := "v" + strings.ReplaceAll(numbers, "-", ".")
	return semver.IsValid(release) && semver.Compare(release, lastKnown) <= 0
}
