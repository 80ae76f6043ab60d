package gemini

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// A loader knows which instruction files Gemini loads by itself.
type loader struct {
	cwd    string
	output hookio.Text
}

func (l loader) loads(r hookio.NativeRule) hookio.Loading {
	dir := filepath.Dir(r.Path)
	switch {
	case filepath.Base(r.Path) == "GEMINI.md" && files.Within(r.Root, dir) && files.Within(dir, l.cwd):
		return hookio.AtStart
	// A nested file is sent once in a session, to whichever agent comes first
	// and never again after a compaction, so only the result can tell.
	case strings.Contains(l.output.String(), "--- End of Context from: "+r.Path+" ---") && r.Within(l.output.String()):
		return hookio.InResult
	}
	return hookio.NotLoaded
}

// sessionContext returns the message that opens a transcript, which holds the
// files that were loaded at the start.
func sessionContext(transcript string) string {
	const opening = "<session_context>"
	for line := range wire.FirstLines(transcript) {
		text := gjson.Get(line, "content.0.text").Str
		if strings.HasPrefix(text, opening) {
			return text
		}
	}
	return ""
}
