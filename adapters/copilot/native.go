package copilot

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// A loader knows which instruction files Copilot loads by itself.
type loader struct {
	ev        hookio.Event
	timestamp string // the event's
}

// logLag is how late Copilot may write the session's log.
const logLag = 6 * time.Second

func (l loader) loads(r hookio.NativeRule) hookio.Loading {
	dir, name := filepath.Dir(r.Path), filepath.Base(r.Path)
	nested := name == "AGENTS.md" || name == "CLAUDE.md"
	claudeRule := files.Within(filepath.Join(r.Root, ".claude", "rules"), dir) && strings.HasSuffix(name, ".md")
	copilotRule := files.Within(filepath.Join(r.Root, ".github", "instructions"), dir) &&
		strings.HasSuffix(name, ".instructions.md")
	scoped := r.Scoped && (claudeRule || copilotRule)
	switch {
	case l.ev.SearchOnly || !files.Within(r.Root, l.ev.Cwd) || r.Imports && !nested:
		return hookio.NotLoaded
	case dir == r.Root && (nested || name == "GEMINI.md"),
		dir == l.ev.Cwd && name == "AGENTS.md",
		r.Path == filepath.Join(r.Root, ".github", "copilot-instructions.md"):
		return hookio.AtStart
	case (nested || scoped) && l.viewsFile() && !compacted(l.ev.Session):
		return hookio.WithCall
	}
	return hookio.NotLoaded
}

// viewsFile reports whether the call is a view that succeeds, by the main
// agent. For a subagent we cannot tell whether its context was compacted.
func (l loader) viewsFile() bool {
	return l.ev.Call.Tool == "view" && l.ev.Agent == "" && wire.FindsFile(l.ev)
}

// compacted reports whether the session may have been compacted, after which
// Copilot does not send a file again. Each summary is kept beside an index.
func compacted(session string) bool {
	entries, err := os.ReadDir(filepath.Join(sessionDir(session), "checkpoints"))
	return err != nil || len(entries) > 1
}

// proves looks in the session's log for a rule: in the agent's system prompt, and
// in the messages that Copilot has put behind results since the last compaction.
func (l loader) proves(r hookio.NativeRule) hookio.Evidence {
	dir := sessionDir(l.ev.Session)
	log := filepath.Join(dir, "events.jsonl")
	atStart := l.loads(r) == hookio.AtStart
	otherwise := hookio.Pending
	if _, err := os.Stat(dir); err != nil {
		otherwise = hookio.Absent
	}
	for line := range wire.ManyLastLines(log) {
		kind := gjson.Get(line, "type").Str
		switch {
		case kind == "system.message" && atStart && gjson.Get(line, "agentId").Str == l.ev.Agent:
			return r.EvidenceIn(gjson.Get(line, "data.content").Str)
		case kind == "session.compaction_start" && !atStart:
			return hookio.Absent
		case kind != "hook.start":
		case gjson.Get(line, "data.input.timestamp").Raw == l.timestamp:
			otherwise = hookio.Absent // the log has caught up with this very event
		case !atStart && gjson.Get(line, "data.input.sessionId").Str == l.ev.Session &&
			r.EvidenceIn(addedMessages(line)...) == hookio.Present:
			return hookio.Present
		}
	}
	return otherwise
}

// addedMessages returns the texts that a line of the log shows behind a call's result.
func addedMessages(line string) []string {
	unescaper := strings.NewReplacer(
		"&lt;", "<", "&gt;", ">", "&quot;", `"`, "&apos;", "'", "&#39;", "'", "&amp;", "&")
	text := wire.Flatten(gjson.Get(line, "data.input.toolResult.newMessages.#.content"))
	return []string{text, unescaper.Replace(text)}
}

// tokens returns the size of an agent's context at the last response that has
// reached the session's log.
func tokens(session, agent string) int {
	for line := range wire.LastLines(filepath.Join(sessionDir(session), "events.jsonl")) {
		kind := gjson.Get(line, "type").Str
		if !strings.HasPrefix(kind, "session.") || gjson.Get(line, "agentId").Str != agent {
			continue
		}
		switch kind {
		case "session.compaction_start", "session.compaction_complete":
			return 0 // any count before it is of the old context
		case "session.usage_record":
			usage := gjson.Get(line, "data.usage")
			// The requests for a summary or a title are not the agent's own.
			if of := usage.Get("interactionType").Str; of == "conversation-agent" || of == "conversation-subagent" {
				return int(usage.Get("inputTokens").Int() + usage.Get("outputTokens").Int())
			}
		}
	}
	return 0
}

func sessionDir(session string) string {
	return filepath.Join(wire.HomeOf("COPILOT_HOME", ".copilot"), "session-state", session)
}

// addedFolders returns the directories that the latest system prompt lists beside the project.
func addedFolders(session string) []string {
	const heading = "* Additional directories available for file access:"
	for line := range wire.LinesNewestFirst(filepath.Join(sessionDir(session), "events.jsonl")) {
		if strings.Contains(line, heading) && gjson.Get(line, "type").Str == "system.message" {
			return wire.ListedFolders(gjson.Get(line, "data.content").Str, heading)
		}
	}
	return nil
}
