package codex

import (
	"cmp"
	"iter"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// Archive implements [hookio.TranscriptReader].
func (Adapter) Archive() hookio.Archive {
	home := wire.HomeOf("CODEX_HOME", ".codex")
	return hookio.Archive{Dirs: []string{filepath.Join(home, "sessions"), filepath.Join(home, "archived_sessions")}}
}

// ReadTranscript implements [hookio.TranscriptReader]. A count of tokens follows each model message,
// before or after the results of its calls.
func (a Adapter) ReadTranscript(_ string, lines iter.Seq[string]) iter.Seq[hookio.PastEvent] {
	h := &history{}
	h.Adapter = a
	h.Loader = func(hookio.Event) func(hookio.NativeRule) hookio.Loading {
		return loader{start: h.StartDir}.loads
	}
	return h.Events(lines, h.read, h.endTurn)
}

// A history is a transcript as far as it has been read.
type history struct {
	wire.PastConversation
	// hasCalls says that the model's last message made calls, and counted that it is complete.
	hasCalls, counted bool
	// answered says that its last words may end the turn.
	answered bool
	// recorded counts the calls that scripts were seen to make since the last result.
	recorded int
}

func (h *history) read(line string) {
	fields := wire.Object(line)
	kind, payload := fields["type"].Str, fields["payload"]
	h.SetTime(fields["timestamp"].Str)
	switch {
	case h.Session == "":
		if kind == "session_meta" {
			h.start(payload)
		}
	case kind == "turn_context":
		h.Cwd = strings.Clone(cmp.Or(payload.Get("cwd").Str, h.Cwd))
	case kind == "token_usage_record":
		h.Tokens = cmp.Or(int(payload.Get("usage.total_tokens").Int()), h.Tokens)
	case kind == "compacted":
		h.endMessage()
		h.Compact()
	case kind == "response_item":
		h.readItem(payload)
	case kind == "event_msg":
		h.readEvent(payload)
	}
}

func (h *history) start(meta gjson.Result) {
	id, subagent := meta.Get("id").Str, meta.Get("source.subagent")
	parent := subagent.Get("thread_spawn.parent_thread_id").Str
	h.Cwd = strings.Clone(meta.Get("cwd").Str)
	if id == "" || h.Cwd == "" || (subagent.Exists() && parent == "") {
		return // a review or a check of an approval is the host's own work
	}
	h.Session = strings.Clone(id)
	if parent != "" {
		h.Session, h.Agent = strings.Clone(cmp.Or(meta.Get("session_id").Str, parent)), h.Session
	}
	h.Start()
}

func (h *history) readEvent(event gjson.Result) {
	switch event.Get("type").Str {
	case "token_count":
		h.counted = true
		h.Tokens = cmp.Or(int(event.Get("info.last_token_usage.total_tokens").Int()), h.Tokens)
	case "user_message":
		h.prompt(event.Get("message").Str)
	case "task_complete":
		h.endTurn()
	case "turn_aborted":
		h.GiveUp()
		h.hasCalls, h.answered = false, false
	case "item_completed":
		if event.Get("item.type").Str == "UserMessage" {
			h.prompt(wire.Flatten(event.Get("item.content")))
		} else if strings.HasPrefix(event.Get("item.id").Str, "exec-") {
			h.recorded++
		}
	}
}

func (h *history) prompt(text string) {
	h.endTurn()
	if h.Agent == "" {
		h.Add("UserPromptSubmit", wire.Fields{"prompt": wire.Quote(text)})
	}
}

func (h *history) readItem(item gjson.Result) {
	id, name := item.Get("call_id").Str, item.Get("name").Str
	switch item.Get("type").Str {
	case "message":
		h.readMessage(item)
	case "function_call":
		h.await(id, name, item.Get("arguments").Str)
	case "custom_tool_call":
		h.await(id, name, `{"input":`+wire.Quote(item.Get("input").Str)+`}`)
	case "local_shell_call":
		h.await(id, "shell", item.Get("action").Raw)
	case "function_call_output", "custom_tool_call_output":
		call, found := h.Take(id)
		if found {
			h.readResult(call, wire.Flatten(item.Get("output")))
		}
	}
}

func (h *history) readMessage(message gjson.Result) {
	switch message.Get("role").Str {
	case "assistant":
		h.modelSpeaks()
		h.Answer = wire.Flatten(message.Get("content"))
		h.answered = message.Get("phase").Str != "commentary"
	case "user":
		if h.answered && strings.HasPrefix(message.Get("content.0.text").Str, "<hook_prompt") {
			h.Stop()
			h.answered = false
		}
	}
}

func (h *history) await(id, name, input string) {
	h.modelSpeaks()
	h.hasCalls, h.answered = true, false
	if !hookio.IsObject([]byte(input)) {
		input = "{}"
	}
	h.Await(id, name, input)
}

func (h *history) modelSpeaks() {
	if h.counted {
		h.endMessage()
	}
}

func (h *history) endMessage() {
	if h.hasCalls {
		h.Add("PreModelRequest", wire.Fields{"kind": `"sampling"`})
	}
	h.hasCalls, h.counted = false, false
}

func (h *history) endTurn() {
	h.GiveUp()
	h.endMessage()
	if h.answered {
		h.Stop()
	}
	h.answered = false
}

const blockedWords = "Command blocked by PreToolUse hook"

// readResult adds the calls that the hook would have had for one of the model's.
func (h *history) readResult(call wire.PastCall, output string) {
	uses, whole := usesOf(call)
	ran := len(uses)
	switch {
	case call.Tool != "exec":
		if wasStopped(output) {
			ran = 0
		}
	case strings.HasPrefix(output, "Script failed") && strings.Contains(output, blockedWords):
		// The script ended at the first call that left no record.
		ran = min(h.recorded, max(len(uses)-1, 0))
		uses = uses[:min(ran+1, len(uses))]
	}
	if call.Tool == "exec" {
		h.recorded = 0
	}
	if !whole {
		m := h.Attempt(call)
		m.Incomplete = true
		h.AddEvent(m)
	}
	result := wire.Quote(output)
	for i, use := range uses {
		use.ID, use.Cwd, use.Time = call.ID+"/"+strconv.Itoa(i), wire.Abs(call.Cwd, use.Cwd), call.Time
		if i >= ran {
			h.AddEvent(h.Attempt(use))
			continue
		}
		h.AddEvent(h.Ran(use, "PostToolUse", "tool_response", result))
		result = "" // the output of a script counts once
	}
}

// wasStopped reports whether an output says that the call never ran. Codex has no flag for that.
func wasStopped(output string) bool {
	return wire.HasPrefix(output,
		blockedWords, "apply_patch verification failed", "patch rejected", "exec command rejected", "aborted")
}
