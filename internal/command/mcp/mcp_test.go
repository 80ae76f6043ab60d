package mcp

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

const currentMeta = `"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28",` +
	`"io.modelcontextprotocol/clientCapabilities":{}}`

var samples = []string{
	`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-03-26"}}`,
	`{"jsonrpc":"2.0","id":"a","method":"server/discover","params":{` + currentMeta + `}}`,
	`{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{` + currentMeta + `}}`,
	`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"rules","arguments":{"paths":["a"]},` +
		currentMeta + `}}`,
	`[{"jsonrpc":"2.0","id":3,"method":"ping"},{"jsonrpc":"2.0","method":"notifications/initialized"}]`,
}

// checkReplies fails unless each line of the output is a reply with a result or an error, and not both.
func checkReplies(t *testing.T, dir, input string) {
	var out bytes.Buffer
	if err := (&Server{Dir: dir}).Serve(strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(out.String()) {
		var replies []response
		if !strings.HasPrefix(line, "[") {
			line = "[" + line + "]"
		}
		if err := json.Unmarshal([]byte(line), &replies); err != nil {
			t.Fatalf("%q gets %q: %v", input, line, err)
		}
		for _, r := range replies {
			if (r.Result == nil) == (r.Error == nil) || (r.Error != nil && r.Error.Code == internalError) {
				t.Fatalf("%q gets %s", input, line)
			}
		}
	}
}

func scratchProject(tb testing.TB) string {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData", "AIREADME_STATE_DIR"} {
		tb.Setenv(name, tb.TempDir())
	}
	return tb.TempDir()
}

func TestDamagedMessagesGetValidReplies(t *testing.T) {
	dir := scratchProject(t)
	random := rand.New(rand.NewPCG(1, 6))
	pieces := []string{"", "null", "[]", "{}", `"`, "7", ",", "\n", "\xff"}
	var lines []string
	for range 2000 {
		message := samples[random.IntN(len(samples))]
		from := random.IntN(len(message))
		to := min(len(message), from+random.IntN(12))
		lines = append(lines, message[:from]+pieces[random.IntN(len(pieces))]+message[to:])
	}
	checkReplies(t, dir, strings.Join(lines, "\n"))
}

func TestALineTooLongIsRefusedAndTheNextAnswered(t *testing.T) {
	var out bytes.Buffer
	input := strings.Repeat("x", 2*maxLine+1) + "\n" + `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	if err := (&Server{}).Serve(strings.NewReader(input), &out); err != nil {
		t.Fatal(err)
	}
	const want = `{"jsonrpc":"2.0","error":{"code":-32600,"message":"the message is over 4 MB"}}` + "\n" +
		`{"jsonrpc":"2.0","id":1,"result":{}}` + "\n"
	if out.String() != want {
		t.Errorf("got %s", &out)
	}
}

func FuzzServe(f *testing.F) {
	dir := scratchProject(f)
	for _, sample := range samples {
		f.Add(sample)
	}
	f.Fuzz(func(t *testing.T, input string) { checkReplies(t, dir, input) })
}
