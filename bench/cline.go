//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"aireadme/internal/hooktest"
)

// besideClineSession times the result of a read in the SDK engine of Cline's editor.
// The task's messages have about size bytes, and 1,000 older tasks lie beside it.
func (w world) besideClineSession(size int) *subject {
	sessions := filepath.Join(w.dir, ".cline", "data", "sessions")
	for i := range 1000 {
		put(filepath.Join(sessions, fmt.Sprintf("%d_old/%[1]d_old.json", i)), `{"status":"completed"}`)
	}
	put(filepath.Join(sessions, "1_a/1_a.json"), fmt.Sprintf(`{"status":"running","cwd":%q}`, w.root))
	// The hook knows its session by the call.
	input := map[string]any{"files": []any{map[string]string{"path": filepath.Join(w.root, deepFile)}}}
	call := []any{map[string]any{"type": "tool_use", "name": "read_files", "input": input}}
	grow := func(tokens int) {
		var messages []any
		for range size / (8 << 10) {
			messages = append(messages,
				map[string]any{"role": "user", "content": source(8 << 10)},
				map[string]any{"role": "assistant", "content": call, "metrics": map[string]int{"inputTokens": tokens}})
		}
		file := map[string]any{"messages": messages, "system_prompt": source(12 << 10)}
		put(filepath.Join(sessions, "1_a/1_a.messages.json"), string(must(json.MarshalIndent(file, "", "  "))))
	}

	read := hooktest.Step{Action: "read", Args: []string{deepFile}, After: true, Session: "conv_1_a", Cwd: w.root}
	nextEvent := func() string {
		read.Serial++
		_, payload, err := hooktest.Payload("cline-sdk", read)
		check(err)
		return string(payload)
	}
	// The rules return only if the hook reads the count, so this shows that the row measures that.
	for _, tokens := range []int{1000, 100_000} {
		grow(tokens)
		cmd := exec.Command(w.binary, "hook", "cline")
		cmd.Dir, cmd.Env, cmd.Stdin = w.root, w.env(), strings.NewReader(nextEvent())
		if reply := string(must(cmd.Output())); !strings.Contains(reply, "Level 3") {
			check(fmt.Errorf("at %d tokens, the reply to Cline lacks its rules: %.200s", tokens, reply))
		}
	}
	s := w.subject(read, w.binary, "hook", "cline")
	s.prepare = func() { put(s.stdin, nextEvent()) }
	return s
}
