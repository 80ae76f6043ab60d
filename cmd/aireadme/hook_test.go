package main

import (
	"bytes"
	"strings"
	"testing"

	"aireadme/adapters/claude"
	"aireadme/internal/hookio"
	"aireadme/internal/hooktest"
)

type panicking struct{ claude.Adapter }

func (panicking) Decode(string) hookio.Event { panic("a bug") }

// No input makes the built binary panic, so this one test runs in process.
func TestPanicLetsTheCallThrough(t *testing.T) {
	t.Setenv("AIREADME_STATE_DIR", t.TempDir())
	var out strings.Builder
	serve(host{name: "test", adapter: panicking{}}, strings.NewReader("{}"), &out)
	got := out.String()
	if !strings.Contains(got, `"systemMessage"`) || !strings.Contains(got, "a bug") || strings.Contains(got, "deny") {
		t.Errorf("got %s", got)
	}
}

// panickingLater gets as far as naming the conversation.
type panickingLater struct{ claude.Adapter }

func (a panickingLater) Decode(payload string) hookio.Event {
	ev := a.Adapter.Decode(payload)
	ev.Tokens = func() int { panic("a bug") }
	return ev
}

func TestAConversationHearsOfAPanicOnce(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"AIREADME_STATE_DIR", "TMPDIR", "TMP", "CLAUDE_PROJECT_DIR"} {
		t.Setenv(name, dir)
	}
	for i, session := range []string{"a", "a", "b"} {
		read := hooktest.Step{Action: "read", Args: []string{"f"}, Session: session, Cwd: dir, Transcript: "t"}
		_, payload, err := hooktest.Payload("claude", read)
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		serve(host{name: "test", adapter: panickingLater{}}, bytes.NewReader(payload), &out)
		if told, want := strings.Contains(out.String(), "a bug"), i != 1; told != want {
			t.Errorf("event %d: got %q, want told=%t", i, out.String(), want)
		}
	}
}
