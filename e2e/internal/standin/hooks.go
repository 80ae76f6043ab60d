package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"
)

// contextMax is the size above which Cursor drops a hook's context whole.
const contextMax = 10_000

// claudeNames has the events for which Cursor also runs Claude Code's hooks.
var claudeNames = map[string]string{
	"sessionStart": "SessionStart", "beforeSubmitPrompt": "UserPromptSubmit", "preToolUse": "PreToolUse",
	"postToolUse": "PostToolUse", "preCompact": "PreCompact", "stop": "Stop",
}

// An event is a hook's payload.
type event struct {
	Name         string   `json:"hook_event_name"`
	Conversation string   `json:"conversation_id"`
	Session      string   `json:"session_id"`
	Version      string   `json:"cursor_version"`
	Roots        []string `json:"workspace_roots"`

	Prompt    string `json:"prompt,omitempty"`
	Status    string `json:"status,omitempty"`
	LoopCount int    `json:"loop_count,omitempty"`
	Tool      string `json:"tool_name,omitempty"`
	CallID    string `json:"tool_use_id,omitempty"`
	Input     input  `json:"tool_input,omitzero"`
	Output    string `json:"tool_output,omitempty"`
	Error     string `json:"error_message,omitempty"`
}

// An answer is what all the hooks of one event have said.
type answer struct {
	stopped                   bool
	reason, context, followUp string
}

// hooks runs the commands that are registered for one conversation.
type hooks struct {
	conversation, root string
	spoken             bool
}

func newHooks(conversation string) *hooks {
	root, err := os.Getwd()
	must(err)
	return &hooks{conversation: conversation, root: root}
}

// takeSpoken reports whether a hook has said anything since it was last asked.
func (h *hooks) takeSpoken() bool {
	spoken := h.spoken
	h.spoken = false
	return spoken
}

func (h *hooks) fire(name string, ev event) answer {
	ev.Name, ev.Version, ev.Roots = name, "2026.09.28", []string{h.root}
	ev.Conversation, ev.Session = h.conversation, h.conversation
	userDir := filepath.Join(os.Getenv("HOME"), ".cursor")
	var all answer
	for _, source := range []struct{ dir, file, commands string }{
		{h.root, ".cursor/hooks.json", "hooks." + name + ".#.command"},
		{userDir, "hooks.json", "hooks." + name + ".#.command"},
		{h.root, ".claude/settings.json", "hooks." + claudeNames[name] + ".#.hooks.#.command|@flatten"},
	} {
		settings, _ := os.ReadFile(filepath.Join(source.dir, source.file)) // any of them may be missing
		for _, command := range gjson.GetBytes(settings, source.commands).Array() {
			all.add(name, h.run(command.Str, source.dir, ev))
		}
	}
	h.spoken = h.spoken || all != answer{}
	return all
}

// run returns what a hook has printed, or a refusal if it exits with 2.
func (h *hooks) run(command, dir string, ev event) []byte {
	cmd := withEvent(command, toJSON(ev))
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "CURSOR_PROJECT_DIR="+h.root, "CLAUDE_PROJECT_DIR="+h.root)
	out, err := cmd.Output()
	if cmd.ProcessState.ExitCode() == 2 {
		return []byte(`{"permission":"deny"}`)
	}
	if err != nil {
		fmt.Println("a hook failed:", err)
	}
	return bytes.TrimSpace(out)
}

// withEvent hands a command its event in the way that STANDIN_PLAYS names. The default is the CLI's.
func withEvent(command string, event []byte) *exec.Cmd {
	switch os.Getenv("STANDIN_PLAYS") {
	case "editor":
		cmd := exec.Command("sh", "-c", command)
		cmd.Stdin = bytes.NewReader(event)
		return cmd
	case "windows":
		file := filepath.Join(os.Getenv("HOME"), "event.json")
		must(os.WriteFile(file, event, 0o600))
		return exec.Command("pwsh", "-NoProfile", "-NonInteractive", "-Command",
			"Get-Content -LiteralPath '"+file+"' | & { $input | "+command+" }")
	}
	return exec.Command("sh", "-c", command+" <<'CURSOR_HOOK_EOF'\n"+string(event)+"\nCURSOR_HOOK_EOF")
}

func (a *answer) add(event string, out []byte) {
	reply := gjson.ParseBytes(out)
	garbled := event == "preToolUse" && len(out) > 0 && !json.Valid(out)
	// Claude Code's form of a reply counts too.
	permission := reply.Get("permission").Str + reply.Get("hookSpecificOutput.permissionDecision").Str
	if garbled || permission == "deny" || reply.Get("continue").Type == gjson.False {
		a.stopped = true
		a.reason += reply.Get("user_message").Str + reply.Get("hookSpecificOutput.permissionDecisionReason").Str + "\n"
	}
	context := reply.Get("additional_context").Str + reply.Get("hookSpecificOutput.additionalContext").Str
	if len(utf16.Encode([]rune(context))) <= contextMax {
		a.context = strings.TrimSpace(a.context + "\n" + context)
	}
	a.followUp += reply.Get("followup_message").Str
}
