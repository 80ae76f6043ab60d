package claude

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// transcriptLag is ample for Claude Code, which writes its transcript ten times a second.
const transcriptLag = 500 * time.Millisecond

// agentTranscript returns the transcript of the event's agent. Events of a
// subagent name its parent's.
func (p *payload) agentTranscript() string {
	if p.Agent == "" {
		return p.Transcript
	}
	return filepath.Join(strings.TrimSuffix(p.Transcript, ".jsonl"), "subagents", "agent-"+p.Agent+".jsonl")
}

// proves looks for a rule among the instruction files that the transcript
// records since the last compaction.
func (p *payload) proves(r hookio.NativeRule) hookio.Evidence {
	for line := range wire.ManyLastLines(p.agentTranscript()) {
		// A line says near its start what it is, and may be megabytes long.
		start := line[:min(len(line), 400)]
		if strings.Contains(start, `"subtype":"compact_boundary"`) {
			break
		}
		// A nested AGENTS.md is recorded as if a hook had added it.
		marks := []string{
			`"type":"nested_memory"`, `"type":"instructions"`,
			`"type":"hook_additional_context","content":["Contents of `,
		}
		if !slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(start, mark) }) {
			continue
		}
		attachment := gjson.Get(line, "attachment")
		texts := append(attachment.Get("files.#.content").Array(), attachment.Get("content.content"))
		texts = append(texts, attachment.Get("content").Array()...)
		if slices.ContainsFunc(texts, func(text gjson.Result) bool { return r.Within(text.Str) }) {
			return hookio.Present
		}
	}
	return hookio.Pending
}

// tokens returns the size of the context at the agent's last response.
func (p *payload) tokens() int {
	for line := range wire.LastLines(p.agentTranscript()) {
		if !strings.Contains(line, `"usage"`) && !strings.Contains(line, `"compact_boundary"`) {
			continue
		}
		entry := gjson.Parse(line)
		if p.Agent == "" && entry.Get("isSidechain").Bool() {
			continue
		}
		kind := entry.Get("type").Str
		if kind == "system" && entry.Get("subtype").Str == "compact_boundary" {
			return 0 // any count before it is of the old context
		}
		// A message that the host made up, such as an error, counts nothing.
		if n := totalTokens(entry.Get("message.usage")); kind == "assistant" && n > 0 {
			return n
		}
	}
	return 0
}

func totalTokens(usage gjson.Result) int {
	var n int64
	fields := [...]string{"input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens", "output_tokens"}
	for _, field := range fields {
		n += usage.Get(field).Int()
	}
	return int(n)
}
