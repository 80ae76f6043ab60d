package claude

import (
	"cmp"
	"runtime"
	"strings"

	"aireadme/internal/install"
)

// toleratesUnknownEvents is the first release in which an unknown event no longer voids
// the whole settings file.
const toleratesUnknownEvents = "2.1.101"

// Registration describes how Claude Code is told to call the hook.
func Registration() install.Host {
	return install.Host{
		Name:    "claude",
		Title:   "Claude Code",
		Signs:   []string{".claude", "CLAUDE.md"},
		Default: true,
		Events: []install.Event{
			{Name: "SessionStart", Start: true},
			{Name: "SubagentStart", Since: "2.0.43"},
			{Name: "UserPromptSubmit"},
			{Name: "PreToolUse"},
			{Name: "PreSkillShellCommand", Since: toleratesUnknownEvents, Optional: true},
			{Name: "PostToolUse"},
			{Name: "PostToolUseFailure", Since: "2.1.0"},
			{Name: "PostToolBatch", Since: toleratesUnknownEvents},
			{Name: "Stop"},
		},
		// Copilot runs the project's file too. It drops "args", and on Windows
		// hands the command to PowerShell.
		Format: install.Settings{
			Grouped:  true,
			Strict:   true,
			Commands: []install.CommandKey{{Key: "command", Shell: install.AnyShell}},
		},
		Path:           projectSettings,
		LocalPath:      localSettings,
		GlobalPlaces:   func(s install.Site) []install.Place { return []install.Place{userSettings(s)} },
		RootOnly:       rootOnly(runtime.GOOS),
		StartsAnywhere: true,
		FollowsAgent:   true,
		// This is the first release that takes context from a Stop hook.
		Version:  install.Version{Program: "claude", Needs: "2.1.163", Update: "claude update"},
		Switches: switches,
		OffCommands: []string{
			"claude plugin disable aireadme", "claude plugin disable --all",
			"claude plugin uninstall aireadme", "claude plugin remove aireadme",
			"claude plugin marketplace remove aireadme",
		},
		Plugin:          enabledPlugin,
		ProjectVariable: "CLAUDE_PROJECT_DIR",
		Probe: install.Payload(`{"hook_event_name":"PostToolUse","session_id":"doctor","transcript_path":"",
			"cwd":"$dir","tool_name":"Read","tool_use_id":"doctor","tool_input":{"file_path":"$file"}}`),
		ProbeWrite: install.Payload(`{"hook_event_name":"PreToolUse","session_id":"doctor","transcript_path":"",
			"cwd":"$dir","tool_name":"Write","tool_use_id":"doctor","tool_input":{"file_path":"$file","content":""}}`),
	}
}

// rootOnly returns the scopes that Claude Code ignores in a subdirectory. Only on
// Windows does it not look for the local settings at the repository's root.
func rootOnly(system string) []install.Scope {
	if system == "windows" {
		return []install.Scope{install.Project, install.Local}
	}
	return []install.Scope{install.Project}
}

const projectSettings, localSettings = ".claude/settings.json", ".claude/settings.local.json"

func userSettings(s install.Site) install.Place {
	return s.InHome("CLAUDE_CONFIG_DIR", ".claude", "settings.json")
}

// settingsFiles returns the files in order of precedence, the highest first.
func settingsFiles(s install.Site) []string {
	return []string{s.InRoot(localSettings).Path(), s.InRoot(projectSettings).Path(), userSettings(s).Path()}
}

func switches(s install.Site) []install.Switch {
	found := s.SwitchedOff("disableAllHooks", true, settingsFiles(s)...)
	if value, paused := s.Setting("env.AIREADME_DISABLE", settingsFiles(s)...); cmp.Or(value.String(), "0") != "0" {
		paused.Fix = install.Edit(paused.File)
		found = append(found, paused)
	}
	return found
}

// enabledPlugin returns the name of aireadme's plugin if it is enabled, or "".
func enabledPlugin(s install.Site) string {
	decided := map[string]bool{}
	for _, file := range settingsFiles(s) {
		for id, enabled := range s.ReadJSON(file).Get("enabledPlugins").All() {
			if strings.HasPrefix(id.Str, "aireadme@") && !decided[id.Str] && enabled.Bool() {
				return id.Str
			}
			decided[id.Str] = true
		}
	}
	return ""
}
