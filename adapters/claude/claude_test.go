package claude

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"

	"aireadme/adapters/internal/wire"
	"aireadme/adapters/internal/wire/wiretest"
	"aireadme/internal/hookio"
)

func TestDecode(t *testing.T) {
	wiretest.Decodes(t, Adapter{}, []wiretest.Decoding{
		{File: "SessionStart.startup", Want: "start"},
		{File: "SessionStart.clear", Want: "start"},
		{File: "SessionStart.resume", Want: "start resumed"},
		{File: "SessionStart.fork", Want: "start resumed mute"},
		{File: "SessionStart.compact.subagent", Want: "start compacted subagent"},
		{File: "SubagentStart", Want: "start subagent"},
		{File: "SubagentStart", Name: "of Explore", Changes: []string{"agent_type", `"Explore"`},
			Want: "start subagent search-only"},
		{File: "SubagentStart", Name: "with no identity", Changes: []string{"agent_id", `null`}, Want: "ignored"},
		{File: "UserPromptSubmit", Want: `prompt "go"`},
		{File: "Stop", Want: `stop "finished"`},
		{File: "SubagentStop", Want: `stop subagent "sub done"`},
		{File: "SubagentStop.compaction", Want: "ignored"},
		{File: "PreCompact.auto", Want: "ignored"},
		{File: "PostToolBatch.denied", Want: `boundary mute toolu_001_0="PreToolUse:Write hook error: DENY_REASON"`},

		{File: "PreToolUse.Write", Want: `before write:/project/src/new.txt overwrite("","x\n")`},
		{File: "PreToolUse.Edit", Want: `before write:/project/src/a.txt replace("hello","bye")`},
		{File: "PreToolUse.Edit", Name: "everywhere",
			Changes: []string{"tool_input", `{"file_path":"a","old_string":"x","new_string":"y","replace_all":true}`},
			Want:    `before write:a replace-all("x","y")`},
		{File: "PreToolUse.Edit", Name: "that creates",
			Changes: []string{"tool_input", `{"file_path":"a","old_string":"","new_string":"y"}`},
			Want:    `before write:a overwrite("","y")`},
		{File: "PreToolUse.Edit", Name: "as MultiEdit",
			Changes: []string{"tool_name", `"MultiEdit"`, "tool_input",
				`{"file_path":"a","edits":[{"old_string":"x","new_string":"y"},{"old_string":"y","new_string":""}]}`},
			Want: `before write:a replace("x","y") replace("y","")`},
		{File: "PreToolUse.NotebookEdit", Want: `before write:/project/src/n.ipynb fragment("","x=2")`},
		{File: "PreToolUse.Grep", Want: "before search:/project/src"},
		{File: "PreToolUse.Grep", Name: "with a glob", Changes: []string{"tool_input", `{"pattern":"x","glob":"*.go"}`},
			Want: "before search:. glob:*.go"},
		{File: "PreToolUse.Bash", Want: `before run:"cd src && echo hi > b.txt" rewritable`},
		{File: "PreToolUse.Monitor", Want: `before run:"echo hi" rewritable`},
		{File: "PreToolUse.MCP", Want: `before write:src/m.txt overwrite("","m")`},

		{File: "PostToolUse.Read", Want: `after read:/project/src/a.txt shows:"hello\n"`},
		{File: "PostToolUse.Read.partial", Want: `after read:/project/e/a.txt shows:"bye"`},
		{File: "PostToolUse.Read.notebook", Want: `after read:/project/src/n.ipynb shows:"x=1"`},
		{File: "PostToolUse.Edit", Want: `after write:/project/src/a.txt replace("hello","bye")`},
		{File: "PostToolUse.MCP", Want: `after write:src/m.txt overwrite("","m") shows:"ok"`},
		{File: "PostToolUse.Bash.editdiff", Changes: []string{"tool_input", `{"command":"x"}`}, Want: `after run:"x"`},
		{File: "PostToolUseFailure.Bash", Want: `after run:"exit 3" failed shows:"Exit code 3"`},
		{File: "PostToolUseFailure.Bash", Name: "interrupted", Changes: []string{"is_interrupt", "true"},
			Want: `after mute run:"exit 3" failed shows:"Exit code 3"`},

		{File: "PreToolUse.Write", Name: "with a path of the wrong type",
			Changes: []string{"tool_input", `{"file_path":7}`}, Want: "before"},
		{File: "PreToolUse.Write", Name: "with a session of the wrong type", Changes: []string{"session_id", `{}`},
			Want: "ignored"},
		{File: "PreToolUse.Write", Name: "with no tool", Changes: []string{"tool_name", `[]`}, Want: "ignored"},

		{File: "claudefmt-PreToolUse-Bash", Name: "from Copilot", Want: "ignored"},
		{File: "claudefmt-SessionStart-new", Name: "from Copilot", Want: "ignored"},
		{File: "claudefmt-SubagentStart", Name: "from Copilot", Want: "ignored"},
		{File: "claudefmt-PreToolUse-Bash", Name: "from VS Code", Changes: []string{"tool_use_id", `"1"`},
			Want: "ignored"},
		{File: "PreToolUse.Bash", Name: "from Cursor", Changes: []string{"cursor_version", `"2"`}, Want: "ignored"},
		{File: "PreToolUse.Monitor", Name: "if Claude Code adds a timestamp", Changes: []string{"timestamp", `"2"`},
			Want: `before run:"echo hi" rewritable`},
	})
}

