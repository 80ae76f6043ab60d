package codex

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"aireadme/adapters/internal/wire"
	"aireadme/adapters/internal/wire/wiretest"
	"aireadme/internal/hookio"
)

func TestDecode(t *testing.T) {
	wiretest.Decodes(t, Adapter{}, []wiretest.Decoding{
		{File: "SessionStart-startup", Want: "start"},
		{File: "SessionStart-compact", Want: "start compacted"},
		{File: "SubagentStart", Want: "start subagent"},
		{File: "UserPromptSubmit", Want: `prompt "MAINTASK"`},
		{File: "PreModelRequest", Want: "boundary mute"},
		{File: "PreModelRequest", Name: "for a summary", Changes: []string{"kind", `"foreground_compaction"`},
			Want: "ignored"},
		{File: "PreModelRequest", Name: "for a subagent's summary",
			Changes: []string{"kind", `"foreground_compaction"`, "agent_id", `"a"`},
			Want:    "start compacted mute subagent"},
		{File: "PreToolUse-Bash", Want: `before run:"cat f.txt"`},
		{File: "PreToolUse-apply_patch",
			Want: `before write:a/f.txt replace("hello\n","bye\n") write:b/new.txt overwrite("","x\n")`},
		{File: "PreToolUse-apply_patch", Name: "on another machine", Changes: []string{"tool_target_is_remote", "true"},
			Want: "before"},
		{File: "PostToolUse-Bash-in_subagent", Want: `after subagent run:"cat a/f.txt" shows:"hello\n"`},
		{File: "Stop", Want: `stop "first end"`},
		{File: "SubagentStop", Want: `stop subagent "done"`},
	})
}

func TestEncode(t *testing.T) {
	script := []string{"tool_use_id", `"exec-1"`}
	long := strings.Repeat("r", contextMax+1)
	const moved = `"permissionDecision":"deny",` +
		`"permissionDecisionReason":"r\nThe details are in aireadme's message to the model."`
	denial := func(fields string) string {
		return `{"hookSpecificOutput":{"hookEventName":"PreToolUse",` + fields + `}}`
	}
	wiretest.Encodes(t, Adapter{}, []wiretest.Encoding{
		{Name: "silence", File: "PreToolUse-Bash"},
		{Name: "no rewrite", File: "PreToolUse-Bash", Reply: hookio.Reply{Commands: []string{"x"}}},
		{Name: "context", File: "SessionStart-startup", Reply: hookio.Reply{Context: "c"},
			Want: `{"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"c"}}`},
		{Name: "one more round", File: "Stop", Reply: hookio.Reply{Context: "c"},
			Want: `{"decision":"block","reason":"c"}`},
		{Name: "a refusal", File: "PreToolUse-Bash", Reply: hookio.Reply{Refusal: "r"},
			Want: denial(`"permissionDecision":"deny","permissionDecisionReason":"r"`)},
		{Name: "an abort has no key that would void the refusal", File: "PreToolUse-Bash",
			Reply: hookio.Reply{Abort: "a"},
			Want:  denial(`"permissionDecision":"deny","permissionDecisionReason":"a"`)},
		{Name: "a refusal that a script could catch", File: "PreToolUse-Bash", Changes: script,
			Reply: hookio.Reply{Refusal: "r", Context: "c"},
			Want:  denial(moved + `,"additionalContext":"r\n\nc"`)},
		{Name: "a refusal that would fill the screen", File: "PreToolUse-Bash",
			Reply: hookio.Reply{Refusal: "r" + strings.Repeat("\n-", screenLines)},
			Want:  denial(moved + `,"additionalContext":"r` + strings.Repeat(`\n-`, screenLines) + `"`)},
		{Name: "the second of two registrations", File: "PreToolUse-Bash", Changes: script,
			Reply: hookio.Reply{Refusal: "r", RefusedBefore: true}, Want: denial(moved)},
		{Name: "one too long for the context", File: "PreToolUse-Bash", Changes: script,
			Reply: hookio.Reply{Refusal: long},
			Want:  denial(`"permissionDecision":"deny","permissionDecisionReason":"` + long + `"`)},
	})
}

