package claude

import (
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
		Places: func(s install.Site, scope install.Scope) []install.Place {
			return []install.Place{settingsFile(s, scope)}
		},
		RootOnly:       rootOnly(runtime.GOOS),
		StartsAnywhere: true,
		FollowsAgent:   true,
		// This is the first release that takes context from a Stop hook.
		Version: install.Version{Program: "claude", Needs: "2.1.163", Update: "claude update"},
		Switches: func(s install.Site) []install.Switch {
			return s.SwitchedOff("disableAllHooks", true, settingsFiles(s)...)
		},
		OtherSwitches: pausedByVariable,
		Obstacles: func(s install.Site, _ install.Registration) (found []install.Obstacle) {
			for _, off := range pausedByVariable(s) {
				problem, fix := "disabled by "+off.Key+" in "+s.Short(off.File), install.Edit(off.File)
				found = append(found, install.Obstacle{Code: install.Disabled, Problem: problem, Fix: fix})
			}
			return found
		},
		OffCommands: []string{
			"claude plugin disable aireadme", "claude plugin disable --all",
			"claude plugin uninstall aireadme", "claude plugin remove aireadme",
			"claude plugin marketplace remove aireadme",
		},
		Plugin:          enabledPlugin,
		ProjectVariable: "CLAUDE_PROJECT_DIR",
		Probe: func(dir, file string) string {
			const event = `{"hook_event_name":"PostToolUse","session_id":"doctor","transcript_path":"","cwd":%s,` +
				`"tool_name":"Read","tool_use_id":"doctor","tool_input":{"file_path":%s},"tool_response":{}}`
			return install.Payload(event, dir, file)
		},
		ProbeWrite: func(dir, file string) string {
			const event = `{"hook_event_name":"PreToolUse","session_id":"doctor","transcript_path":"","cwd":%s,` +
				`"tool_name":"Write","tool_use_id":"doctor","tool_input":{"file_path":%s,"content":""}}`
			return install.Payload(event, dir, file)
		},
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

func settingsFile(s install.Site, scope install.Scope) install.Place {
	switch scope {
	case install.Local:
		return s.InRoot(".claude/settings.local.json")
	case install.Global:
		return s.InHome("CLAUDE_CONFIG_DIR", ".claude", "settings.json")
	}
	return s.InRoot(".claude/settings.json")
}

// settingsFiles returns the files in order of precedence, the highest first.
func settingsFiles(s install.Site) []string {
	return []string{
		settingsFile(s, install.Local).Path(),
		settingsFile(s, install.Project).Path(),
		settingsFile(s, install.Global).Path(),
	}
}

// pausedByVariable returns the setting that turns the hook off by putting AIREADME_DISABLE in its environment.
func pausedByVariable(s install.Site) []install.Switch {
	value, setting := s.Setting("env.AIREADME_DISABLE", settingsFiles(s)...)
	if value.String() == "" || value.String() == "0" {
		return nil
	}
	return []install.Switch{setting}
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
