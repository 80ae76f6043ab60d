package codex

import (
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// outcome reads how a command ended from the transcript. The payload has no exit code,
// but Codex has written one down by the time that it calls the hook.
func outcome(transcript, callID string) hookio.Outcome {
	for line := range wire.LastLines(transcript) {
		if !strings.Contains(line, callID) {
			continue
		}
		item := gjson.Get(line, "payload.item")
		switch code := item.Get("exit_code"); {
		case item.Get("id").Str != callID || code.Type != gjson.Number:
		case code.Int() == 0:
			return hookio.Passed
		default:
			return hookio.Failed
		}
	}
	return hookio.Untold
}
