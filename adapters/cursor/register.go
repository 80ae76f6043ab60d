package cursor

import "aireadme/internal/install"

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
			{Name: "postToolUse", Slow: true},
			{Name: "postToolUseFailure", Slow: true},
			{Name: "preCompact"},
			{Name: "stop", Slow: true},
		},
		// The one command goes to the user's shell, and on Windows to PowerShell.
		Format: install.Settings{
			Versioned:   true,
			Commands:    []install.CommandKey{{Key: "command", Shell: install.AnyShell}},
			TimeoutKey:  "timeout",
			SlowTimeout: 600,
		},
		Places: func(s install.Site, scope install.Scope) []install.Place {
			if scope == install.Global {
				return []install.Place{{Base: s.Home, Rel: hooksFile}}
			}
			return []install.Place{s.InRoot(hooksFile)}
		},
		// The CLI appends the event to the line as a here-document, and on Windows a pipe leads into the line.
		NeedsOneCommand: true,
		InEditor:        true,
		TrustStep:       "Cursor's editor runs a project's hooks only in a workspace that you trust.",
		ProjectVariable: "CURSOR_PROJECT_DIR",
		Probe: func(dir, file string) string {
			const event = `{"hook_event_name":"postToolUse","conversation_id":"doctor","workspace_roots":[%s],` +
				`"tool_name":"Read","tool_use_id":"doctor","tool_input":{"file_path":%s},"tool_output":"{}"}`
			return install.Payload(event, dir, file)
		},
	}
}

const hooksFile = ".cursor/hooks.json"
