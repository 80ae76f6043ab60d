package hooktest

// This file has each front end's payloads, as JSON in which $NAME stands for one of [Step.values].

// A frontEnd is the payloads of one host, or of one of its dialects.
type frontEnd struct {
	// hook is the name under which it calls the hook.
	hook string
	// common has the fields of every event, and subagent those that a subagent's add or replace.
	common, subagent string
	// events has the other fields, by the names of [Step.moments]. For the rest, nothing is sent.
	events map[string]string
	// tools has the tool that does each action.
	tools map[string]tool
}

// A tool gives the values of $tool, $input and $result. Its result is $output unless it says otherwise.
type tool struct{ name, input, result string }

var frontEnds = map[string]frontEnd{
	"claude": {"claude", envelope + `, "prompt_id": "p1"`, subagent, claudeEvents, claudeTools},
	// A release before 2.1.196 has no prompt_id, so the hook cannot tell whether PostToolBatch will come.
	"claude-old":    {"claude", envelope, subagent, claudeEvents, claudeTools},
	"cline":         clineCLI,
	"cline-classic": extension("mock", classicTools, "$outputOrOK"),
	"cline-sdk":     extension("unknown", sdkTools, `"[object Object]"`),
	"codex":         codex,
	"copilot":       copilot,
	"cursor":        cursor,
	"gemini":        gemini,
	"opencode":      openCode,
}

// These fields are Claude Code's, and other hosts have taken them over.
const (
	envelope = `"session_id": $session, "transcript_path": $transcript, "cwd": $cwd`
	subagent = `"agent_id": $agent, "agent_type": $agentType`
	toolUse  = `"tool_use_id": $id, "tool_name": $tool, "tool_input": $input`
	answer   = `"last_assistant_message": $answer, "stop_hook_active": $prolonged`
)

var claudeEvents = map[string]string{
	"start":    `"hook_event_name": "SessionStart", "source": $source`,
	"subagent": `"hook_event_name": "SubagentStart"`,
	"prompt":   `"hook_event_name": "UserPromptSubmit", "prompt": $first`,
	"skill":    `"hook_event_name": "PreSkillShellCommand", ` + toolUse,
	"before":   `"hook_event_name": "PreToolUse", ` + toolUse,
	"after":    `"hook_event_name": "PostToolUse", "tool_response": $result, ` + toolUse,
	"failed":   `"hook_event_name": "PostToolUseFailure", "error": $error, ` + toolUse,
	"boundary": `"hook_event_name": "PostToolBatch", "tool_calls": $results`,
	"stop":     `"hook_event_name": "Stop", "background_tasks": $jobs, ` + answer,
}

var claudeTools = map[string]tool{
	"read":   {"Read", `{"file_path": $path}`, `{"type": "text", "file": {"content": $output, "filePath": $path}}`},
	"search": {"Grep", `{"pattern": "x", "path": $path}`, `{"mode": "content", "content": $output}`},
	"write":  {"Write", `{"content": $second, "file_path": $path}`, `{"type": "create", "filePath": $path}`},
	"edit":   {"Edit", `{"file_path": $path, "old_string": $second, "new_string": $third}`, `{"filePath": $path}`},
	"shell":  {"Bash", `{"command": $first}`, `{"stdout": $output, "stderr": "", "backgroundTaskId": $job}`},
	"skill":  {name: "Bash", input: `{"command": $first}`},
}

// Codex reads and searches through the shell, and writes with patches.
var codex = frontEnd{
	hook: "codex", common: envelope, subagent: subagent,
	events: map[string]string{
		"start":    claudeEvents["start"],
		"subagent": claudeEvents["subagent"],
		"prompt":   claudeEvents["prompt"],
		"before":   claudeEvents["before"],
		"after":    claudeEvents["after"],
		"boundary": `"hook_event_name": "PreModelRequest", "kind": "sampling"`,
		"stop":     `"hook_event_name": "Stop", ` + answer,
	},
	tools: map[string]tool{
		"read":   {name: "Bash", input: `{"command": $cat}`},
		"search": {name: "Bash", input: `{"command": $rg}`},
		"shell":  {name: "Bash", input: `{"command": $first}`},
		"write":  {name: "apply_patch", input: `{"command": $addPatch}`},
		"edit":   {name: "apply_patch", input: `{"command": $updatePatch}`},
		"patch":  {name: "apply_patch", input: `{"command": $first}`},
	},
}

