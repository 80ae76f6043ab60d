package claude

import (
	"cmp"
	"iter"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// Archive implements [hookio.TranscriptReader].
func (Adapter) Archive() hookio.Archive {
	projects := filepath.Join(wire.HomeOf("CLAUDE_CONFIG_DIR", ".claude"), "projects")
	return hookio.Archive{Dirs: []string{projects}, Worktrees: ".claude/worktrees"}
}

// ReadTranscript implements [hookio.TranscriptReader]. A model message is a line for each of its
// blocks, and the results of its calls may lie between them.
func (a Adapter) ReadTranscript(path string, lines iter.Seq[string]) iter.Seq[hookio.PastEvent] {
	h := &history{path: path}
	h.Adapter = a
	h.Loader = func(ev hookio.Event) func(hookio.NativeRule) hookio.Loading { return loader{ev}.loads }
	return h.Events(lines, h.read, h.endMessage)
}

// A history is a transcript as far as it has been read.
type history struct {
	wire.PastConversation
	path string
	// inMessage says that the model has begun the message with this ID.
	inMessage bool
	message   string
	hasCalls  bool
}

// An entry is one line of a transcript, by key.
type entry map[string]gjson.Result

func (h *history) read(line string) {
	e := entry(wire.Object(line))
	isMessage := e["type"].Str == "user" || e["type"].Str == "assistant"
	if !isMessage && e["subtype"].Str != "compact_boundary" {
		return
	}
	if h.Session == "" && !h.start(e) {
		return
	}
	if e["isSidechain"].Bool() != (h.Agent != "") {
		return // early releases put a subagent's lines among its parent's
	}
	switch e["type"].Str {
	case "assistant":
		h.readModel(e)
	case "user":
		h.readUser(e)
	default:
		h.endMessage()
		h.Compact()
	}
}

func (h *history) start(e entry) bool {
	if e["sessionId"].Str == "" || e["cwd"].Str == "" {
		return false
	}
	h.Session = strings.Clone(e["sessionId"].Str)
	name := strings.TrimSuffix(filepath.Base(h.path), ".jsonl")
	if e["isSidechain"].Bool() {
		meta, _ := files.Read(strings.TrimSuffix(h.path, ".jsonl")+".meta.json", 1<<20) // early releases have none
		h.Agent = strings.Clone(cmp.Or(e["agentId"].Str, name))
		h.AgentType = cmp.Or(gjson.Get(meta, "agentType").Str, "general-purpose")
	} else if len(name) == len(e["sessionId"].Str) {
		h.Session = name // a fork opens with its parent's lines
	}
	h.moveTo(e)
	h.Start()
	return true
}

func (h *history) moveTo(e entry) {
	h.SetTime(e["timestamp"].Str)
	h.Cwd = strings.Clone(cmp.Or(e["cwd"].Str, h.Cwd))
}

func (h *history) readModel(e entry) {
	if e["message"].Get("model").Str == "<synthetic>" {
		return // an error, in the model's place
	}
	id := e["message"].Get("id").Str
	if !h.inMessage || id != h.message {
		if h.hasCalls {
			h.SetTime(e["timestamp"].Str) // the results were all in by then, a subagent's too
		}
		h.endMessage()
		h.inMessage, h.message, h.Tokens = true, id, 0
	}
	h.moveTo(e)
	h.Tokens = max(h.Tokens, totalTokens(e["message"].Get("usage")))
	for _, block := range e["message"].Get("content").Array() {
		switch block.Get("type").Str {
		case "text":
			h.Answer = block.Get("text").Str
		case "tool_use":
			h.hasCalls = true
			h.Await(block.Get("id").Str, block.Get("name").Str, block.Get("input").Raw)
		}
	}
}

// endMessage ends a message with calls by a boundary, and one without by a stop.
func (h *history) endMessage() {
	h.GiveUp()
	switch {
	case h.hasCalls:
		h.Add("PostToolBatch", nil)
	case h.inMessage:
		h.Stop()
	}
	h.inMessage, h.hasCalls = false, false
}

func (h *history) readUser(e entry) {
	content := e["message"].Get("content")
	isResult := false
	for _, block := range content.Array() {
		if block.Get("type").Str == "tool_result" {
			isResult = true
			h.readResult(e, block)
		}
	}
	fromHost := e["isMeta"].Bool() || e["isCompactSummary"].Bool() // it only stands in the user's place
	if isResult || fromHost {
		return
	}
	text := wire.Flatten(content)
	switch {
	case strings.HasPrefix(text, "[Request interrupted"):
		h.GiveUp()
		h.inMessage, h.hasCalls = false, false
	case wire.HasPrefix(text, "<local-command", "<bash-", "<system-reminder", "<command-name>"):
	default:
		h.endMessage()
		h.moveTo(e)
		if h.Agent == "" {
			h.Add("UserPromptSubmit", wire.Fields{"prompt": wire.Quote(text)})
		}
	}
}

func (h *history) readResult(e entry, block gjson.Result) {
	call, found := h.Take(block.Get("tool_use_id").Str)
	if !found {
		return
	}
	shown := wire.Flatten(block.Get("content"))
	switch {
	case !block.Get("is_error").Bool():
		h.AddEvent(h.success(call, shown, e["toolUseResult"]))
	case strings.HasPrefix(shown, "<tool_use_error>"):
		// The host found fault with the input, and asked no hook.
	case e["toolDenialKind"].Exists() || wasStopped(shown):
		h.AddEvent(h.Attempt(call))
	default:
		h.AddEvent(h.Ran(call, "PostToolUseFailure", "error", wire.Quote(shown)))
	}
}

// wasStopped reports whether an error says that a hook, a setting or the user stopped the call.
func wasStopped(text string) bool {
	return wire.HasPrefix(text, "PreToolUse:", "Hook PreToolUse:", "aireadme", "The user doesn't want to",
		"Permission to use", "Permission for this", "Claude requested permissions", "[Request interrupted")
}

func (h *history) success(call wire.PastCall, shown string, structured gjson.Result) hookio.PastEvent {
	m := h.Ran(call, "PostToolUse", "tool_response", structured.Raw)
	if !structured.IsObject() {
		// A subagent's transcript has only what its model was shown.
		m.Result.Call.Output = wire.Unnumbered(hookio.TextOf(shown), "\t")
		if gjson.Get(call.Input, "run_in_background").Bool() {
			m.Result.Call.SetOutcome(hookio.Unfinished)
		}
	}
	original := structured.Get("originalFile").Str
	switch {
	case original != "":
		m.Original = &hookio.Original{Exists: true, Text: original}
	case call.Tool == "Write" && strings.HasPrefix(shown, "File created"):
		m.Original = &hookio.Original{}
	}
	return m
}
