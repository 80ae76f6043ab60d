//go:build unix

package main

import (
	"bytes"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/tidwall/gjson"

	"aireadme/internal/hooktest"
)

// TestReleased holds today's program to what each pinned release wrote and
// printed. testdata/released/README.md says how to pin another.
func TestReleased(t *testing.T) {
	if name, program, ok := strings.Cut(*pinFlag, "="); ok {
		pinRelease(t, filepath.Join("testdata", "released", name), program)
	}
	inputs, _ := filepath.Glob("testdata/released/*/input.txtar")
	if len(inputs) == 0 {
		t.Fatal("no release is pinned")
	}
	for _, input := range inputs {
		release := filepath.Dir(input)
		run := func(name string, test func(*stage)) {
			t.Run(filepath.Base(release)+"/"+name, func(t *testing.T) {
				t.Parallel()
				test(newStage(t, release, binary))
			})
		}
		run("commands", noCommandOrFlagIsGone)
		run("json", noJSONKeyIsGone)
		run("trust", trustOpensWhole)
		run("checkpoint", checkpointOpensWhole)
		for _, setup := range initSetups {
			run(setup.name+"/runs", setup.entriesStillRun)
			run(setup.name+"/updates", setup.entriesAreUpdatedInPlace)
			run(setup.name+"/uninstalls", setup.entriesUninstallCleanly)
		}
	}
}

func noCommandOrFlagIsGone(s *stage) {
	today := s.commandsAndFlags()
	for line := range strings.Lines(s.pinned("commands.txt")) {
		if !slices.Contains(today, strings.TrimSpace(line)) {
			s.Errorf("this is gone: aireadme %s", line)
		}
	}
}

func noJSONKeyIsGone(s *stage) {
	s.converse()
	for _, file := range s.pinnedArchive("json.txtar") {
		today := jsonKeys(s.aireadme(strings.Fields(file.Name)...))
		for key := range jsonKeys(string(file.Data)) {
			if !today[key] {
				s.Errorf("aireadme %s no longer prints %s", file.Name, key)
			}
		}
	}
}

// jsonKeys returns the path and type of each value, such as ".paths[].tokens Number".
func jsonKeys(text string) map[string]bool {
	keys := map[string]bool{}
	walkJSON("", gjson.Parse(text), func(path string, value gjson.Result) {
		kind := value.Type.String()
		if value.IsBool() {
			kind = "Boolean"
		}
		keys[path+" "+kind] = true
	})
	return keys
}

// walkJSON visits a value and all that it holds.
func walkJSON(path string, value gjson.Result, visit func(path string, value gjson.Result)) {
	visit(path, value)
	for _, item := range value.Array() {
		if value.IsArray() {
			walkJSON(path+"[]", item, visit)
		}
	}
	for key, member := range value.Map() {
		walkJSON(path+"."+key, member, visit)
	}
}

func trustOpensWhole(s *stage) {
	old := s.restoreRecord("trust")
	if out := s.aireadme("trust", "--yes"); !strings.Contains(out, "already trusted") {
		s.Errorf("the entries are no longer trusted:\n%s", out)
	}
	reply := s.hook(hooktest.Step{Action: "shell", Args: []string{"python x.py"}})
	if !strings.Contains(reply, "python3 x.py") {
		s.Errorf("the hook does not apply the trusted rewrite: %s", reply)
	}

	s.put(txtar.File{Name: "644 project/.aireadme.toml", Data: []byte("[[run]]\ncommand = ['another']\n")})
	s.aireadme("trust", "--yes")
	s.expectRecordKeeps("trust", old, "another")
}

func checkpointOpensWhole(s *stage) {
	old := s.restoreRecord("checkpoints")
	printed := s.aireadme("checkpoint")
	for _, key := range []string{"task", "request", "files.0", "failing.0", "answer", "notes"} {
		if want := gjson.Get(old, "conversations.0."+key).Str; want == "" || !strings.Contains(printed, want) {
			s.Errorf("the checkpoint lacks its %s, %q:\n%s", key, want, printed)
		}
	}

	s.hook(hooktest.Step{Session: "later", Action: "prompt", Args: []string{"Another task."}})
	s.hook(hooktest.Step{Session: "later", Action: "write", Args: []string{"b.txt"}, After: true})
	s.hook(hooktest.Step{Session: "later", Action: "stop", Args: []string{"Done."}})
	s.expectRecordKeeps("checkpoints", old, "Another task.")
}

// restoreRecord puts the pinned record of a folder into the state directory,
// and returns its text.
func (s *stage) restoreRecord(folder string) string {
	records := s.pinnedArchive("records.txtar")
	record := records[slices.IndexFunc(records, func(f txtar.File) bool { return f.Name == folder })]
	s.must(os.MkdirAll(filepath.Dir(s.recordPath(folder)), 0o700))
	s.must(os.WriteFile(s.recordPath(folder), record.Data, 0o600))
	return string(record.Data)
}