func TestOutputIsWhatTheModelSees(t *testing.T) {
	long := wire.Quote(strings.Repeat("x", 29_000))
	for _, tt := range []struct {
		name, file, response string
		size, shown          int
	}{
		{"a long output", "PostToolUse.Bash.editdiff", `{"stdout":` + long + `}`, 29_000, 29_000},
		{"one saved to a file", "PostToolUse.Bash.editdiff", `{"stdout":` + long + `,"persistedOutputPath":"f"}`,
			previewSize, previewSize},
		{"one over the limit", "PostToolUse.Bash.editdiff", `{"stdout":` + long + `,"stderr":` + long + `}`,
			previewSize, previewSize},
		{"the file before an edit", "PostToolUse.Edit", `{"originalFile":` + long + `}`, confirmationSize, 0},
		{"a picture", "PostToolUse.Read", `{"type":"image","file":{"base64":` + long + `}}`, pictureSize, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			out := Adapter{}.Decode(wiretest.Payload(t, tt.file, "tool_response", tt.response)).Call.Output
			wiretest.Equal(t, [2]int{out.Size, len(out.String())}, [2]int{tt.size, tt.shown})
		})
	}
}

func TestEncode(t *testing.T) {
	wiretest.Encodes(t, Adapter{}, []wiretest.Encoding{
		{Name: "silence", File: "PreToolUse.Write"},
		{Name: "a notice with no event", Reply: hookio.Reply{Notice: "n"}, Want: `{"systemMessage":"n"}`},
		{Name: "context", File: "PostToolUse.Read", Reply: hookio.Reply{Context: "c"},
			Want: `{"hookSpecificOutput":{"hookEventName":"PostToolUse","additionalContext":"c"}}`},
		{Name: "one more round", File: "Stop", Reply: hookio.Reply{Context: "c"},
			Want: `{"hookSpecificOutput":{"hookEventName":"Stop","additionalContext":"c"}}`},
		{Name: "a refusal wins over a rewrite", File: "PreToolUse.Bash",
			Reply: hookio.Reply{Refusal: "r", Context: "c", Commands: []string{"x"}},
			Want: `{"hookSpecificOutput":{"hookEventName":"PreToolUse",` +
				`"permissionDecision":"deny","permissionDecisionReason":"r","additionalContext":"c"}}`},
		{Name: "a refused prompt", File: "UserPromptSubmit", Reply: hookio.Reply{Refusal: "r"},
			Want: `{"decision":"block","reason":"r"}`},
		{Name: "a rewrite keeps the other fields and approves nothing", File: "PreToolUse.Monitor",
			Reply: hookio.Reply{Commands: []string{"a && b"}},
			Want: `{"hookSpecificOutput":{"hookEventName":"PreToolUse",` +
				`"updatedInput":{"command":"a && b","description":"d","timeout_ms":1000}}}`},
		{Name: "an abort stops the call too", File: "PreToolUse.Write", Reply: hookio.Reply{Abort: "a"},
			Want: `{"continue":false,"stopReason":"a","hookSpecificOutput":{"hookEventName":"PreToolUse",` +
				`"permissionDecision":"deny","permissionDecisionReason":"a"}}`},
	})
}

