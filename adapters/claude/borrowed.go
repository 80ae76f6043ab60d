package claude

import (
	"os"
	"strings"
)

// Other agents run the hooks in Claude Code's settings too, with tools and replies
// of their own. An answer could refuse their calls or double another registration's
// text, so they get none.

// StartedByCursor reports whether Cursor has started the hook. It hands the event to one
// command of an entry, which need not be ours, so no event is no fault then.
func StartedByCursor() bool { return os.Getenv("CURSOR_PROJECT_DIR") != "" }

// fromOtherHost reports whether the payload only looks like one of Claude Code's.
func (p *payload) fromOtherHost() bool {
	switch {
	case p.Fields["cursor_version"].Exists(), p.Fields["workspace_roots"].Exists():
		return true // Cursor
	case p.Fields["timestamp"].Exists():
		// Copilot CLI and VS Code send no prompt_id. Qwen Code makes one from the session's.
		return !p.hasPromptID() || strings.HasPrefix(p.Fields["prompt_id"].Str, p.Session+"#")
	case p.Transcript == "":
		// Devin sets this variable, and its tools have names in lower case, such as "exec".
		isOthersTool := p.Tool != "" && p.Tool == strings.ToLower(p.Tool) && !strings.HasPrefix(p.Tool, "mcp__")
		return isOthersTool || os.Getenv("DEVIN_PROJECT_DIR") != ""
	}
	return false
}
