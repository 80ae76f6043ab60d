package cline

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/install"
)

// joinOutputs gives one reply for the user's own hook and ours, since the
// extension runs only one script of a name.
func joinOutputs(event string, own install.Output, ours func() []byte) install.Output {
	cli := isCLI3(gjson.Get(event, "hookName").Str)
	var theirs gjson.Result
	if cli || own.Status == 0 { // the extension drops the output of a hook that failed
		theirs = lastObject(own.Text)
	}
	if theirs.Get("cancel").Bool() {
		// No request follows, so rules sent now would be counted and never read.
		return own
	}
	var joined output
	reply := strings.TrimSpace(string(ours()))
	if reply == nothingToSay {
		return withAnswer(own, theirs)
	}
	if json.Unmarshal([]byte(reply), &joined) != nil {
		return own
	}

	context := theirs.Get("contextModification").Str
	if cli {
		context = cmp.Or(context, theirs.Get("context").Str, theirs.Get("errorMessage").Str)
	}
	// The extension takes a label from the first line, so theirs goes first,
	// unless the cut at the limit would then fall in a rule.
	first, second := context, joined.Context
	if (len(first) + len(second)) > channelMax {
		first, second = second, first
	}
	joined.Context = strings.Trim(first+"\n\n"+second, "\n")
	input := theirs.Get("overrideInput")
	if joined.Input == nil && input.Exists() {
		joined.Input = json.RawMessage(input.Raw)
	}
	return install.Output{Text: string(wire.Marshal(joined))}
}

// withAnswer returns the output of the user's hook, followed by [nothingToSay] if
// the editor would otherwise show the hook as running for ever.
func withAnswer(own install.Output, theirs gjson.Result) install.Output {
	text := theirs.Get("contextModification").Str + theirs.Get("errorMessage").Str
	if own.Status == 0 && strings.TrimSpace(text) == "" {
		own.Text = strings.TrimPrefix(own.Text+"\n"+nothingToSay, "\n")
	}
	return own
}

// lastObject returns the JSON object that ends text, after any log lines.
func lastObject(text string) gjson.Result {
	for i, c := range []byte(text) {
		if c == '{' && gjson.Valid(text[i:]) {
			return gjson.Parse(text[i:])
		}
	}
	return gjson.Result{}
}
