package cursor

import "aireadme/internal/install"

// slow gives the project's own commands ten minutes.
const slow = `"timeout":600`

// Registration describes how Cursor is told to call the hook.
func Registration() install.Host {
	return install.Host{
		Name:    "cursor",
		Title:   "Cursor",
		Signs:   []string{".cursor", ".cursorrules"},
		Untried: true,
		Events: []install.Event{
			{Name: "sessionStart"},
			{Name: "beforeSubmitPrompt"},
			{Name: "preToolUse"},
			{Name: "postToolUse", Setting: slow},
			{Name: "postToolUseFailure", Setting: slow},
			{Name: "preCompact"},
			{Name: "stop", Setting: slow},
		},
		// The one command goes to the user's shell, and on Windows to PowerShell.
		Format: install.Settings{
			Versioned: true,
			Commands:  []install.CommandKey{{Key: "command", Shell: install.AnyShell}},
		},
		Path:         hooksFile,
		GlobalPlaces: func(s install.Site) []install.Place { return []install.Place{{Base: s.Home, Rel: hooksFile}} },
		// The CLI appends the event to the line as a here-document, and on Windows a pipe leads into the line.
		NeedsOneCommand: true,
		InEditor:        true,
		TrustStep:       "Cursor's editor runs a project's hooks only in a workspace that you trust.",
		ProjectVariable: "CURSOR_PROJECT_DIR",
		Probe: install.Payload(`{"hook_event_name":"postToolUse","conversation_id":"doctor","workspace_roots":["$dir"],
			"tool_name":"Read","tool_use_id":"doctor","tool_input":{"file_path":"$file"},"tool_output":"{}"}`),
	}
}

const hooksFile = ".cursor/hooks.json"