func TestTokens(t *testing.T) {
	const (
		record = `{"type":"token_usage_record","payload":{"usage":{"total_tokens":12},` +
			`"thread_token_usage":{"total_tokens":99}}}` + "\n"
		count = `{"type":"event_msg","payload":{"type":"token_count","info":{"total_token_usage":{"total_tokens":99},` +
			`"last_token_usage":{"total_tokens":11}}}}` + "\n"
		other = `{"type":"event_msg","payload":{"type":"task_complete"}}` + "\n"
	)
	for _, tt := range []struct {
		name, transcript string
		want             int
	}{
		{"a record", count + record + other, 12},
		{"a count", record + count + other, 11},
		{"a compaction", record + `{"type":"compacted"}`, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			path := filepath.Join(wiretest.Tree(t, "t", tt.transcript), "t")
			ev := Adapter{}.Decode(wiretest.Payload(t, "Stop", "transcript_path", wire.Quote(path)))
			wiretest.Equal(t, ev.Tokens(), tt.want)
		})
	}
}

func TestLoads(t *testing.T) {
	payload := wiretest.Payload(t, "PreToolUse-Bash")
	for _, tt := range []struct {
		name, rule string
		files      []string
		want       hookio.Loading
	}{
		{"above the start", "AGENTS.md", nil, hookio.AtStart},
		{"at the start", "a/AGENTS.md", nil, hookio.AtStart},
		{"below the start", "a/b/AGENTS.md", nil, hookio.NotLoaded},
		{"overridden", "a/AGENTS.md", []string{"a/AGENTS.override.md", "x"}, hookio.NotLoaded},
		{"another name", "a/CLAUDE.md", nil, hookio.NotLoaded},
	} {
		t.Run(tt.name, func(t *testing.T) {
			root := wiretest.Tree(t, append(tt.files, "a/f", "", tt.rule, "x")...)
			t.Chdir(filepath.Join(root, "a"))
			ev := Adapter{}.Decode(payload)
			wiretest.Equal(t, ev.Workspaces[0], filepath.Join(root, "a"))
			wiretest.Equal(t, ev.Loads(hookio.NativeRule{Path: filepath.Join(root, tt.rule), Root: root}), tt.want)
			imported := hookio.NativeRule{Path: filepath.Join(root, tt.rule), Root: root, Imports: true}
			wiretest.Equal(t, ev.Loads(imported), hookio.NotLoaded)
		})
	}
}

func TestTakesAnyContext(t *testing.T) {
	const (
		lifted = `{"command":"aireadme hook codex","additionalContextLimit":0}`
		capped = `{"command":"aireadme hook codex"}`
		others = `{"command":"lint"}`
	)
	for _, tt := range []struct {
		name, project, user, release string
		beganIn                      time.Duration
		want                         bool
	}{
		{"the limit is lifted", lifted + "," + others, others, "0.177.3", time.Hour, true},
		{"for the user", others, lifted, "1.0.0", time.Hour, true},
		{"one entry is older", lifted, capped, "0.177.3", time.Hour, false},
		{"no entry is ours", others, others, "0.177.3", time.Hour, false},
		{"the conversation is older than the entry", lifted, others, "0.177.3", -time.Hour, false},
		{"an older release", lifted, others, "0.150.0", time.Hour, false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			dir := t.TempDir()
			t.Setenv("CODEX_HOME", filepath.Join(dir, "home"))
			hooks := func(handlers string) string { return `{"hooks":{"PreToolUse":[{"hooks":[` + handlers + `]}]}}` }
			opening := fmt.Sprintf(`{"payload":{"cli_version":%q,"timestamp":%q}}`+"\n",
				tt.release, time.Now().Add(tt.beganIn).Format(time.RFC3339))
			err := os.CopyFS(dir, fstest.MapFS{
				"project/.codex/hooks.json": {Data: []byte(hooks(tt.project))},
				"home/hooks.json":           {Data: []byte(hooks(tt.user))},
				"transcript":                {Data: []byte(opening)},
			})
			if err != nil {
				t.Fatal(err)
			}
			got := takesAnyContext(filepath.Join(dir, "transcript"), filepath.Join(dir, "project", "src"))
			if got != tt.want {
				t.Errorf("got %v", got)
			}
		})
	}
}
