// Package claude translates the hook protocol of Claude Code.
package claude

import (
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"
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

type payload struct {
	wire.Envelope
	batchCalls  gjson.Result
	failure     gjson.Result
	loadedFile  string
	loadTrigger string
	interrupted bool
	mode        string
	took        time.Duration
	marks
}

func parse(text string) *payload {
	var p payload
	p.Envelope = wire.Open(text, func(key string, value gjson.Result) {
		switch key {
		case "tool_calls":
			p.batchCalls = value
		case "error":
			p.failure = value
		case "duration_ms":
			p.took = time.Duration(value.Int()) * time.Millisecond
		case "file_path":
			p.loadedFile = value.Str
		case "trigger_file_path":
			p.loadTrigger = value.Str
		case "permission_mode":
			p.mode = value.Str
		case "is_interrupt":
			p.interrupted = value.Bool()
		case "cursor_version", "workspace_roots":
			p.hasCursorField = true
		case "timestamp":
			p.hasTimestamp = true
		case "prompt_id":
			p.hasPromptID, p.promptID = true, value.Str
		}
	})
	return &p
}

// Decode implements [hookio.Adapter].
func (Adapter) Decode(text string) hookio.Event {
	p := parse(text)
	if p.fromOtherHost() {
		return hookio.Event{}
	}
	ev := p.Event("claude")
	ev.Workspaces = wire.ProjectDir("CLAUDE_PROJECT_DIR") // cwd follows the agent's cd
	ev.SearchOnly = p.Agent != "" && (p.AgentType == "Explore" || p.AgentType == "Plan")
	ev.Can = hookio.Abilities{
		ContextMax: contextMax, RefusalMax: refusalMax,
		RefusesPrompts: true, Notifies: p.Agent == "", RecordLag: transcriptLag,
	}
	if p.hasPromptID {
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
	case "InstructionsLoaded":
		// Older releases report a subagent's nested files as the main agent's.
		// Those have a trigger, and are taken from the transcript instead.
		if p.loadTrigger == "" {
			ev.Kind, ev.LoadedFile = hookio.Loaded, p.loadedFile
			ev.Can.ContextMax, ev.Can.Notifies = 0, false
		}
	case "UserPromptSubmit":
		if wire.Relayed(p.Prompt) {
			return
		}
		ev.Kind, ev.Text = hookio.Prompt, p.Prompt
		ev.Mentions = wire.Mentions(p.Prompt, func(path string) string { return wire.Abs(p.Cwd, path) })
	case "PreToolUse":
		ev.Kind, ev.Call = hookio.BeforeTool, p.call()
		ev.Can.Rewrite = ev.Call.Commands != nil && p.Tool != "PowerShell"
		ev.Can.Asks = p.keepsQuestions()
	case "PostToolUse":
		ev.Kind, ev.Call = hookio.AfterTool, p.call()
		ev.Call.Output = p.output()
		if ev.Call.Commands != nil {
			ev.Call.SetOutcome(p.outcome())
		}
	case "PostToolUseFailure":
		ev.Kind, ev.Call = hookio.AfterTool, p.call()
		ev.Call.Output, ev.Call.Failed = wire.Text(p.failure), true
		if p.interrupted {
			ev.Can.ContextMax = 0
		}
	case "PostToolBatch":
		ev.Kind, ev.Results = hookio.Boundary, results(p.batchCalls)
		ev.Can.ContextMax, ev.Can.Notifies = 0, false
	case "Stop":
		ev.Kind, ev.Text = hookio.Stop, p.Answer
	case "SubagentStop":
		// The agent that writes a compaction's summary has no type, and no start.
		if p.Agent != "" && p.AgentType != "" {
			ev.Kind, ev.Text = hookio.Stop, p.Answer
		}
	}
}

// keepsQuestions reports whether a hook's question is sure to reach the user or stop
// the call. Before 2.1.101 it lifted deny rules, and before 2.1.211 auto mode could
// answer it. So old releases are not trusted in a mode that approves by itself.
func (p *payload) keepsQuestions() bool {
	approvesByItself := p.mode == "auto" || p.mode == "bypassPermissions"
	return p.hasPromptID && (!approvesByItself || !isOldRelease())
}

// Encode implements [hookio.Adapter]. A rewrite comes with no decision, so the
// user's permissions judge the new command.
func (Adapter) Encode(ev hookio.Event, r hookio.Reply) []byte {
	if r.Silent() {
		return nil
	}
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
