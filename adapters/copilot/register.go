package copilot

import (
	"os"

	"aireadme/internal/install"
)

// slow gives the project's own commands ten minutes.
const slow = `"timeoutSec":600`

// Registration describes how Copilot CLI is told to call the hook.
func Registration() install.Host {
	return install.Host{
		Name:  "copilot",
		Title: "Copilot CLI",
		Signs: []string{
			".github/copilot-instructions.md", ".github/instructions", ".github/hooks/*.json", ".github/copilot",
		},
		Events: []install.Event{
			{Name: "sessionStart"},
			{Name: "subagentStart"},
			{Name: "userPromptSubmitted"},
			{Name: "preToolUse"},
			{Name: "postToolUse", Setting: slow},
			{Name: "postToolUseFailure", Setting: slow},
			{Name: "preCompact"},
			{Name: "agentStop", Setting: slow},
		},
		Format: install.Settings{
			Versioned: true,
			Strict:    true,
			Commands: []install.CommandKey{
				{Key: "bash", Shell: install.POSIX},
				{Key: "powershell", Shell: install.PowerShell},
			},
		},
		Path:      ".github/hooks/aireadme.json",
		LocalPath: ".github/hooks/aireadme.local.json",
		GlobalPlaces: func(s install.Site) []install.Place {
			return []install.Place{userFile(s, "hooks/aireadme.json")}
		},
		TrustStep: "Copilot CLI runs a project's hooks only in a folder that you trust: " +
			"start it here and have it remember the folder.",
		Switches: func(s install.Site) []install.Switch {
			return s.SwitchedOff("disableAllHooks", true,
				s.InRoot(".github/copilot/settings.local.json").Path(),
				s.InRoot(".github/copilot/settings.json").Path(),
				userFile(s, "settings.json").Path(),
				userFile(s, "config.json").Path())
		},
		Obstacles:       obstacles,
		ProjectVariable: "COPILOT_PROJECT_DIR",
		Probe: install.Payload(`{"sessionId":"doctor","timestamp":1,"cwd":"$dir","toolName":"view",
			"toolArgs":{"path":"$file"},"toolResult":{"resultType":"success","textResultForLlm":""}}`),
	}
}

func userFile(s install.Site, rel string) install.Place {
	return s.InHome("COPILOT_HOME", ".copilot", rel)
}

func obstacles(s install.Site, r install.Registration) []install.Obstacle {
	trusted := r.Scope == install.Global || os.Getenv("COPILOT_ALLOW_ALL") == "true"
	for _, name := range []string{"config.json", "settings.json"} {
		for _, folder := range s.ReadJSON(userFile(s, name).Path()).Get("trustedFolders").Array() {
			trusted = trusted || s.LiesIn(folder.Str)
		}
	}
	if trusted {
		return nil
	}
	const problem = "Copilot CLI does not trust this folder; start it here and have it remember the folder"
	return install.Untrusted("copilot", problem)
}
