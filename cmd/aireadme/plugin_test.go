package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"aireadme/adapters/claude"
	"aireadme/internal/install"
)

// cmdMod is "mod FIELDS [ANSWER [MEMO]]". It sends an event as the plugin's Mod
// does, and leaves the reply in stdout. The arguments are pieces of JSON.
func cmdMod(ts *testscript.TestScript, _ bool, args []string) {
	fields := args[0]
	if len(args) > 1 {
		fields += fmt.Sprintf(`,"answer":{"text":"%s","memo":"%s"}`, args[1], strings.Join(args[2:], ""))
	}
	cmd := exec.Command(binary, "hook", "claude-mod")
	request := fmt.Sprintf(`{"session":"s1","cwd":%[1]s,"root":%[1]s,%[2]s}`, strconv.Quote(ts.MkAbs(".")), fields)
	cmd.Stdin = strings.NewReader(request)
	cmd.Env, cmd.Stdout, cmd.Stderr = scriptEnv(ts), ts.Stdout(), ts.Stdout()
	ts.Check(cmd.Run())
}

func TestPluginRegistersWhatInitDoes(t *testing.T) {
	data, err := os.ReadFile("../../plugin/hooks/hooks.json")
	if err != nil {
		t.Fatal(err)
	}
	hooks, host := gjson.GetBytes(data, "hooks").Map(), claude.Registration()
	// The Mod has this one. In hooks.json it would void all the others in Claude Code 2.1.220.
	isInMod := func(e install.Event) bool { return e.Name == "PreSkillShellCommand" }
	host.Events = slices.DeleteFunc(host.Events, isInMod)
	if len(hooks) != len(host.Events) {
		t.Errorf("the plugin has %d events, and init %d", len(hooks), len(host.Events))
	}
	for _, event := range host.Events {
		got := hooks[event.Name].Get("0.hooks.0.command").Str
		want := host.Command(install.AnyShell, install.ByName, event)
		if got != want {
			t.Errorf("%s runs %q, want %q", event.Name, got, want)
		}
	}
}
