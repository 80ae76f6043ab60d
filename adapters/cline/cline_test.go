package cline

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/adapters/internal/wire/wiretest"
	"aireadme/internal/hookio"
)

const (
	cliCall     = "cli3-PreToolUse-editor-create"
	classicRead = "classic-PreToolUse-read_file"
)

func typed(tool, input string) []string {
	return []string{"tool_call", `{"id":"1","name":"` + tool + `","input":` + input + `}`}
}

func used(tool, parameters string, more ...string) []string {
	return append(more, "preToolUse", `{"toolName":"`+tool+`","parameters":`+parameters+`}`)
}

func TestDecodeCLI(t *testing.T) {
	wiretest.Decodes(t, Adapter{}, []wiretest.Decoding{
		{File: "cli3-TaskStart", Want: "ignored"},
		{File: "cli3-TaskComplete", Want: `stop mute "done"`},
		{File: "cli3-UserPromptSubmit", Name: "from the host", Want: "ignored"},
		{File: "cli3-UserPromptSubmit", Changes: []string{"userPromptSubmit", `{"prompt":"go"}`},
			Want: `prompt mute "go"`},
		{File: cliCall, Want: `before write:/project/src/new.txt overwrite("","new file\n")`},
		{File: cliCall, Name: "as an insertion",
			Changes: typed("editor", `{"path":"a","new_text":"x","insert_line":"2"}`),
			Want:    `before write:a insert("","x\n") at:2`},
		{File: "cli3-PreToolUse-submit_and_exit", Want: "before finishes"},
		{File: "cli3-PostToolUse-read_files", Want: `after read:/project/src/a.txt shows:"hello"`},
		{File: "cli3-PostToolUse-read_files-missing", Want: "after read:/project/src/missing.txt failed"},
		{File: "cli3-PostToolUse-read_files-subagent", Want: `after subagent read:/project/src/a.txt shows:"hello"`},
		{File: "cli3-PostToolUse-run_commands", Want: `after run:"cat src/a.txt" run:"echo hi" shows:"bye\n\nhi\n"`},
		{File: "cli3-PreToolUse-run_commands-structured", Want: `before run:"ls src" rewritable`},
		{File: "cli3-PreToolUse-search_codebase", Want: "before search:."},
		{File: "cli3-PreToolUse-apply_patch",
			Want: `before write:src/a.txt replace("hello\n","bye\n") write:src/b.txt overwrite("","new\n")`},
		{File: cliCall, Name: "as an MCP tool", Changes: typed("fs__put", `{"path":"a"}`), Want: "before name:a"},
		{File: cliCall, Name: "with a call of the wrong type", Changes: []string{"tool_call", "7"}, Want: "ignored"},
	})
}

func TestInputShapes(t *testing.T) {
	for _, tt := range []struct {
		tool   string
		inputs []string
		want   string
	}{
		{"read_files", []string{
			`"a"`, `["a"]`, `[{"file_path":"a"}]`, `{"path":"a"}`, `{"filePath":"a"}`, `{"files":"a"}`,
			`{"files":{"path":"a"}}`,
			`{"files":["a",{"start_line":1}]}`, `{"paths":["a"]}`, `{"file_paths":"a"}`,
			`{"files":"[{\"path\":\"a\"}]"}`,
		}, "before read:a"},
		{"read_files", []string{`{"files":["[id].ts"]}`, `{"files":"[id].ts"}`}, "before read:[id].ts"},
		{"run_commands", []string{
			`"ls a"`, `["ls a"]`, `{"command":"ls a"}`, `{"cmd":"ls a"}`, `{"commands":"ls a"}`,
			`{"command":"ls","args":["a"]}`,
			`{"commands":{"command":"ls","args":["a"]}}`, `{"commands":"[\"ls a\"]"}`, `{"commands":[7,"ls a"]}`,
		}, `before run:"ls a" rewritable`},
		{"run_commands", []string{`{"commands":[{"command":"echo","args":["a > b's",""]}]}`},
			`before run:"echo \"a > b's\" ''" rewritable`},
		{"run_commands", []string{`{"commands":["cat <<'E' >a","rm b","E","ls"]}`},
			`before run:"cat <<'E' >a\nrm b\nE" run:"ls" rewritable`},
		{"apply_patch", []string{`"*** Delete File: a"`, `{"input":"*** Delete File: a"}`}, "before delete:a"},
	} {
		for _, input := range tt.inputs {
			t.Run(tt.tool+" "+input, func(t *testing.T) {
				ev := Adapter{}.Decode(wiretest.Payload(t, cliCall, typed(tt.tool, input)...))
				wiretest.Equal(t, wiretest.Describe(ev), tt.want)
			})
		}
	}
}

