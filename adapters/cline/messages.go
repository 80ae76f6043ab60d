package cline

import (
	"cmp"
	"iter"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// This file reads the end of a session's messages. The SDK writes that file anew after
// each answer of the model and after the results of all its calls. So a hook finds its
// own call there, and the result only of the earlier messages.

// newestFirst yields the messages in the lines of a messages file, which come last
// line first. The file is indented, and only a message's own braces have four spaces.
// A half-written file yields none, since an old message would pass for the newest.
func newestFirst(lines iter.Seq[string]) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		var message []string
		for line := range lines {
			if message == nil && line != "}" {
				return // this is the last line, and it does not close the file
			}
			if strings.HasPrefix(line, "    }") {
				message = message[:0]
			}
			message = append(message, line)
			if line == "    {" {
				slices.Reverse(message)
				if !yield(gjson.Parse(strings.Join(message, ""))) {
					return
				}
			}
		}
	}
}

// messages yields the session's messages, newest first, as far as 16 MB go.
func (s session) messages() iter.Seq[gjson.Result] {
	return newestFirst(wire.ManyLastLines(s.file(messagesFile)))
}

func isAnswer(message gjson.Result) bool { return message.Get("role").Str == "assistant" }

// tokens returns the size of the request that the model last answered. If the provider
// does not tell that, the size of the file stands in for it.
func (s session) tokens() int {
	const bytesPerToken = 4
	answer := lastAnswer(newestFirst(wire.LastLines(s.file(messagesFile))))
	count := answer.Get("metrics.inputTokens").Int()
	info, err := os.Stat(s.file(messagesFile))
	if answer.Exists() && count == 0 && err == nil {
		count = info.Size() / bytesPerToken
	}
	return int(count)
}

// commandsAt is [hookio.Event.LateResult].
func (s session) commandsAt(when time.Time) (call hookio.Call, known bool) {
	results := map[string]gjson.Result{}
	for message := range s.messages() {
		for _, result := range message.Get(`content.#(type=="tool_result")#`).Array() {
			results[result.Get("tool_use_id").Str] = result.Get("content")
		}
		if !isAnswer(message) {
			continue
		}
		if message.Get("ts").Int() > when.UnixMilli() {
			clear(results) // some providers number the calls of each message from zero
			continue
		}
		var outputs []hookio.Text
		for _, use := range message.Get(`content.#(name=="run_commands")#`).Array() {
			commands, result := sdkCall("run_commands", use.Get("input")).Commands, results[use.Get("id").Str]
			setOutcomes(commands, result)
			call.Commands = append(call.Commands, commands...)
			outputs = append(outputs, sdkOutput("run_commands", result))
		}
		call.Output = joined(outputs)
		return call, len(results) > 0
	}
	return call, false
}

// lastAnswer returns the model's newest message, if there is one.
func lastAnswer(messages iter.Seq[gjson.Result]) gjson.Result {
	for message := range messages {
		if isAnswer(message) {
			return message
		}
	}
	return gjson.Result{}
}

// makesCall reports whether an answer of the model makes the call of an event. There every
// parameter is a string, and JSON is compact, even if the model has sent it as a string.
func makesCall(answer, toolUse gjson.Result) bool {
	isThisCall := func(use gjson.Result) bool {
		for name, value := range toolUse.Get("parameters").All() {
			own := use.Get("input." + gjson.Escape(name.Str))
			compact := gjson.Get(cmp.Or(own.Str, own.Raw), "@ugly").Raw
			if own.Str != value.Str && compact != value.Str {
				return false
			}
		}
		return use.Get("name").Str == toolUse.Get("toolName").Str
	}
	return slices.ContainsFunc(answer.Get("content").Array(), isThisCall)
}

// unansweredPrompts returns the user's messages since the model last spoke. A
// cancelled prompt is among them, and goes to the model along with the next one.
func (s session) unansweredPrompts() (prompts []string) {
	for message := range s.messages() {
		if isAnswer(message) {
			break
		}
		content := wire.Flatten(message.Get("content"))
		if strings.HasPrefix(content, "<user_input") {
			prompts = append(prompts, content)
		}
	}
	return prompts
}