// Gemini names no subagent: put its calls between the two events of the tool invoke_agent.
var gemini = frontEnd{
	hook: "gemini", common: envelope + `, "timestamp": $timeText`,
	events: map[string]string{
		"start":  claudeEvents["start"],
		"prompt": `"hook_event_name": "BeforeAgent", "prompt": $first`,
		"before": `"hook_event_name": "BeforeTool", "tool_name": $tool, "tool_input": $input`,
		"after": `"hook_event_name": "AfterTool", "tool_name": $tool, "tool_input": $input,
			"tool_response": {"llmContent": $output}`,
		"failed": `"hook_event_name": "AfterTool", "tool_name": $tool, "tool_input": $input,
			"tool_response": {"llmContent": $output, "error": {"message": $output}}`,
		"boundary": `"hook_event_name": "PreCompress", "trigger": "auto"`,
		"stop":     `"hook_event_name": "AfterAgent", "prompt_response": $answer`,
	},
	tools: map[string]tool{
		"read":   {name: "read_file", input: `{"file_path": $first}`},
		"search": {name: "grep_search", input: `{"pattern": "x", "dir_path": $first}`},
		"write":  {name: "write_file", input: `{"file_path": $first, "content": $second}`},
		"edit":   {name: "replace", input: `{"file_path": $first, "old_string": $second, "new_string": $third}`},
		"shell":  {name: "run_shell_command", input: `{"command": $first}`},
	},
}

// Copilot CLI's own format has no name for an event, and no boundary.
var copilot = frontEnd{
	hook: "copilot", common: `"sessionId": $session, "timestamp": $time, "cwd": $cwd`,
	subagent: `"sessionId": $agent, "agentId": $agent, "agentType": $agentType, "parentAgentId": $session`,
	events: map[string]string{
		"start":    `"source": $source`,
		"subagent": `"sessionId": $session, "agentName": $agentType`,
		"compact":  `"trigger": "auto"`,
		"prompt":   `"prompt": $first`,
		"before":   `"toolName": $tool, "toolArgs": $input`,
		"after": `"toolName": $tool, "toolArgs": $input,
			"toolResult": {"resultType": "success", "textResultForLlm": $output}`,
		"failed": `"toolName": $tool, "toolArgs": $input, "error": $output`,
		"stop":   `"stopReason": "end_turn"`,
	},
	tools: map[string]tool{
		"read":   {name: "view", input: `{"path": $path}`},
		"search": {name: "grep", input: `{"pattern": "x", "paths": [$path]}`},
		"write":  {name: "create", input: `{"path": $path, "file_text": $second}`},
		"edit":   {name: "edit", input: `{"path": $path, "old_str": $second, "new_str": $third}`},
		"shell":  {name: "bash", input: `{"command": $first}`},
		"patch":  {name: "apply_patch", input: `$first`},
	},
}

// Cursor's format is as it is documented. The read that Cursor makes before a write is a step
// of its own, with the write's ID.
var cursor = frontEnd{
	hook: "cursor",
	common: `"conversation_id": $session, "session_id": $session, "cursor_version": "2026.09.28",
		"workspace_roots": $workspaces, "transcript_path": null`,
	subagent: `"conversation_id": $agent, "session_id": $agent`,
	events: map[string]string{
		"start":   `"hook_event_name": "sessionStart"`,
		"compact": `"hook_event_name": "preCompact", "trigger": "auto"`,
		"prompt":  `"hook_event_name": "beforeSubmitPrompt", "prompt": $first`,
		"before":  `"hook_event_name": "preToolUse", ` + toolUse,
		"after":   `"hook_event_name": "postToolUse", "tool_output": $resultAsText, ` + toolUse,
		"failed":  `"hook_event_name": "postToolUseFailure", "error_message": $output, ` + toolUse,
		"stop":    `"hook_event_name": "stop", "status": "completed", "loop_count": $loops`,
	},
	tools: map[string]tool{
		"read":   {"Read", `{"file_path": $path}`, `{"content_length": $outputBytes}`},
		"search": {"Grep", `{"pattern": "x", "file_path": $path}`, `{"success": true}`},
		"write":  {"Write", `{"file_path": $path, "content": $second}`, `{"success": true}`},
		"shell":  {"Shell", `{"command": $first, "cwd": ""}`, `{"output": $output, "exitCode": 0}`},
	},
}