func TestDecodeExtension(t *testing.T) {
	windows := []string{"workspaceRoots", `["C:\\web","/d:/My Code/api/"]`}
	wiretest.Decodes(t, Adapter{}, []wiretest.Decoding{
		{File: "classic-TaskStart", Want: "start mute"},
		{File: "classic-TaskResume", Want: "start resumed"},
		{File: "classic-UserPromptSubmit", Want: `prompt "do the task"`},
		{File: "classic-TaskComplete", Want: `stop mute "all done"`},
		{File: "classic-PreCompact", Want: "start compacted mute"},
		{File: "classic-PostToolUse-summarize_task", Want: "start compacted mute"},
		{File: "classic-PostToolUse-read_file",
			Want: `after read:src/a.txt shows:"hello\n\n(File has 1 lines total.)"`},
		{File: "classic-PostToolUse-read_file-missing",
			Want: `after read:src/missing.txt failed ` +
				`shows:"The tool execution failed with the following error:\n<error>\n"`},
		{File: "ext-classic-PreToolUse-write_to_file-absolutePath",
			Want: `before mute write:/home/user/project/migration/002_drop.sql overwrite("","DROP TABLE x;\n")`},
		{File: "classic-PreToolUse-replace_in_file", Want: `before mute write:src/a.txt replace("hello\n","bye\n")`},
		{File: "classic-PreToolUse-search_files", Want: "before mute search:src glob:*.txt"},
		{File: "classic-PreToolUse-execute_command", Want: `before mute run:"cat src/a.txt"`},
		{File: "ext-classic-PreToolUse-read_file-multiroot",
			Want: "before mute read:/home/user/project/core/Money.php"},
		{File: classicRead, Name: "in a root with a drive", Changes: used("read_file", `{"path":"@api:a"}`, windows...),
			Want: "before mute read:d:/My Code/api/a"},
		{File: classicRead, Name: "as a command in a root",
			Changes: used("execute_command", `{"command":"@web: ls"}`, "workspaceRoots", `["/a","C:/web"]`),
			Want:    `before mute run:"ls" in:C:/web`},
		{File: classicRead, Name: "in a root that is not known",
			Changes: used("read_file", `{"path":"@x:a"}`, windows...), Want: "before mute read:a"},
		{File: classicRead, Name: "in a scoped package", Changes: used("read_file", `{"path":"@types/a:b"}`),
			Want: "before mute read:@types/a:b"},
		{File: classicRead, Name: "as a patch in a root",
			Changes: used("apply_patch", `{"input":"*** Delete File: @project:a"}`),
			Want:    "before mute delete:/project/a"},
		{File: classicRead, Name: "as an MCP tool", Changes: used("use_mcp_tool", `{"arguments":"{\"path\":\"a\"}"}`),
			Want: "before mute name:a"},
		{File: "ext-sdk-TaskComplete", Want: `stop mute "done"`},
		{File: "ext-sdk-TaskComplete", Name: "as a start", Changes: []string{"hookName", `"TaskStart"`},
			Want: "ignored"},
		{File: "ext-sdk-UserPromptSubmit", Want: `prompt mute "Add a note column to orders"`},
		{File: "ext-sdk-UserPromptSubmit-mention",
			Want: `prompt mute "look at '.env' (see below for file content) please"`},
		{File: "ext-sdk-PreToolUse-editor-replace",
			Want: "before mute write:/home/user/project/migration/001_init.sql " +
				`replace("    status      TEXT NOT NULL","    status      TEXT")`},
		{File: "ext-sdk-PreToolUse-run_commands",
			Want: `before mute run:"echo \"DROP TABLE x;\" > migration/003_x.sql"`},
		{File: "ext-sdk-PostToolUse-run_commands-rejected",
			Want: `after run:"rm migration/001_init.sql" failed shows:"[object Object]"`},
		{File: "ext-sdk-PreToolUse-read_files-secret-no-roots", Want: "before mute read:/home/user/project/.env"},
	})
}

func TestIdentity(t *testing.T) {
	decode := func(file string, changes ...string) hookio.Event {
		return Adapter{}.Decode(wiretest.Payload(t, file, changes...))
	}
	before, after := decode("cli3-PreToolUse-read_files"), decode("cli3-PostToolUse-read_files")
	wiretest.Equal(t, before.Session, "1798194156949_fllc3")
	wiretest.Equal(t, [2]string{after.Call.ID, after.Message}, [2]string{before.Call.ID, before.Message})
	for name, ev := range map[string]hookio.Event{
		"the next message": decode("cli3-PreToolUse-read_files", "iteration", "2"),
		"a resumed task":   decode("cli3-PreToolUse-read_files", "taskId", `"other"`),
	} {
		if ev.Session != before.Session || ev.Agent != "" ||
			ev.Message == before.Message || ev.Call.ID == before.Call.ID {
			t.Errorf("%s: session %q, agent %q, message %q, call %q",
				name, ev.Session, ev.Agent, ev.Message, ev.Call.ID)
		}
	}
}

