//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	orderFile = "src/order/Domain/Order.php"
	noteFile  = "migration/002_note.sql"
	noteSQL   = "ALTER TABLE orders ADD note TEXT;"
	undo      = "Undo that part now"
)

var editedSQL = strings.Replace(initSQL, " NOT NULL", "", 1)

func TestEditorInEverySetup(t *testing.T) {
	for _, engine := range []string{"classic", "sdk"} {
		for _, scope := range []string{"project", "global", "old"} {
			for _, roots := range []string{"right", "absent", "stale"} {
				t.Run(engine+"/"+scope+"/"+roots, func(t *testing.T) {
					playMainJob(newEditor(t, editorSetup{engine, scope, roots}))
				})
			}
		}
	}
}

func playMainJob(e *editor) {
	e.send("UserPromptSubmit")
	first := e.write(func() { e.put(noteFile, noteSQL+"\n") })
	e.has(first, editorHardRule)
	e.lacks(first, undo)
	e.has(e.read(), "src/order/_ai_readme.md")

	// Only what is on the disk is to be undone.
	dropping := []string{noteSQL, "DROP TABLE orders;"}
	e.lacks(e.write(nil, dropping...), undo)
	e.has(e.write(func() { e.put(noteFile, "DROP TABLE orders;\n") }, dropping...), undo, noteFile+":1")
	e.put("migration/001_init.sql", initSQL+"-- the user's own work\n")
	e.lacks(e.edit(nil), undo)
	e.has(e.edit(func() { e.put("migration/001_init.sql", editedSQL) }), undo, "001_init.sql is committed")
	shell := e.tool("execute_command", "run_commands")
	e.has(e.call(shell, shell, func() { e.put("migration/003_x.sql", "DROP TABLE x;\n") }), undo, "003_x.sql:1")
	e.send("TaskComplete")

	// A secret is kept back even if it is the first thing that a task touches.
	e.newTask()
	e.send("UserPromptSubmit")
	ended := e.send("PreToolUse-"+e.tool("read_file", "read_files"), orderFile, ".env")
	e.has(ended.reason, "read a secret (.env)", e.tool("reload the window", "Send another message"))
	e.has(e.earliestText("UserPromptSubmit", "Add a note", "Go on, and add a note"),
		"ended the task earlier", ".env would be read")
	e.lacks(e.read(), "ended the task")

	report := e.doctor()
	e.has(report.Get(`findings.#(code=="task-ended").message`).Str,
		".env would be read", e.tool("reload the window", "Send another message"))
	if !report.Get("ok").Bool() {
		e.Errorf("doctor finds a problem: %s", report.Raw)
	}
}

func TestEditorMentions(t *testing.T) {
	for _, setup := range []editorSetup{
		{"classic", "project", "right"}, {"sdk", "project", "stale"}, {"sdk", "global", "absent"},
	} {
		t.Run(setup.engine+"/"+setup.scope+"/"+setup.roots, func(t *testing.T) {
			e := newEditor(t, setup)
			e.has(e.earliestText("UserPromptSubmit-mention", ".env", "migration/001_init.sql"), editorHardRule)

			e.newTask()
			ended := e.send("UserPromptSubmit-mention")
			e.has(ended.reason, "mentions a secret (.env)", "a new task")
			e.lacks(ended.reason, "Send it again")
			// The SDK engine has kept the message, and would send it with the next.
			if next := e.send("UserPromptSubmit"); next.cancelled != (e.engine == "sdk") {
				t.Errorf("the next message got %+v", next)
			} else if !next.cancelled {
				e.has(next.context, "stopped an earlier message of the user's", ".env would reach")
			}

			// Another task hears nothing of it.
			e.newTask()
			e.send("UserPromptSubmit-mention")
			e.newTask()
			e.lacks(e.earliestText("UserPromptSubmit")+e.read(), "earlier message")
		})
	}
}

func TestEditorWarnsOfWhatEndsATask(t *testing.T) {
	for _, engine := range []string{"classic", "sdk"} {
		t.Run(engine, func(t *testing.T) {
			e := newEditor(t, editorSetup{engine, "project", "right"})
			const warning = "ends the whole task"
			e.put("_ai_readme_hard.md", "---\nforbid_commands: npm\nask_commands: git push\nask: LICENSE\n---\n")
			e.has(e.earliestText("UserPromptSubmit"), warning, "secret: `.env`", "running `npm`",
				"agreed, `git push`", "agreed, `LICENSE`")
			e.lacks(e.read(), warning)

			e.put("_ai_readme_hard.md", "")
			e.put(".aireadme.toml", "")
			e.newTask()
			e.lacks(e.earliestText("UserPromptSubmit"), warning)
		})
	}
}

