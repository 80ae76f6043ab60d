// Package claudemod translates for the Mod in aireadme's Claude Code plugin.
// The protocol is our own, and plugin/hooks/protocol.ts is its other half. The
// plugin and the binary are updated apart, so fields may only be added.
package claudemod

import (
	"github.com/tidwall/gjson"

	"aireadme/adapters/claude"
	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// contextMax is well under the 100,000 characters that a Mod may add to a result.
const contextMax = 40_000

// Decode reads one payload, which is a valid JSON object.
func Decode(text string) hookio.ModRequest {
	fields := wire.Object(text)
	request := hookio.ModRequest{
		Kind:     hookio.ModKind(fields["event"].Str),
		Event:    hookio.Event{Session: fields["session"].Str, Cwd: fields["cwd"].Str},
		Messages: messages(fields["messages"]),
	}
	ev := &request.Event
	ev.Can.Notifies = true
	if root := fields["root"]; root.Exists() {
		ev.Workspaces = []string{root.Str}
	}
	if answer := fields["answer"]; answer.Exists() {
		request.Answer = &hookio.Answer{Text: answer.Get("text").Str, Memo: answer.Get("memo").Str}
	}
	for _, section := range fields["sections"].Array() {
		request.Sections = append(request.Sections, section.Str)
	}
	tool := fields["tool"].Str
	isCall := request.Kind == hookio.ModCall || request.Kind == hookio.ModResult
	if ev.Session == "" || ev.Cwd == "" || (isCall && tool == "") {
		ev.Lacks = "its session, directory or tool"
	}
	if isCall {
		ev.Call = claude.Call(tool, fields["input"])
		ev.Can.ContextMax = contextMax
	}
	return request
}

func messages(list gjson.Result) (all []hookio.Message) {
	for _, item := range list.Array() {
		m := hookio.Message{FromUser: item.Get("role").Str == "user", Text: item.Get("text").Str}
		if m.FromUser && claude.Relayed(m.Text) {
			continue
		}
		for _, use := range item.Get("calls").Array() {
			call := claude.Call(use.Get("tool").Str, use.Get("input"))
			call.Failed = use.Get("failed").Bool()
			m.Calls = append(m.Calls, call)
		}
		all = append(all, m)
	}
	return all
}

// Encode returns what to print for a reply.
func Encode(r hookio.ModReply) []byte { return wire.Marshal(r) }
