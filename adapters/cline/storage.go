package cline

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"aireadme/adapters/internal/wire"
)

// The files read here are not a documented interface of Cline. Without them, a rule that Cline
// cuts from the context is sent again only once the context has grown by refresh_tokens.

// droppedRange tells which messages Cline's older ("classic") engine has cut from a task's history.
// The engine sends no event for a cut, but writes the range into each message that it logs.
func droppedRange(task string) (dropped string, known bool) {
	for _, dir := range classicDirs() {
		tail, _ := wire.Tail(filepath.Join(dir, "tasks", task, "ui_messages.json"), 512)
		i := strings.LastIndex(tail, `"conversationHistoryIndex":`)
		if i >= 0 {
			_, dropped, _ = strings.Cut(tail[i:], `"conversationHistoryDeletedRange":[`)
			dropped, _, _ = strings.Cut(dropped, "]")
			return dropped, true
		}
	}
	return "", false
}

// classicDirs returns where CLI 2 and the classic engine keep tasks.
func classicDirs() []string {
	dirs := []string{dataDir()}
	for _, editor := range editorDirs() {
		dirs = append(dirs, filepath.Join(editor, "User", "globalStorage", "saoudrizwan.claude-dev"))
	}
	return dirs
}

// editorDirs returns where the usual editors, local or remote, keep their data.
func editorDirs() []string {
	config, _ := os.UserConfigDir()
	home, _ := os.UserHomeDir()
	editors := []string{filepath.Join(wire.HomeOf("XDG_DATA_HOME", ".local/share"), "code-server")}
	for _, name := range []string{"Code", "Cursor", "Windsurf", "VSCodium", "Code - Insiders", "Code - OSS"} {
		editors = append(editors, filepath.Join(config, name))
	}
	for _, name := range []string{".vscode-server", ".cursor-server", ".windsurf-server", ".vscode-server-insiders"} {
		editors = append(editors, filepath.Join(home, name, "data"))
	}
	socket := os.Getenv("CODE_SERVER_SESSION_SOCKET")
	if socket != "" {
		editors = append(editors, filepath.Dir(socket)) // code-server keeps it in its data directory
	}
	return editors
}

func sessionsDir() string {
	return cmp.Or(os.Getenv("CLINE_SESSION_DATA_DIR"), filepath.Join(dataDir(), "sessions"))
}

func dataDir() string {
	return cmp.Or(os.Getenv("CLINE_DATA_DIR"), filepath.Join(wire.HomeOf("CLINE_DIR", ".cline"), "data"))
}
