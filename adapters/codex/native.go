package codex

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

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
		for _, text := range gjson.Get(line, "payload.content.#.text").Array() {
			if strings.HasPrefix(text.Str, heading) {
				texts = append(texts, text.Str)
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
func workspaceFolders(transcript string) (folders []string) {
	for line := range wire.FirstLines(transcript) {
		if gjson.Get(line, "type").Str != "session_meta" {
			continue
		}
		for _, folder := range gjson.Get(line, "payload.runtime_workspace_roots").Array() {
			folders = append(folders, folder.Str)
		}
		break
	}
	return folders
}