func TestEditorWithAutoSave(t *testing.T) {
	const dropSQL = "DROP TABLE orders;"
	for name, play := range map[string]func(e *editor){
		"a forbidden line in a new file": func(e *editor) {
			e.put(noteFile, dropSQL+"\n")
			e.has(e.write(nil, noteSQL, dropSQL), undo, noteFile+":1")
		},
		"an old line in a file that was read": func(e *editor) {
			e.put(noteFile, "DROP TABLE old;\n")
			e.read(orderFile, noteFile)
			e.put(noteFile, "DROP TABLE old;\n"+dropSQL+"\n")
			told := e.write(nil, noteSQL, `DROP TABLE old;\n`+dropSQL)
			e.has(told, noteFile+":2")
			e.lacks(told, noteFile+":1")
		},
		"a replacement beside an old line": func(e *editor) {
			e.put(noteFile, "DROP TABLE old;\n"+dropSQL+"\n")
			told := e.call("replace_in_file", "replace_in_file", nil,
				"migration/001_init.sql", noteFile, `=======\n    status      TEXT`, `=======\n`+dropSQL)
			e.has(told, noteFile+":2")
			e.lacks(told, noteFile+":1")
		},
		"a protected file": func(e *editor) {
			e.put("migration/001_init.sql", editedSQL)
			e.has(e.edit(nil), undo, "001_init.sql is committed")
			e.put("migration/001_init.sql", noteSQL+"\n")
			e.has(e.write(nil, noteFile, "migration/001_init.sql"), undo, "001_init.sql is committed")
		},
		"a protected file that is put back": func(e *editor) {
			e.put("migration/001_init.sql", editedSQL)
			withoutLastLineEnd := strings.Trim(strconv.Quote(strings.TrimSpace(initSQL)), `"`)
			restore := func() { e.put("migration/001_init.sql", initSQL) }
			e.lacks(e.write(restore, noteFile, "migration/001_init.sql", noteSQL, withoutLastLineEnd), undo)
		},
		"a weakened rule": func(e *editor) {
			e.put("migration/_ai_readme_hard.md", noteSQL+"\n")
			e.has(e.write(nil, noteFile, "migration/_ai_readme_hard.md"), undo, "enforces less")
		},
		"a file that was the same long before": func(e *editor) {
			e.put(noteFile, dropSQL+"\n")
			earlier := time.Now().Add(-time.Hour)
			e.must(os.Chtimes(filepath.Join(e.project, noteFile), earlier, earlier))
			e.lacks(e.write(nil, noteSQL, dropSQL), undo)
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t, editorSetup{"classic", "project", "right"})
			e.send("UserPromptSubmit")
			play(e)
		})
	}
}

func TestEditorRejectedCall(t *testing.T) {
	e := newEditor(t, editorSetup{"sdk", "project", "absent"})
	removal := []string{`echo \\\"DROP TABLE x;\\\" > migration/003_x.sql`, "rm migration/001_init.sql"}
	e.lacks(e.call("run_commands", "run_commands-rejected", nil, removal...), undo)
	remove := func() { e.must(os.Remove(filepath.Join(e.project, "migration", "001_init.sql"))) }
	e.has(e.call("run_commands", "run_commands", remove, removal...), undo)
}

func TestEditorGivesAFetchedRepositoryNoSay(t *testing.T) {
	for _, setup := range []editorSetup{
		{"sdk", "global", "stale"}, {"sdk", "global", "right"}, {"sdk", "global", "absent"},
		{"sdk", "project", "right"}, {"classic", "global", "right"},
	} {
		t.Run(setup.engine+"/"+setup.scope+"/"+setup.roots, func(t *testing.T) {
			e := newEditor(t, setup)
			const strangersRule = "The rule of a stranger."
			clone := func(dir string) string {
				e.put(filepath.Join(dir, "_ai_readme_hard.md"), strangersRule)
				e.commit(dir)
				return filepath.Join(dir, "a.go")
			}
			temporary := clone(filepath.Join(e.scratch, "clone"))
			e.send("UserPromptSubmit")
			time.Sleep(20 * time.Millisecond) // the clock of files is coarse
			for _, file := range []string{temporary, clone(filepath.Join(e.home, "clone"))} {
				e.lacks(e.read("/home/user/project/"+orderFile, file, orderFile, file), strangersRule)
			}
			e.has(e.write(nil), editorHardRule)
		})
	}
}

func TestEditorEventWithoutAProject(t *testing.T) {
	e := newEditor(t, editorSetup{"sdk", "global", "stale"})
	e.lacks(e.write(nil, "/home/user/project", "/home/user/plain"), editorHardRule)
}

func TestEditorIsAnsweredWithoutTheHook(t *testing.T) {
	e := newEditor(t, editorSetup{"classic", "project", "right"})
	const answer = `{"cancel":false,"errorMessage":"none"}` + "\n"
	script := filepath.Join(e.project, ".clinerules", "hooks", "PreToolUse")
	patch := e.payload("PreToolUse-apply_patch")
	e.has(e.run(e.project, patch, "env", "AIREADME_DISABLE=1", script), answer)
	e.has(e.run(e.project, patch, "env", "PATH=/usr/bin:/bin", script), answer)

	// CLI 3 would pass that answer on to the model.
	cli := readText(t, "../../adapters/cline/testdata/cli3-PreToolUse-read_files.json")
	e.lacks(e.run(e.project, []byte(cli), "env", "PATH=/usr/bin:/bin", script), "{")

	// The user's own hook may be silent too.
	e.must(os.WriteFile(script, []byte("#!/bin/sh\ncat >/dev/null\n"), 0o777))
	e.run(e.project, nil, binary, "init", "--host", "cline")
	e.has(e.run(e.project, patch, script), strings.TrimSpace(answer))
}

// The editor runs a project's hooks only if that project is the open folder.
func TestEditorDoctorInASubfolder(t *testing.T) {
	e := newEditor(t, editorSetup{"sdk", "project", "right"})
	root := e.project
	e.project = filepath.Join(root, "src")
	e.has(e.doctor().Get(`findings.#(status=="problem")`).Raw, "not-reached", "init --host cline --global")
	e.run(e.project, nil, binary, "init", "--host", "cline", "--global")
	for _, e.project = range []string{e.project, root} {
		if report := e.doctor(); !report.Get("ok").Bool() {
			t.Errorf("doctor still finds a problem: %s", report.Raw)
		}
	}
}

func TestEditorLogNamesTheRuleOfAChangeThatLanded(t *testing.T) {
	e := newEditor(t, editorSetup{"classic", "project", "right"})
	e.edit(func() { e.put("migration/001_init.sql", editedSQL) })
	log := strings.Join(strings.Fields(e.run(e.project, nil, binary, "log")), " ")
	e.has(log, "reported migration/_ai_readme_hard.md")
}
