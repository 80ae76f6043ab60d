// Package wiretest helps to test adapters against recorded payloads.
package wiretest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// Payload returns testdata/NAME.json, with each pair of changes setting a
// top-level field to raw JSON.
func Payload(t *testing.T, name string, changes ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	payload := string(data)
	for i := 0; i < len(changes); i += 2 {
		payload = string(wire.WithField(payload, changes[i], changes[i+1]))
	}
	return payload
}

// Tree makes a temporary directory with these paths and contents, in pairs.
func Tree(t *testing.T, pairs ...string) string {
	t.Helper()
	root := files.Resolved(t.TempDir())
	for i := 0; i < len(pairs); i += 2 {
		path := filepath.Join(root, pairs[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(pairs[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// Equal fails the test if got is not want.
func Equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\ngot  %+v\nwant %+v", got, want)
	}
}

// Describe spells out in one line what an event says happened, decoding all its
// texts. "mute" marks an event that cannot carry context.
func Describe(ev hookio.Event) string {
	words := []string{[...]string{"ignored", "start", "prompt", "before", "after", "boundary", "stop"}[ev.Kind]}
	add := func(when bool, format string, args ...any) {
		if when {
			words = append(words, fmt.Sprintf(format, args...))
		}
	}
	add(ev.Origin == hookio.Resumed, "resumed")
	add(ev.Origin == hookio.Compacted, "compacted")
	add(ev.Kind != hookio.Ignored && ev.Can.ContextMax == 0, "mute")
	add(ev.Agent != "", "subagent")
	add(ev.SearchOnly, "search-only")
	add(ev.Text != "", "%q", ev.Text)
	for _, file := range ev.Call.Files {
		add(true, "%s:%s", file.Op, filepath.ToSlash(file.Path))
		add(file.Glob != "", "glob:%s", file.Glob)
		add(file.From != "", "from:%s", filepath.ToSlash(file.From))
		for _, e := range file.Edits {
			kind := [...]string{"overwrite", "replace", "replace-all", "append", "insert", "fragment"}[e.Kind]
			add(true, "%s(%q,%q)", kind, e.Old, e.New)
			add(e.Line != 0, "at:%d", e.Line)
		}
	}
	for _, command := range ev.Call.Commands {
		add(true, "run:%q", command.Text)
		add(command.Dir != "", "in:%s", filepath.ToSlash(command.Dir))
	}
	add(ev.Can.Rewrite, "rewritable")
	add(ev.Call.Finishes, "finishes")
	add(ev.Call.Delegates, "delegates")
	add(ev.Call.Failed, "failed")
	add(ev.Call.Output.String() != "", "shows:%.60q", ev.Call.Output)
	for _, result := range ev.Results {
		add(true, "%s=%q", result.ID, result.Text)
	}
	return strings.Join(words, " ")
}

// A Decoding is a recorded payload, changed as by [Payload], and its meaning.
type Decoding struct {
	Name    string // the default is File
	File    string
	Changes []string
	Want    string // as from [Describe]
}

// Decodes runs a table of decodings.
func Decodes(t *testing.T, adapter hookio.Adapter, cases []Decoding) {
	t.Helper()
	for _, c := range cases {
		t.Run(strings.TrimSpace(c.File+" "+c.Name), func(t *testing.T) {
			Equal(t, Describe(adapter.Decode(Payload(t, c.File, c.Changes...))), c.Want)
		})
	}
}

// An Encoding is a reply to a recorded payload, and what the host must get.
type Encoding struct {
	Name    string
	File    string // empty for the zero Event
	Changes []string
	Reply   hookio.Reply
	Want    string
}

// Encodes runs a table of encodings.
func Encodes(t *testing.T, adapter hookio.Adapter, cases []Encoding) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			var ev hookio.Event
			if c.File != "" {
				ev = adapter.Decode(Payload(t, c.File, c.Changes...))
			}
			Equal(t, strings.TrimSuffix(string(adapter.Encode(ev, c.Reply)), "\n"), c.Want)
		})
	}
}

// Holding returns the NativeRule.Within of a rule with this text.
func Holding(rule string) func(string) bool {
	return func(text string) bool { return strings.Contains(text, rule) }
}
