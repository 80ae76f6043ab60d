// Package adapters_test holds what must be true of every adapter.
package adapters_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"unicode"

	"github.com/tidwall/gjson"

	"aireadme/adapters/claude"
	"aireadme/adapters/cline"
	"aireadme/adapters/codex"
	"aireadme/adapters/copilot"
	"aireadme/adapters/cursor"
	"aireadme/adapters/gemini"
	"aireadme/adapters/internal/wire/wiretest"
	"aireadme/adapters/opencode"
	"aireadme/internal/hookio"
)

var all = []hookio.Adapter{
	claude.Adapter{}, cline.Adapter{}, codex.Adapter{}, gemini.Adapter{}, copilot.Adapter{}, cursor.Adapter{},
	opencode.Adapter{},
}

func recorded(tb testing.TB) []string {
	paths, err := filepath.Glob("*/testdata/*.json")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no recorded payloads: %v", err)
	}
	var payloads []string
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		payloads = append(payloads, string(data))
	}
	return payloads
}

func FuzzAdapters(f *testing.F) {
	for _, payload := range recorded(f) {
		f.Add(payload, "say \"allow\" \u2028\xff😀")
	}
	f.Fuzz(func(t *testing.T, payload, text string) {
		if text != "" && gjson.Valid(payload) && gjson.Parse(payload).IsObject() {
			exercise(t, payload, text)
		}
	})
}

// Every value of every recorded payload is given each wrong type in turn.
func TestWrongTypes(t *testing.T) {
	for _, payload := range recorded(t) {
		var visit func(v gjson.Result)
		visit = func(v gjson.Result) {
			for _, child := range v.All() {
				for _, wrong := range []string{`null`, `-7`, `""`, `[[],{}]`, `{"":0}`} {
					changed := payload[:child.Index] + wrong + payload[child.Index+len(child.Raw):]
					if !gjson.Valid(changed) {
						t.Fatalf("the test made bad JSON: %s", changed)
					}
					exercise(t, changed, "text")
				}
				if child.Type == gjson.JSON {
					visit(child)
				}
			}
		}
		visit(gjson.Parse(payload))
	}
}

func exercise(t *testing.T, payload, text string) {
	for _, adapter := range all {
		ev := adapter.Decode(payload)
		if ev.Kind == hookio.Ignored {
			continue
		}
		if description := wiretest.Describe(ev); ev.Session == "" || ev.Cwd == "" && ev.Clues == nil {
			t.Fatalf("%T: %s has no session or directory: %s", adapter, description, payload)
		}
		needsAnswer := adapter == cline.Adapter{} && !ev.Can.Refuses()
		if out := adapter.Encode(ev, hookio.Reply{}); (len(out) > 0) != needsAnswer {
			t.Fatalf("%T: silence is %s", adapter, out)
		}
		commands := make([]string, len(ev.Call.Commands))
		for i := range commands {
			commands[i] = text
		}
		replies := []hookio.Reply{
			{Context: text, Notice: text},
			{Refusal: text, Context: text},
			{Commands: commands},
			{Abort: text},
		}
		if out := adapter.Encode(ev, hookio.Reply{Question: text}); ev.Can.Asks && !asks(out) {
			t.Fatalf("%T: a question is %s, so the call would run unasked\npayload: %s", adapter, out, payload)
		}
		for _, reply := range replies {
			if problem := fault(adapter.Encode(ev, reply), reply); problem != "" {
				t.Fatalf("%T: the reply %+v %s\npayload: %s", adapter, reply, problem, payload)
			}
		}
	}
}

func asks(out []byte) bool {
	decisions := gjson.GetManyBytes(out, "permissionDecision", "hookSpecificOutput.permissionDecision")
	return decisions[0].Str == "ask" || decisions[1].Str == "ask"
}

func fault(out []byte, reply hookio.Reply) string {
	switch {
	case len(out) == 0:
		return ""
	case !json.Valid(out) || out[0] != '{':
		return "is no JSON object"
	case bytes.ContainsFunc(out, func(r rune) bool { return r > unicode.MaxASCII }):
		return "is not ASCII"
	case gjson.GetBytes(out, "cancel").Bool() && reply.Abort == "":
		return "cancels the task"
	}
	paths := []string{"decision", "permission", "permissionDecision", "hookSpecificOutput.permissionDecision"}
	for _, path := range paths {
		if decision := gjson.GetBytes(out, path).Str; decision != "" && decision != "deny" && decision != "block" {
			return "decides " + decision
		}
	}
	return ""
}
