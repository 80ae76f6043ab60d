package hooktest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// envelope returns the fields that every payload of Claude Code has. Codex uses them too.
func envelope(s Step) object {
	o := object{"session_id": s.Session, "transcript_path": s.Transcript, "cwd": s.Cwd}
	if s.Agent != "" {
		o["agent_id"], o["agent_type"] = s.Agent, cmp.Or(s.AgentType, "general-purpose")
	}
	return o
}

// claude returns the hook payload that a current release of Claude Code sends for a step.
func claude(s Step) object {
	o := oldClaude(s)
	if o["hook_event_name"] != "SessionStart" {
		o["prompt_id"] = "p1"
	}
	return o
}

// oldClaude returns the payload of a release before 2.1.196. It has no prompt_id, so the hook
// cannot tell whether PostToolBatch events will come.
func oldClaude(s Step) object {
	o := envelope(s)
	switch {
	case s.Action == "start" && s.Agent != "" && len(s.Args) == 0:
		o["hook_event_name"] = "SubagentStart"
	case s.Action == "start":
		o["hook_event_name"], o["source"] = "SessionStart", s.arg(0, "startup")
	case s.Action == "loaded":
		o["hook_event_name"], o["file_path"], o["load_reason"] = "InstructionsLoaded", s.path(), "session_start"
	case s.Action == "prompt":
		o["hook_event_name"], o["prompt"] = "UserPromptSubmit", s.Args[0]
	case s.Action == "skill":
		o["hook_event_name"], o["tool_use_id"] = "PreSkillShellCommand", s.ID
		o["tool_name"], o["tool_input"] = "Bash", object{"command": s.Args[0]}
	case s.Action == "boundary":
		o["hook_event_name"], o["tool_calls"] = "PostToolBatch", s.Results
	case s.Action == "stop":
		o["hook_event_name"], o["last_assistant_message"] = "Stop", s.arg(0, "done")
		o["stop_hook_active"] = s.arg(1, "") == "prolonged"
		if s.Job != "" {
			o["background_tasks"] = []object{{"id": s.Job, "type": s.JobType, "status": "running"}}
		}
	default:
		var response any
		o["hook_event_name"], o["tool_use_id"] = "PreToolUse", s.ID
		o["tool_name"], o["tool_input"], response = claudeTool(s)
		if s.Failed {
			o["hook_event_name"], o["error"] = "PostToolUseFailure", cmp.Or(s.Output, "Exit code 1")
		} else if s.After {
			o["hook_event_name"], o["tool_response"] = "PostToolUse", response
		}
	}
	return o
}

func claudeTool(s Step) (name string, input, response any) {
	switch s.Action {
	case "read":
		lines := strings.Count(s.Output, "\n") + 1
		file := object{
			"filePath": s.path(), "content": s.Output, "startLine": 1, "numLines": lines, "totalLines": lines,
		}
		return "Read", object{"file_path": s.path()}, object{"type": "text", "file": file}
	case "search":
		return "Grep", object{"pattern": "x", "path": s.path()}, object{"mode": "content", "content": s.Output}
	case "write":
		input := object{"file_path": s.path(), "content": s.arg(1, "x\n")}
		return "Write", input, object{"type": "create", "filePath": s.path()}
	case "edit":
		input := object{"file_path": s.path(), "old_string": s.Args[1], "new_string": s.Args[2]}
		return "Edit", input, object{"filePath": s.path()}
	case "shell":
		return "Bash", object{"command": s.Args[0]}, object{"stdout": s.Output, "stderr": "", "backgroundTaskId": s.Job}
	}
	return s.Args[0], json.RawMessage(s.Args[1]), s.Output
}

// CountTokens appends a model's answer to the transcript of the step's agent,
// as Claude Code records it, so that the context has that size.
func CountTokens(s Step, tokens int) error {
	const line = `{"isSidechain":%t,"type":"assistant","message":{"role":"assistant","usage":` +
		`{"input_tokens":3,"cache_creation_input_tokens":0,"cache_read_input_tokens":%d,"output_tokens":7}}}`
	return appendToTranscript(s, fmt.Sprintf(line, s.Agent != "", tokens-10))
}

// RecordLoaded appends to the transcript of the step's agent that the host has
// loaded an instruction file with this text.
func RecordLoaded(frontEnd string, s Step, text string) error {
	var line string
	switch frontEnd {
	case "codex":
		line = `{"type":"response_item","payload":{"role":"user","content":[{"text":%s}]}}`
		text = "# AGENTS.md instructions for " + s.Cwd + "\n\n" + text
	case "gemini":
		line = `{"type":"user","content":[{"text":%s}]}`
		text = "<session_context>\n" + text
	default:
		line = `{"attachment":{"type":"nested_memory","content":{"content":%s}},"type":"attachment"}`
	}
	quoted, err := json.Marshal(text)
	if err != nil {
		return err
	}
	return appendToTranscript(s, fmt.Sprintf(line, quoted))
}

func appendToTranscript(s Step, line string) error {
	path := s.Transcript
	if s.Agent != "" {
		path = filepath.Join(strings.TrimSuffix(path, ".jsonl"), "subagents", "agent-"+s.Agent+".jsonl")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = fmt.Fprintln(f, line)
	return err
}
