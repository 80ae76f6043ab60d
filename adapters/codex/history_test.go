package codex

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

var scripts = []struct {
	script string
	want   []string // each as "directory: text"
	whole  bool
}{
	{`await tools.exec_command({cmd: 'it\'s \x41', workdir: "api"})`, []string{"api: it's A"}, true},
	{`tools.exec_command({"workdir":"a","cmd":"x"}); tools.exec_command({cmd:"y"})`, []string{"a: x", ": y"}, true},
	{"// it's\np = `*** Begin Patch\n\\``; /* \" */ tools.apply_patch(p)", []string{": *** Begin Patch\n`"}, true},
	{"tools.exec_command({cmd: String.raw`grep \\n`})", []string{`: grep \n`}, true},
	{`text("tools.exec_command(")`, nil, true},
	{"tools.exec_command({cmd: `rm ${name}`})", nil, false},
	{`tools.exec_command({cmd: "rm " + name})`, nil, false},
	{`for (const cmd of all) await tools.exec_command({cmd})`, nil, false},
	{`tools.exec_command({cmd: "cut of`, nil, false},
}

func TestUsesInScript(t *testing.T) {
	for _, tt := range scripts {
		uses, whole := usesInScript(tt.script)
		var got []string
		for _, use := range uses {
			got = append(got, use.Cwd+": "+gjson.Get(use.Input, "command").Str)
		}
		if !slices.Equal(got, tt.want) || whole != tt.whole {
			t.Errorf("%s\ngives %q, whole %v", tt.script, got, whole)
		}
	}
}

func FuzzUsesInScript(f *testing.F) {
	for _, tt := range scripts {
		f.Add(tt.script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		uses, _ := usesInScript(script)
		for _, use := range uses {
			if !hookio.IsObject([]byte(use.Input)) {
				t.Errorf("the input %q is no JSON", use.Input)
			}
		}
	})
}

func TestAScriptThatComputesItsCallsIsNotJudged(t *testing.T) {
	script := []string{
		`{"type":"session_meta","payload":{"id":"s","cwd":"/p"}}`,
		`{"type":"response_item","payload":{"type":"custom_tool_call","name":"exec","call_id":"c","input":` +
			wire.Quote("await tools.exec_command({cmd}); await tools.apply_patch(made)") + `}}`,
	}
	output := []string{`{"type":"response_item","payload":{"type":"custom_tool_call_output","call_id":"c"}}`}
	calls := func(lines []string) (got []string) {
		for m := range (Adapter{}).ReadTranscript("", slices.Values(lines)) {
			switch {
			case m.Incomplete:
				got = append(got, "illegible")
			case m.Call.Commands != nil:
				got = append(got, m.Call.Commands[0].Text)
			case m.Call.Files != nil:
				edit := m.Call.Files[0].Edits[0]
				got = append(got, fmt.Sprintf("%s %s%s", m.Call.Files[0].Path, edit.Old, edit.New))
			}
		}
		return got
	}
	if got := calls(slices.Concat(script, output)); !slices.Equal(got, []string{"illegible"}) {
		t.Errorf("got %q", got)
	}
}
