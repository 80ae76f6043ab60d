//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"aireadme/internal/hooktest"
)

// callRows time all that one tool call makes Claude Code start: the entries that the
// binary's own init has registered for each of the call's events, each in a shell.
func callRows() []row {
	tests := step("shell", "go test ./...")
	whole := func(name string, call hooktest.Step) func(*site) *subject {
		return func(s *site) *subject { return s.newWorld(name).wholeCall(call, s.binary) }
	}
	return []row{
		{name: "whole call, empty program", ownOnly: true, setUp: func(s *site) *subject {
			return s.newWorld("call of nothing").wholeCall(fileEdit, s.empty)
		}},
		{name: "whole call, an edit", setUp: whole("call of an edit", fileEdit)},
		{name: "whole call, a reading command", setUp: whole("call that reads", step("shell", readingCommand))},
		{name: "whole call, an opaque command", setUp: whole("opaque call", tests)},
		{name: "whole call, an opaque command, no rule", setUp: func(s *site) *subject {
			w := s.emptyWorld("opaque call without rules")
			w.put(deepFile, source(2<<10))
			return w.wholeCall(tests, s.binary)
		}},
	}
}

// wholeCall times a model message with one call. The entries find program under aireadme's name.
func (w world) wholeCall(call hooktest.Step, program string) *subject {
	bin := filepath.Join(w.dir, "bin")
	check(os.Mkdir(bin, 0o700))
	check(os.Symlink(program, filepath.Join(bin, "aireadme")))
	env := w.envWithPath(bin + ":" + os.Getenv("PATH"))
	setUp := w.program(w.binary, "init", "--host", "claude")
	setUp.env = env
	setUp.run()
	w.commit()
	settings := gjson.ParseBytes(must(os.ReadFile(filepath.Join(w.root, ".claude", "settings.json"))))

	serial := 0
	play := func() time.Duration {
		serial++
		call.ID = fmt.Sprint("whole", serial)
		result := call
		result.After, result.Output = true, source(1<<10)
		end := step("boundary")
		end.Results = []hooktest.Result{{ID: call.ID, Text: result.Output}}

		took := w.fire(settings, call, env)
		if call.Action == "edit" {
			w.put(deepFile, source(2<<10)+fmt.Sprintln("// edit", serial))
		}
		return took + w.fire(settings, result, env) + w.fire(settings, end, env)
	}
	return &subject{
		argv:      []string{w.binary},
		play:      play,
		countGits: func() int { return w.countGits(play) },
	}
}

// fire runs the entries for one event as Claude Code does, and returns their CPU time.
func (w world) fire(settings gjson.Result, event hooktest.Step, env []string) (took time.Duration) {
	payload := string(w.event(event))
	stdin := filepath.Join(w.dir, "event.json")
	put(stdin, payload)
	for _, group := range settings.Get("hooks." + gjson.Get(payload, "hook_event_name").Str).Array() {
		if !must(regexp.MatchString(group.Get("matcher").Str, gjson.Get(payload, "tool_name").Str)) {
			continue
		}
		for _, command := range group.Get("hooks.#.command").Array() {
			argv := []string{"/bin/sh", "-c", command.Str}
			entry := subject{name: command.Str, dir: w.root, argv: argv, env: env, stdin: stdin}
			_, cpuTime := entry.start()
			took += cpuTime
		}
	}
	return took
}

// countGits plays a call with a git on the PATH that notes each of its starts.
func (w world) countGits(play func() time.Duration) int {
	starts, script := filepath.Join(w.dir, "git starts"), filepath.Join(w.dir, "bin", "git")
	put(starts, "")
	text := fmt.Sprintf("#!/bin/sh\necho >>'%s'\nexec '%s' \"$@\"\n", starts, must(exec.LookPath("git")))
	check(os.WriteFile(script, []byte(text), 0o700))
	play()
	check(os.Remove(script))
	return strings.Count(string(must(os.ReadFile(starts))), "\n")
}
