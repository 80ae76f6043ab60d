//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// A session plays the SDK engine's files of one task, starting from recorded ones.
type session struct {
	*editor
	stem     string
	messages []json.RawMessage
}

func (e *editor) newSession(name, folder string) *session {
	s := &session{editor: e, stem: filepath.Join(e.home, ".cline", "data", "sessions", name, name)}
	e.put(s.stem+".json", s.recorded("manifest", "/home/user/project", folder))
	s.add(0)
	return s
}

func (s *session) recorded(name string, changes ...string) string {
	text := readText(s.T, "../../adapters/cline/testdata/session/"+name+".json")
	return strings.NewReplacer(changes...).Replace(text)
}

// add appends the recorded message with this index, as of now, and writes the file anew.
func (s *session) add(index int, changes ...string) {
	file := s.recorded("messages")
	recorded := gjson.Get(file, "messages."+strconv.Itoa(index))
	changes = append(changes, recorded.Get("ts").Raw, strconv.FormatInt(time.Now().UnixMilli(), 10))
	s.messages = append(s.messages, json.RawMessage(strings.NewReplacer(changes...).Replace(recorded.Raw)))
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	s.must(encoder.Encode(map[string]any{"messages": s.messages, "system_prompt": "You are Cline."}))
	s.put(s.stem+".messages.json", text.String())
}

// announce adds the model's answer that makes the call of a recorded event.
func (s *session) announce(tool string) {
	use := gjson.GetBytes(s.payload("PreToolUse-"+tool), "preToolUse")
	recorded := gjson.Get(s.recorded("messages"), "messages.1.content.0")
	s.add(1, recorded.Get("name").Raw, use.Get("toolName").Raw, recorded.Get("input").Raw, use.Get("parameters").Raw)
}

// prompt begins a turn, for which Cline writes the manifest anew.
func (s *session) prompt(name string) answer {
	s.Helper()
	s.must(os.Chtimes(s.stem+".json", time.Now(), time.Now()))
	return s.send(name)
}

// shell plays a model message that runs one command, in a request of so many tokens.
// As in Cline, the result is written only after the hook has answered.
func (s *session) shell(command string, passes bool, tokens int) string {
	s.Helper()
	const recorded = "git commit -qam one"
	s.add(3, recorded, command, `"inputTokens": 1000`, `"inputTokens": `+strconv.Itoa(tokens))
	told := s.call("run_commands", "run_commands", nil, `echo \\\"DROP TABLE x;\\\" > migration/003_x.sql`, command)
	s.add(4, recorded, command, `"success": false`, `"success": `+strconv.FormatBool(passes))
	time.Sleep(2 * time.Millisecond) // the next message has a later time
	return told
}

func newSDKSession(t *testing.T) *session {
	e := newEditor(t, editorSetup{"sdk", "project", "absent"})
	return e.newSession("1_a", e.project)
}

func TestEditorRuleReturnsAfterACompaction(t *testing.T) {
	s := newSDKSession(t)
	s.has(s.shell("cat migration/001_init.sql", true, 5000), editorHardRule)
	s.lacks(s.shell("ls src", true, 6000), editorHardRule)
	s.put(s.stem+".compaction.json", s.recorded("compaction"))
	s.has(s.shell("ls src", true, 3000), editorHardRule)
	s.lacks(s.shell("cat migration/001_init.sql", true, 4000), editorHardRule)
}

func TestEditorCommandOutputFadesARule(t *testing.T) {
	s := newSDKSession(t)
	s.has(s.shell("cat migration/001_init.sql", true, 5000), editorHardRule)
	s.lacks(s.shell("cat migration/001_init.sql", true, 6000), editorHardRule)
	s.has(s.shell("cat migration/001_init.sql", true, 90_000), editorHardRule)
}

func TestEditorFadesByTheFileWhereNoTokensAreCounted(t *testing.T) {
	s := newSDKSession(t)
	s.has(s.shell("cat migration/001_init.sql", true, 0), editorHardRule)
	s.lacks(s.shell("cat migration/001_init.sql", true, 0), editorHardRule)
	s.add(4, "Command execution aborted", strings.Repeat("output ", 60_000))
	s.has(s.shell("cat migration/001_init.sql", true, 0), editorHardRule)
}

