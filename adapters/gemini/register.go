package gemini

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"aireadme/internal/install"
)

// slow gives the project's own commands ten minutes, in milliseconds.
const slow = `"timeout":600000`

// Registration describes how Gemini CLI is told to call the hook.
func Registration() install.Host {
	return install.Host{
		Name:  "gemini",
		Title: "Gemini CLI",
		// The folder alone is no sign, since Gemini Code Assist keeps config.yaml and styleguide.md there.
		// The folders of Gemini CLI have names such as "commands" and "skills".
		Signs: []string{"GEMINI.md", ".gemini/GEMINI.md", ".gemini/*.json", ".gemini/.env", ".gemini/*s"},
		Events: []install.Event{
			{Name: "SessionStart", Start: true},
			{Name: "BeforeAgent"},
			{Name: "BeforeTool"},
			{Name: "AfterTool", Setting: slow},
			{Name: "PreCompress"},
			{Name: "AfterAgent", Setting: slow},
		},
		// The one command goes to bash, and on Windows to PowerShell.
		Format: install.Settings{
			Grouped:  true,
			Named:    true,
			Commands: []install.CommandKey{{Key: "command", Shell: install.AnyShell}},
		},
		Path:            projectSettings,
		GlobalPlaces:    func(s install.Site) []install.Place { return []install.Place{userFile(s, "settings.json")} },
		RootOnly:        []install.Scope{install.Project, install.Local},
		ShowsStderr:     true,
		TrustStep:       "Gemini CLI runs hooks only in a folder that you trust: start it here and accept.",
		ProjectVariable: "GEMINI_PROJECT_DIR",
		Switches:        switches,
		Obstacles: func(s install.Site, _ install.Registration) []install.Obstacle {
			if trusted(s) {
				return nil
			}
			const problem = "Gemini CLI does not trust this folder; start it here and accept, or type /permissions"
			return install.Untrusted("gemini", problem)
		},
		Probe: install.Payload(`{"hook_event_name":"AfterTool","session_id":"doctor","timestamp":"2026-01-01T00:00:00Z",
			"cwd":"$dir","tool_name":"read_file","tool_input":{"file_path":"$file"}}`),
	}
}

const projectSettings = ".gemini/settings.json"

func userFile(s install.Site, name string) install.Place {
	return install.Place{Base: cmp.Or(os.Getenv("GEMINI_CLI_HOME"), s.Home), Rel: ".gemini/" + name}
}

func switches(s install.Site) []install.Switch {
	files := []string{s.InRoot(projectSettings).Path(), userFile(s, "settings.json").Path()}
	found := s.SwitchedOff("hooksConfig.enabled", false, files...)
	for _, file := range files {
		for i, name := range s.ReadJSON(file).Get("hooksConfig.disabled").Array() {
			if name.Str == "aireadme" {
				found = append(found, install.Switch{File: file, Key: fmt.Sprint("hooksConfig.disabled.", i)})
				break
			}
		}
	}
	return found
}

// trusted follows Gemini CLI: the longest listed path around the root decides.
func trusted(s install.Site) bool {
	preset := os.Getenv("GEMINI_CLI_TRUST_WORKSPACE")
	if preset == "true" || preset == "false" {
		return preset == "true"
	}
	if s.SwitchedOff("security.folderTrust.enabled", false, userFile(s, "settings.json").Path()) != nil {
		return true
	}
	list := cmp.Or(os.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), userFile(s, "trustedFolders.json").Path())
	longest, answer := 0, false
	for path, level := range s.ReadJSON(list).All() {
		dir := path.Str
		if level.Str == "TRUST_PARENT" {
			dir = filepath.Dir(dir)
		}
		if len(path.Str) > longest && s.LiesIn(dir) {
			longest, answer = len(path.Str), level.Str != "DO_NOT_TRUST"
		}
	}
	return answer
}