func TestTokens(t *testing.T) {
	const (
		used = `{"message":{"usage":{"input_tokens":1,"cache_read_input_tokens":20,` +
			`"cache_creation_input_tokens":300,"output_tokens":4000}},"type":"assistant"}` + "\n"
		sub      = `{"isSidechain":true,"type":"assistant","message":{"usage":{"input_tokens":7}}}` + "\n"
		madeUp   = `{"type":"assistant","message":{"model":"<synthetic>","usage":{"input_tokens":0}}}` + "\n"
		boundary = `{"type":"system","subtype":"compact_boundary"}` + "\n"
		result   = `{"type":"user","toolUseResult":{"usage":{"input_tokens":9}},` +
			`"message":{"content":"compact_boundary"}}` + "\n"
	)
	filler := func(n int) string { return `{"type":"user","x":"` + strings.Repeat("x", n) + "\"}\n" }
	for _, tt := range []struct {
		name, agent, transcript string
		want                    int
	}{
		{"the sum of the last usage", "", used, 4321},
		{"lines that do not count", "", used + sub + madeUp + result + `{"type":"assis`, 4321},
		{"behind a large result", "", used + filler(300_000), 4321},
		{"out of reach", "", used + filler(5_000_000), 0},
		{"before a compaction", "", used + boundary + result, 0},
		{"after a compaction", "", boundary + used, 4321},
		{"a subagent's own", "a", used, 7},
		{"a subagent with no file yet", "b", used, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			dir := wiretest.Tree(t, "s.jsonl", tt.transcript, "s/subagents/agent-a.jsonl", sub)
			payload := wiretest.Payload(t, "PreToolUse.Write",
				"transcript_path", wire.Quote(filepath.Join(dir, "s.jsonl")), "agent_id", wire.Quote(tt.agent))
			wiretest.Equal(t, Adapter{}.Decode(payload).Tokens(), tt.want)
		})
	}
}

