package claude

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/install"
)

// addedFolders returns the directories that the user has added to a conversation that
// began in start. No event names them. The transcript has them all, but it is written
// late, and not by older releases. So the settings and the command line count too.
func addedFolders(transcript, start string) []string {
	folders := recordedFolders(transcript)
	home, _ := os.UserHomeDir()
	for _, file := range settingsFiles(install.Site{Root: start, Home: home}) {
		folders = append(folders, wire.Strings(install.ReadJSON(file).Get("permissions.additionalDirectories"))...)
	}
	folders = append(folders, addDirArguments(commandLine())...)
	for i, folder := range folders {
		folders[i] = wire.Abs(start, folder)
	}
	return folders
}

// commandLine returns the words with which Claude Code was started. Only Linux tells them.
func commandLine() []string {
	pid := os.Getenv("CLAUDE_PID")
	if pid == "" || runtime.GOOS != "linux" {
		return nil
	}
	words, _ := os.ReadFile(filepath.Join("/proc", pid, "cmdline"))
	return strings.Split(string(words), "\x00")
}

func recordedFolders(transcript string) []string {
	for line := range wire.LinesNewestFirst(transcript) {
		if !strings.Contains(line[:min(len(line), 400)], `"type":"environment"`) {
			continue
		}
		listed := gjson.Get(line, "attachment.snapshot.additionalWorkingDirectories")
		if listed.Exists() {
			return wire.Strings(listed)
		}
	}
	return nil
}

// addDirArguments returns the values of --add-dir, which takes all words up to the next flag.
func addDirArguments(args []string) (values []string) {
	taking := false
	for _, arg := range args {
		value, joined := strings.CutPrefix(arg, "--add-dir=")
		switch {
		case arg == "--":
			return values
		case joined:
			values = append(values, value)
			taking = false
		case strings.HasPrefix(arg, "-"):
			taking = arg == "--add-dir"
		case taking && arg != "":
			values = append(values, arg)
		}
	}
	return values
}
