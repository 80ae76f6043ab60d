package gemini

import (
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/store"
)

// tokens returns the size of the context at the last response in a transcript.
// A subagent's responses are not in it.
func tokens(transcript string) int {
	for line := range wire.LastLines(transcript) {
		_, n := response(line)
		if n > 0 {
			return n
		}
	}
	return 0
}

// compaction identifies the compaction that came just before the last response,
// if one did. Gemini sends no event for it, but records what it removed.
func compaction(transcript string) string {
	last := ""
	for line := range wire.LastLines(transcript) {
		// Shortening old results may remove a single record.
		if strings.HasPrefix(line, `{"$patch"`) && gjson.Get(line, "$patch.removeIds.1").Exists() {
			return store.Digest(line)
		}
		// A response is written again each time one of its calls moves on.
		id, n := response(line)
		if n <= 0 {
			continue
		}
		if last != "" && id != last {
			break
		}
		last = id
	}
	return ""
}

func response(line string) (id string, tokens int) {
	if gjson.Get(line, "type").Str != "gemini" {
		return "", 0
	}
	return gjson.Get(line, "id").Str, int(gjson.Get(line, "tokens.total").Int())
}