func TestEncode(t *testing.T) {
	wiretest.Encodes(t, Adapter{}, []wiretest.Encoding{
		{Name: "silence", File: cliCall},
		{Name: "the classic engine needs an answer", File: "ext-classic-PreToolUse-apply_patch", Want: nothingToSay},
		{Name: "also to an event that is ignored", File: classicRead, Changes: []string{"hookName", `"Notification"`},
			Want: nothingToSay},
		{Name: "the SDK engine gets the same", File: "ext-sdk-PreToolUse-editor", Want: nothingToSay},
		{Name: "a notice has no channel", Reply: hookio.Reply{Notice: "n"}},
		{Name: "context in ASCII", File: "classic-PostToolUse-read_file", Reply: hookio.Reply{Context: "é<"},
			Want: `{"cancel":false,"contextModification":"\u00e9<"}`},
		{Name: "an abort", File: classicRead, Reply: hookio.Reply{Abort: "a"},
			Want: `{"cancel":true,"errorMessage":"a"}`},
		{Name: "a refusal never cancels", File: classicRead, Reply: hookio.Reply{Refusal: "r"},
			Want: `{"cancel":false,"contextModification":"r"}`},
		{Name: "a rewrite keeps the rest", File: cliCall,
			Changes: typed("run_commands", `{"commands":["a",{"command":"b","args":[]}],"x":1}`),
			Reply:   hookio.Reply{Commands: []string{"c", "b"}},
			Want:    `{"cancel":false,"overrideInput":{"commands":["c",{"command":"b","args":[]}],"x":1}}`},
		{Name: "a rewrite drops an alias", File: cliCall, Changes: typed("run_commands", `{"cmd":"a"}`),
			Reply: hookio.Reply{Commands: []string{"c"}},
			Want:  `{"cancel":false,"overrideInput":{"commands":["c"]}}`},
	})
}

func TestRefusal(t *testing.T) {
	for _, tt := range []struct{ tool, input, field string }{
		{"editor", `{"path":"target","new_text":"x"}`, "path"},
		{"apply_patch", `{"input":"*** Delete File: target"}`, "input"},
		{"run_commands", `{"commands":["rm target"]}`, "commands.0"},
		{"read_files", `{"files":[{"path":"target"}]}`, "files.0.path"},
		{"search_codebase", `{"queries":["target"]}`, "queries.0"},
		{"submit_and_exit", `{"summary":"target"}`, "aireadme"},
		{"fs__move", `{"keep":1,"moves":[{"path":"target"}]}`, "moves.0.path"},
		{"db__query", `{"sql":"target"}`, "aireadme"},
	} {
		t.Run(tt.tool, func(t *testing.T) {
			refuse := func(iteration string) string {
				changes := append(typed(tt.tool, tt.input), "iteration", iteration)
				ev := Adapter{}.Decode(wiretest.Payload(t, cliCall, changes...))
				refusal, context := strings.Repeat("r", ev.Can.RefusalMax), strings.Repeat("c", ev.Can.ContextMax)
				out := gjson.ParseBytes(Adapter{}.Encode(ev, hookio.Reply{Refusal: refusal, Context: context}))
				text := out.Get("contextModification").Str
				if out.Get("cancel").Bool() || text != refusal+"\n\n"+context || len(text) > 50_000 {
					t.Errorf("cancel is %v, with %d characters", out.Get("cancel"), len(text))
				}
				return out.Get("overrideInput").Raw
			}
			first := refuse("1")
			if strings.Contains(first, "target") ||
				!strings.Contains(gjson.Get(first, tt.field).Str, "aireadme refused") {
				t.Errorf("the call would run with %s", first)
			}
			if refuse("1") != first || refuse("2") == first {
				t.Error("the input must be the same for one call, and differ between calls")
			}
		})
	}
}

