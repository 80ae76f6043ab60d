package cursor

import (
	"path/filepath"
	"testing"

	"aireadme/adapters/internal/wire"
	"aireadme/adapters/internal/wire/wiretest"
	"aireadme/internal/hookio"
)

const (
	beforeRead  = "edit-1-preToolUse-Read"
	afterRead   = "edit-2-postToolUse-Read"
	beforeWrite = "edit-3-preToolUse-Write"
	shell       = "preToolUse-Shell"
	start       = "sessionStart"
)

func named(event string, changes ...string) []string {
	return append(changes, "hook_event_name", wire.Quote(event))
}

func TestDecode(t *testing.T) {
	const file = "/home/user/project/a/f.txt"
	wiretest.Decodes(t, Adapter{}, []wiretest.Decoding{
		{File: start, Want: "start mute"},
		{File: start, Name: "compaction", Changes: named("preCompact"), Want: "start compacted mute"},
		{File: start, Name: "prompt", Changes: named("beforeSubmitPrompt", "prompt", `"hi"`), Want: `prompt mute "hi"`},
		{File: start, Name: "stop", Changes: named("stop", "status", `"completed"`), Want: "stop"},
		{File: start, Name: "interrupt", Changes: named("stop", "status", `"aborted"`), Want: "stop mute"},
		{File: start, Name: "other event", Changes: named("afterAgentThought"), Want: "ignored"},
		{File: beforeRead, Want: "before mute read:" + file},
		{File: afterRead, Want: "after read:" + file},
		{File: "edit-2-postToolUseFailure-Read-new_file",
			Want: "after mute read:" + file + ` failed shows:"File not found: ` + file + `"`},
		{File: beforeWrite, Want: "before mute write:" + file + ` overwrite("","bye\n")`},
		{File: beforeWrite, Name: "without content", Changes: []string{"tool_input", `{"path":"/c:/a.txt"}`},
			Want: "before mute write:c:/a.txt"},
		{File: beforeWrite, Name: "input as text", Changes: []string{"tool_input", `"{\"file_path\":\"a\"}"`},
			Want: "before mute write:a"},
		{File: beforeRead, Name: "delete", Changes: []string{"tool_name", `"Delete"`},
			Want: "before mute delete:" + file},
		{File: beforeRead, Name: "search", Changes: []string{"tool_name", `"Grep"`, "tool_input", `{"pattern":"x"}`},
			Want: "before mute search:."},
		{File: beforeRead, Name: "MCP",
			Changes: []string{"tool_name", `"MCP:write_file"`, "tool_input", `{"path":"a","content":"x"}`},
			Want:    `before mute write:a overwrite("","x")`},
		{File: shell, Want: `before mute run:"cat a/f.txt"`},
		{File: shell, Name: "as documented",
			Changes: []string{"tool_input", `{"command":"ls","working_directory":"a"}`},
			Want:    `before mute run:"ls" in:a`},
	})
}

func TestWriteKnowsItsHiddenRead(t *testing.T) {
	read := Adapter{}.Decode(wiretest.Payload(t, afterRead)).Call
	write := Adapter{}.Decode(wiretest.Payload(t, beforeWrite)).Call
	wiretest.Equal(t, write.HiddenCall, read.ID)
	wiretest.Equal(t, write.ID != read.ID && write.ID != "", true)
}

func TestMissingFields(t *testing.T) {
	t.Setenv("CURSOR_PROJECT_DIR", "")
	for _, tt := range []struct {
		file  string
		nulls []string
		lacks string
	}{
		{beforeWrite, []string{"conversation_id"}, ""},
		{beforeWrite, []string{"session_id", "tool_use_id", "cursor_version", "workspace_roots"}, ""},
		{beforeWrite, []string{"conversation_id", "session_id"}, "the identifier of its conversation"},
		{beforeWrite, []string{"hook_event_name"}, "a name that aireadme knows"},
		{beforeWrite, []string{"tool_name"}, "the name of its tool"},
		{beforeWrite, []string{"tool_input"}, "the path of its file"},
		{shell, []string{"tool_input"}, "its command"},
	} {
		var changes []string
		for _, field := range tt.nulls {
			changes = append(changes, field, "null")
		}
		ev := Adapter{}.Decode(wiretest.Payload(t, tt.file, changes...))
		if ev.Lacks != tt.lacks || tt.lacks == "" && len(ev.Call.Files) != 1 {
			t.Errorf("without %v: %s lacks %q, want %q", tt.nulls, wiretest.Describe(ev), ev.Lacks, tt.lacks)
		}
	}
}

func TestOutcome(t *testing.T) {
	for output, want := range map[string]hookio.Outcome{
		`{"output":"","exitCode":0}`: hookio.Passed,
		`{"output":"","exitCode":3}`: hookio.Failed,
		`{"shell_id":7,"pid":9}`:     hookio.Unfinished,
		`done`:                       hookio.Untold,
	} {
		ev := Adapter{}.Decode(wiretest.Payload(t, shell, named("postToolUse", "tool_output", wire.Quote(output))...))
		wiretest.Equal(t, ev.Call.Commands[0].Outcome, want)
	}
}

func TestOnlyAWholeReadShowsTheText(t *testing.T) {
	path := filepath.Join(wiretest.Tree(t, "a.txt", "Zoë\n"), "a.txt")
	wiretest.Equal(t, fileText(path, 4).String(), "Zoë\n")
	wiretest.Equal(t, fileText(path, 3).String(), "")
	wiretest.Equal(t, fileText(path, -1).String(), "")
}

func TestEncode(t *testing.T) {
	wiretest.Encodes(t, Adapter{}, []wiretest.Encoding{
		{Name: "silence", File: shell},
		{Name: "a notice has no channel", Reply: hookio.Reply{Notice: "n"}},
		{Name: "context", File: afterRead, Reply: hookio.Reply{Context: "c"}, Want: `{"additional_context":"c"}`},
		{Name: "a refusal", File: beforeWrite, Reply: hookio.Reply{Refusal: "r"},
			Want: `{"permission":"deny","user_message":"r","agent_message":"r"}`},
		{Name: "a prompt kept back", File: start, Changes: named("beforeSubmitPrompt"),
			Reply: hookio.Reply{Refusal: "r"}, Want: `{"continue":false,"user_message":"r"}`},
		{Name: "one more round", File: start, Changes: named("stop"), Reply: hookio.Reply{Context: "c"},
			Want: `{"followup_message":"c"}`},
	})
}
