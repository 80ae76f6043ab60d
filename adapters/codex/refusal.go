package codex

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/mod/semver"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// Codex prints all of a refusal's reason on the screen, and none of the context
// beside it. The model reads both.

const (
	// screenLines is how many lines of a reason may stay on the screen.
	screenLines = 6
	// seeContext follows the first line of a reason that has moved.
	seeContext = "\nThe details are in aireadme's message to the model."
	// limitKey is a key of a handler in hooks.json. If it is 0, Codex does not cut long context (see contextMax).
	limitKey = "additionalContextLimit"
)

// moveReasonToContext moves a long reason into the context, and leaves only its first line on the screen.
// For a call made by a script it moves a short reason too: there the refusal is an exception, which
// the script may catch. refusedBefore says that another registration of the hook gave the same refusal.
func moveReasonToContext(s *wire.Specific, ev hookio.Event, refusedBefore bool) {
	fromScript := strings.HasPrefix(ev.Call.ID, "exec-")
	if s.Reason == "" || (!fromScript && strings.Count(s.Reason, "\n") < screenLines) {
		return
	}
	text := strings.TrimSuffix(s.Reason+"\n\n"+s.Context, "\n\n")
	if len(text) > contextMax && (ev.TakesAnyContext == nil || !ev.TakesAnyContext()) {
		return
	}
	// Codex shows one reason, but the context of every registration.
	if !refusedBefore {
		s.Context = text
	}
	headline, _, _ := strings.Cut(s.Reason, "\n")
	s.Reason = headline + seeContext
}

// takesAnyContext reports whether Codex is sure to deliver context of any length, uncut, before a
// call. That needs a release that knows limitKey, and that key in each of our handlers
// since before the conversation began. dir is where Codex was started.
func takesAnyContext(transcript, dir string) bool {
	const firstKnown = "v0.177" // the first release that was seen to take limitKey
	conversation := opening(transcript)
	began := conversation.Get("timestamp").Time() // without one, each file counts as newer
	if semver.Compare(semver.MajorMinor("v"+conversation.Get("cli_version").Str), firstKnown) < 0 {
		return false
	}
	folders := []string{wire.HomeOf("CODEX_HOME", ".codex")}
	for above := range files.Upwards(dir) {
		folders = append(folders, filepath.Join(above, ".codex"))
	}
	handlers := 0
	for _, folder := range folders {
		path := filepath.Join(folder, "hooks.json")
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		if info.ModTime().After(began) {
			return false
		}
		text, _ := files.Read(path, 1<<20)
		for _, handler := range gjson.Get(text, "hooks.PreToolUse.#.hooks|@flatten").Array() {
			if !strings.Contains(handler.Get("command").Str, "aireadme") {
				continue
			}
			if handler.Get(limitKey).Raw != "0" {
				return false
			}
			handlers++
		}
	}
	return handlers > 0
}
