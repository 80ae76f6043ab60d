package hooktest

import (
	"encoding/json"
	"strings"
)

// codex returns the event that Codex sends for a step. Its common fields are those of Claude Code.
// Codex reads and searches through the shell, and writes with patches.
func codex(s Step) object {
	if s.Action == "boundary" { // the end of a message
		o := envelope(s)
		o["hook_event_name"], o["kind"] = "PreModelRequest", "sampling"
		return o
	}
	if !s.IsCall() {
		return claude(s)
	}
	o := envelope(s)
	o["hook_event_name"], o["tool_use_id"] = "PreToolUse", s.ID
	o["tool_name"], o["tool_input"] = codexTool(s)
	if s.After {
		o["hook_event_name"], o["tool_response"] = "PostToolUse", s.Output
	}
	return o
}

func codexTool(s Step) (name string, input any) {
	switch s.Action {
	case "read":
		return "Bash", object{"command": "cat " + s.Args[0]}
	case "search":
		return "Bash", object{"command": "rg x " + s.Args[0]}
	case "shell":
		return "Bash", object{"command": s.Args[0]}
	case "write":
		return "apply_patch", object{"command": patchText("Add File: "+s.Args[0], prefixLines("+", s.arg(1, "x\n")))}
	case "edit":
		hunk := "@@\n" + prefixLines("-", s.Args[1]) + prefixLines("+", s.Args[2])
		return "apply_patch", object{"command": patchText("Update File: "+s.Args[0], hunk)}
	case "patch":
		return "apply_patch", object{"command": s.Args[0]}
	}
	return s.Args[0], json.RawMessage(s.Args[1])
}

func patchText(header, body string) string {
	return "*** Begin Patch\n*** " + header + "\n" + body + "*** End Patch\n"
}

func prefixLines(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
}