// This is what aireadme's plugin sends in OpenCode 2. A boundary shows only in the calls that follow it.
var openCode = frontEnd{
	hook: "opencode", common: `"version": 2, "session": $session, "directory": $cwd`,
	subagent: `"agent": $agent, "agentType": $agentType`,
	events: map[string]string{
		"start":  `"event": "start", "source": $source`,
		"prompt": `"event": "prompt", "text": $first`,
		"before": `"event": "before", "id": $id, "message": $messageID, "tool": $tool, "input": $input`,
		"after": `"event": "after", "id": $id, "message": $messageID, "tool": $tool, "input": $input,
			"output": $output, "failed": $failed, "exit": 0`,
		"stop": `"event": "stop", "text": $first, "prolonged": $prolonged`,
	},
	tools: map[string]tool{
		"read":   {name: "read", input: `{"path": $path}`},
		"search": {name: "grep", input: `{"pattern": "x", "path": $path}`},
		"write":  {name: "write", input: `{"path": $path, "content": $second}`},
		"edit":   {name: "edit", input: `{"path": $path, "oldString": $second, "newString": $third}`},
		"shell":  {name: "shell", input: `{"command": $first}`},
		"patch":  {name: "patch", input: `{"patchText": $first}`},
	},
}

// clineCLI is Cline CLI 3. It sends each call in the editor's form too.
var clineCLI = frontEnd{
	hook: "cline",
	common: `"taskId": $task, "sessionContext": {"rootSessionId": $session}, "workspaceRoots": $workspaces,
		"parent_agent_id": null, "iteration": $iteration`,
	subagent: `"parent_agent_id": "agent_"`,
	events: map[string]string{
		"start":  `"hookName": "agent_start", "taskStart": {}`,
		"prompt": `"hookName": "prompt_submit", "userPromptSubmit": {"prompt": $first}`,
		"before": `"hookName": "tool_call", "tool_call": {"id": $id, "name": $tool, "input": $input}, ` + preToolUse,
		"after": `"hookName": "tool_result", "tool_result": {"id": $id, "name": $tool, "input": $input,
			"output": [{"result": $output, "success": $passed}]}, ` + postToolUse("$outputOrOK"),
		"stop": `"hookName": "agent_end", "turn": {"outputText": $answer, "status": "completed"}`,
	},
	tools: sdkTools,
}

// extension returns an engine of Cline's editor extension. The classic one is also that of CLI 2.
func extension(model string, tools map[string]tool, result string) frontEnd {
	common := `"clineVersion": "4.1.13", "timestamp": "$time", "taskId": $session, "workspaceRoots": $workspaces,
		"model": {"slug": "` + model + `"}`
	return frontEnd{hook: "cline", common: common, tools: tools, events: map[string]string{
		"start":   `"hookName": "TaskStart", "taskStart": {}`,
		"compact": `"hookName": "PreCompact", "preCompact": {}`,
		"prompt":  `"hookName": "UserPromptSubmit", "userPromptSubmit": {"prompt": $first}`,
		"before":  `"hookName": "PreToolUse", ` + preToolUse,
		"after":   `"hookName": "PostToolUse", ` + postToolUse(result),
		"stop":    `"hookName": "TaskComplete", "taskComplete": {"taskMetadata": {"result": $answer}}`,
	}}
}

const preToolUse = `"preToolUse": {"toolName": $tool, "parameters": $parameters}`

func postToolUse(result string) string {
	return `"postToolUse": {"toolName": $tool, "parameters": $parameters, "success": $passed, "result": ` + result + `}`
}

var sdkTools = map[string]tool{
	"read":   {name: "read_files", input: `{"files": [{"path": $path}]}`},
	"search": {name: "search_codebase", input: `{"queries": ["x"]}`},
	"write":  {name: "editor", input: `{"path": $path, "new_text": $second}`},
	"edit":   {name: "editor", input: `{"path": $path, "old_text": $second, "new_text": $third}`},
	"shell":  {name: "run_commands", input: `{"commands": $args}`},
	"patch":  {name: "apply_patch", input: `{"input": $first}`},
}

var classicTools = map[string]tool{
	"read":   {name: "read_file", input: `{"path": $first}`},
	"search": {name: "search_files", input: `{"path": $first, "regex": "x"}`},
	"write":  {name: "write_to_file", input: `{"path": $first, "content": $second}`},
	"edit":   {name: "replace_in_file", input: `{"path": $first, "diff": $searchReplace}`},
	"shell":  {name: "execute_command", input: `{"command": $first}`},
	"patch":  sdkTools["patch"],
}