func TestEditorTaskIsOneThroughPlanAndAct(t *testing.T) {
	s := newSDKSession(t)
	s.announce("editor")
	s.has(s.write(nil), editorHardRule)
	s.has(s.send("PreToolUse-read_files", orderFile, ".env").reason, "read a secret (.env)")
	s.newTask()
	s.announce("editor")
	told := s.write(nil)
	s.has(told, "ended the task earlier")
	s.lacks(told, editorHardRule)
}

func TestEditorStepIsMetOnlyByARunThatPassed(t *testing.T) {
	const skipped = "this commit skipped a step"
	for name, c := range map[string]struct {
		line        string
		passes, met bool
	}{
		"passed":        {"make lint", true, true},
		"failed":        {"make lint", false, false},
		"behind a pipe": {"make lint | true", true, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSDKSession(t)
			s.put("migration/_ai_readme_hard.md", "---\nbefore_commit: make lint\n---\n"+editorHardRule+"\n")
			s.commit(s.project)
			s.announce("editor")
			s.has(s.write(func() { s.put(noteFile, noteSQL+"\n") }), "make lint")
			s.shell(c.line, c.passes, 1000)
			s.newTask() // the user switches to Plan, and back
			s.prompt("UserPromptSubmit")

			const commit = "git add -A && git commit -qm note"
			s.add(3, "git commit -qam one", commit)
			told := s.call("run_commands", "run_commands", func() { s.commit(s.project) },
				`echo \\\"DROP TABLE x;\\\" > migration/003_x.sql`, commit)
			if strings.Contains(told, skipped) == c.met {
				t.Errorf("after the commit, the model was told %q", told)
			}
		})
	}
}

// With stale roots and a global hook, a prompt has no path that shows the project.
func TestEditorSessionShowsTheProject(t *testing.T) {
	e := newEditor(t, editorSetup{"sdk", "global", "stale"})
	e.newSession("1_a", e.project)
	e.has(e.send("UserPromptSubmit-mention").reason, "mentions a secret (.env)")
}

func TestEditorTellsTwoRunningSessionsApart(t *testing.T) {
	e := newEditor(t, editorSetup{"sdk", "global", "stale"})
	e.newSession("1_a", e.other).add(3)
	s := e.newSession("2_b", e.project)
	s.has(s.shell("cat migration/001_init.sql", true, 1000), editorHardRule)
	s.has(s.prompt("UserPromptSubmit-mention").reason, "mentions a secret (.env)")
}

// The only session that runs may be another window's, if this task's own cannot be read.
func TestEditorLeavesAnotherWindowsSessionAlone(t *testing.T) {
	for name, manifest := range map[string]string{"missing": "", "half written": `{"version": 1, "sour`} {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t, editorSetup{"sdk", "project", "absent"})
			other := e.newSession("1_a", e.other)
			if manifest != "" {
				e.put(e.newSession("2_b", e.project).stem+".json", manifest)
			} else {
				time.Sleep(20 * time.Millisecond) // the clock of files is coarse
				other.add(3)
			}
			e.has(e.send("UserPromptSubmit-mention").reason, "mentions a secret (.env)")
			e.newTask()
			e.has(e.send("PreToolUse-read_files", "/home/user/project/"+orderFile, ".env").reason, "read a secret")
			e.has(e.write(nil), editorHardRule)
		})
	}
}

func TestEditorKeepsAReasonFromAnotherWindow(t *testing.T) {
	e := newEditor(t, editorSetup{"sdk", "project", "absent"})
	other := e.newSession("1_a", e.project)
	e.send("UserPromptSubmit") // of a task that has no files, just as the other window begins a turn
	other.add(3)
	e.has(e.send("PreToolUse-read_files", orderFile, ".env").reason, "read a secret")
	e.newTask()
	e.lacks(other.shell("ls src", true, 1000), "ended the task")
}

func TestEditorPromptBesideAWindowAtWork(t *testing.T) {
	e := newEditor(t, editorSetup{"sdk", "global", "stale"})
	other := e.newSession("1_a", e.other)
	time.Sleep(20 * time.Millisecond) // the clock of files is coarse
	other.add(3)
	e.has(e.newSession("2_b", e.project).prompt("UserPromptSubmit-mention").reason, "mentions a secret (.env)")
}

func TestEditorTurnWithoutACallFindsItsSession(t *testing.T) {
	s := newSDKSession(t)
	s.prompt("UserPromptSubmit")
	s.add(1, `"tool_use"`, `"text"`)
	s.send("TaskComplete")
	s.lacks(s.doctor().Raw, "session-files")
}

