package cline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/adapters/internal/wire/wiretest"
)

func TestMentions(t *testing.T) {
	root := wiretest.Tree(t, "web/a.txt", "", "web/keys/b.pem", "", "web/keys/deep/c.pem", "",
		"api/d.txt", "", "api/e f.txt", "")
	roots := "[" + wire.Quote(filepath.Join(root, "web")) + "," + wire.Quote(filepath.Join(root, "api")) + "]"
	const classic, sdk = "ext-classic-UserPromptSubmit", "ext-sdk-UserPromptSubmit"
	for _, tt := range []struct{ name, file, prompt, want string }{
		{"a folder", classic, "see @/keys/ now", "web/keys/b.pem"},
		{"a file in another workspace", classic, "see @api:/d.txt", "api/d.txt"},
		{"a folder without its slash", classic, "see @/keys", "web/keys/b.pem"},
		{"in brackets", classic, "see the file (@/a.txt).", "web/a.txt"},
		{"straight after a word", classic, "file:@/a.txt, twice: @/a.txt", "web/a.txt"},
		{"a file that only another workspace has", classic, "see @/d.txt", "api/d.txt"},
		{"a quoted file in another workspace", classic, `see @api:"/e f.txt"`, "api/e f.txt"},
		{"a file of the wrong workspace", classic, "see @api:/a.txt", ""},
		{"the import alias", classic, "import with @/ everywhere", ""},
		{"an import", classic, `import a from "@/a.txt"`, ""},
		{"an expanded file", sdk, "x\n\n<file_content path=\"a b.txt\">\ny\n</file_content>", "web/a b.txt"},
		{"an expanded file in another workspace", sdk,
			"x\n\n<file_content path=\"d.txt\" workspace=\"api\">\ny\n</file_content>", "api/d.txt"},
		{"an expanded folder", sdk,
			"x\n\n<folder_content path=\"keys/\">\nb.pem\n\n" +
				"<file_content path=\"keys/b.pem\">\ny\n</file_content>\n</folder_content>", "web/keys/b.pem"},
		{"a file that Cline could not read", sdk,
			"x\n\n<file_content path=\".env\">\nError fetching content: no\n</file_content>", ""},
		{"a tag in a sentence", sdk, "what is <file_content path=\".env\">?", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			prompt := `{"prompt":` + wire.Quote(tt.prompt) + "}"
			ev := Adapter{}.Decode(wiretest.Payload(t, tt.file, "workspaceRoots", roots, "userPromptSubmit", prompt))
			got := strings.TrimPrefix(strings.Join(ev.Mentions, ","), root+string(filepath.Separator))
			wiretest.Equal(t, filepath.ToSlash(got), tt.want)
			if strings.Contains(ev.Text, "\ny\n") {
				t.Errorf("the user's words hold a file's content: %q", ev.Text)
			}
		})
	}
}

func TestTasksInAnEditorsStorage(t *testing.T) {
	const log = "/User/globalStorage/saoudrizwan.claude-dev/tasks/1798213135588/ui_messages.json"
	for _, editor := range []string{".local/share/code-server", ".cursor-server/data", ".vscode-server/data"} {
		t.Run(editor, func(t *testing.T) {
			home := wiretest.Tree(t, editor+log,
				`[{"conversationHistoryIndex":9,"conversationHistoryDeletedRange":[2,5]}]`)
			t.Setenv("HOME", home)
			t.Setenv("USERPROFILE", home)
			t.Setenv("XDG_DATA_HOME", "")
			ev := Adapter{}.Decode(wiretest.Payload(t, "ext-classic-PreToolUse-write_to_file"))
			wiretest.Equal(t, ev.Epoch, "2,5")
		})
	}
}

func TestAnswerMakesCall(t *testing.T) {
	event := gjson.Parse(`{"toolName":"run_commands","parameters":{"commands":"[\"ls -l\"]"}}`)
	for call, want := range map[string]bool{
		`"name":"run_commands","input":{"commands":[ "ls -l" ]}`:     true,
		`"name":"run_commands","input":{"commands":"[ \"ls -l\" ]"}`: true,
		`"name":"run_commands","input":{"commands":["ls"]}`:          false,
		`"name":"read_files","input":{"commands":["ls -l"]}`:         false,
	} {
		t.Run(call, func(t *testing.T) {
			wiretest.Equal(t, makesCall(gjson.Parse(`{"content":[{`+call+`}]}`), event), want)
		})
	}
}

func TestRunningSession(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	record := func(status, source, cwd string) string {
		return `{"status":"` + status + `","source":"` + source + `","cwd":` + wire.Quote(cwd) + "}"
	}
	running := record("running", "vscode", first)
	for _, tt := range []struct{ name, task, other, want string }{
		{"beside an idle session", "conv_1_a", record("idle", "vscode", second), first},
		{"beside the CLI", "conv_1_a", record("running", "cli", second), first},
		{"beside another window", "conv_1_a", record("running", "vscode", second), ""},
		{"older than the conversation", "conv_99999999999999_a", "", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Setenv("CLINE_SESSION_DATA_DIR", wiretest.Tree(t, "a/a.json", running, "b/b.json", tt.other))
			t.Setenv("AIREADME_STATE_DIR", t.TempDir())
			p := payload{task: tt.task}
			p.findSession()
			wiretest.Equal(t, p.cwd(), tt.want)
		})
	}
}

func TestEditThatFoundNothingHasFailed(t *testing.T) {
	recorded := time.UnixMilli(1798213763557) // the edit's new text is "x"
	for _, tt := range []struct {
		name, content string
		age           time.Duration
		failed        bool
	}{
		{"the file is as it was", "old", time.Minute, true},
		{"a formatter has changed the new text", "X", 0, false},
		{"the disk's clock is slow", "x", time.Minute, false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			path := filepath.Join(wiretest.Tree(t, "a.sql", tt.content), "a.sql")
			wiretest.Equal(t, os.Chtimes(path, recorded, recorded.Add(-tt.age)), nil)
			payload := strings.Replace(wiretest.Payload(t, "ext-sdk-PostToolUse-editor-failed"),
				`"/home/user/project/migration/001_init.sql"`, wire.Quote(path), 1)
			wiretest.Equal(t, Adapter{}.Decode(payload).Call.Failed, tt.failed)
		})
	}
}