func TestLoads(t *testing.T) {
	tool := func(event, name, input string) []string {
		return []string{"hook_event_name", wire.Quote(event), "tool_name", wire.Quote(name), "tool_input", input}
	}
	read := tool("PreToolUse", "Read", `{"file_path":"db/f"}`)
	bash := func(command string) []string {
		return tool("PreToolUse", "Bash", `{"command":`+wire.Quote(command)+`}`)
	}
	reading := hookio.NativeRule{Path: "db/CLAUDE.md", Op: hookio.Read}
	writing := hookio.NativeRule{Path: "db/CLAUDE.md", Op: hookio.Write}
	agents := hookio.NativeRule{Path: "db/AGENTS.md", Op: hookio.Read}
	for _, tt := range []struct {
		name    string
		changes []string
		rule    hookio.NativeRule
		beside  string // another file in the project
		want    hookio.Loading
	}{
		{"the root file", read, hookio.NativeRule{Path: "CLAUDE.md"}, "", hookio.AtStart},
		{"the root file in Explore", []string{"agent_id", `"a"`, "agent_type", `"Explore"`},
			hookio.NativeRule{Path: "CLAUDE.md"}, "", hookio.NotLoaded},
		{"a worktree's root file", read, hookio.NativeRule{Path: ".claude/worktrees/w/CLAUDE.md", Op: hookio.Read}, "",
			hookio.NotLoaded},
		{"a rule with no paths", read, hookio.NativeRule{Path: ".claude/rules/a/b.md"}, "", hookio.AtStart},
		{"a rule with paths", read, hookio.NativeRule{Path: ".claude/rules/b.md", Scoped: true, Op: hookio.Read}, "",
			hookio.WithCall},
		{"our own file", read, hookio.NativeRule{Path: "db/_ai_readme_hard.md", Op: hookio.Read}, "", hookio.NotLoaded},
		{"a Read", read, reading, "", hookio.WithCall},
		{"a Read of nothing", tool("PreToolUse", "Read", `{"file_path":"db/missing"}`), reading, "", hookio.NotLoaded},
		{"before a Write", tool("PreToolUse", "Write", `{"file_path":"db/f"}`), writing, "", hookio.Later},
		{"after a Write", tool("PostToolUse", "Write", `{"file_path":"db/f"}`), writing, "", hookio.WithCall},
		{"a mention", []string{"hook_event_name", `"UserPromptSubmit"`, "prompt", `"see @db/f"`},
			hookio.NativeRule{Path: "db/CLAUDE.md"}, "", hookio.WithCall},
		{"cat", bash("cat db/f"), reading, "", hookio.WithCall},
		{"head", bash("head -n 5 db/f"), reading, "", hookio.WithCall},
		{"sed on lines", bash("sed -n '1,5p' db/f"), reading, "", hookio.WithCall},
		{"another program", bash("rg x db/f"), reading, "", hookio.NotLoaded},
		{"a directory", bash("grep -r x db"), reading, "", hookio.NotLoaded},
		{"a glob", bash("cat db/*"), reading, "", hookio.NotLoaded},
		{"a pipeline", bash("cat db/f | grep -f db/f"), reading, "", hookio.NotLoaded},
		{"the root AGENTS.md", read, hookio.NativeRule{Path: "AGENTS.md"}, "", hookio.AtStart},
		{"AGENTS.md", read, agents, "", hookio.WithCall},
		{"AGENTS.md by cat", bash("cat db/f"), agents, "", hookio.NotLoaded},
		{"AGENTS.md beside CLAUDE.md", read, agents, "db/CLAUDE.md", hookio.NotLoaded},
		{"AGENTS.md below CLAUDE.md", read, agents, "CLAUDE.md", hookio.NotLoaded},
	} {
		t.Run(tt.name, func(t *testing.T) {
			root := wiretest.Tree(t, "db/f", "x", cmp.Or(tt.beside, "other"), "x")
			t.Setenv("CLAUDE_PROJECT_DIR", root)
			changes := append([]string{"cwd", wire.Quote(root)}, tt.changes...)
			ev := Adapter{}.Decode(wiretest.Payload(t, "PreToolUse.Write", changes...))
			tt.rule.Path, tt.rule.Root = filepath.Join(root, tt.rule.Path), root
			wiretest.Equal(t, ev.Loads(tt.rule), tt.want)
		})
	}
}

func TestProves(t *testing.T) {
	const (
		nested    = `{"attachment":{"type":"nested_memory","content":{"content":"RULE"}},"type":"attachment"}` + "\n"
		atStart   = `{"attachment":{"type":"instructions","files":[{"content":"a"},{"content":"RULE"}]}}` + "\n"
		compacted = `{"type":"system","subtype":"compact_boundary"}` + "\n"
		agents    = `{"attachment":{"type":"hook_additional_context","content":["Contents of a: RULE"]}}` + "\n"
		byHook    = `{"attachment":{"type":"hook_additional_context","content":["aireadme: RULE"]}}` + "\n"
		quoted    = `{"type":"user","message":{"content":"\"type\":\"nested_memory\" RULE"}}` + "\n"
	)
	for _, tt := range []struct {
		name, transcript string
		want             hookio.Evidence
	}{
		{"a nested file", nested, hookio.Present},
		{"a file of the start, far back", atStart + strings.Repeat(quoted, 20_000), hookio.Present},
		{"a nested AGENTS.md", agents, hookio.Present},
		{"a hook's own words", byHook, hookio.Pending},
		{"before a compaction", nested + compacted, hookio.Pending},
		{"after one", compacted + nested, hookio.Present},
		{"words that look like it", quoted, hookio.Pending},
	} {
		t.Run(tt.name, func(t *testing.T) {
			path := filepath.Join(wiretest.Tree(t, "s.jsonl", tt.transcript), "s.jsonl")
			ev := Adapter{}.Decode(wiretest.Payload(t, "PreToolUse.Write", "transcript_path", wire.Quote(path)))
			wiretest.Equal(t, ev.Proves(hookio.NativeRule{Within: wiretest.Holding("RULE")}), tt.want)
		})
	}
}