// Cline writes the file in place. Its first part ends with a run that is not the last.
func TestEditorIgnoresHalfWrittenMessages(t *testing.T) {
	for name, passes := range map[string]bool{"the last run passed": true, "the last run failed": false} {
		t.Run(name, func(t *testing.T) {
			s := newSDKSession(t)
			s.put("migration/_ai_readme_hard.md", "---\nbefore_commit: make lint\n---\n"+editorHardRule+"\n")
			s.commit(s.project)
			s.shell("make lint", !passes, 1000)
			firstPart, _, _ := strings.Cut(readText(t, s.stem+".messages.json"), "\n  ]")
			s.write(func() { s.put(noteFile, noteSQL+"\n") })
			s.shell("make lint", passes, 1000)
			s.put(s.stem+".messages.json", firstPart)
			s.read()

			const commit = "git add -A && git commit -qm note"
			s.add(3, "git commit -qam one", commit)
			told := s.call("run_commands", "run_commands", func() { s.commit(s.project) },
				`echo \\\"DROP TABLE x;\\\" > migration/003_x.sql`, commit)
			if strings.Contains(told, "this commit skipped a step") == passes {
				t.Errorf("after the commit, the model was told %q", told)
			}
		})
	}
}

func TestEditorWorksBesideDamagedMessages(t *testing.T) {
	for name, text := range map[string]string{
		"empty":         "",
		"no JSON":       "    {\n\x00\xff\n    }\n}\n",
		"one huge line": strings.Repeat("x", 20<<20),
	} {
		t.Run(name, func(t *testing.T) {
			s := newSDKSession(t)
			s.shell("ls src", true, 1000)
			s.put(s.stem+".messages.json", text)
			s.has(s.write(nil), editorHardRule)
			s.lacks(s.write(nil), editorHardRule)
			s.has(s.doctor().Get(`findings.#(code=="session-files").message`).Str, "no readable files")
		})
	}
}

// A task that is opened again still has its cancelled prompt, which no ledger may remember.
func TestEditorReopenedTaskStillHoldsTheSecret(t *testing.T) {
	s := newSDKSession(t)
	prompt := gjson.GetBytes(s.payload("UserPromptSubmit-mention"), "userPromptSubmit.prompt").Raw
	mention := []string{`"<user_input mode=\"act\">do the task</user_input>"`, prompt}

	// What the model has answered, it has seen, and to end the task would not help.
	s.add(0, mention...)
	s.add(1)
	if s.prompt("UserPromptSubmit").cancelled {
		t.Error("an answered prompt ended the task")
	}
	s.add(0, mention...)
	s.has(s.prompt("UserPromptSubmit").reason, "mentions a secret (.env)", "Start a new task")
}

func TestEditorSecondOpenFolder(t *testing.T) {
	for record, start := range map[string]string{
		"workspace.json": `{"workspace":"file://`,
		"meta.json":      `{"configuration":"vscode-remote://127.0.0.1:8080`,
	} {
		t.Run(record, func(t *testing.T) {
			s := newSDKSession(t)
			const secondRule = "The rule of the second folder."
			s.put("../second/_ai_readme_hard.md", secondRule+"\n")
			s.put("../second/.aireadme.toml", "[guard]\nsecrets = [\"*.pem\"]\n")
			in := func(name string) []string { return []string{"project/" + orderFile, "second/" + name} }
			s.lacks(s.read(in("a.go")...), secondRule)

			workspace := filepath.Join(s.home, "both.code-workspace")
			s.put(workspace, `{"folders": [{"path": "project"}, /* the API */ {"path": "second"},]}`)
			s.put("../.vscode-server/data/User/workspaceStorage/1/"+record, start+workspace+`"}`)
			s.has(s.read(in("a.go")...), secondRule)
			s.has(s.send("PreToolUse-read_files", in("key.pem")...).reason, "read a secret", "key.pem")
		})
	}
}

func TestEditorDoctorMissesTheSessionFiles(t *testing.T) {
	const finding = `findings.#(code=="session-files").message`
	e := newEditor(t, editorSetup{"sdk", "project", "absent"})
	e.read()
	e.has(e.doctor().Get(finding).Str, "a compaction goes unseen")
	e.newSession("1_a", e.project).announce("read_files")
	e.read()
	e.lacks(e.doctor().Get(finding).Str, "compaction")
}
