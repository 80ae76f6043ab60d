package cline

import (
	"path/filepath"
	"runtime"
	"strings"

	"aireadme/internal/install"
)

// projectHooks is where a project keeps its scripts.
const projectHooks = ".clinerules/hooks"

// note is in the system prompt from the first request. In the editor a hook can neither
// hold a write until its rules are read, nor tell the model why it has ended a task.
const note = `Where aireadme is installed, it adds the rules of a directory to the result of a tool call there.

- Before you first write in a directory, read a file there or list it, and wait for the result.
- If a tool call was interrupted, do not retry it. Run "aireadme log" to see whether aireadme stopped it, and why.
`

// Registration describes how Cline is told to call the hook.
func Registration() install.Host {
	return install.Host{
		Name:     "cline",
		Title:    "Cline",
		Signs:    []string{".clinerules", ".cline", ".clineignore"},
		Default:  true,
		InEditor: true,
		// The editor shows a card for each event that has a script, so only those
		// are registered without which something would stop working.
		Events: []install.Event{
			{Name: "PreToolUse"},
			{Name: "PostToolUse"},
			{Name: "UserPromptSubmit"},
			{Name: "PreCompact"},
			{Name: "TaskComplete"},
		},
		// The extension runs neither a script that is not executable nor one that
		// ends in .bash. CLI 3 runs both alike.
		Format:       install.Scripts{Idle: ".bash", Join: joinOutputs, WithoutProgram: answerWithoutProgram},
		Path:         projectHooks,
		GlobalPlaces: hookDirs,
		Note:         install.Note{Rel: ".clinerules/aireadme-note.md", Text: note},
		// CLI 3 looks for hooks at the root of the repository, wherever it starts.
		RootOnly:      []install.Scope{install.Project, install.Local},
		RootOnlyTitle: "Cline's editor",
		// Before this release, CLI 3 dropped the context of tool hooks.
		Version: install.Version{
			Program: "cline", From: "3.0.0", Needs: "3.0.56",
			Update: "npm install --global cline",
		},
		Switches: func(s install.Site) []install.Switch {
			return s.SwitchedOff("hooksEnabled", false, filepath.Join(dataDir(), "globalState.json"))
		},
		Obstacles:      executionPolicy,
		MissingRecords: missingSession,
		Probe: install.Payload(`{"hookName":"PostToolUse","taskId":"doctor","timestamp":"1","workspaceRoots":["$dir"],
			"postToolUse":{"toolName":"read_file","parameters":{"path":"$file"},"result":"","success":true}}`),
	}
}

// answerWithoutProgram returns what a script does on a machine without aireadme.
// It reads the whole event, since the classic engine dies if it writes to a hook
// that has exited. Then it gives the editor its answer. CLI 3, whose events have
// an agent_id, would pass that answer on to the model, and gets none.
func answerWithoutProgram(shell install.Shell) string {
	if shell == install.PowerShell {
		return "$in = [Console]::In.ReadToEnd()\n" +
			`if ($in.Contains('"clineVersion"') -and -not $in.Contains('"agent_id"')) { '` + nothingToSay + `' }`
	}
	return `case $(cat) in *'"agent_id"'*) ;; *'"clineVersion"'*) echo '` + nothingToSay + `' ;; esac`
}

// hookDirs returns as few directories as reach both the extension, which reads
// the system's documents folder, and CLI 3, which assumes ~/Documents.
func hookDirs(s install.Site) []install.Place {
	both := install.Place{Base: filepath.Join(s.Home, "Documents"), Rel: "Cline/Hooks"}
	cli := s.InHome("CLINE_DIR", ".cline", "hooks")
	documents := ""
	if !s.InHook { // there the script that runs shows its own directory
		documents = documentsDir()
	}
	if documents == "" || documents == both.Base {
		cli.Spare = true
		return []install.Place{both, cli, {Base: s.Home, Rel: "Cline/Hooks", Spare: true}}
	}
	both.Spare = true
	return []install.Place{{Base: documents, Rel: "Cline/Hooks"}, cli, both}
}

// documentsDir asks the system in the way that the extension does.
func documentsDir() string {
	var dir string
	switch runtime.GOOS {
	case "linux":
		dir = install.Ask("xdg-user-dir", "DOCUMENTS")
	case "windows":
		dir = install.Ask("powershell", "-NoProfile", "-Command",
			"[Console]::OutputEncoding = New-Object Text.UTF8Encoding $false; "+
				"[Environment]::GetFolderPath('MyDocuments')")
	}
	dir = strings.TrimSpace(dir)
	if !filepath.IsAbs(dir) {
		return ""
	}
	return filepath.Clean(dir)
}