func TestEpoch(t *testing.T) {
	epoch := func(t *testing.T, variable, file string, files ...string) hookio.Event {
		for _, name := range []string{"CLINE_DIR", "CLINE_DATA_DIR", "CLINE_SESSION_DATA_DIR"} {
			t.Setenv(name, "")
		}
		t.Setenv(variable, wiretest.Tree(t, files...))
		return Adapter{}.Decode(wiretest.Payload(t, file))
	}
	const summary = "1798194156949_fllc3/1798194156949_fllc3.compaction.json"
	dirs := map[string]string{
		"CLINE_DIR":              "data/sessions/",
		"CLINE_DATA_DIR":         "sessions/",
		"CLINE_SESSION_DATA_DIR": "",
	}
	for variable, dir := range dirs {
		t.Run(variable, func(t *testing.T) {
			wiretest.Equal(t, epoch(t, variable, cliCall).Epoch, "")
			first := epoch(t, variable, cliCall, dir+summary, "1").Epoch
			if first == "" || first == epoch(t, variable, cliCall, dir+summary, "12").Epoch {
				t.Errorf("the epoch %q does not follow the file", first)
			}
		})
	}
	for _, tt := range []struct {
		name, log, want string
		forgets         bool
	}{
		{"a log that is being written", "", "", true},
		{"nothing cut", `[{"conversationHistoryIndex":8}]`, "", false},
		{"cut twice",
			`[{"conversationHistoryIndex":8,"conversationHistoryDeletedRange":[2,5]},` +
				`{"conversationHistoryIndex":10,"conversationHistoryDeletedRange":[2,9]}]`, "2,9", false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			ev := epoch(t, "CLINE_DIR", classicRead, "data/tasks/1798194156035/ui_messages.json", tt.log)
			wiretest.Equal(t, ev.Epoch, tt.want)
			wiretest.Equal(t, ev.Can.DropsOldText, tt.forgets)
		})
	}
}

func TestInProject(t *testing.T) {
	root := wiretest.Tree(t, "db/a.md", "one\ntwo\n")
	roots := []string{"workspaceRoots", "[" + wire.Quote(root) + "]"}
	payload := func(file string, changes ...string) string {
		return wiretest.Payload(t, file, append(changes, roots...)...)
	}

	t.Run("the CLI's paths start where it was started", func(t *testing.T) {
		call := payload(cliCall)
		wiretest.Equal(t, Adapter{}.Decode(call).Cwd, root)
		t.Chdir(filepath.Join(root, "db"))
		wiretest.Equal(t, Adapter{}.Decode(call).Cwd, filepath.Join(root, "db"))
	})
	t.Run("mentions start at the workspace", func(t *testing.T) {
		ev := Adapter{}.Decode(payload("classic-UserPromptSubmit",
			"userPromptSubmit", `{"prompt":"fix @problems in @/db/a.md"}`))
		wiretest.Equal(t, strings.Join(ev.Mentions, ","), filepath.Join(root, "db", "a.md"))
	})
	t.Run("a result that the extension does not tell", func(t *testing.T) {
		shown := map[string]string{`{"path":"db/a.md"}`: "one\ntwo\n", `{"path":"db/a.md","end_line":1}`: ""}
		for request, want := range shown {
			ev := Adapter{}.Decode(payload("ext-sdk-PostToolUse-read_files",
				"postToolUse", `{"toolName":"read_files","parameters":{"files":`+wire.Quote("["+request+"]")+`},`+
					`"result":"[object Object]"}`))
			wiretest.Equal(t, ev.Call.Output.String(), want)
			wiretest.Equal(t, ev.Call.Output.Size, 8)
		}
	})
	for _, tt := range []struct {
		name, file, rule string
		scoped           bool
		want             hookio.Loading
	}{
		{"the root AGENTS.md", cliCall, "AGENTS.md", false, hookio.AtStart},
		{"a nested one", cliCall, "db/AGENTS.md", false, hookio.NotLoaded},
		{"a subagent", "cli3-PostToolUse-read_files-subagent", "AGENTS.md", false, hookio.NotLoaded},
		{"a scoped rule in the CLI", cliCall, ".clinerules/a.md", true, hookio.AtStart},
		{"a scoped rule in the extension", classicRead, ".clinerules/a.md", true, hookio.NotLoaded},
		{"a plain rule in the extension", classicRead, ".clinerules/a.md", false, hookio.AtStart},
	} {
		t.Run(tt.name, func(t *testing.T) {
			rule := hookio.NativeRule{Path: filepath.Join(root, tt.rule), Root: root, Scoped: tt.scoped}
			rule.Within = wiretest.Holding("RULE")
			if err := errors.Join(os.MkdirAll(filepath.Dir(rule.Path), 0o700),
				os.WriteFile(rule.Path, []byte("RULE"), 0o600)); err != nil {
				t.Fatal(err)
			}
			wiretest.Equal(t, Adapter{}.Decode(payload(tt.file)).Loads(rule), tt.want)
			rule.Imports = true
			wiretest.Equal(t, Adapter{}.Decode(payload(tt.file)).Loads(rule), hookio.NotLoaded)
		})
	}
}
