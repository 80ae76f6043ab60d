package foreign

import (
	"slices"
	"strings"
)

// formats has one row for each tool.
var formats = []Format{
	{
		Tool:     "Cursor",
		folders:  []string{".cursor/rules"},
		Suffix:   ".mdc",
		GlobsKey: "globs",
		mode:     cursorMode,
	},
	{
		Tool:     "Claude Code",
		folders:  []string{".claude/rules"},
		GlobsKey: "paths",
		mode:     func(*frontMatter) mode { return byGlobsElseAlways },
	},
	{
		Tool:         "Cline",
		folders:      []string{".clinerules", ".cline/rules"},
		otherContent: []string{"hooks", "workflows", "skills", "aireadme-note.md"},
		GlobsKey:     "paths",
		globsPinned:  true,
		mode:         clineMode,
	},
	{
		Tool:     "Copilot",
		folders:  []string{".github/instructions"},
		Suffix:   ".instructions.md",
		GlobsKey: "applyTo",
		mode:     copilotMode,
	},
	{
		Tool:     "Windsurf",
		folders:  []string{".windsurf/rules"},
		GlobsKey: "globs",
		mode:     windsurfMode,
	},
	{
		Tool:     "Kiro",
		folders:  []string{".kiro/steering"},
		GlobsKey: "fileMatchPattern",
		mode:     kiroMode,
	},
}

// Accounts differ on how deep Cursor's "*.ts" reaches. Those who write it mean
// every such file, so its globs are not pinned.
func cursorMode(m *frontMatter) mode {
	if m.is("alwaysApply", true) {
		return always
	}
	return byGlobsElseOnRequest
}

func clineMode(m *frontMatter) mode {
	paths, _ := m.Field("paths")
	hasEmptyList := len(paths.Values) > 0 && len(paths.Globs()) == 0
	switch {
	case m.is("disabled", true), m.is("enabled", false):
		return switchedOff
	case hasEmptyList:
		return onRequest
	}
	return byGlobsElseAlways
}

func copilotMode(m *frontMatter) mode {
	// Copilot has one agent that reviews code and one that writes it. The second
	// has had two names.
	writesCode := func(agent string) bool {
		return strings.HasSuffix(agent, "coding-agent") || agent == "cloud-agent"
	}
	if slices.ContainsFunc(m.list("excludeAgent"), writesCode) {
		return reviewOnly
	}
	return byGlobsElseOnRequest
}

func windsurfMode(m *frontMatter) mode {
	switch m.oneOf("trigger", "always_on", "glob", "model_decision", "manual") {
	case "always_on":
		return always
	case "model_decision", "manual":
		return onRequest
	case "glob":
		m.expect("globs", "trigger: glob")
	default:
		_, has := m.Field("trigger")
		if !has {
			m.remark(0, "it has no trigger, so Windsurf applies it only on request",
				`add "trigger: always_on" or "trigger: glob" to its front matter`)
		}
	}
	return byGlobsElseOnRequest
}

func kiroMode(m *frontMatter) mode {
	switch m.oneOf("inclusion", "always", "fileMatch", "manual", "auto") {
	case "fileMatch":
		m.expect("fileMatchPattern", "inclusion: fileMatch")
		return byGlobsElseOnRequest
	case "manual", "auto":
		return onRequest
	}
	pattern, has := m.Field("fileMatchPattern")
	if has && len(pattern.Globs()) > 0 {
		m.remark(pattern.Line, "Kiro ignores fileMatchPattern here, so the rule applies to all files",
			`write "inclusion: fileMatch", or remove the key`)
	}
	return always
}