// expectRecordKeeps checks that the record was written again with the added
// text, and that it lost no value of the old one.
func (s *stage) expectRecordKeeps(folder, old, added string) {
	now := readText(s.T, s.recordPath(folder))
	if !strings.Contains(now, added) {
		s.Errorf("the record lacks %q:\n%s", added, now)
	}
	walkJSON("", gjson.Parse(old), func(path string, value gjson.Result) {
		if value.Type != gjson.JSON && path != ".version" && !strings.Contains(now, value.Raw) {
			s.Errorf("the record has lost %s, %s:\n%s", path, value.Raw, now)
		}
	})
}

// restore makes the stage as the release's init left it.
func (setup initSetup) restore(s *stage) {
	s.onPath = !setup.byPath
	for _, file := range s.pinnedArchive(setup.name + ".txtar") {
		s.put(file)
	}
}

// entriesStillRun starts each old entry as its host would, with a write that a
// rule forbids.
func (setup initSetup) entriesStillRun(s *stage) {
	setup.restore(s)
	ran := map[string]bool{}
	expectRefusal := func(frontEnd string, cmd *exec.Cmd) string {
		ran[frontEnd] = true
		write := hooktest.Step{Action: "write", Args: []string{"db/2.sql", "DROP TABLE b;"}}
		reply := s.run(cmd, s.payload(frontEnd, write))
		if !strings.Contains(reply, "`DROP`") || !strings.Contains(reply, "Refused") {
			s.Errorf("%s does not refuse the write: %q", cmd, reply)
		}
		return reply
	}
	for _, file := range s.pinnedArchive(setup.name + ".txtar") {
		_, name, _ := strings.Cut(file.Name, " ")
		if filepath.Base(name) == "PreToolUse" && strings.Contains(string(file.Data), "aireadme") {
			reply := expectRefusal("cline", exec.Command(filepath.Join(s.scratch, name)))
			if strings.HasPrefix(name, "project/") && !strings.Contains(reply, "from my own hook") {
				s.Errorf("%s no longer runs the user's own hook: %q", name, reply)
			}
		}
		for command, host := range posixCommands(string(file.Data)) {
			expectRefusal(host, exec.Command("sh", "-c", command))
		}
	}
	for host := range strings.SplitSeq(s.hosts(), ",") {
		// OpenCode's entry is a plugin, which only OpenCode itself can start.
		if !ran[host] && host != "opencode" {
			s.Errorf("%s had no entry", host)
		}
	}
}

// posixCommands returns aireadme's commands for sh in a settings file, each with its host.
func posixCommands(settings string) map[string]string {
	commands := map[string]string{}
	if !gjson.Valid(settings) {
		return nil
	}
	walkJSON("", gjson.Parse(settings), func(path string, value gjson.Result) {
		_, rest, ours := strings.Cut(value.Str, " hook ")
		if ours && (strings.HasSuffix(path, ".command") || strings.HasSuffix(path, ".bash")) {
			commands[value.Str], _, _ = strings.Cut(rest, ";")
		}
	})
	return commands
}

// entriesAreUpdatedInPlace checks that init over the old entries leaves the same
// files and as many entries as a first init does.
func (setup initSetup) entriesAreUpdatedInPlace(s *stage) {
	countEntries := func(s *stage) map[string]int {
		counts := map[string]int{}
		for _, file := range s.files() {
			counts[file.Name] = strings.Count(string(file.Data), " hook ")
		}
		return counts
	}
	fresh := newStage(s.T, s.release, binary)
	setup.run(fresh, "init")

	before := s.files()
	setup.restore(s)
	// Doctor exits 1 here, since no host trusts the project.
	doctor := exec.Command("sh", "-c", `"$0" doctor --json --host "$1"; true`, binary, s.hosts())
	report := s.run(doctor, nil)
	released := txtar.Format(&txtar.Archive{Files: s.files()})
	setup.run(s, "init")
	wereOlder := !bytes.Equal(released, txtar.Format(&txtar.Archive{Files: s.files()}))
	if strings.Contains(report, `"older"`) != wereOlder {
		s.Errorf("init changes the entries: %v. Doctor must say so:\n%s", wereOlder, report)
	}
	// All of them work, but for Cursor's, to which its CLI never passed the event.
	wantStale := `[]`
	if strings.Contains(s.hosts(), "cursor") {
		wantStale = `["cursor"]`
	}
	if stale := gjson.Get(report, `findings.#(code=="stale")#.subject`).Raw; stale != wantStale {
		s.Errorf("doctor calls the entries of %s stale, and not of %s:\n%s", stale, wantStale, report)
	}
	if got, want := countEntries(s), countEntries(fresh); !maps.Equal(got, want) {
		s.Errorf("the files and their numbers of entries are\n%v\nand after a first init\n%v", got, want)
	}
	setup.run(s, "uninstall")
	s.expectFiles(before)
}

func (setup initSetup) entriesUninstallCleanly(s *stage) {
	before := s.files()
	setup.restore(s)
	setup.run(s, "uninstall")
	s.expectFiles(before)
}

func (s *stage) expectFiles(want []txtar.File) {
	format := func(files []txtar.File) string { return string(txtar.Format(&txtar.Archive{Files: files})) }
	if diff := udiff.Unified("before init", "now", format(want), format(s.files())); diff != "" {
		s.Error(diff)
	}
}
