package codex

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// This file tells what Codex loads by itself, and reads what its transcript shows.

// A loader predicts which instruction files Codex loads by itself: one for each
// directory from the root down to where it was started.
type loader struct{ start string }

func (l loader) loads(r hookio.NativeRule) hookio.Loading {
	dir := filepath.Dir(r.Path)
	taken := filepath.Join(dir, "AGENTS.override.md")
	if !files.IsFile(taken) {
		taken = filepath.Join(dir, "AGENTS.md")
	}
	if r.Path == taken && !r.Imports && files.Within(r.Root, dir) && files.Within(dir, l.start) {
		return hookio.AtStart
	}
	return hookio.NotLoaded
}

// loadedTexts returns the instructions that open a transcript. They outlive a compaction.
func loadedTexts(transcript string) (texts []string) {
	const heading = "# AGENTS.md instructions"
	for line := range wire.FirstLines(transcript) {
		if !strings.Contains(line, heading) || gjson.Get(line, "payload.role").Str != "user" {
			continue
		}
		for _, text := range wire.Strings(gjson.Get(line, "payload.content.#.text")) {
			if strings.HasPrefix(text, heading) {
				texts = append(texts, text)
			}
		}
	}
	return texts
}

// tokens returns the size of the context at the last response in a transcript.
func tokens(transcript string) int {
	for line := range wire.LastLines(transcript) {
		var count gjson.Result
		switch gjson.Get(line, "type").Str {
		case "compacted":
			return 0 // any count before it is of the old context
		case "token_usage_record":
			count = gjson.Get(line, "payload.usage.total_tokens")
		case "event_msg":
			count = gjson.Get(line, "payload.info.last_token_usage.total_tokens")
		}
		n := count.Int()
		if n > 0 {
			return int(n)
		}
	}
	return 0
}

// workspaceFolders returns the directories that a conversation began with, those of --add-dir included.
func workspaceFolders(transcript string) []string {
	return wire.Strings(opening(transcript).Get("runtime_workspace_roots"))
}

// opening returns what the first line of a transcript says of its conversation.
func opening(transcript string) gjson.Result {
	for line := range wire.FirstLines(transcript) {
		return gjson.Get(line, "payload")
	}
	return gjson.Result{}
}

// outcome reads how a command ended from the transcript. The payload has no exit code,
// but Codex has written one down by the time that it calls the hook.
func outcome(transcript, callID string) hookio.Outcome {
	for line := range wire.LastLines(transcript) {
		if !strings.Contains(line, callID) {
			continue
		}
		item := gjson.Get(line, "payload.item")
		if outcome := wire.Exited(item.Get("exit_code")); item.Get("id").Str == callID && outcome != hookio.Untold {
			return outcome
		}
	}
	return hookio.Untold
}
