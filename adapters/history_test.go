package adapters_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"

	"aireadme/adapters/claude"
	"aireadme/adapters/codex"
	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
)

type object = map[string]any

func toJSON(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

// A pastCall writes a text to a file, or else runs the text. It may have been stopped.
type pastCall struct {
	id, file, text string
	stopped        bool
}

// A scribe writes a conversation down as one host does.
type scribe struct {
	name      string
	historian hookio.TranscriptReader
	start     []string
	prompt    func(text string) []string
	calls     func(id string, tokens int, calls []pastCall, random *rand.Rand) []string
	answer    func(id string) []string
	compact   string
}

func scribes() []scribe {
	claudeLine := func(kind string, message object) string {
		return toJSON(object{"type": kind, "sessionId": "s", "cwd": "/p", "message": message})
	}
	codexLine := func(kind string, payload object) string { return toJSON(object{"type": kind, "payload": payload}) }
	return []scribe{{
		name: "claude", historian: claude.Adapter{},
		prompt: func(text string) []string { return []string{claudeLine("user", object{"content": text})} },
		calls: func(id string, tokens int, calls []pastCall, random *rand.Rand) (lines []string) {
			var results []string
			for _, c := range calls {
				use := object{"type": "tool_use", "id": c.id, "name": "Bash", "input": object{"command": c.text}}
				if c.file != "" {
					use["name"], use["input"] = "Write", object{"file_path": c.file, "content": c.text + "\n"}
				}
				message := object{"id": id, "usage": object{"input_tokens": tokens}, "content": []object{use}}
				lines = append(lines, claudeLine("assistant", message))
				result := object{"type": "tool_result", "tool_use_id": c.id, "content": "ok"}
				if c.stopped {
					result["is_error"], result["content"] = true, "The user doesn't want to proceed"
				}
				results = append(results, claudeLine("user", object{"content": []object{result}}))
				if random.IntN(2) == 0 {
					lines, results = append(lines, results...), nil
				}
			}
			return append(lines, results...)
		},
		answer: func(id string) []string {
			return []string{claudeLine("assistant", object{"id": id, "content": []object{{"type": "text"}}})}
		},
		compact: `{"type":"system","subtype":"compact_boundary"}`,
	}, {
		name: "codex", historian: codex.Adapter{},
		start: []string{codexLine("session_meta", object{"id": "s", "cwd": "/p"})},
		prompt: func(text string) []string {
			return []string{codexLine("event_msg", object{"type": "user_message", "message": text})}
		},
		calls: func(_ string, tokens int, calls []pastCall, random *rand.Rand) (lines []string) {
			var results []string
			for _, c := range calls {
				lines = append(lines, codexLine("response_item", codexCall(c, random)))
				result := object{"type": "function_call_output", "call_id": c.id, "output": "ok"}
				if c.stopped {
					result["output"] = "Command blocked by PreToolUse hook: no"
				}
				results = append(results, codexLine("response_item", result))
			}
			usage := object{"last_token_usage": object{"total_tokens": tokens}}
			count := codexLine("event_msg", object{"type": "token_count", "info": usage})
			return append(lines, slices.Insert(results, random.IntN(2)*len(results), count)...)
		},
		answer: func(string) []string {
			return []string{codexLine("response_item", object{"type": "message", "role": "assistant"})}
		},
		compact: `{"type":"compacted"}`,
	}}
}

// codexCall returns a call in the form of one of Codex's releases.
func codexCall(c pastCall, random *rand.Rand) object {
	function := func(name string, arguments object) object {
		return object{"type": "function_call", "call_id": c.id, "name": name, "arguments": toJSON(arguments)}
	}
	custom := func(name, input string) object {
		return object{"type": "custom_tool_call", "call_id": c.id, "name": name, "input": input}
	}
	patch := "*** Begin Patch\n*** Add File: " + c.file + "\n+" + c.text + "\n*** End Patch\n"
	forms := []object{
		custom("exec", "await tools.apply_patch("+toJSON(patch)+")"),
		custom("apply_patch", patch),
		function("shell", object{"command": []string{"apply_patch", patch}}),
	}
	if c.file == "" {
		forms = []object{
			custom("exec", "await tools.exec_command({cmd: "+toJSON(c.text)+"})"),
			function("exec_command", object{"cmd": c.text}),
			function("shell_command", object{"command": c.text}),
			function("shell", object{"command": []string{"bash", "-lc", c.text}}),
		}
	}
	if c.stopped {
		forms = forms[1:] // a script reports that in other words
	}
	return forms[random.IntN(len(forms))]
}

// invent returns the transcript of a random conversation, and its events as by describe.
func invent(s scribe, random *rand.Rand) (lines, want []string) {
	texts := []string{"make", `echo "a" 'b' \ $c`, "表 😀 <&>", "// no comment", "tab\there"}
	lines, want = slices.Clone(s.start), []string{"start"}
	for turn := range 1 + random.IntN(3) {
		lines, want = append(lines, s.prompt("Go on.")...), append(want, "prompt Go on.")
		for message := range random.IntN(4) {
			id := fmt.Sprint(turn, "-", message)
			var calls []pastCall
			for n := range 1 + random.IntN(3) {
				c := pastCall{id: fmt.Sprint(id, "-", n), text: texts[random.IntN(len(texts))]}
				c.file, c.stopped = []string{"", "/p/a b.txt"}[random.IntN(2)], random.IntN(4) == 0
				calls = append(calls, c)
				want = append(want, fmt.Sprint("call ", c.file, " ", c.text, " ", !c.stopped))
			}
			tokens := 1 + random.IntN(9000)
			lines = append(lines, s.calls(id, tokens, calls, random)...)
			want = append(want, fmt.Sprint("boundary ", tokens))
			if random.IntN(5) == 0 {
				lines, want = append(lines, s.compact), append(want, "compaction")
			}
		}
		lines, want = append(lines, s.answer(fmt.Sprint(turn))...), append(want, "stop")
	}
	for range 5 {
		unknown := []string{`{}`, `{"type":"progress","message":7}`, `{"type":"event_msg","payload":{"type":"new"}}`}
		lines = slices.Insert(lines, random.IntN(len(lines)+1), unknown[random.IntN(len(unknown))])
	}
	return lines, want
}

// unwrapped returns the script or the patch that a call hands to a program as its argument.
func unwrapped(call hookio.Call) hookio.Call {
	if len(call.Commands) != 1 {
		return call
	}
	switch words, _ := shell.Fields(call.Commands[0].Text, nil); {
	case len(words) == 3 && words[0] == "bash" && words[1] == "-lc":
		return hookio.Call{Commands: []hookio.Command{{Text: words[2]}}}
	case len(words) == 2 && words[0] == "apply_patch":
		return hookio.Call{Files: patch.Parse(words[1])}
	}
	return call
}

func describe(m hookio.PastEvent) string {
	m.Call = unwrapped(m.Call)
	switch {
	case m.Kind == hookio.Start && m.Origin == hookio.Compacted:
		return "compaction"
	case m.Kind == hookio.Prompt:
		return "prompt " + m.Text
	case m.Kind == hookio.Boundary:
		return fmt.Sprint("boundary ", m.Tokens())
	case len(m.Call.Commands) == 1:
		return fmt.Sprint("call  ", m.Call.Commands[0].Text, " ", m.Result != nil)
	case len(m.Call.Files) == 1 && len(m.Call.Files[0].Edits) == 1:
		text := strings.TrimSuffix(m.Call.Files[0].Edits[0].New.String(), "\n")
		return fmt.Sprint("call ", m.Call.Files[0].Path, " ", text, " ", m.Result != nil)
	}
	return map[hookio.Kind]string{hookio.Start: "start", hookio.Stop: "stop"}[m.Kind]
}

func TestAConversationComesBackFromItsTranscript(t *testing.T) {
	for _, s := range scribes() {
		for seed := range uint64(200) {
			lines, want := invent(s, rand.New(rand.NewPCG(seed, 0)))
			for _, reader := range scribes() {
				var got []string
				for m := range reader.historian.ReadTranscript("s.jsonl", slices.Values(lines)) {
					got = append(got, describe(m))
				}
				isRight := slices.Equal(got, want)
				if reader.name != s.name {
					isRight = got == nil
				}
				if !isRight {
					t.Fatalf("seed %d: %s reads\n%s\nas %q\nfor %q", seed, reader.name, lines, got, want)
				}
			}
		}
	}
}

func FuzzRecall(f *testing.F) {
	for _, s := range scribes() {
		for seed := range uint64(4) {
			lines, _ := invent(s, rand.New(rand.NewPCG(seed, 0)))
			f.Add(strings.Join(lines, "\n"))
		}
	}
	f.Fuzz(func(t *testing.T, transcript string) {
		isDamaged := func(line string) bool { return !hookio.IsObject([]byte(line)) }
		lines := slices.DeleteFunc(strings.Split(transcript, "\n"), isDamaged)
		for _, s := range scribes() {
			for i, m := range slices.Collect(s.historian.ReadTranscript("s.jsonl", slices.Values(lines))) {
				describe(m) // must not panic
				if m.Session == "" || m.Cwd == "" || (i == 0 && m.Kind != hookio.Start) {
					t.Errorf("%s: moment %d is %+v", s.name, i, m)
				}
				if m.Result != nil && (m.Kind != hookio.BeforeTool || m.Result.Kind != hookio.AfterTool) {
					t.Errorf("%s: moment %d has the result %+v", s.name, i, m.Result)
				}
			}
		}
	})
}
